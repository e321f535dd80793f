"""A document as positioned lines: what every reader gives and extraction takes."""

from dataclasses import dataclass, field
from typing import Literal

from bibgraph.errors import LimitError
from bibgraph.limits import MAX_PAGES

# "furniture" is running heads, page and line numbers, margin notes and cover sheets.
Zone = Literal["body", "note", "furniture"]
Face = Literal["italic", "small caps"]
Run = tuple[int, int, Face]  # the start and end of a stretch of text in that face

DIGITS, SUPERSCRIPTS = "0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISE = str.maketrans(DIGITS, SUPERSCRIPTS)
LOWER = str.maketrans(SUPERSCRIPTS, DIGITS)


@dataclass(slots=True, eq=False)
class Line:
    """One line of one column. Lengths are points from the upright page's top left corner.

    Raised digits (note marks, numeric citations) stand in the text as superscript characters.
    """

    text: str
    page: int  # from 1
    left: float
    right: float
    baseline: float
    size: float  # of most of its type
    bold: bool = False
    zone: Zone = "body"
    runs: tuple[tuple[str, Face], ...] = ()  # the stretches of `text` in another face, in order
    # Set by the layout stage:
    hard_hyphen: bool = False  # the hyphen that ends it belongs to its word
    column: int = 0  # lines of a page with the same number stand under one another
    indent: float = 0.0  # from the column's left edge
    slack: float = 0.0  # to the column's right edge
    gap: float | None = None  # from the baseline above; None at the top of a column


@dataclass(slots=True)
class Page:
    number: int  # from 1
    width: float
    height: float
    lines: list[Line]  # in reading order, once laid out
    label: str | None = None  # the printed page number
    scanned: bool = False  # the text comes from OCR, so sizes and positions are rough
    # What was done to the page as it is displayed, for its lines to stand upright and level:
    turns: int = 0  # quarter turns clockwise
    tilt: float = 0.0  # a further turn, in radians


@dataclass(slots=True)
class Document:
    pages: list[Page]
    metadata: dict[str, str] = field(default_factory=dict)  # embedded: "Title", "Author", ...
    source: str = "pdf"
    # False for text, Markdown, DOCX and HTML: a line is then a paragraph or a typed line, on one
    # page, with made-up positions.
    paged: bool = True
    body_size: float = 10.0
    warnings: list[str] = field(default_factory=list)

    def lines(self, zone: Zone = "body") -> list[Line]:
        return [line for page in self.pages for line in page.lines if line.zone == zone]


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise LimitError(f"it has {count:,} pages, and the limit is {MAX_PAGES:,}")
