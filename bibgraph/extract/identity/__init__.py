"""A document's own authors, year, title and DOI, with where each was found and what is in doubt.

Each source (a cover sheet, the title page, the running heads, the file's name) makes a claim, and
a weighted vote settles each field. The weights stand in ``weights.py``.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bibgraph.doubts import Doubt, unsettled
from bibgraph.extract.identity import book, cover, dating, filename, running, signature
from bibgraph.extract.identity.claims import (
    Claim,
    Field,
    Verdict,
    same_heading,
    vote,
)
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.front import Front, read_front
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.properties import property_claims, stated_title
from bibgraph.extract.identity.weights import SOURCES
from bibgraph.extract.identity.words import is_journal
from bibgraph.lexicon import fold, table
from bibgraph.model import Work
from bibgraph.read.document import Document, Line
from bibgraph.works.compare import same_authors, same_first_author, share_an_author
from bibgraph.works.identifiers import find_doi
from bibgraph.works.person import is_initials

HEAD_PAGES = 8  # whose running heads are read
LONGEST_EXCERPT = 70  # pages; a longer file with a book's title page is the book
FEWEST_DATED = 5  # references, for them to date a paper
YEARS_TO_PRINT = 4  # at most, from its latest references

_FIELDS: tuple[Field, ...] = ("author", "year", "title")


@dataclass(frozen=True, slots=True)
class Identity:
    work: Work
    book: Work | None = None  # the book that it is a chapter of; any field may be unknown
    basis: tuple[tuple[str, str], ...] = ()  # ("author" | "year" | "title", where it was found)
    doubts: tuple[str, ...] = ()
    dates: tuple[Claim, ...] = ()  # all the claims on its year


def identify(document: Document, path: str) -> Identity:
    return identity_from(read_front(document, path), document, path)


def identity_from(front: Front, document: Document, path: str) -> Identity:
    clues = front.clues
    claims = [*_printed_claims(document, front, clues), *filename.name_claims(path, clues)]
    claims += property_claims(document, filename.stem_of(path), front)

    author, title = vote(claims, "author"), vote(claims, "title")
    work = _described(author.work, title.work, claims)
    doi = _doi(document, front, claims)
    # A file named for somebody else says nothing of the year.
    claims = [c for c in claims if c.source != "named" or same_first_author(c.work, work)]
    claims += filter(None, [filename.named_year(path, work.authors)])
    claims += dating.year_claims(document, front, work.title or "", doi)
    year = vote(claims, "year")
    work = replace(work, year=year.work.year, doi=doi)

    verdicts = dict(zip(_FIELDS, (author, year, title), strict=True))
    work, whole = _in_book(work, document, front, claims, clues)
    basis = tuple((field, verdict.source) for field, verdict in verdicts.items() if verdict.source)
    anonymous = not author.source and any(map(_is_anonymous, front.pages))
    doubts = [None if anonymous else _author_doubt(author), _year_doubt(year)]
    dates = tuple(claim for claim in claims if claim.work.year)
    undated = all(claim.source == "created" for claim in dates)
    if undated and not (work.doi or whole or _looks_published(front)):
        doubts.pop()  # a manuscript that prints no year has not been misread
    return Identity(work, whole, basis, tuple(filter(None, doubts)), dates)


def dated_by_references(identity: Identity, cited: Iterable[int]) -> Identity:
    """Votes again on a doubtful year, among the years soon after the latest ones cited."""
    years = sorted(cited)
    if len(years) < FEWEST_DATED or not identity.dates:
        return identity
    latest = years[-2]  # the very latest may be a slip
    first = vote(identity.dates, "year")
    if first.source and not (first.weak or first.rival):
        return identity
    window = range(latest - 1, latest + YEARS_TO_PRINT + 1)
    year = vote((claim for claim in identity.dates if claim.work.year in window), "year")
    too_late = (first.work.year or 0) >= window.stop  # it may only cite old works
    if not year.source or too_late:
        return identity
    doubts = unsettled(identity.doubts, author=False, year=True)
    book = identity.book
    if book and book.year == identity.work.year:
        book = replace(book, year=year.work.year)
    return replace(
        identity,
        work=replace(identity.work, year=year.work.year),
        book=book,
        basis=tuple((dict(identity.basis) | {"year": year.source}).items()),
        doubts=(*doubts, *filter(None, [_year_doubt(year._replace(weak=False))])),
    )


def _is_anonymous(lines: list[Line]) -> bool:
    """Whether the page says so in place of a byline, as a manuscript under review does."""
    return any(line.text.lower().rstrip(".") in table("identity")["anonymous"] for line in lines)


def _looks_published(front: Front) -> bool:
    """A scan, a file under a cover sheet, or pages that name a journal or follow on others."""
    labelled = (page for page in front.text[:HEAD_PAGES] if (page.label or "").isdecimal())
    runs_on = any(int(page.label or 0) > page.number for page in labelled)
    journal = any(is_journal(line.text) for lines in front.pages for line in lines)
    return front.clues.scanned or bool(front.covers or front.copyright_page) or runs_on or journal


def _heading_claim(heading: Heading, on_cover: bool = False) -> Claim:
    source = "byline" if heading.sure else "unsure byline" if heading.authors else "heading"
    work = Work(heading.authors, title=heading.title, edited=heading.edited)
    return Claim("cover layout" if on_cover and heading.sure else source, work)


def _printed_claims(document: Document, front: Front, clues: Clues) -> list[Claim]:
    claims: list[Claim | None] = []
    for lines, heading in front.covers:
        stated = cover.labelled_fields(lines) or cover.muse_chapter(lines, heading)
        stated = stated or cover.suggested_citation(lines, heading or front.heading)
        if stated and stated.source == "cover" and (stated.work.title or not heading):
            claims += [stated, None if stated.work.year else cover.cover_year(lines, heading)]
        else:
            claims += [stated, _heading_claim(heading, on_cover=True) if heading else None]
            claims.append(None if stated else cover.cover_year(lines, heading))
    if front.heading:
        claims.append(_heading_claim(front.heading))
    if front.copyright_page:
        claims.append(book.copyright_page(front.copyright_page, clues))
    for lines in front.pages:
        claims += [cover.suggested_citation(lines, front.heading), *book.chapter_feet(lines)]
    if not front.copyright_page:
        claims += [
            cover.closing_citation(page.lines, front.heading) for page in front.text[1:][-1:]
        ]
        claims.append(signature.signature(front.text, clues))
        claims += [signature.authors_note(lines, clues) for lines in front.pages]
        claims += running.running_claims(running.heads(front.text[:HEAD_PAGES]), clues)
    return [claim for claim in claims if claim]


def _described(by: Work, titled: Work, claims: list[Claim]) -> Work:
    """The winning authors and title, with the journal that a cover sheet or citation names."""
    agreeing = [claim.work for claim in claims if same_first_author(claim.work, by)]
    if by.et_al or not any(name.given for name in by.authors):
        by = max(agreeing, key=lambda w: (len(w.authors), bool(w.authors[0].given)), default=by)
    elif is_initials(by.authors[0].given):  # a suggested citation abbreviates the byline
        fuller = (w for w in agreeing if same_authors(w, by) and len(w.authors) == len(by.authors))
        by = max(fuller, key=lambda w: len(w.authors[0].given), default=by)
    # Where sources divide a name differently, the longer surname wins.
    spelled = (
        w
        for w in agreeing
        if fold(w.authors[0].given + w.authors[0].family)
        == fold(by.authors[0].given + by.authors[0].family)
    )
    first = max((w.authors[0] for w in spelled), key=lambda name: len(name.family), default=None)
    if first and len(first.family) > len(by.authors[0].family):
        by = replace(by, authors=(first, *by.authors[1:]))
    title = titled.title
    if title and (title.isupper() or title.islower()):
        spellings = (claim.work.title or "" for claim in claims)
        title = next(
            (t for t in spellings if fold(t) == fold(title) and t not in (t.upper(), t.lower())),
            title,
        )
    outlet = next((work for work in agreeing if work.container), Work())
    return Work(
        by.authors,
        title=title,
        et_al=by.et_al,
        edited=by.edited,
        container=outlet.container,
        volume=outlet.volume,
        issue=outlet.issue,
        pages=outlet.pages,
        isbn=next((claim.work.isbn for claim in claims if claim.source == "copyright page"), None),
    )


def _doi(document: Document, front: Front, claims: list[Claim]) -> str | None:
    pages = [*front.covers, *((lines, front.heading) for lines in front.pages)]
    printed = (dating.own_doi(lines, heading, document.body_size) for lines, heading in pages)
    embedded = " ".join(
        document.metadata.get(key, "") for key in ("DOI", "doi", "Subject", "Title")
    )
    return next(filter(None, (*printed, find_doi(embedded), *(c.work.doi for c in claims))), None)


def _in_book(
    work: Work, document: Document, front: Front, claims: list[Claim], clues: Clues
) -> tuple[Work, Work | None]:
    """The document as a chapter, and its book, if it is one."""
    whole = next((claim.book for claim in claims if claim.book), None)
    if front.copyright_page:
        chapter = front.chapter if len(document.pages) <= LONGEST_EXCERPT else None
        if not chapter or (work.edited and not chapter.sure):
            return work, None
        whole, authors = work, chapter.authors if work.edited else work.authors
        work = Work(authors, work.year, chapter.title)
    elif not whole and not work.container and front.is_excerpt:
        title = running.book_title(front.text[:HEAD_PAGES], work.title or "", clues)
        embedded = stated_title(document)
        if embedded and not same_heading(embedded, work.title):
            title = embedded
        whole = Work(work.authors, work.year, title)
    if not whole or (
        same_heading(whole.title, work.title) and fold(whole.title or "") == fold(work.title or "")
    ):
        return work, None
    editors = whole.authors if whole.edited else ()
    return replace(work, container=whole.title, editors=editors), whole


def _author_doubt(author: Verdict) -> str | None:
    if not author.source:
        return Doubt.NO_AUTHOR.says()
    if author.rival and not share_an_author(author.rival, author.work):
        return Doubt.OTHER_AUTHOR.says(author.rival.byline, author.work.byline)
    return Doubt.GUESSED_AUTHOR.says(author.source) if author.weak else None


def _is_issues_year(year: Verdict, rival: Work) -> bool:
    """An issue's year is often one off from its copyright, or from the day it went online."""
    by_journal = year.source in (SOURCES["masthead"].name, SOURCES["running head"].name)
    return by_journal and abs((year.work.year or 0) - (rival.year or 0)) == 1


def _year_doubt(year: Verdict) -> str | None:
    if not year.source:
        return Doubt.NO_YEAR.says()
    if year.rival and not _is_issues_year(year, year.rival):
        return Doubt.OTHER_YEAR.says(year.rival.year, year.work.year)
    return Doubt.GUESSED_YEAR.says(year.source) if year.weak else None
