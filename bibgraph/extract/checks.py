"""Completes a record with its identity, and with the signs that it may have been misread."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from bibgraph.doubts import Doubt, rank
from bibgraph.extract.identity import Identity
from bibgraph.extract.identity.weights import SOURCES
from bibgraph.model import Name, Record, Work
from bibgraph.read.document import Document
from bibgraph.works.namesakes import surname_key
from bibgraph.works.sketch import sketch_of
from bibgraph.works.spelling import is_slip

MANY_UNRESOLVED = 0.25  # of a document's citations
FEW = 4  # so many of anything may be chance
SHORTEST_MISSPELLED = 5  # letters
YEARS_AHEAD = 2  # a paper may cite, or be dated, so far ahead while it is in press
LATER_WORKS = 2  # more of them than this show that a document's year is too early


def checked(record: Record, identity: Identity, document: Document) -> Record:
    """The record with its identity, its text's sketch and its warnings, the gravest first."""
    record = replace(
        record,
        publication=_as_it_cites_itself(identity, record),
        book=identity.book,
        basis=identity.basis,
    )
    found = [*document.warnings, *_of_references(record), *identity.doubts, *_of_date(record)]
    text = " ".join(
        line.text for p in document.pages for line in p.lines if line.zone != "furniture"
    )
    first = document.pages[0].number if document.pages else 1
    last = document.pages[-1] if identity.book and document.pages else None
    return replace(
        record,
        warnings=tuple(sorted(found, key=rank)),
        first_page=first if first > 1 else None,
        sketch=sketch_of(text),
        trim=f"{last.width:.0f}x{last.height:.0f}" if last else "",
    )


def _as_it_cites_itself(identity: Identity, record: Record) -> Work:
    """A file's name may misspell the author, whom the document's own references spell rightly."""
    work = identity.work
    if ("author", SOURCES["named"].name) not in identity.basis or work.authors[0].given:
        return work
    typed = surname_key(work.authors[0].family)
    cited = {surname_key(n.family): n for r in record.references for n in r.work.authors[:1]}
    alike = [name for key, name in cited.items() if is_slip(typed, key)]
    if len(alike) != 1 or typed in cited or len(typed) < SHORTEST_MISSPELLED:
        return work
    return replace(work, authors=(Name(alike[0].family), *work.authors[1:]))


def _of_references(record: Record) -> Iterator[str]:
    mentions = sum(len(reference.mentions) for reference in record.references)
    unresolved = len(record.unresolved)
    if not record.references:
        yield Doubt.NO_REFERENCES.says()
    elif unresolved > max(MANY_UNRESOLVED * (mentions + unresolved), FEW):
        yield Doubt.UNRESOLVED.says(unresolved)
    elif not mentions and len(record.references) > FEW:
        yield Doubt.UNCITED.says()


def _of_date(record: Record) -> Iterator[str]:
    year = record.publication.year
    if not year:
        return
    limit = year + YEARS_AHEAD
    later = sum((reference.work.year or 0) > limit for reference in record.references)
    if year > datetime.now(UTC).year + YEARS_AHEAD:
        yield Doubt.FUTURE.says(year)
    elif later > LATER_WORKS:
        yield Doubt.CITES_LATER.says(year, later, limit)
