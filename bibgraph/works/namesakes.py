"""A surname's key, and whether two names can be one person's."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from rapidfuzz.distance import OSA

from bibgraph.lexicon import fold, table, words
from bibgraph.model import Name
from bibgraph.works.spelling import is_slip, likeness, without_digraphs, word_set
from bibgraph.works.vocabulary import listed

MAX_NAME = 100  # characters that are compared
SAME_NAME = 80  # the least likeness of two spellings of one surname
PART_OF_NAME = 90  # the likeness of "Márquez" to "García Márquez", or "WHO" to its full name

FOLDED_PARTICLES = frozenset(word for p in listed("names", "particles") for word in words(p))


@lru_cache(maxsize=1 << 16)
def surname(family: str) -> str:
    """A family name without particles, its parts joined by "-": "van der Torre" is "torre"."""
    parts = words(family.replace("'", "").replace("’", ""))
    kept = [part for part in parts if part not in FOLDED_PARTICLES] or parts
    return without_digraphs("-".join(kept))[:MAX_NAME]


@lru_cache(maxsize=1 << 16)
def surname_key(family: str) -> str:
    """What a family name is filed under: ``surname`` as one word."""
    return surname(family).replace("-", "")


def surname_likeness(one: str, other: str) -> int:
    """From 0 to 100, for two results of ``surname``."""
    whole = likeness(one.replace("-", ""), other.replace("-", ""))
    if whole == 100 or not whole:
        return whole
    few, many = sorted((one.split("-"), other.split("-")), key=len)
    initials = "".join(word[0] for word in many if word not in word_set("small_words"))
    if set(few) <= set(many) or few == [initials]:
        return max(whole, PART_OF_NAME)
    return max(whole, SAME_NAME) if is_slip(one, other) else whole


@lru_cache(maxsize=1 << 16)
def given_names(given: str) -> tuple[str, ...]:
    """Each given name or initial: "DK" and "D.K." are both ("d", "k")."""
    spread = re.sub(r"\b[A-Z]{2,3}\b", lambda m: " ".join(m[0]), given) if len(given) < 4 else given
    return tuple(
        without_digraphs(word)
        for part in spread[:MAX_NAME].split()
        for word in words(part)
        if not (part.islower() and len(word) > 1 and word in FOLDED_PARTICLES)
    )


@cache
def nicknames() -> dict[str, int]:
    """The same number for "william" and "bill"."""
    families = enumerate(table("dedupe")["nicknames"])
    return {given_names(name)[0]: n for n, names in families for name in names}


def same_given_name(one: str, other: str) -> bool:
    """Whether two given names, or initials, can be one: "d", "dan" and "daniel"."""
    if one.startswith(other) or other.startswith(one):
        return True
    if one in nicknames() and nicknames()[one] == nicknames().get(other):
        return True
    return min(len(one), len(other)) > 4 and one[-1] == other[-1] and OSA.distance(one, other) == 1


def compare_given_names(one: Sequence[str], other: Sequence[str]) -> int:
    """For two results of ``given_names``: 1 if they agree, -1 if they clash, else 0."""
    if not one or not other:
        return 0
    if same_given_name(one[0], other[0]):
        return 1
    # "H. P. Grice" is also "Paul Grice".
    by_middle_name = any(same_given_name(one[0], name) for name in other[1:]) or any(
        same_given_name(other[0], name) for name in one[1:]
    )
    return 0 if by_middle_name else -1


def same_person(one: Name, other: Name) -> bool:
    """Whether the surnames are one, wherever each name is split, and the given names agree."""
    split_elsewhere = all(
        fold(a.given + a.family).endswith(fold(b.family)) for a, b in ((one, other), (other, one))
    )
    same_end = words(one.family)[-1:] == words(other.family)[-1:]
    if surname_key(one.family) != surname_key(other.family) and not (split_elsewhere and same_end):
        return False
    first, second = given_names(one.given), given_names(other.given)
    return not (first and second) or compare_given_names(first, second) == 1


def with_particle(name: Name) -> Name:
    """Moves the "von" of "Fintel, Kai von" to the family name."""
    given = name.given.split()
    cut = len(given)
    while cut > 1 and given[cut - 1].islower() and given[cut - 1] in FOLDED_PARTICLES:
        cut -= 1
    if cut == len(given):
        return name
    return replace(name, given=" ".join(given[:cut]), family=" ".join([*given[cut:], name.family]))
