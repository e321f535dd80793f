"""Names and titles reduced to what stays the same however they are printed."""

import re
from dataclasses import replace
from functools import cache, lru_cache

from anyascii import anyascii

from bibgraph.lexicon import table, words
from bibgraph.model import Name

MAX_TITLE = 400  # characters that are compared
BREAK = "|"  # between a folded title and its subtitles

_DIGRAPH = re.compile("(?<=[aou])e+")  # "Goedel" is "Gödel"
_SUBTITLE = re.compile(r"[:;?!(\[]|(?<=\w{3})\.\s|(?<=\s[IVX]{2})\.\s|\s-+\s|--|,\s[Ii]n\s")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|d|e|a)?")


@cache
def word_set(name: str) -> frozenset[str]:
    """One list of ``data/dedupe.toml``, folded as titles are."""
    return frozenset(_DIGRAPH.sub("", phrase) for phrase in table("dedupe")[name])


@cache
def _particles() -> frozenset[str]:
    return frozenset(w for p in table("fields")["names"]["particles"] for w in words(p))


@cache
def _number_words() -> dict[str, str]:
    listed = table("dedupe")["numbers"].items()
    return {_DIGRAPH.sub("", word): number for number, forms in listed for word in forms}


def plain_words(text: str) -> list[str]:
    return words(_DIGRAPH.sub("", anyascii(text).lower()))


@lru_cache(maxsize=1 << 16)
def surname(family: str) -> str:
    """A family name without particles, its parts joined by "-": "van der Torre" is "torre"."""
    parts = words(family.replace("'", "").replace("’", ""))
    kept = [part for part in parts if part not in _particles()] or parts
    return _DIGRAPH.sub("", "-".join(kept))[:100]


@lru_cache(maxsize=1 << 16)
def surname_block(family: str) -> str:
    return surname(family).replace("-", "")


@lru_cache(maxsize=1 << 16)
def given_names(given: str) -> tuple[str, ...]:
    """Each given name or initial: "DK" and "D.K." are both ("d", "k")."""
    spread = re.sub(r"\b[A-Z]{2,3}\b", lambda m: " ".join(m[0]), given) if len(given) < 4 else given
    return tuple(
        _DIGRAPH.sub("", word)
        for part in spread[:100].split()
        for word in words(part)
        if not (part.islower() and len(word) > 1 and word in _particles())
    )


def with_particle(name: Name) -> Name:
    """Moves the "von" of "Fintel, Kai von" to the family name."""
    given = name.given.split()
    cut = len(given)
    while cut > 1 and given[cut - 1].islower() and given[cut - 1] in _particles():
        cut -= 1
    if cut == len(given):
        return name
    return replace(name, given=" ".join(given[:cut]), family=" ".join([*given[cut:], name.family]))


@lru_cache(maxsize=1 << 16)
def title_and_numbers(title: str) -> tuple[str, frozenset[str]]:
    """A title's words, with ``BREAK`` before each subtitle, and the numbers that it holds.

    Articles and statements of the edition are left out. "Part II", "Vol. 2" and "II" all become
    "2".
    """
    ignored = word_set("ignored_words")
    parts, numbers = [], set()
    marked = False
    for text in _SUBTITLE.split(anyascii(title[:MAX_TITLE].replace("—", " - "))):
        tokens = _without_edition(plain_words(text))
        kept: list[str] = []
        for n, word in enumerate(tokens):
            following = tokens[n + 1] if n + 1 < len(tokens) else ""
            if number := _number(word, following, marked):
                numbers.add(number)
                del kept[len(kept) - marked :]
                if kept and (marked or not following):  # a part's number begins a subtitle
                    parts.append(" ".join(kept))
                    kept.clear()
                kept.append(number)
            elif word not in ignored or (len(word) == 1 and kept and not following):
                kept.append(word)
            marked = word in word_set("part_words")
        if kept:
            parts.append(" ".join(kept))
    return BREAK.join(parts) or " ".join(plain_words(title[:MAX_TITLE])), frozenset(numbers)


def _number(word: str, following: str, marked: bool) -> str | None:
    if word.isdigit():
        return word.lstrip("0") or "0"
    number = _number_words().get(word)
    if marked and len(word) == 1 and word in "abcd" and not following:
        return str("abcd".index(word) + 1)
    roman = not word.strip("ivx") and (len(word) > 1 or not following)
    return number if marked or roman or following in word_set("part_words") else None


def _without_edition(tokens: list[str]) -> list[str]:
    """Cuts "2nd revised edition" or "version 3.1" off the end."""
    for n, word in enumerate(tokens):
        if word in word_set("edition_words"):
            start = n
            while start and (
                _ORDINAL.fullmatch(before := tokens[start - 1])
                or before in _number_words()
                or before in word_set("edition_adjectives")
            ):
                start -= 1
            if start < n or (tokens[n + 1 :][:1] and tokens[n + 1].isdigit()):
                return tokens[:start]
    return tokens


def title_hash(title: str) -> str:
    """What citation-crawler merges its publications on."""
    return re.sub("[^0-9a-z\u4e00-\u9fa5]", "", title.lower())


def number_in(text: str | None) -> str:
    """The first number in a volume or a range of pages, or ""."""
    for word in words(text or "")[:6]:
        if digits := re.search(r"\d{1,9}", word):
            return str(int(digits[0]))
        if word in _number_words():
            return _number_words()[word]
    return ""


def holds_phrase(text: str, list_name: str) -> bool:
    """Whether folded text holds one of a list's phrases."""
    return bool(_phrases(list_name).search(text))


def begins_with_phrase(text: str, list_name: str) -> bool:
    return bool(_phrases(list_name).match(text))


@cache
def _phrases(list_name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(word_set(list_name)))})\b")
