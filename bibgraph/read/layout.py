"""Put each page's lines in reading order, and set aside what is not part of the text."""

import re
from collections import Counter
from statistics import median

from bibgraph.read import furniture
from bibgraph.read.columns import columns
from bibgraph.read.document import Document, Line, Page
from bibgraph.read.glyphs import mend_years, restore_digits
from bibgraph.read.hyphens import mark_hard_hyphens
from bibgraph.read.rows import join, rows
from bibgraph.settings import Settings, TextBox

MARGIN_NOTE_WIDTH = 0.42  # of the width of the column beside it
SMALL_TYPE = 0.95  # of the body's size
LETTER_WIDTH = 0.46  # of the type size, on average
NARROWEST, NARROWEST_IN_SCANS, WIDEST = 0.4, 0.6, 2.5  # credible letters, against that average


def lay_out(document: Document, settings: Settings) -> None:
    pages = document.pages
    restore_digits([line for page in pages for line in page.lines])
    for page in pages:
        for line in page.lines if page.scanned else ():
            line.text = mend_years(line.text)
        _correct_sizes(page)
        _straighten(page)
    document.body_size = _body_size(pages)
    furniture.mark_cover_sheet(pages)
    furniture.mark_line_numbers(pages)
    furniture.mark_running_heads(pages)
    for page in pages:
        furniture.mark_rules(page)
        furniture.mark_marginal_letters(page)
        _order(page, document.body_size, settings.boxes)
    mark_hard_hyphens(document.lines())
    keep_between(document, settings)


def keep_between(document: Document, settings: Settings) -> None:
    """Set aside the lines before the user's start pattern and from their end pattern on."""
    if not settings.start and not settings.end:
        return
    lines = [line for page in document.pages for line in page.lines if line.zone != "furniture"]

    def find(pattern: str | None, begin: int, otherwise: int) -> int:
        if not pattern:
            return otherwise
        found = (n for n in range(begin, len(lines)) if re.search(pattern, lines[n].text))
        if (index := next(found, None)) is None:
            document.warnings.append(f"no line matches {pattern!r}")
        return otherwise if index is None else index

    start = find(settings.start, 0, 0)
    for line in lines[:start] + lines[find(settings.end, start + 1, len(lines)) :]:
        line.zone = "furniture"


def _correct_sizes(page: Page) -> None:
    """Bitmap fonts and some OCR layers state no usable size; take it from the letters' width."""
    least = NARROWEST_IN_SCANS if page.scanned else NARROWEST
    for line in page.lines:
        estimate = (line.right - line.left) / len(line.text) / LETTER_WIDTH
        if line.size < 2 or (len(line.text) > 25 and not least < estimate / line.size < WIDEST):
            line.size = max(estimate, 2.0)


def _straighten(page: Page) -> None:
    """Undo a scan's tilt, which shows as a drift in where its lines start."""
    wide = [line for line in page.lines if len(line.text) > 25]
    slopes = [
        (b.left - a.left) / (b.baseline - a.baseline)
        for step in (5, 8)
        for a, b in zip(wide, wide[step:], strict=False)
        if b.baseline - a.baseline > 40 and abs(b.left - a.left) < 0.04 * (b.baseline - a.baseline)
    ]
    if len(slopes) < 8 or abs(slope := median(slopes)) < 0.002:
        return
    page.tilt += slope
    for line in page.lines:
        shift = slope * (line.baseline - page.height / 2)
        line.baseline += slope * ((line.left + line.right) / 2 - page.width / 2)
        line.left -= shift
        line.right -= shift


def _body_size(pages: list[Page]) -> float:
    """The largest size in which a good share of the text is set; notes may outweigh the body."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[round(line.size * 4) / 4] += len(line.text)
    if not sizes:
        return 10.0
    most = max(sizes.values())
    return max(size for size, count in sizes.items() if count >= 0.45 * most)


def _order(page: Page, size: float, boxes: tuple[TextBox, ...]) -> None:
    pieces = [line for line in page.lines if line.zone == "body"]
    own = [box for box in boxes if box.page == page.number]
    if chosen := own or [box for box in boxes if box.page is None]:
        groups = [[piece for piece in pieces if _inside(piece, box)] for box in chosen]
    else:
        groups = _without_margin_notes(columns(pieces, size), size)
    placed = {piece for group in groups for piece in group}
    aside = [join(row) for row in rows([line for line in page.lines if line not in placed])]
    for line in aside:
        line.zone, line.column = "furniture", -1
    text = [line for n, group in enumerate(groups) if group for line in _column(group, n)]
    above = sum(line.baseline < page.height / 2 for line in aside)
    page.lines = aside[:above] + text + aside[above:]


def _inside(piece: Line, box: TextBox) -> bool:
    middle = (piece.left + piece.right) / 2
    return box.left <= middle <= box.right and box.top <= piece.baseline <= box.bottom


def _without_margin_notes(groups: list[list[Line]], size: float) -> list[list[Line]]:
    if len(groups) < 2:
        return groups
    small = [median(piece.size for piece in group) < SMALL_TYPE * size for group in groups]
    text = [g for g, is_small in zip(groups, small, strict=True) if len(g) > 3 and not is_small]
    return [
        group
        for group, is_small in zip(groups, small, strict=True)
        if not (is_small and any(_in_margin(group, main) for main in text))
    ]


def _in_margin(group: list[Line], main: list[Line]) -> bool:
    (start, end), (left, right) = _extent(group), _extent(main)
    if end - start > MARGIN_NOTE_WIDTH * (right - left) or (start < right and end > left):
        return False
    top, bottom = min(p.baseline for p in main), max(p.baseline for p in main)
    return any(top <= piece.baseline <= bottom for piece in group)


def _extent(pieces: list[Line]) -> tuple[float, float]:
    return min(piece.left for piece in pieces), max(piece.right for piece in pieces)


def _column(pieces: list[Line], number: int) -> list[Line]:
    lines = [join(row) for row in rows(pieces)]
    text = [line for line in lines if len(line.text) > 25] or lines
    left, right = _extent(text)
    above = None
    for line in lines:
        line.column, line.indent, line.slack = number, line.left - left, right - line.right
        line.gap = None if above is None else line.baseline - above
        above = line.baseline
    return lines
