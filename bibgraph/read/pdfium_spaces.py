"""Spaces of no width, which some text layers hold inside words and round punctuation."""

import re
from itertools import islice

from bibgraph.read.pdfium_text import PageText

NO_WIDTH = 0.06  # type sizes
LONGEST_WORD = 25  # characters
PROBES = 6  # of each kind, on a page
DROPPED = "\u200b"  # takes a space's place, so that offsets hold, until the text is mended

_SPACE = re.compile(r"(?<=\S) (?=\S)")
_AT_MARK = re.compile(r" (?:(?<=\w )[.,;)]|(?<=f[fil] )[a-z])")  # or after a ligature
_IN_WORD = re.compile(r" (?<=[a-z] )(?!of|to|in|is|it|as|an|be|de|la|le|et)[a-z]{1,2} [a-z]")


def _is_false(reader: PageText, at: int, size: float) -> bool:
    return abs(reader.gap(at - 1, at + 1)) < NO_WIDTH * size


def has_false_spaces(reader: PageText) -> bool:
    """Judged by the first few of the page's most doubtful spaces."""
    return any(
        _is_false(reader, space.start(), reader.type_of(space.start() - 1)[0])
        for doubtful in (_AT_MARK, _IN_WORD)
        for space in islice(doubtful.finditer(reader.text), PROBES)
    )


def without_false_spaces(reader: PageText, start: int, end: int, size: float) -> str:
    """Drops zero-width spaces. If a long line has no others, its widths are wrong: it stays."""
    text = reader.text[start:end]
    mended = _SPACE.sub(
        lambda m: DROPPED if _is_false(reader, start + m.start(), size) else " ", text
    )
    return mended if " " in mended or len(text) < LONGEST_WORD else text
