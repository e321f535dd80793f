"""Number and join the lines that the layout set apart as notes, and add the endnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bibgraph.extract.notes.endnotes import find_endnotes
from bibgraph.extract.notes.grammar import OPENING_QUOTES, UNIT
from bibgraph.extract.notes.note import Note, note_from
from bibgraph.read.document import RAISE, Document, Line
from bibgraph.read.footnotes import Label, label_of

MOST_SKIPPED = 4  # numbers in a row whose notes were not found
LINES_AHEAD = 60

_MISREAD = re.compile(r"[*°®'\"”’?!%©]{1,2}\d? ?(?=[A-Z“‘])")  # OCR's reading of a raised number
_CLOSED = re.compile(r"[.?!)\]”’»/]$")
_OPEN = re.compile(rf"(?:[,–-]|\b{UNIT})$")


def find_notes(document: Document) -> list[Note]:
    """Footnotes, then endnotes. The lines of endnotes move to the zone "note"."""
    scanned = {page.number for page in document.pages if page.scanned}
    return [*_footnotes(document.lines("note"), scanned), *find_endnotes(document)]


def _footnotes(lines: list[Line], scanned: set[int]) -> Iterator[Note]:
    labels = [label_of(line) for line in lines]
    numbers = [label.number if label else None for label in labels]
    kinds = [label.raised for label in labels if label]
    raised = sum(kinds) > 0.8 * len(kinds)
    found: list[tuple[str, int, list[Line]]] = []  # number, length of the label, lines
    last, above = 0, None
    for index, (line, label) in enumerate(zip(lines, labels, strict=True)):
        rough = line.page in scanned
        if rough and last and (misread := _MISREAD.match(line.text)):
            label = Label(last + 1, True, misread.end())
        if label and not label.number:
            found.append((line.text[0], label.end, []))
        elif label and (label.raised or _opens(label, line, above, last, raised and not rough)):
            last = label.number
            found.append((str(last), label.end, []))
        elif not found:
            found.append(("", 0, []))
        above = line
        # Some journals run short notes on in one line.
        while at := _within(line.text, last + 1):
            if last + 1 in numbers[index + 1 : index + LINES_AHEAD]:
                break
            found[-1][2].append(replace(line, text=line.text[:at]))
            line, last = replace(line, text=line.text[at + 1 :]), last + 1
            found.append((str(last), len(str(last)), []))
        found[-1][2].append(line)
    return filter(None, (note_from(number, own, cut, False) for number, cut, own in found))


def _opens(label: Label, line: Line, above: Line | None, last: int, raised: bool) -> bool:
    """Whether a plain number opens a note, rather than going on with the line above."""
    if above is None:
        return True
    fresh = (above.page, above.column) != (line.page, line.column) or line.baseline < above.baseline
    outdented = line.left < above.left - line.size / 2
    unfinished = _OPEN.search(above.text[-12:]) is not None
    closed = not unfinished and _CLOSED.search(above.text) is not None
    if label.number == last + 1:
        return closed or outdented or (not unfinished and (fresh or not raised))
    opening = line.text[label.end : label.end + 1]
    if raised or label.number == last or not (opening.isupper() or opening in OPENING_QUOTES):
        return fresh and label.number == 1
    near = label.number == 1 or abs(label.number - last) <= MOST_SKIPPED + 1
    return (near and (closed or outdented)) or (fresh and (near or closed))


def _within(text: str, number: int) -> int | None:
    """Where the note with this number starts inside a line, after the end of a sentence."""
    raised = str(number).translate(RAISE)
    if (at := text.find(f" {raised}")) > 0 and text[at + len(raised) + 1 :].lstrip()[:1].isalpha():
        return at
    at = f"{text} ".find(f" {number} ")
    before, following = text[max(at - 12, 0) : at], text[at:].partition(str(number))[2][1:2]
    if at > 0 and number > 1 and before[-1] in "./)]“”" and not _OPEN.search(before):
        return at if not following or following.isupper() else None
    return None
