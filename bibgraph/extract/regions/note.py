"""A note, its label, and the mark in the body that it hangs on."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bibgraph.read.document import LOWER, SUPERSCRIPTS, Line
from bibgraph.read.flow import Flow

MARKS_AHEAD = 40  # how many other raised numbers may stand between the marks of two notes

_MARK = re.compile(f"[{SUPERSCRIPTS}][{SUPERSCRIPTS}]{{0,3}}")  # `re` skips ahead to a set alone
_POWER = re.compile(r"(?<![^\W\d])[^\W\d]$")  # "x²"


@dataclass(slots=True, eq=False)
class Note:
    number: str  # "12" or "*"; empty if it has none
    flow: Flow  # without the number
    endnote: bool = False
    mark: int | None = None  # where its mark stands in the body
    sentence: str | None = None  # the body's sentence there


def note_from(number: str, lines: Sequence[Line], cut: int, endnote: bool) -> Note | None:
    """The note on these lines, less the first `cut` characters."""
    first = replace(lines[0], text=lines[0].text[cut:].lstrip(" )⁾*†‡∗").removeprefix(". "))
    kept = [line for line in (first, *lines[1:]) if line.text]
    return Note(number, Flow(kept), endnote) if kept else None


def anchor(notes: Sequence[Note], body: Flow) -> None:
    """Give each note its mark and sentence. Marks and notes come in the same order."""
    marks = [m for m in _MARK.finditer(body.text) if not _is_power(body.text, m.start())]
    places = defaultdict(list)
    for index, mark in enumerate(marks):
        places[mark[0].translate(LOWER)].append(index)
    pages = [body.line_at(mark.start()).page for mark in marks]
    cursors = {False: 0, True: 0}
    strays = _before_first_endnote(notes)
    for note in notes:
        page, cursor = note.flow.lines[0].page, cursors[note.endnote]
        if not note.endnote:
            cursor = max(cursor, bisect_left(pages, page - 1))
        own = places[note.number]
        ahead = own[(at := bisect_left(own, cursor)) : at + 2]
        if not note.endnote:
            ahead = [i for i in ahead if pages[i] == page] or [i for i in ahead if pages[i] < page]
        if note in strays and places["1"]:
            ahead = [i for i in ahead if i < places["1"][0]]
        if ahead and (not note.endnote or ahead[0] - cursor < MARKS_AHEAD):
            mark = marks[ahead[0]]
            note.mark, cursors[note.endnote] = mark.start(), ahead[0] + 1
            note.sentence = body.sentence(max(mark.start() - 1, 0), mark.start())


def _before_first_endnote(notes: Sequence[Note]) -> set[Note]:
    """A chapter's file may hold the last notes of the chapter before, but not their marks."""
    endnotes = [note for note in notes if note.endnote]
    first = next((n for n, note in enumerate(endnotes) if note.number == "1"), 0)
    mid_chapter = first and endnotes[0].number not in ("2", "*")  # else OCR lost the first number
    return set(endnotes[:first] if mid_chapter else ())


def _is_power(text: str, at: int) -> bool:
    return _POWER.search(text, max(at - 1, 0), at) is not None
