"""How alike two variants are. The rules in ``cypher/dedupe`` decide what that means.

Likeness runs from 0 to 100, and is 100 only for the same letters. A verdict on one field is 1
(agrees), 0 (cannot tell) or -1 (clashes).
"""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from bibgraph.graph import folding
from bibgraph.graph.evidence.features import Variant, is_generic
from bibgraph.graph.folding import BREAK
from bibgraph.lexicon import table
from bibgraph.model import Json

WORTH_COMPARING = 72  # titles less alike than this are not put to the rules
SAME_WORD = 80
SAME_NAME = 80
PART_OF_NAME = 90  # the likeness of "Márquez" to "García Márquez", or "WHO" to its full name


class Title(NamedTuple):
    letters: str
    openings: tuple[str, ...]  # the letters up to each subtitle, and last of all
    words: tuple[str, ...]  # without the small ones
    main_words: int
    reply: int  # 2: it answers or corrects another work; 1: its subtitle says so


@lru_cache(maxsize=1 << 16)
def title_of(title: str) -> Title:
    parts = title.split(BREAK)
    small = folding.word_set("small_words")
    by_part = [[word for word in part.split() if word not in small] for part in parts]
    replies = [folding.begins_with_phrase(part, "reply_words") for part in parts]
    openings = tuple(accumulate(part.replace(" ", "") for part in parts))
    return Title(
        openings[-1],
        openings,
        tuple(word for part in by_part for word in part),
        len(by_part[0]),
        2 if replies[0] or folding.holds_phrase(title, "correction_words") else int(any(replies)),
    )


def worth_comparing(a: Variant, b: Variant) -> bool:
    """A quick test that passes every pair on which some rule might have a verdict."""
    if not a.title or not b.title or (a.page and a.page == b.page):
        return True
    one, other = title_of(a.title), title_of(b.title)
    return bool(
        fuzz.ratio(one.letters, other.letters, score_cutoff=WORTH_COMPARING)
        or fuzz.ratio(one.openings[0], other.openings[0], score_cutoff=SAME_WORD)
        or one.openings[0] in other.letters
        or other.openings[0] in one.letters
    )


def fullness(variant: Variant) -> tuple[object, ...]:
    """Orders variants from the poorest description to the fullest."""
    return (
        bool(variant.title),
        bool(variant.family),
        len(title_of(variant.title).letters) + len(variant.numbers),
        bool(variant.year),
        bool(variant.page) + bool(variant.container),
        len(variant.names),
        len(variant.given),
        variant.id,
    )


def measure(a: Variant, b: Variant) -> Json:
    """The properties of the RESEMBLES edge from ``a``, the poorer description, to ``b``."""
    one, other = title_of(a.title), title_of(b.title)
    if a.title and a.container and len(other.letters) > len(one.letters) + 5:
        continued = title_of(a.title + BREAK + a.container)
        if _likeness(continued.letters, other.letters) >= 95:  # a subtitle taken for a journal
            one, a = continued, a._replace(container="")
    only_a, only_b = _unmatched(one, other), _unmatched(other, one)
    names_a, names_b = _names(a), _names(b)
    shared = sum(any(_likeness(x, y) >= SAME_NAME for y in names_b) for x in names_a)
    return {
        "a": a.id,
        "b": b.id,
        "author": _surname_likeness(a.family, b.family),
        "given": _given_names(a.given.split(), b.given.split()),
        "shared": shared,
        "coauthors": _coauthors(a.names.split(), b.names.split()),
        "title": _likeness(one.letters, other.letters),
        "main": _likeness(one.openings[0], other.openings[0]),
        "part": max(
            (_likeness(one.letters, opening) for opening in other.openings[:-1]), default=0
        ),
        "inside": bool(one.letters) and one.letters in other.letters,
        "words": len(one.words),
        "main_words": min(one.main_words, other.main_words),
        "only_a": len(only_a),
        "only_b": len(only_b),
        "contrast": _contrast(one, other),
        "numbers": _numbers(set(a.numbers.split()), set(b.numbers.split())),
        "reply": max(one.reply, other.reply) if one.reply != other.reply else 0,
        "generic": is_generic(a.title) or is_generic(b.title),
        "venue": (venue := _venue(a.container, b.container)),
        "place": _place(a, b, venue),
        "holds": _holds(a, b) or _holds(b, a),
        "same_year": bool({a.year, a.first_year} & {b.year, b.first_year} - {0}),
    }


def _likeness(one: str, other: str) -> int:
    return int(fuzz.ratio(one, other)) if one and other else 0


def _names(variant: Variant) -> list[str]:
    return [n for n in (variant.family.replace("-", ""), *variant.names.split()) if n not in "+"]


def _surname_likeness(one: str, other: str) -> int:
    whole = _likeness(one.replace("-", ""), other.replace("-", ""))
    if whole == 100 or not whole:
        return whole
    few, many = sorted((one.split("-"), other.split("-")), key=len)
    initials = "".join(word[0] for word in many if word not in folding.word_set("small_words"))
    if set(few) <= set(many) or few == [initials]:
        return max(whole, PART_OF_NAME)
    return max(whole, SAME_NAME) if _is_slip(one, other) else whole


@cache
def nicknames() -> dict[str, int]:
    """The same number for "william" and "bill"."""
    families = enumerate(table("dedupe")["nicknames"])
    return {folding.given_names(name)[0]: n for n, names in families for name in names}


def same_given_name(one: str, other: str) -> bool:
    """Whether two given names, or initials, can be one: "d", "dan" and "daniel"."""
    if one.startswith(other) or other.startswith(one):
        return True
    if one in nicknames() and nicknames()[one] == nicknames().get(other):
        return True
    return min(len(one), len(other)) > 4 and one[-1] == other[-1] and OSA.distance(one, other) == 1


def _given_names(one: list[str], other: list[str]) -> int:
    if not one or not other:
        return 0
    if same_given_name(one[0], other[0]):
        return 1
    # "H. P. Grice" is also "Paul Grice".
    by_middle_name = any(same_given_name(one[0], name) for name in other[1:]) or any(
        same_given_name(other[0], name) for name in one[1:]
    )
    return 0 if by_middle_name else -1


def _coauthors(one: list[str], other: list[str]) -> int:
    """Compares the authors after the first. "+" stands for any further ones."""
    if not one or not other:
        return 0 if one == other else -1
    for x, y in zip(one, other, strict=False):
        if "+" in (x, y):
            break
        if _likeness(x, y) < SAME_NAME and x not in y and y not in x:
            return -1
    else:
        if len(one) != len(other):
            return -1
    return 0 if "+" in (one[0], other[0]) else 1


def _unmatched(title: Title, other: Title) -> list[str]:
    """The words of one title that the other lacks, even as a slip or run into another word."""
    return [
        word
        for word in title.words
        if word not in other.words
        and not (len(word) > 2 and not word.isdigit() and word in other.letters)
        and not (len(word) > 7 and fuzz.partial_ratio(word, other.letters) >= 88)
        and not any(_is_slip(word, candidate) for candidate in other.words)
    ]


def _is_slip(word: str, other: str) -> bool:
    if word.isdigit() or min(len(word), len(other)) < 3:
        return False
    if word.replace("rn", "m") == other.replace("rn", "m"):  # OCR's commonest
        return True
    return OSA.distance(word, other, score_cutoff=2) <= (1 if min(len(word), len(other)) < 8 else 2)


def _contrast(one: Title, other: Title) -> bool:
    """Whether the titles differ in a pair of words such as "definite" and "indefinite"."""
    mine, theirs = set(one.words) - set(other.words), set(other.words) - set(one.words)
    if one.letters == other.letters or not mine or not theirs:
        return False
    return any(
        (
            word.startswith(x)
            and y + word[len(x) :] in theirs
            and (x or y) not in (*one.words, *other.words)
        )
        or (word == x and y in theirs)
        for pair in table("dedupe")["contrasts"]
        for x, y in (pair, pair[::-1])
        for word in mine
    )


def _numbers(one: set[str], other: set[str]) -> int:
    """1: the same numbers, or none. 0: one has more. -1: they clash. -2: one is a sequel."""
    if one == other:
        return 1
    if one - other and other - one:
        return -1
    return (
        -2 if any(2 <= int(number[:3]) <= 20 and len(number) < 3 for number in one ^ other) else 0
    )


def _venue(one: str, other: str) -> int:
    """Compares containers, of which either may be abbreviated: "J. Phil."."""
    if not one or not other:
        return 0
    short, long = sorted((title_of(one), title_of(other)), key=lambda title: len(title.letters))
    if short.letters in long.letters or _likeness(short.letters, long.letters) >= 85:
        return 1
    initials = "".join(word[0] for word in long.words)
    found = [
        word.isdigit() or word in initials or any(full.startswith(word[:4]) for full in long.words)
        for word in short.words
    ]
    return 1 if all(found) else 0 if sum(found) * 2 > len(found) else -1


def _place(a: Variant, b: Variant, venue: int) -> int:
    """Whether two articles begin on one page of one volume."""
    if not a.page or not b.page:
        return 0
    # Ranges lose their dashes: "1213-1228" becomes "12131228".
    if a.page != b.page and not (a.page.startswith(b.page) or b.page.startswith(a.page)):
        return -1
    same_volume = a.volume == b.volume if a.volume and b.volume else venue == 1
    return int(a.page == b.page and same_volume)


def _holds(chapter: Variant, book: Variant) -> bool:
    """Whether one is printed as standing inside the other."""
    if not chapter.container or book.container or not book.title or not chapter.title:
        return False
    if chapter.title == book.title and not chapter.page:
        return False
    return _likeness(title_of(chapter.container).openings[0], title_of(book.title).openings[0]) > 90
