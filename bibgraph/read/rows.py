"""Pieces of text at one height, joined into a line. Tolerances are in type sizes."""

import re
from functools import lru_cache
from operator import attrgetter

from bibgraph.read.document import RAISE, Face, Line

SPACE = 0.14  # a gap this wide parts two words
WIDE_GAP = 0.9  # a gap this wide may part two columns
RAISED = 0.18  # a superscript stands at least this far above the baseline
SAME_ROW = 0.58  # baselines this close belong to one line

_BOLD_FONT = re.compile(rb"(?i)bold|black|demi|-medi$|cmbx|sfbx|[a-z][.-]b$|T[BZ]$")
_ITALIC_FONT = re.compile(rb"(?i:ital|obli|kursiv|cmti|sfti|[-.,]it\b|[a-z][.-]i$)|[a-z]It|TI$")
_SMALL_CAPS_FONT = re.compile(rb"(?i:caps|cmcsc|sfcc)|[a-z-]SC")
_MARK = re.compile(r"[\d,;–\-) ]+")


@lru_cache(maxsize=512)
def is_bold(font: bytes) -> bool:
    return _BOLD_FONT.search(font) is not None


@lru_cache(maxsize=512)
def face_of(font: bytes, flagged_italic: bool = False) -> Face | None:
    name = font.rpartition(b"+")[2]  # without the tag of a subset
    if flagged_italic or _ITALIC_FONT.search(name):
        return "italic"
    return "small caps" if _SMALL_CAPS_FONT.search(name) else None


def rows(pieces: list[Line]) -> list[list[Line]]:
    """The pieces grouped by height, from the top."""
    found: list[list[Line]] = []
    main = None
    for piece in sorted(pieces, key=attrgetter("baseline")):
        if main is None or not _level(main, piece):
            found.append([piece])
            main = piece
        else:
            found[-1].append(piece)
            if len(piece.text) > len(main.text):
                main = piece
    return found


def _level(main: Line, piece: Line) -> bool:
    drop = piece.baseline - main.baseline
    if drop > SAME_ROW * max(main.size, piece.size):
        return False
    overlap = min(main.right, piece.right) - max(main.left, piece.left)
    return overlap < 3 * main.size or min(len(main.text), len(piece.text)) < 8 or drop < 1


def join(row: list[Line]) -> Line:
    if len(row) == 1:
        return row[0]
    main = max(row, key=lambda piece: (not _MARK.fullmatch(piece.text), len(piece.text)))
    row = sorted(row, key=attrgetter("left"))
    text, previous, right = "", None, row[0].left
    for piece in row:
        if previous and piece.text == previous.text and piece.left - previous.left < 1:
            continue  # printed twice to look bold
        if previous and piece.left - right > SPACE * main.size:
            text += " "
        raised = main.baseline - piece.baseline > RAISED * main.size and piece.size < main.size
        text += piece.text.translate(RAISE) if raised and len(piece.text) < 20 else piece.text
        previous, right = piece, max(right, piece.right)
    runs = tuple(run for piece in row for run in piece.runs)
    return Line(text, main.page, row[0].left, right, main.baseline, main.size, main.bold, runs=runs)
