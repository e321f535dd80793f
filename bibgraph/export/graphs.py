"""From the store to a network, and from the network to one of the graph formats."""

from pathlib import Path

from bibgraph.export import Exported
from bibgraph.export.bibliography import write_bibtex, write_csl_json
from bibgraph.export.choices import Choices
from bibgraph.export.fetch import read_descriptions, read_graph
from bibgraph.export.gephi import write_gephi
from bibgraph.export.measures import measured
from bibgraph.export.network import Network, build
from bibgraph.graph.store import Store

_LIST_WRITERS = {"bibtex": write_bibtex, "csl-json": write_csl_json}
_MEASURED = ("gephi", "gexf", "graphml")


def read_network(store: Store, choices: Choices) -> Network:
    return measured(build(read_graph(store, choices), choices))


def export_network(
    store: Store, format: str, path: Path, choices: Choices, force: bool
) -> Exported:
    graph = read_graph(store, choices)
    network = build(graph, choices)
    if format in _LIST_WRITERS:
        keys = sorted(network.nodes["key"].tolist())
        files = _LIST_WRITERS[format](read_descriptions(store, graph, keys), path, force)
        return Exported(files, f"{len(keys):,} works", network.notes)

    if format in _MEASURED:
        network = measured(network)
    # The other writers bring the layout libraries, which take a while to import.
    if format == "gephi":
        files = write_gephi(network, path, force)
    elif format == "html":
        from bibgraph.export.html import write_html

        network, files = write_html(store, network, path, force), [path]
    elif format == "vosviewer":
        from bibgraph.export.vosviewer import write_vosviewer

        files = write_vosviewer(network, path, force)
    else:
        from bibgraph.export.xml import write_gexf, write_graphml

        files = (write_gexf if format == "gexf" else write_graphml)(network, path, force)
    notes = network.notes
    if graph.cites.nnz and not network.links.nnz:
        notes += ("These choices leave no edges.",)
    return Exported(files, f"{len(network.nodes):,} nodes and {network.links.nnz:,} edges", notes)
