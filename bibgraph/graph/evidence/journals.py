"""Journals in the graph, and the links to them from publications."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from bibgraph.graph.store import Store, tasks
from bibgraph.lexicon import table, words
from bibgraph.model import Json

PROPERTIES = ("name", "title_key", "issn", "eissn", "quartile", "year", "publisher")
SCORES = ("citescore", "sjr")
BATCH = 20_000


def title_key(title: str) -> str:
    """A journal's title, blind to case, accents, articles and "&"."""
    ignored = table("dedupe")["ignored_words"]
    return "".join(word for word in words(title) if word not in ignored)[:200]


def journals(store: Store) -> list[Json]:
    return store.run("load/journals:all")


def save_journals(store: Store, rows: Iterable[Json]) -> None:
    """Add or replace journals by ``bibgraph_id``, and link the publications to them."""
    whole = [
        {"bibgraph_id": row["bibgraph_id"]}
        | {name: row.get(name) for name in PROPERTIES}
        | {name: None if row.get(name) is None else float(row[name]) for name in SCORES}
        for row in rows
    ]

    def write() -> None:
        store.each("load/journals:save", whole)
        linkable = store.column("derive/journals:linkable")
        for start in range(0, len(linkable), BATCH):
            link(store, linkable[start : start + BATCH])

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
        {"publication": publication, "journal": min(found)[1]}
        for publication, found in matches.items()
        if min(found)[0] == 1 or len(found) == 1
    ]
    store.each("derive/journals:unlink", publications)
    store.each("derive/journals:link", links)
