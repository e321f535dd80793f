"""Journals in the graph, and the links to them from publications."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from bibgraph.batches import batches
from bibgraph.graph import notes
from bibgraph.graph.store import Store, tasks
from bibgraph.graph.store.kept import Kind
from bibgraph.lexicon import table, words
from bibgraph.model import Json

PROPERTIES = ("name", "title_key", "issn", "eissn", "quartile", "year", "publisher")
SCORES = ("citescore", "sjr")
BATCH = 20_000

JOURNALS: Kind[Json] = Kind("journal", Json)


@lru_cache(maxsize=1 << 14)
def title_key(title: str) -> str:
    """A journal's title, blind to case, accents, articles and "&"."""
    ignored = table("dedupe")["ignored_words"]
    return "".join(word for word in words(title) if word not in ignored)[:200]


def journals(store: Store) -> list[Json]:
    return list(JOURNALS.get(store).values())


def show_journals(store: Store, rows: Collection[Json]) -> None:
    """Within a transaction, write the journals' nodes."""
    known = {row[0] for row in store.each("load/journals:known", [r["bibgraph_id"] for r in rows])}
    store.add_nodes("Journal", (row for row in rows if row["bibgraph_id"] not in known))
    store.each("load/journals:update", [row for row in rows if row["bibgraph_id"] in known])


def save_journals(store: Store, rows: Iterable[Json]) -> None:
    """Add or replace journals by ``bibgraph_id``, and link the publications to them."""
    whole: list[Json] = [
        {"bibgraph_id": row["bibgraph_id"]}
        | {name: row.get(name) for name in PROPERTIES}
        | {name: None if row.get(name) is None else float(row[name]) for name in SCORES}
        for row in rows
    ]

    def write() -> None:
        JOURNALS.put(store, {row["bibgraph_id"]: row for row in whole})
        show_journals(store, whole)
        for publications in batches(store.column("derive/journals:linkable"), BATCH):
            link(store, publications)

    if whole:
        store.transact(write)


def relink_later(store: Store, publications: Iterable[str]) -> None:
    if store.rows("derive/journals:any"):
        tasks.schedule(store, journals=publications)


def link(store: Store, publications: Collection[str]) -> None:
    """Link each publication by ISSN, or else by a title that only one journal has."""
    matches: dict[str, set[tuple[int, str]]] = defaultdict(set)
    for publication, rank, journal in store.each("derive/journals:matches", publications):
        matches[publication].add((rank, journal))
    links = [
        {"a": publication, "b": min(found)[1]}
        for publication, found in matches.items()
        if min(found)[0] == 1 or len(found) == 1
    ]
    notes.lift(store, publications, ("PUBLISHED_IN",))
    store.each("derive/journals:unlink", publications)
    store.add_edges("PUBLISHED_IN", links)
