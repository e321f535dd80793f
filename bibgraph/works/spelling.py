"""Text reduced to what stays the same however it is printed, and how alike two spellings are."""

import re
from functools import cache

from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from bibgraph.lexicon import table, words

SHORTEST_SLIP = 3  # letters; shorter words that differ are different words
LONG_WORD = 8  # letters; from here on a misspelling may be two edits away

_DIGRAPH = re.compile("(?<=[aou])e+")


def without_digraphs(text: str) -> str:
    """Lower-case ASCII with umlauts spelled one way: "goedel" is "godel", as "Gödel" is."""
    return _DIGRAPH.sub("", text)


def plain_words(text: str) -> list[str]:
    return words(without_digraphs(anyascii(text).lower()))


def likeness(one: str, other: str) -> int:
    """From 0 to 100, which is only for the same letters. An empty text is like nothing."""
    return int(fuzz.ratio(one, other)) if one and other else 0


def is_slip(word: str, other: str) -> bool:
    """Whether one folded word may be the other, mistyped or misread."""
    shorter = min(len(word), len(other))
    if word.isdigit() or shorter < SHORTEST_SLIP:
        return False
    if word.replace("rn", "m") == other.replace("rn", "m"):  # OCR's commonest
        return True
    return OSA.distance(word, other, score_cutoff=2) <= (1 if shorter < LONG_WORD else 2)


@cache
def word_set(name: str) -> frozenset[str]:
    """One list of ``data/dedupe.toml``, folded as titles are."""
    return frozenset(map(without_digraphs, table("dedupe")[name]))


def holds_phrase(text: str, list_name: str) -> bool:
    """Whether folded text holds one of a list's phrases."""
    return bool(_phrases(list_name).search(text))


def begins_with_phrase(text: str, list_name: str) -> bool:
    return bool(_phrases(list_name).match(text))


@cache
def _phrases(list_name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(word_set(list_name)))})\b")
