"""Gives a network's nodes their camps and their centrality."""

from dataclasses import replace

import numpy as np
import pandas as pd

from bibgraph.export.network import Matrix, Network
from bibgraph.graph.analysis.camps import COMMON_GROUND, camps, camps_of_works
from bibgraph.graph.analysis.centrality import PARTLY_MEASURED, betweenness, pagerank


def with_camps(network: Network) -> Network:
    """Adds `community` and its name, `camp`.

    They come from the whole graph, so that a work is in the same camp on every map.
    """
    graph, nodes = network.graph, network.nodes
    if "community" in nodes:
        return network
    if network.choices.of_authors:
        found = camps(graph.cites, Matrix(graph.cites @ graph.wrote), graph.wrote)
        keys = graph.people["key"].tolist()
    else:
        found, keys = camps_of_works(graph.cites), graph.works["key"].tolist()
    at = pd.Index(keys, dtype=object).get_indexer(pd.Index(nodes["key"], dtype=object))
    shown = np.union1d(found.community[at], [COMMON_GROUND])  # numbered without gaps
    nodes = nodes.assign(
        community=np.searchsorted(shown, found.community[at]),
        camp=pd.array(found.names(keys), dtype="string")[at],
    )
    return replace(network, nodes=nodes)


def measured(network: Network) -> Network:
    """Adds the camps, and `pagerank` and `betweenness` within this network."""
    if "pagerank" in network.nodes:
        return network
    network = with_camps(network)
    nodes = network.nodes.assign(
        pagerank=pagerank(network.links, network.directed), betweenness=betweenness(network.links)
    )
    among = nodes["betweenness"].count()
    notes = (PARTLY_MEASURED.format(among, len(nodes)),) if among < len(nodes) else ()
    return replace(network, nodes=nodes, notes=network.notes + notes)
