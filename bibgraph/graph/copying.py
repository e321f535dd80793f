"""Copying a finished graph into an empty store, which is far quicker than deriving it there.

Neo4j plans each statement when it first meets it, and a copy needs few.
"""

from collections.abc import Iterator
from functools import partial

from bibgraph.batches import batches
from bibgraph.graph import schema
from bibgraph.graph.store import Store
from bibgraph.model import Json

LABELS = ("Document", "Variant", "Publication", "Person")
NODES_AT_ONCE = 1000  # that are read
ROWS_A_TRANSACTION = 20_000


def copy_graph(source: Store, destination: Store) -> None:
    """Without the user's notes. The files and the journals must be there already."""
    ids = {label: source.column("export/copy:ids", label=label) for label in LABELS}
    for label in LABELS:
        for rows in batches(_nodes(source, label, ids[label]), ROWS_A_TRANSACTION):
            destination.transact(partial(_add_nodes, destination, label, rows))
    for kind, (start, _) in schema.ENDS.items():
        for rows in batches(_edges(source, kind, ids[start]), ROWS_A_TRANSACTION):
            destination.transact(partial(destination.add_edges, kind, rows))


def _add_nodes(store: Store, label: str, rows: list[Json]) -> None:
    store.add_nodes(label, rows)
    if label == "Publication":
        store.each("derive/works:label", [row[schema.ID] for row in rows if row["in_corpus"]])


def _nodes(store: Store, label: str, ids: list[str]) -> Iterator[Json]:
    own = {schema.ID, *schema.NODES[label].properties}
    for some in batches(ids, NODES_AT_ONCE):
        for row in store.run("export/copy:nodes", label=label, rows=some):
            yield {name: value for name, value in row["n"].items() if name in own}


def _edges(store: Store, kind: str, ids: list[str]) -> Iterator[Json]:
    (start, end), own = schema.ENDS[kind], set(schema.RELATIONSHIPS[kind].properties)
    for some in batches(ids, NODES_AT_ONCE):
        for a, b, held in store.rows(
            "export/copy:edges", label=start, type=kind, end=end, rows=some
        ):
            yield {name: value for name, value in held.items() if name in own} | {"a": a, "b": b}
