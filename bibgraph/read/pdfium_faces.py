"""Italics and small capitals. Asking for fonts is slow, so only lines near a year are asked."""

import re
from bisect import bisect_right
from itertools import groupby

from bibgraph.read.document import Face
from bibgraph.read.glyphs import mend
from bibgraph.read.pdfium_text import PageText
from bibgraph.read.rows import face_of
from bibgraph.works.years import YEAR_DIGITS, matches_at_years

LINES_BEFORE, LINES_AFTER = 2, 2

# A year as an imprint or an entry prints it, and not as a sentence does: "in 1998".
_DATE = re.compile(rf"{YEAR_DIGITS}(?<! [a-z][a-z] ....)(?=[a-z]?[).,:;\]])")
_WORD = re.compile(r"\S*?([^\W\d])\S*")


def near_years(text: str, starts: list[int]) -> set[int]:
    """Which of the lines that start at these offsets may be part of a citation."""
    dated = {bisect_right(starts, date.start()) - 1 for date in matches_at_years(_DATE, text)}
    return {line + step for line in dated for step in range(-LINES_BEFORE, LINES_AFTER + 1)}


def runs_of(reader: PageText, start: int, end: int, mixed: bool) -> tuple[tuple[str, Face], ...]:
    """`mixed` says that the text is drawn in several pieces, which may differ in font."""
    text, font = reader.text, reader.font
    if not mixed:
        face = face_of(*font(start))
        return ((mend(text[start:end]), face),) if face else ()
    runs = []
    words = _WORD.finditer(text, start, end)
    for face, alike in groupby(words, lambda word: face_of(*font(word.start(1)))):
        if face:
            run = list(alike)
            runs.append((mend(text[run[0].start() : run[-1].end()]), face))
    return tuple(runs)
