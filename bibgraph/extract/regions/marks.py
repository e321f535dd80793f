"""The marks in the body that notes hang on."""

import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from bibgraph.extract.regions.note import Note
from bibgraph.read.document import LOWER, SUPERSCRIPTS
from bibgraph.read.flow import PLAIN_MARK, Flow

ALL_RAISED = 0.9  # with raised marks for this share of the notes, plain numbers are no marks

_DIGIT = f"[{SUPERSCRIPTS}]"
# Not the power in "x²".
_RAISED = re.compile(rf"{_DIGIT}(?<!\b[^\W\d{SUPERSCRIPTS}].)(?: ?{_DIGIT}){{0,3}}")
_FIRST_DIGITS = re.compile(r"(?<![\d\s])\d\d? ?$")
_PLAIN = re.compile(PLAIN_MARK)


class _Mark(NamedTuple):
    start: int
    number: str


def _plain_marks(text: str) -> Iterator[_Mark]:
    """Numbers that stand where marks do, and that a text layer has not raised."""
    for found in _PLAIN.finditer(text):
        number = found[0]
        yield _Mark(found.start(), number)
        if text[found.start() - 1] in "'’":  # a raised 1, as OCR reads it
            yield _Mark(found.start(), f"1{number}")


def _raised_marks(text: str) -> Iterator[_Mark]:
    """Each number that the raised digits may be. OCR may part them, or not raise the first."""
    for found in _RAISED.finditer(text):
        start, digits = found.start(), found[0].translate(LOWER).split()
        numbers = ["".join(digits), *digits]
        if first := _FIRST_DIGITS.search(text, max(start - 3, 0), start):
            start, numbers = first.start(), [first[0].strip() + numbers[0], *numbers]
        yield from (_Mark(start, number) for number in dict.fromkeys(numbers))


def _marks(text: str, notes: int) -> list[_Mark]:
    raised = list(_raised_marks(text))
    if len({mark.start for mark in raised}) >= ALL_RAISED * notes:
        return raised
    return sorted([*raised, *_plain_marks(text)], key=lambda mark: mark.start)


def _aligned(notes: Sequence[Hashable], marks: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The pairs of indices in a longest common subsequence."""
    for block in LCSseq.editops(notes, marks).as_matching_blocks():
        yield from ((block.a + n, block.b + n) for n in range(block.size))


def anchor(notes: Sequence[Note], body: Flow) -> None:
    """Give each note its mark and sentence. Marks and notes come in the same order."""
    marks = _marks(body.text, len(notes))
    placed = [(body.line_at(mark.start).page, mark.number) for mark in marks]
    free = list(range(len(marks)))
    # Footnotes by their own page, then by the page before, and then endnotes by number alone.
    for pages_back in (0, 1, None):
        left = [n for n in notes if n.mark is None and n.endnote == (pages_back is None)]
        if pages_back is None:
            pairs = _aligned([note.number for note in left], [marks[at].number for at in free])
        else:
            keys = [(note.flow.lines[0].page - pages_back, note.number) for note in left]
            pairs = _aligned(keys, [placed[at] for at in free])
        taken = {free[at]: left[n] for n, at in pairs}
        for at, note in taken.items():
            note.mark = start = marks[at].start
            before = start - 1 - (body.text[start - 1] == " ")
            note.sentence = body.sentence(max(before, 0), before + 1)
        free = [at for at in free if at not in taken]
