"""Filling an empty Neo4j with a finished graph, which is far quicker than deriving it there.

Neo4j plans each statement when it first meets it, and a copy needs two.
"""

from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bibgraph.batches import batches
from bibgraph.graph import keys, schema
from bibgraph.graph.analysis import ranking
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import FileResult, load
from bibgraph.graph.notes.model import NOTES
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.model import Json

LABELS = ("Document", "Variant", "Publication", "Person")
NODES_AT_ONCE = 1000  # that are read
ROWS_A_TRANSACTION = 20_000


def is_bare(store: Store) -> bool:
    """Whether a Neo4j database has no graph, neither bibgraph's nor anyone else's."""
    return not store.rows("export/copy:any_node")


def build_in_one_go(store: Store, results: Collection[FileResult]) -> bool:
    """Load a whole corpus into a bare Neo4j and issue its keys, by way of an embedded store.

    It is one transaction. False if the store is no such thing, and nothing was done.
    """

    def build() -> bool:
        if not is_bare(store) or NOTES.name in (kinds := store.kept_kinds()):
            return False
        before = {kind: store.kept(kind) for kind in kinds}
        with TemporaryDirectory() as folder, open_store(Target(path=Path(folder)), True) as draft:
            draft.transact(lambda: [draft.keep(kind, values) for kind, values in before.items()])
            load(draft, results)
            keys.release(draft)
            dedupe(draft)
            for kind in {*kinds, *draft.kept_kinds()}:
                store.keep(kind, dict.fromkeys(before.get(kind, ())) | draft.kept(kind))
            copy_graph(draft, store, ("File", *LABELS))
        return True

    return bool(results) and not store.embedded and store.transact(build)


def copy_graph(source: Store, destination: Store, labels: Collection[str] = LABELS) -> None:
    """Without the user's notes. The journals must be there already."""
    ids = {label: source.column("export/copy:ids", label=label) for label in (*labels, "Journal")}
    elements = dict(destination.each("notes/places:elements", ids["Journal"]))
    nodes = (node for label in labels for node in _nodes(source, label, ids[label]))
    for rows in batches(nodes, ROWS_A_TRANSACTION):
        elements.update(destination.transact(partial(destination.each, "export/copy:node", rows)))
    edges = (
        {"a": elements[a], "b": elements[b], "type": kind, "properties": properties}
        for kind, (start, _) in schema.ENDS.items()
        for a, b, properties in _edges(source, kind, ids[start])
    )
    for rows in batches(edges, ROWS_A_TRANSACTION):
        destination.transact(partial(destination.each, "export/copy:edge", rows))
    if row := ranking.node(source):
        rows = [{"labels": ["Ranking"], "properties": row}]
        destination.transact(partial(destination.each, "export/copy:node", rows))


def _nodes(store: Store, label: str, ids: list[str]) -> Iterator[Json]:
    own = {schema.ID, *schema.NODES[label].properties}
    for some in batches(ids, NODES_AT_ONCE):
        for row in store.run("export/copy:nodes", label=label, rows=some):
            properties = {name: value for name, value in row["n"].items() if name in own}
            in_corpus = label == "Publication" and properties["in_corpus"]
            yield {"labels": [label, *[schema.IN_CORPUS] * in_corpus], "properties": properties}


def _edges(store: Store, kind: str, ids: list[str]) -> Iterator[tuple[str, str, Json]]:
    (start, end), own = schema.ENDS[kind], set(schema.RELATIONSHIPS[kind].properties)
    for some in batches(ids, NODES_AT_ONCE):
        for a, b, held in store.rows(
            "export/copy:edges", label=start, type=kind, end=end, rows=some
        ):
            yield a, b, {name: value for name, value in held.items() if name in own}
