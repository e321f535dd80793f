"""Tell the footnotes at the bottom of a column, or in the margin, from the body.

Small type is also used for quotations, tables, endnotes and bibliographies. So a block counts as
footnotes only if something vouches for its first number: a mark on the page, or the note before.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from bibgraph.lexicon import fold, table, words
from bibgraph.read.document import LOWER, SUPERSCRIPTS, Document, Line, Page

SMALLER = 0.95  # of the body's type size
SMALLER_IN_SCANS = 0.93
SAME_SIZE = 0.08
APART = 1.45  # type sizes from the baseline above
FAR_APART = 1.9
LEADING = 1.3  # of the body, at most
DEEPEST = 6  # indent of a note, in type sizes
MARGIN_INDENT = 2.5  # type sizes by which the lines of margin notes may differ at the left
FOOTER = 0.85  # of the page's height
HEADING_LENGTH = 40

_LABEL = re.compile(
    rf"(?P<raised>[{SUPERSCRIPTS}]{{1,4}})"
    rf"|[(\[]?(?P<plain>[1-9][0-9]{{0,3}})(?: ?[.)\]])?(?: |$|(?=[^\W\da-z]|[“‘„«]))"
    r"|[*†‡∗]"
)
_MARK = re.compile(f"[{SUPERSCRIPTS}](?<=[^\n{SUPERSCRIPTS}].)[{SUPERSCRIPTS}]{{0,3}}")
_HEADINGS = frozenset(
    map(fold, table("notes")["sections"]["headings"] + table("bibliography")["headings"])
)


@dataclass(frozen=True, slots=True)
class Label:
    number: int  # 0 for an asterisk or a dagger
    raised: bool
    end: int


def label_of(line: Line) -> Label | None:
    """What the line starts with, if it is printed as a note's number might be."""
    found = _LABEL.match(line.text)
    if not found:
        return None
    digits = found["plain"] or (found["raised"] or "0").translate(LOWER)
    return Label(int(digits), bool(found["raised"]), found.end())


def mark_footnotes(document: Document) -> None:
    """Move footnotes to the zone "note". The pages are laid out."""
    finder = _Finder(document.body_size)
    for page in document.pages:
        finder.read(page)


class _Finder:
    def __init__(self, body_size: float) -> None:
        self.body_size = body_size
        self.last = 0  # the latest note's number
        self.marks: set[int] = set()  # on this page
        self.tail: Line | None = None  # the latest note's last line
        self.headed = False  # the small type here stands under "Notes" or "References"

    def read(self, page: Page) -> None:
        self.page = page
        self.small = self.body_size * (SMALLER_IN_SCANS if page.scanned else SMALLER)
        text = "\n".join([line.text for line in page.lines])
        waiting = self.marks & {self.last + 1}  # its note did not fit on the page before
        self.marks = waiting | {int(mark.translate(LOWER)) for mark in _MARK.findall(text)}
        body = [line for line in page.lines if line.zone == "body"]
        for _, column in groupby(body, key=lambda line: line.column):
            self._take(self._foot(list(column)))
        for block in self._margin_blocks():
            self._take(block)

    def _take(self, lines: list[Line]) -> None:
        for line in lines:
            line.zone, self.tail = "note", line
            label = label_of(line)
            if label and (
                label.raised or label.number in self.marks or label.number == self.last + 1
            ):
                self.last = label.number

    def _foot(self, column: list[Line]) -> list[Line]:
        if len(column) > 2 and self._is_footer(column[-1]):
            column = column[:-1]
        start = len(column)
        while start and (column[start - 1].size < self.small or len(column[start - 1].text) < 3):
            start -= 1
        if start:
            lasts = self.headed and start < len(column) / 2 and self.page.scanned
            self.headed = lasts or any(map(_is_heading, column[:start]))
        elif not self.marks and not any(line.size >= self.small for line in self.page.lines):
            return []
        titles = (n for n in range(start, len(column)) if column[n].text.lower() in _HEADINGS)
        back_matter = max(titles, default=0)  # small type that a heading follows is no footnote
        for index in range(start, len(column)):
            line = column[index]
            self.headed = self.headed or _is_heading(line)
            if index < back_matter or (index and _is_heading(column[index - 1])):
                continue
            if (label := label_of(line)) and self._opens(label, line, column[start]):
                return column[self._run_over(column, start, index) :]
        run_over = self._run_over(column, start, len(column))
        if run_over < len(column) and self._is_open():
            return column[run_over:]
        return self._full_size(column)

    def _opens(self, label: Label, line: Line, top: Line) -> bool:
        """Whether the line, in the small type that begins at `top`, starts a footnote."""
        first = line is top
        gap = (line.gap or 0) / line.size
        marked, follows = label.number in self.marks, label.number == self.last + 1
        if line.text[0] == "[" and not marked:  # an entry of a numbered bibliography
            return False
        close = top.gap is not None and top.gap < LEADING * self.body_size
        if not label.raised and not self.last and (close or line.indent > DEEPEST * line.size):
            return False  # the same, or a table's row
        if self.headed:
            return (
                marked
                and follows
                and (label.raised or self.last > 0)
                and gap > FAR_APART
                and self._is_low(line)
            )
        apart = gap > APART or (line.gap is None and self._is_low(line))
        if label.raised:
            return marked or apart or (follows and self.last > 0)
        if marked and (follows or first or apart or (top.gap or 0) > FAR_APART * top.size):
            return True
        if follows and self.last:
            return apart or self._is_open()
        # A scan's marks are often lost.
        unmarked = label.number < 2 or (self.page.scanned and 0 < label.number - self.last < 4)
        return unmarked and first and gap > APART and self._is_low(line)

    def _is_footer(self, line: Line) -> bool:
        """A running foot that was not recognised as one."""
        low = line.baseline > FOOTER * self.page.height
        apart = (line.gap or 0) > FAR_APART * line.size
        return low and apart and line.size >= self.small and not line.text.endswith(".")

    def _is_open(self) -> bool:
        """Whether a note that has just been read stops in the middle of a sentence."""
        tail = self.tail
        return (
            tail is not None
            and self.page.number - tail.page < 2
            and tail.text[-1] not in ".?!)”’"
            and tail.slack < 4 * tail.size
        )

    def _run_over(self, column: list[Line], start: int, first: int) -> int:
        """Where the rest of an earlier note begins, above the column's first new note."""
        tail = self.tail
        if not tail or self.page.number - tail.page > 1 or self.headed:
            return first
        for index in range(min(first, len(column) - 1), start - 1, -1):
            line = column[index]
            if index < first and abs(line.size - tail.size) > SAME_SIZE * tail.size:
                break
            if line.gap is None:
                return index if self._is_low(line) else first
            spaced = line.gap > (FAR_APART if index > start else APART) * line.size
            if spaced and (index < first or not self._is_open() or index == start):
                return index
        return first

    def _full_size(self, column: list[Line]) -> list[Line]:
        """Typescripts, and scans as measured, have notes as large as the body."""
        for index, line in enumerate(column):
            label = label_of(line) if line.text[0] in SUPERSCRIPTS else None
            if not label or label.number not in self.marks or not self._is_low(line):
                continue
            follows = label.number == self.last + 1 or self.page.scanned
            if follows and (line.gap or 0) > APART * line.size:
                return [] if any(map(_is_heading, column[:index])) else column[index:]
        return []

    def _is_low(self, line: Line) -> bool:
        return line.baseline > self.page.height / 2

    def _margin_blocks(self) -> Iterator[list[Line]]:
        """Numbered notes among the small lines that were set aside."""
        block: list[Line] = []
        for line in self.page.lines:
            if line.zone != "furniture" or line.size >= self.small:
                continue
            label = label_of(line)
            above = block[-1] if block else None
            if (
                above
                and abs(line.left - above.left) < MARGIN_INDENT * line.size
                and 0 < line.baseline - above.baseline < APART * line.size
            ):
                block.append(line)
                continue
            yield block
            numbered = (
                label
                and (label.number in self.marks or label.number == self.last + 1 > 1)
                and line.text[label.end :].strip()
            )
            block = [line] if numbered and line.right - line.left < self.page.width / 4 else []
        yield block


def _is_heading(line: Line) -> bool:
    """Of notes or a bibliography. It may run into its first entry."""
    title = line.text.partition(" 1 ")[0]
    if len(title) > HEADING_LENGTH:
        return False
    title = title.strip("0123456789. :") if title[-1:] != "." else ""
    return title[:1].isupper() and not _HEADINGS.isdisjoint(words(title)[-1:])
