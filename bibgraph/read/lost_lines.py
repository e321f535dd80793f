"""Pages of a scan whose text layer has left out lines of a list or of the notes.

Rendering a page costs several times as much as reading it, so only suspect pages are looked at.
"""

from collections.abc import Sequence
from contextlib import closing
from itertools import pairwise
from statistics import median

import numpy as np
import pypdfium2 as pdfium

from bibgraph.read.document import Page
from bibgraph.read.page_image import INK, THUMBNAIL_DPI, rendered
from bibgraph.works.years import ANY_YEAR

FEWEST_LINES = 8
FEWEST_YEARS = 6  # on a page of references
HOLES = (2, 3, 4)  # steps between two baselines, in lines
TOLERANCE = 0.15  # of a line
SHORT_BY = 4  # lines, against the file's usual page
FOOT = 0.92  # of the page's height; a library's stamp stands below it

STROKES = 30  # changes between ink and paper along a row of pixels through a line of text
LETTER_HEIGHT = 4  # such rows, one under another
TALLEST = 14.0  # points; a layer's sizes may be far too large


def with_lost_lines(data: bytes, pages: Sequence[Page]) -> list[Page]:
    baselines = {page.number: _baselines(page) for page in pages}
    pages = [page for page in pages if len(baselines[page.number]) >= FEWEST_LINES]
    if not pages:
        return []
    bottom = median(baselines[page.number][-1] for page in pages)
    suspects = [page for page in pages if _has_room(page, baselines[page.number], bottom)]
    if not suspects:
        return []
    try:
        with pdfium.PdfDocument(data) as pdf:
            return [page for page in suspects if _has_unread_print(pdf, page)]
    except pdfium.PdfiumError:  # the text layer was read by the other engine
        return []


def _baselines(page: Page) -> list[float]:
    """One for each row, though a layer may cut a row into pieces."""
    found: list[float] = []
    for baseline in sorted(x.baseline for x in page.lines if x.baseline < FOOT * page.height):
        if not found or baseline - found[-1] > LETTER_HEIGHT:
            found.append(baseline)
    return found


def _has_room(page: Page, baselines: list[float], bottom: float) -> bool:
    """Whether the text ends early, or a page of references skips whole lines."""
    steps = [below - above for above, below in pairwise(baselines)]
    leading = median(steps)
    if bottom - baselines[-1] > SHORT_BY * leading:
        return True
    skips = any(abs(step / leading - hole) < TOLERANCE for step in steps[1:-1] for hole in HOLES)
    return skips and len(ANY_YEAR.findall(" ".join(x.text for x in page.lines))) >= FEWEST_YEARS


def _has_unread_print(pdf: pdfium.PdfDocument, page: Page) -> bool:
    with closing(pdf[page.number - 1]) as source:
        image, scale = rendered(source, THUMBNAIL_DPI)
    ink = np.rot90(image, -page.turns) < INK
    for line in page.lines:
        size = min(line.size, TALLEST)
        box = (line.baseline - size, line.baseline + size / 3, line.left - size, line.right + size)
        top, bottom, left, right = (max(round(edge * scale), 0) for edge in box)
        ink[top : bottom + 1, left : right + 1] = False
    printed = np.diff(ink, axis=1).sum(axis=1) > STROKES
    return bool(np.convolve(printed, np.ones(LETTER_HEIGHT), "same").max() >= LETTER_HEIGHT)
