"""The documents that cite each node: the rows of its panel, and the totals above them."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from bibgraph.export import fetch
from bibgraph.export.network import Graph, Matrix, Network, counted_citations, eligible_works
from bibgraph.graph.store import Store
from bibgraph.model import Json

MAX_CITERS = 200_000  # rows in all panels
ENOUGH_SENTENCES = 100_000


def _members(network: Network) -> Matrix:
    """Work x node: 1 where the node is the work, or one of its authors."""
    graph = network.graph
    named = graph.people if network.choices.of_authors else graph.works
    keys = pd.Index(named["key"], dtype=object)
    places = keys.get_indexer(pd.Index(network.nodes["key"], dtype=object))
    if not network.choices.of_authors:
        return Matrix(sparse.eye_array(len(keys), format="csc")[:, places])
    eligible = eligible_works(graph.works, network.choices)
    return Matrix(graph.wrote[:, places].multiply(eligible[:, None]))


class Citers:
    """Citing work x node, for the citations that the network's choices have kept."""

    def __init__(self, network: Network) -> None:
        graph, choices = network.graph, network.choices
        self._graph, self._keys = graph, pd.Index(network.nodes["key"], dtype=object)
        self._members = members = _members(network)
        cites = counted_citations(graph, choices)
        if network.directed:
            cites = Matrix(cites.multiply(eligible_works(graph.works, choices)[:, None]))
        citing = Matrix(cites @ members).sign()
        if network.directed and choices.min_weight:
            citing = citing.multiply((members @ network.links).sign())
        self._citing = Matrix(citing)
        self._citing.eliminate_zeros()
        self._mentions = Matrix((graph.mentions(cites) @ members).multiply(self._citing))

    def recounted(self, network: Network) -> Network:
        """With the totals of these citations, and `left_out` for the other citing documents."""
        documents = self._citing.sum(axis=0).astype(int)
        nodes = network.nodes.assign(
            cited_by=documents,
            mentions=self._mentions.sum(axis=0).astype(int),
            left_out=network.nodes["cited_by"] - documents,
        )
        return replace(network, nodes=nodes)

    def counted(self) -> Graph:
        """The graph with these citations alone; for a network of works."""
        cites = Matrix(self._graph.cites.multiply(self._citing @ self._members.T))
        cites.eliminate_zeros()
        return replace(self._graph, cites=cites)

    def add_to(self, nodes: list[Json], with_works: bool) -> list[tuple[str, str | None]]:
        """Give nodes `citers`, as (paper, mentions), and authors `written`. Returns the papers."""
        places = self._keys.get_indexer(pd.Index([node["key"] for node in nodes], dtype=object))
        # One more than the mentions, so that a work that is only listed has its row.
        rows = Matrix(self._citing + self._mentions)[:, places].tocoo()
        heaviest = np.lexsort((rows.row, -rows.data))[:MAX_CITERS]
        written = self._members[:, places].tocoo()
        wanted = [rows.row[heaviest], *[written.row] * with_works]
        papers: NDArray[np.intp] = np.unique(np.concatenate(wanted))
        for node in nodes:
            node["citers"] = []
        for paper, place, mentions in zip(
            np.searchsorted(papers, rows.row[heaviest]).tolist(),
            rows.col[heaviest].tolist(),
            (rows.data[heaviest] - 1).astype(int).tolist(),
            strict=True,
        ):
            nodes[place]["citers"].append([paper, mentions])
        if with_works:
            numbers = np.searchsorted(papers, written.row).tolist()
            for paper, place, wrote in zip(numbers, written.col, written.data, strict=True):
                nodes[place].setdefault("written", []).extend([paper] * bool(wrote))
        works = self._graph.works.iloc[papers].reindex(columns=["key", "title"])
        return [(key, None if pd.isna(title) else title) for key, title in works.to_numpy()]


def add_sentences(
    store: Store, graph: Graph, nodes: list[Json], papers: list[str]
) -> tuple[list[str], list[str]]:
    """Add to each citer its (sentence, page). Returns the sentences, and a note on any left out."""
    place = {node["key"]: number for number, node in enumerate(nodes)}
    citing = sorted(papers, key=lambda key: place.get(key, len(place))) + sorted(graph.volumes)
    cited = set(place) | {chapter for chapter, volume in graph.volumes.items() if volume in place}
    found, read = fetch.read_sentences(store, graph, citing, cited, ENOUGH_SENTENCES)
    said: dict[tuple[str, str], dict[str, int]] = {}  # with chapters under their volumes
    for work, by_paper in sorted(found.items()):
        for paper, sentences in sorted(by_paper.items()):
            pair = graph.volumes.get(paper, paper), graph.volumes.get(work, work)
            said.setdefault(pair, {}).update(sentences)
    numbers: dict[str, int] = {}  # a sentence that cites several works stands once
    for node in nodes:
        for citer in node["citers"]:
            own = said.get((papers[citer[0]], node["key"]), {})
            citer.append([(numbers.setdefault(s, len(numbers)), page) for s, page in own.items()])
    note = f"Citing sentences are those of {read:,} of the {len(citing):,} papers."
    return list(numbers), [note] * (read < len(citing))
