"""Tell the footnotes at the bottom of a column from the body above them."""

import re

from bibgraph.read.document import SUPERSCRIPTS, Document, Line

SMALLER = 0.95  # of the body's type size
_LABEL = re.compile(rf"[{SUPERSCRIPTS}]+|\d{{1,3}}[.)]? ?[^\W\d]|\d{{1,3}} |[*†‡∗]")


def mark_footnotes(document: Document) -> None:
    """Move footnotes to the zone "note". The pages are laid out."""
    open_note = False
    for page in document.pages:
        columns: dict[int, list[Line]] = {}
        for line in page.lines:
            if line.zone == "body":
                columns.setdefault(line.column, []).append(line)
        for column in columns.values():
            notes = _foot(column, document.body_size, open_note)
            for line in notes:
                line.zone = "note"
            if len(column) > 5:
                open_note = bool(notes) and not notes[-1].text.endswith(".")


def _foot(column: list[Line], body_size: float, open_note: bool) -> list[Line]:
    start = len(column)
    while start and column[start - 1].size < SMALLER * body_size:
        start -= 1
    for index in range(max(start, 1), len(column)):
        line = column[index]
        if line.text[0] in SUPERSCRIPTS:
            return column[start if open_note and start else index :]
        apart = (line.gap or 0) > 1.5 * line.size
        under_heading = len(column[index - 1].text) < 30 and column[index - 1].text[-1].isalpha()
        if index == start and under_heading:
            return []
        if apart and (_LABEL.match(line.text) or open_note) and index == start:
            return column[index:]
    return []
