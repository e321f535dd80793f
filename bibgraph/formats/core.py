"""CORE's JSON: one work, a page of search results, or a dump with a work on each line."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from bibgraph.errors import UnreadableError
from bibgraph.formats.jsonfile import objects, shaped
from bibgraph.formats.markup import completed
from bibgraph.formats.values import clean, ids, people
from bibgraph.model import Record, Reference, Work
from bibgraph.read.packed import decode
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of


class _Author(Struct):
    name: str | None = None


class _Journal(Struct):
    title: str | None = None
    identifiers: list[str | None] | None = None


class _Cited(Struct, rename="camel"):
    authors: list[_Author | str | None] | None = None
    title: str | None = None
    doi: str | None = None
    date: str | float | None = None
    raw: str | None = None

    def work(self, *dates: object) -> Work:
        names = (a.name if isinstance(a, _Author) else a for a in self.authors or ())
        year = next(filter(None, map(year_of, (*dates, self.date))), None)
        return Work(people(*names), year, clean(self.title), doi=doi_of(self.doi))


class _Article(_Cited):
    year_published: str | float | None = None
    published_date: str | None = None
    year: str | float | None = None  # the dumps' name for it
    publisher: str | None = None
    pubmed_id: str | int | None = None
    journals: list[_Journal] | None = None
    full_text: str | None = None
    references: list[_Cited] | None = None


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    for value in objects(decode(data), "results"):
        article = shaped(value, _Article, "a CORE work")
        if not (article.title or article.authors or article.full_text):
            raise UnreadableError("not a CORE work: it has no title, authors or fullText")
        cited = (
            Reference(completed(c.work(), c.raw), clean(c.raw or c.title) or "", origin="markup")
            for c in article.references or ()
            if c.raw or c.title or c.doi
        )
        record = Record("", references=tuple(cited))
        if article.full_text:
            from bibgraph.extract.document import extract_record
            from bibgraph.read.text import read_text

            # Only the text has counts, so it is preferred unless CORE's list is clearly fuller.
            read = extract_record(read_text(article.full_text), "", settings)
            if read.references and len(read.references) >= 0.9 * len(record.references):
                record = read
        yield replace(record, publication=_publication(article))


def _publication(article: _Article) -> Work:
    journal = next(iter(article.journals or ()), _Journal())
    pmid = str(article.pubmed_id)
    return replace(
        article.work(article.year_published, article.year, article.published_date),
        container=clean(journal.title),
        issn=issn_of(" ".join(filter(None, journal.identifiers or ()))),
        publisher=clean(article.publisher),
        ids=ids(pmid=pmid if pmid.isdecimal() else None),
    )
