"""Completes a record with its identity, and with the signs that it may have been misread."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from bibgraph.doubts import Doubt, rank
from bibgraph.extract.identity import Identity, dated_by_references
from bibgraph.extract.identity.surnames import as_cited
from bibgraph.extract.identity.weights import SOURCES
from bibgraph.model import Record, Work
from bibgraph.read.document import Document
from bibgraph.works.sketch import sketch_of

MANY_UNRESOLVED = 0.25  # of a document's citations
FEW = 4  # so many of anything may be chance
MANY_UNREAD = 0.25  # of the notes that cite or hold a year
FEWEST_NOTES, NOTES_PER_WORK = 15, 8  # beyond both, there are far fewer works than notes
SAMPLE = 8000  # characters, from the middle of a scan
GARBLED = 0.25  # of its tokens are no words; fair OCR has a twentieth
YEARS_AHEAD = 2  # a paper may cite, or be dated, so far ahead while it is in press
LATER_WORKS = 2  # more of them than this show that a document's year is too early

_WORD = re.compile(r"\W*(?:[^\W\d]{2,}(?:[-'’][^\W\d]+)*|[aAIyeoà]|\d+|[A-Z]\.)[\W\d]*")


class NoteCounts(NamedTuple):
    total: int
    citing: int  # in which a citation was found
    unread: int  # that hold a year, and in which none was


def checked(record: Record, identity: Identity, document: Document, notes: NoteCounts) -> Record:
    """The record with its identity, its text's sketch and its warnings, the gravest first."""
    identity = dated_by_references(
        identity, (r.work.year for r in record.references if r.work.year)
    )
    work, book = _as_it_cites_itself(identity, record), identity.book
    if book and book.authors == identity.work.authors:
        book = replace(book, authors=work.authors)
    record = replace(record, publication=work, book=book, basis=identity.basis)
    text = " ".join(
        line.text for p in document.pages for line in p.lines if line.zone != "furniture"
    )
    found = [*document.warnings, *_of_references(record), *_of_notes(record, notes)]
    found += [*_of_text(text, document), *identity.doubts, *_of_date(record)]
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
    work, named = identity.work, ("author", SOURCES["named"].name) in identity.basis
    cited = [name for reference in record.references for name in reference.work.authors[:1]]
    return replace(work, authors=tuple(as_cited(name, cited, named) for name in work.authors))


def _of_notes(record: Record, notes: NoteCounts) -> Iterator[str]:
    works = len(record.references) + len(record.other_sources)
    if notes.unread > max(FEW, MANY_UNREAD * (notes.unread + notes.citing)):
        yield Doubt.UNREAD_NOTES.says(notes.unread, notes.total)
    elif (
        record.references
        and notes.total > max(FEWEST_NOTES, NOTES_PER_WORK * works)
        and notes.citing < notes.total / 2
    ):
        yield Doubt.FEW_WORKS.says(notes.total, f"{works} work{'s' * (works != 1)}")


def _of_text(text: str, document: Document) -> Iterator[str]:
    if any(page.scanned for page in document.pages):
        middle = len(text) // 2
        tokens = text[max(middle - SAMPLE // 2, 0) : middle + SAMPLE // 2].split()
        if sum(not _WORD.fullmatch(token) for token in tokens) > GARBLED * len(tokens):
            yield Doubt.POOR_TEXT.says()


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
