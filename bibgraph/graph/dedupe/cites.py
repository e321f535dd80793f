"""The CITES edges, and each publication's totals."""

from collections.abc import Collection

from bibgraph.graph.store import Store, tasks
from bibgraph.model import Json


def connect(store: Store, subjects: Collection[str]) -> None:
    """Derive the edges that leave some publications, named by their own ids or their variants'."""
    nodes = {row[0]: row[1] for row in store.each("derive/works:publication_of", subjects)}
    citing = {nodes.get(subject, subject) for subject in subjects}
    wanted, stored = (
        _edges(store, f"derive/cites:{name}", citing) for name in ("wanted", "stored")
    )
    changes: dict[str, list[Json]] = {"add": [], "update": [], "delete": []}
    for pair, (count, origin) in (stored | wanted).items():
        if wanted.get(pair) != stored.get(pair):
            verb = "add" if pair not in stored else "update" if pair in wanted else "delete"
            row = {"citing": pair[0], "cited": pair[1], "count": count, "origin": origin}
            changes[verb].append(row)
    for verb, rows in changes.items():
        store.each(f"derive/cites:{verb}", rows)
    tasks.schedule(store, totals=(row["cited"] for rows in changes.values() for row in rows))


def _edges(store: Store, name: str, citing: set[str]) -> dict[tuple[str, str], tuple[int, str]]:
    return {(a, b): (int(count), origin) for a, b, count, origin in store.each(name, citing)}


def add_up(store: Store, publications: Collection[str]) -> None:
    store.each("derive/cites:totals", publications)
