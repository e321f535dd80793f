"""Which lines are set in smaller type than the body."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from statistics import median

from bibgraph.read.document import Document, Line

SMALLER = 0.95  # of the body's size
SAME_SIZE = 0.06
APART = 1.5  # the spacing above a block of notes
FULL_LINE = 35  # characters, enough to measure the width of a letter
LOW = 0.4  # of the page's height, from the top

# Votes that a scan's line is small type, as (weight, step). A measure one step below the body's
# is neutral, and two steps below gives the full weight.
LEADING_VOTE, WIDTH_VOTE, SIZE_VOTE = (1.0, 0.09), (0.6, 0.05), (0.6, 0.07)
BREAK_VOTE = 2.5  # for a block that begins after white space, and against one that does not


def _letter_width(line: Line) -> float:
    return (line.right - line.left) / len(line.text)


def _vote(value: float, usual: float, vote: tuple[float, float]) -> float:
    weight, step = vote
    return weight * max(-1.0, min(1.0, (1 - value / usual) / step - 1))


class Type:
    """An OCR layer's sizes are too rough to judge single lines by.

    So each column of a scan is cut at the one change point below which leading, letter width and
    size most agree that the type is small.
    """

    def __init__(self, document: Document, lines: Sequence[Line]) -> None:
        self.size = document.body_size
        self.scanned = {page.number for page in document.pages if page.scanned}
        self._heights = {page.number: page.height for page in document.pages}
        rough = [line for line in lines if line.page in self.scanned]
        high = [x for x in rough if x.gap and len(x.text) > FULL_LINE and not self.is_low(x)]
        self._leading = median([line.gap or 0 for line in high] or [1.2 * self.size]) or 1.0
        self._width = median([*map(_letter_width, high)] or [self.size / 2]) or 1.0
        self._rough_size = median([line.size for line in high] or [self.size])
        self._small = {
            line
            for _, column in groupby(rough, lambda line: (line.page, line.column))
            for line in self._small_foot(list(column))
        }

    def _small_foot(self, column: list[Line]) -> list[Line]:
        below = list(accumulate(map(self._smallness, reversed(column))))[::-1]
        gains = [
            votes + (BREAK_VOTE if self.spacing(line) > APART else -BREAK_VOTE) * bool(at)
            for at, (line, votes) in enumerate(zip(column, below, strict=True))
        ]
        best = max(range(len(column)), key=gains.__getitem__)
        return column[best:] if below[best] > 0 and gains[best] > 0 else []

    def _smallness(self, line: Line) -> float:
        votes = 0.0
        if line.gap and self.spacing(line) < APART:
            votes += _vote(line.gap, self._leading, LEADING_VOTE)
        if len(line.text) > FULL_LINE:
            votes += _vote(_letter_width(line), self._width, WIDTH_VOTE)
        return votes + _vote(line.size, self._rough_size, SIZE_VOTE)

    def is_small(self, line: Line) -> bool:
        if line.page in self.scanned:
            return line in self._small
        return line.size < SMALLER * self.size

    def alike(self, line: Line, other: Line) -> bool:
        if line.page in self.scanned:
            return self.is_small(line) == self.is_small(other)
        return abs(line.size - other.size) <= SAME_SIZE * other.size

    def spacing(self, line: Line) -> float:
        """The distance from the baseline above, where 1.2 is usual; 0 at the top of a column."""
        unit = self._leading / 1.2 if line.page in self.scanned else line.size
        return (line.gap or 0) / unit

    def is_low(self, line: Line) -> bool:
        return line.baseline > LOW * self._heights[line.page]
