"""Papers that citation-crawler or dblp-crawler put into the same Neo4j database, as evidence."""

import re
from collections import defaultdict
from dataclasses import replace

from bibgraph.formats.values import clean, ids, people
from bibgraph.graph.store import Store
from bibgraph.lexicon import fold
from bibgraph.model import Json, Name, Record, Reference, Work
from bibgraph.works.identifiers import doi_of
from bibgraph.works.years import year_of


def adopted_records(store: Store) -> list[Record]:
    # citation-crawler merges all titles in other scripts into one node, whose hash is empty.
    rows = (row for row in store.run("web/adopt:papers") if row["title_hash"])
    works = {row["title_hash"]: _work(row) for row in rows}
    pairs = {(a, b) for a, b in store.rows("web/adopt:citations") if a in works and b in works}
    cited = defaultdict(list)
    for a, b in sorted(pairs):
        first, second = works[a].year, works[b].year
        # With --no-skip-exists, citation-crawler also writes each reference the wrong way round.
        if not ((b, a) in pairs and first and second and first < second):
            cited[a].append(Reference(works[b], works[b].title or "", origin="external"))
    return [
        Record(f"adopted:{name}", work, tuple(cited[name]), source="adopted")
        for name, work in sorted(works.items())
    ]


def _work(row: Json) -> Work:
    def text(name: str) -> str | None:
        return clean(str(row[name] or ""))

    authors = [
        replace(name, author_id=str(author["authorId"]) if author["authorId"] else None)
        for author in row["authors"]
        # dblp tells namesakes apart by a number: "Wei Wang 0001".
        for name in people(re.sub(r" \d{4}$", "", str(author["name"] or "")))
    ]
    return Work(
        _first_author_first(authors, text("dblp_key") or ""),
        year_of(row["year"]),
        (text("title") or "").removesuffix(".") or None,
        container=text("journal"),
        doi=doi_of(text("doi")),
        ids=ids(paperId=text("paperId"), dblp_key=text("dblp_key")),
    )


def _first_author_first(authors: list[Name], dblp_key: str) -> tuple[Name, ...]:
    """A dblp key ends with the first author's surname, the others' initials and the year."""
    end = fold(dblp_key.rpartition("/")[2])
    named = (name for name in authors if end.startswith(fold(name.family)))
    first = max(named, key=lambda name: len(name.family), default=None)
    return tuple(sorted(authors, key=lambda name: name is not first))
