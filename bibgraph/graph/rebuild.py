"""Deriving the whole graph anew from what is kept, and emptying a store."""

from bibgraph.graph import schema
from bibgraph.graph.store import Store


def bring_up_to_date(store: Store) -> None:
    """Rebuild a graph that is missing, stale or damaged, or that other code has derived."""
    if store.derivation() != schema.derivation():
        rebuild(store)
    if not store.writable:
        from bibgraph.graph.dedupe import dedupe

        dedupe(store)  # in memory, while that is still allowed
        store.frozen = True


def lacks_evidence(store: Store) -> bool:
    """Whether someone has deleted documents or files from the graph with Cypher."""
    from bibgraph.graph.evidence.documents import RECORD
    from bibgraph.graph.evidence.load import FILES

    def compare() -> bool:
        shown = (store.rows("load/documents:all"), store.rows("load/files:all"))
        kept = (store.kept_names(RECORD), store.kept_names(FILES.name))
        return [*map(len, shown)] != [*map(len, kept)]

    return store.transact(compare, commit=False)


def rebuild(store: Store) -> None:
    """If this is cut short, the next command begins it again."""
    from bibgraph.graph import notes
    from bibgraph.graph.dedupe import dedupe
    from bibgraph.graph.evidence import journals, load
    from bibgraph.graph.store import tasks

    def begin() -> None:
        notes.lift_all(store)
        store.set_derivation(None)

    def finish() -> None:
        journals.show_journals(store, journals.journals(store))
        tasks.schedule(store, notes=["all"])

    store.transact(begin)
    with store.target.watch("Rebuilding the graph") as progress:
        store.clear_graph()
        if not store.embedded:
            store.create_schema()
        load.reload(store, progress)
        store.transact(finish)
        dedupe(store)
    store.transact(lambda: store.set_derivation(schema.derivation()))


def reset(store: Store) -> None:
    """Delete all but the user's notes, which wait for their works to return."""
    from bibgraph.graph import notes
    from bibgraph.graph.notes.model import NOTES

    def forget() -> None:
        notes.lift_all(store)
        store.set_derivation(None)
        for kind in set(store.kept_kinds()) - {NOTES.name}:
            store.keep(kind, dict.fromkeys(store.kept_names(kind)))

    store.transact(forget)
    rebuild(store)


def drop(store: Store) -> None:
    """In Neo4j, the notes on nodes stay, on nodes that are the user's own from now on."""
    if not store.embedded:
        reset(store)
    store.drop()
