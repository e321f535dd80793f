"""What ``enrich`` looked up lasts only as long as the work that it describes."""

from bibgraph.graph.evidence.load import remove
from bibgraph.graph.store import Store


def drop_orphans(store: Store) -> bool:
    """Call it on a deduplicated graph. True if anything went, so ``dedupe`` must run again."""
    return bool(remove(store, store.column("web/works:orphans")))
