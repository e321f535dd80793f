"""Sorts a document's first pages into cover sheets, title page, copyright page and text."""

import re
from dataclasses import dataclass, field, replace
from itertools import accumulate

from bibgraph.extract.identity.book import is_copyright_page
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.cover import is_cover, is_notice
from bibgraph.extract.identity.filename import stem_of
from bibgraph.extract.identity.heading import Heading, find_heading
from bibgraph.extract.identity.running import running_lines
from bibgraph.extract.identity.weights import LATER_PAGE
from bibgraph.extract.identity.words import OPENINGS, is_journal, is_prose
from bibgraph.lexicon import fold
from bibgraph.read.document import Document, Line, Page
from bibgraph.works.titles import LIST_HEADINGS, is_apparatus, main_title
from bibgraph.works.years import ANY_YEAR

FRONT_PAGES = 10  # with text; a book's series, half title and dedication precede its copyright
TITLE_PAGES = 6  # with text, among which an article's or a thesis's title is sought
MOST_COVERS = 3  # with libraries' notices
SPARSE = 15  # lines, on a book's title page
NEIGHBOUR_PAGES = 3  # that may hold the end of another article
DATED_LINES = 8  # so many lines with a year mark a page of notes or references
TEXT_BEGUN = 900  # characters of running text on a page
CONTENTS_LINES = 4  # so many lines that end in a page number mark a table of contents
FULL_LINE, LONGEST_HEADING = 45, 25  # characters
MAX_LINES = 250  # of a page
UNPAGED_LINES = 25  # stand for the first page of a text that has none
DISPLAY_SIZE = 1.25  # of the body's

_PAGED = re.compile(r"[^\W\d]\W* \d{1,3}$|\.{4} ?\d+$")


@dataclass(slots=True)
class Front:
    clues: Clues
    covers: list[tuple[list[Line], Heading | None]] = field(default_factory=list)
    pages: list[list[Line]] = field(default_factory=list)  # the title page and those about it
    heading: Heading | None = None
    copyright_page: list[Line] | None = None
    chapter: Heading | None = None  # the first after a book's copyright page
    skipped: bool = False  # the pages before the heading are another article's
    apparatus: bool = False  # it opens with a book's notes or bibliography
    text: list[Page] = field(default_factory=list)  # every page after the cover sheets

    @property
    def is_excerpt(self) -> bool:
        """Whether it opens as a chapter with no byline does, or in the middle of a book."""
        if self.apparatus:
            return True
        opening = self.heading and fold(main_title(self.heading.title)) in OPENINGS
        if self.heading and (self.heading.authors or self.heading.numbered or opening):
            return not self.heading.authors
        first = self.pages[0] if self.pages else []
        return bool(first) and first[0].zone == "furniture" and (self.text[0].label or "1") != "1"


def _clues_of(document: Document, stem: str) -> Clues:
    pages = [page for page in document.pages[: 2 * FRONT_PAGES] if page.lines][:FRONT_PAGES]
    lines = [line for page in pages for line in page.lines[:MAX_LINES]]
    prose = " ".join(
        line.text for line in lines if line.zone == "body" and len(line.text) > FULL_LINE
    )
    return Clues(
        document.body_size or 1.0,
        fold(document.metadata.get("Title", "")),
        fold(stem + document.metadata.get("Author", "")),
        fold(" ".join(line.text for line in running_lines(pages[1:]))),
        f" {prose} ",
        " | ".join(line.text for line in lines),
        scanned=2 * sum(page.scanned for page in pages) >= len(pages),
    )


def page_lines(page: Page, document: Document) -> list[Line]:
    """A page's lines, without a bibliography that begins on it."""
    lines = page.lines[: MAX_LINES if document.paged else UNPAGED_LINES]
    for n, line in enumerate(lines):
        heading = len(line.text) < LONGEST_HEADING and not line.text.endswith(".")
        if heading and line.zone == "body" and fold(line.text) in LIST_HEADINGS:
            rest = lines[n + 1 :]
            large = DISPLAY_SIZE * document.body_size
            end = next((k for k, other in enumerate(rest) if other.size > large), len(rest))
            return lines[:n] + [o for k, o in enumerate(rest) if k >= end or o.zone == "furniture"]
    return lines


def heading_of(lines: list[Line], clues: Clues, cover: bool = False) -> Heading | None:
    addresses = fold(" ".join(line.text for line in lines if "@" in line.text))
    bare = cover or all(line.zone == "furniture" for line in lines)
    return find_heading(lines, replace(clues, running=clues.running + addresses, cover=bare))


def has_begun(lines: list[Line]) -> bool:
    """Whether the page holds running text, which contents and editorial boards are not."""
    prose = (len(o.text) for o in lines if o.zone != "furniture" and is_prose(o.text))
    dated = (ANY_YEAR.search(line.text) is not None for line in lines)
    full = any(length > TEXT_BEGUN for length in accumulate(prose)) or sum(dated) >= DATED_LINES
    return full and not is_contents(lines)


def is_contents(lines: list[Line]) -> bool:
    paged = [
        o for o in lines if o.text[-1].isdigit() and o.zone == "body" and _PAGED.search(o.text)
    ]
    return len(paged) >= max(CONTENTS_LINES, len(lines) / 5)


def _is_masthead(lines: list[Line]) -> bool:
    """Whether the page may be a journal's own cover or masthead, which offprints carry."""
    return any(is_journal(line.text) or "ISSN" in line.text for line in lines)


def read_front(document: Document, path: str) -> Front:
    clues = _clues_of(document, stem_of(path))
    front = Front(clues, text=[page for page in document.pages if page.lines])
    for page in front.text[:-1][:MOST_COVERS]:
        lines = page.lines[:MAX_LINES]
        if not is_notice(lines):
            if len(front.covers) > 1 or not is_cover(page.lines):
                break
            front.covers.append((lines, heading_of(lines, clues, cover=True)))
        del front.text[0]
    opening = [o for page in front.text[:1] for o in page.lines if o.zone != "furniture"][:1]
    if document.paged and opening and is_apparatus(opening[0].text):
        front.heading, front.apparatus = Heading(opening[0].text, (), False, opening), True
        return front
    pages = [page_lines(page, document) for page in front.text[:FRONT_PAGES]]
    verso = _copyright_page(pages)
    if verso and _read_book(front, pages, verso, clues):
        return front
    offprint = False
    for lines in pages[:TITLE_PAGES]:
        begun = has_begun(lines)
        if front.pages and is_contents(lines):
            continue
        front.pages.append(lines)
        heading = heading_of(lines, clues)
        if offprint and begun and heading and heading.sure:
            front.heading = heading
        front.heading = _better(front.heading, heading)
        offprint = offprint or (not begun and _is_masthead(lines))
        if begun or (front.pages[1:] and not offprint and front.heading and front.heading.sure):
            break
    _follow_the_file_name(front, pages, clues)
    return front


def _copyright_page(pages: list[list[Line]]) -> int:
    """Its index, or 0. Where a blurb opens the book, a bare title page must stand before it."""
    blurb = bool(pages) and has_begun(pages[0])
    after_title = (n for n in range(1, len(pages)) if not blurb or len(pages[n - 1]) <= SPARSE)
    return next((n for n in after_title if is_copyright_page(pages[n])), 0)


def _follow_the_file_name(front: Front, pages: list[list[Line]], clues: Clues) -> None:
    """Of two articles that begin on the first pages, the file is the one that it is named for."""

    def named(heading: Heading | None) -> bool:
        families = (fold(name.family) for name in (heading.authors if heading else ()))
        return any(len(family) > 2 and clues.named.startswith(family) for family in families)

    def ends_in_the_name(line: Line) -> bool:
        last = fold(line.text.rpartition(" ")[2]) if len(line.text) < FULL_LINE else ""
        return len(last) > 2 and clues.named.startswith(last)

    if clues.named and not (front.heading and front.heading.authors and named(front.heading)):
        for lines in pages[len(front.pages) : NEIGHBOUR_PAGES]:
            heading = heading_of(lines, clues) if any(map(ends_in_the_name, lines)) else None
            if heading and heading.sure and named(heading):
                front.heading, front.pages, front.skipped = heading, [lines], True
                return


def _better(earlier: Heading | None, later: Heading | None) -> Heading | None:
    if not earlier or not later:
        return earlier or later
    if earlier.sure or not later.authors:
        return earlier
    return later if not earlier.authors or later.score > earlier.score + LATER_PAGE else earlier


def _read_book(front: Front, pages: list[list[Line]], verso: int, clues: Clues) -> bool:
    """Reads the title page, which is the recto of the copyright page; or else the cover."""
    heading = None
    for lines in (pages[verso - 1], *pages[: verso - 1]):
        if not has_begun(lines):
            heading = _better(heading, heading_of(lines, clues))
    if not heading:
        return False
    front.heading, front.copyright_page, front.pages = heading, pages[verso], [pages[verso - 1]]
    text = [lines for lines in pages[verso + 1 :] if has_begun(lines)][:NEIGHBOUR_PAGES]
    openings = (heading_of(lines, replace(clues, title="")) for lines in text)
    front.chapter = next(filter(None, openings), None)
    return True
