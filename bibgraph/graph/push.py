"""Copying one store's graph into another."""

from bibgraph.graph import corrections
from bibgraph.graph.backup import backup_lines, restore
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.evidence.load import known_files, remove
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import get_setting, put_setting


def push(source: Store, destination: Store) -> int:
    """Copy the evidence and corrections, derive the graph there, and return how many documents.

    What an earlier push brought and ``source`` has since lost goes from ``destination`` too.
    Whatever came there in another way stays.
    """
    note = f"_pushed {digest(str(source.target.path.resolve()))}"
    earlier = get_setting(destination, note, {"paths": [], "corrections": []})
    now = {
        "paths": sorted(known_files(source)),
        "corrections": [correction.node_id for correction in corrections.corrections(source)],
    }

    def withdraw() -> None:
        remove(destination, set(earlier["paths"]) - set(now["paths"]))
        undone = set(earlier["corrections"]) - set(now["corrections"])
        for correction in corrections.corrections(destination):
            if correction.node_id in undone:
                corrections.delete(destination, correction)
        put_setting(destination, note, now)

    documents = restore(destination, backup_lines(source))
    destination.transact(withdraw)
    dedupe(destination)
    return documents
