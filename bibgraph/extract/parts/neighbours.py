"""Cuts off the end of the article before an offprint, and the start of the one after it."""

from dataclasses import replace

from bibgraph.extract.identity.claims import same_heading
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.front import Front, heading_of, page_lines
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.title import RAISED, alike
from bibgraph.extract.identity.words import is_prose
from bibgraph.read.document import Document, Line, Page
from bibgraph.works.years import ANY_YEAR

FOREIGN_LINES = 6  # of text or references above a title belong to another article
MIDDLE_OF_PAGE = 0.3  # of its height; a title that stands higher opens the page


def without_neighbours(document: Document, front: Front) -> Document | None:
    """None if there is nothing to cut off."""
    heading, clues = front.heading, front.clues
    if not heading or not heading.sure or front.copyright_page or not _stands_out(heading, clues):
        return None
    first = next(page for page in front.text if page.number == heading.lines[0].page)
    foreign = set(_above(first, heading)) if _follows_another(first, heading) else set()
    if front.skipped:
        foreign.update(
            line for page in front.text if page.number < first.number for line in page.lines
        )
    last = front.text[-1]
    if last is not first and (following := _next_article(last, heading, document, clues)):
        foreign.update(set(last.lines) - set(_above(last, following)))
    if not foreign:
        return None
    pages = [
        replace(page, lines=[o for o in page.lines if o not in foreign or o.zone == "furniture"])
        for page in document.pages
    ]
    return replace(document, pages=pages)


def _stands_out(heading: Heading, clues: Clues) -> bool:
    title = heading.lines[0]
    return title.size > RAISED * clues.body_size or title.bold or title.text.isupper()


def _above(page: Page, heading: Heading) -> list[Line]:
    """The lines that are read before the heading, and stand above it or in a column to its left."""
    top = min(heading.lines, key=lambda line: line.baseline)
    left = min(line.left for line in heading.lines)
    before = page.lines[: min(page.lines.index(line) for line in heading.lines)]
    return [line for line in before if line.baseline < top.baseline or line.right < left]


def _follows_another(page: Page, heading: Heading) -> bool:
    top = min(line.baseline for line in heading.lines)
    above = [o for o in _above(page, heading) if o.zone != "furniture" and o.baseline < top]
    text = [line for line in above if is_prose(line.text) or ANY_YEAR.search(line.text)]
    return top > MIDDLE_OF_PAGE * page.height and len(text) >= FOREIGN_LINES


def _next_article(page: Page, own: Heading, document: Document, clues: Clues) -> Heading | None:
    """A title and byline set like the document's own, but another's."""
    title = own.lines[0]
    style = title.bold, title.text.isupper()
    large = title.size > RAISED * clues.body_size
    if not any(
        alike(o, title) and (large or (o.bold, o.text.isupper()) == style) for o in page.lines
    ):
        return None
    heading = heading_of(page_lines(page, document), clues)
    if not heading or not heading.sure or not _stands_out(heading, clues):
        return None
    set_alike = all(alike(heading.lines[n], own.lines[n]) for n in (0, -1))
    other = not same_heading(heading.title, own.title) and not set(heading.authors) & set(
        own.authors
    )
    return heading if set_alike and other and len(heading.title.split()) > 1 else None
