"""A short fingerprint of a text, by which copies and versions of one paper are recognised.

It is a MinHash with one permutation, over pairs of long words. Those survive another typesetting,
most revision and fair OCR, and few of them recur in other papers.
"""

import re
from collections.abc import Iterable, Iterator
from zlib import crc32

BINS = 64
WIDTH = 4  # hexadecimal digits kept of each bin's least hash
FEWEST_IN_BAND = 2
FEWEST_PAIRS = BINS  # a text with fewer has no sketch

_LETTER = rb"[A-Za-z\x80-\xe1\xe3-\xef]"  # in UTF-8, where \xe2 opens dashes and quotation marks
_LONG_PAIR = re.compile(rb" (%s{5,}+ %s{5,}+)(?= )" % (_LETTER, _LETTER))
_EMPTY = "-" * WIDTH


def sketch_of(text: str) -> str:
    pairs = set(_LONG_PAIR.findall(text.encode(errors="replace")))
    return _sketch(pairs) if len(pairs) >= FEWEST_PAIRS else ""


def sketch_of_set(members: Iterable[str]) -> str:
    return _sketch(text.encode(errors="replace") for text in members)


def _sketch(members: Iterable[bytes]) -> str:
    least: dict[int, int] = {}
    for value in sorted(map(crc32, members)):
        least.setdefault(value % BINS, value // BINS % 16**WIDTH)
        if len(least) == BINS:
            break
    return "".join(f"{least[n]:0{WIDTH}x}" if n in least else _EMPTY for n in range(BINS))


def _features(sketch: str) -> set[tuple[int, str]]:
    """Each filled bin with its value."""
    bins = (sketch[start : start + WIDTH] for start in range(0, len(sketch), WIDTH))
    return {(n, value) for n, value in enumerate(bins) if value != _EMPTY}


def resemblance(one: str, other: str) -> float:
    """An estimate of the share of their pairs of words that two texts have in common (Jaccard)."""
    first, second = _features(one), _features(other)
    return len(first & second) / max(len({n for n, _ in first | second}), 1)


def bands(sketch: str, bins: int) -> Iterator[tuple[int, str]]:
    """Runs of so many bins, with their places; without those that are mostly empty."""
    for start in range(0, len(sketch), bins * WIDTH):
        band = sketch[start : start + bins * WIDTH]
        if bins - band.count(_EMPTY) >= FEWEST_IN_BAND:
            yield start, band
