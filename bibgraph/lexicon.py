"""Words that depend on language live in ``data/*.toml``; this module loads and compares them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from anyascii import anyascii

DATA = Path(__file__).with_name("data")
_WORD_LETTERS = "".join(c.lower() if c.isalnum() else " " for c in map(chr, range(128)))


@cache
def table(name: str) -> dict[str, Any]:
    """The contents of ``data/NAME.toml``."""
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any one of the phrases, longest first, however they are spaced."""
    return f"(?:{'|'.join(map(_branches, _by_initial(phrases).values()))})"


def any_case(phrases: Iterable[str]) -> str:
    """As `any_of`, in any letter case.

    First letters are spelled out in both cases, since `re` then passes over a branch at once.
    """
    branches = (
        f"[{re.escape(first + first.upper()[:1])}](?i:{_alternatives(p[1:] for p in group)})"
        for first, group in _by_initial(phrases).items()
    )
    return f"(?:{'|'.join(branches)})"


def _by_initial(phrases: Iterable[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for phrase in sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase)):
        groups[phrase[:1].lower()].append(phrase)
    return groups


def _alternatives(phrases: Iterable[str]) -> str:
    return "|".join(map(re.escape, phrases)).replace(r"\.\ ", r"\.\s?").replace(r"\ ", r"\s")


def _branches(phrases: list[str]) -> str:
    """A first letter that all share is tested once, as `re` tries branches one by one."""
    first = phrases[0][:1]
    shared = len(phrases) > 1 and first.isalpha() and all(p[0] == first for p in phrases)
    pattern = _alternatives(phrase[shared:] for phrase in phrases)
    return f"{first}(?:{pattern})" if shared else pattern


def words(text: str) -> list[str]:
    """The text's words in lower-case ASCII, for comparing regardless of case and accents."""
    return anyascii(text).translate(_WORD_LETTERS).split()


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """``words`` run together: "O’Neill-Gödel" gives "oneillgodel"."""
    return "".join(words(text))
