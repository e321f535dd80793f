"""Which hyphens at a line's end belong to their word, as in "well-known"."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bibgraph.lexicon import any_of, table
from bibgraph.read.document import Line

LONGEST = 30  # letters in a part of a compound
REACH = 50_000  # characters to either side, in which the word is sought without its hyphen

_WORDS = table("layout")["compounds"]
_PART = re.compile(r"[^\W\d]+")
_INNER_HYPHEN = re.compile(rf"-(?={_PART.pattern})")
_USUAL = re.compile(
    rf"{any_of(_WORDS['first'])}-(?!{any_of(_WORDS['suffixes'])})\w{{4,}}"
    rf"|(?:\w{{4,}}|so)-{any_of(_WORDS['second'])}"
)


def _compound(before: str, after: str) -> str:
    """The letters to either side of a hyphen, with it."""
    first, second = _PART.match(before[::-1]), _PART.match(after)
    return f"{first[0][::-1]}-{second[0]}".lower() if first and second else ""


def mark_hard_hyphens(lines: Sequence[Line]) -> None:
    """The document's own spelling inside its lines decides, and else the usual one."""
    text = "\n".join([line.text for line in lines])
    compounds = Counter(
        _compound(text[max(at - LONGEST, 0) : at], text[at + 1 : at + LONGEST])
        for at in map(re.Match.start, _INNER_HYPHEN.finditer(text))
    )
    ends = accumulate(len(line.text) + 1 for line in lines)
    for (line, following), at in zip(pairwise(lines), ends, strict=False):
        word = line.text[-1] == "-" and _compound(line.text[-LONGEST:-1], following.text)
        if word and (word in compounds or _USUAL.fullmatch(word)):
            closed = word.replace("-", "")[1:]  # its first letter may be a capital
            line.hard_hyphen = compounds[word] >= text.count(closed, max(at - REACH, 0), at + REACH)
