"""How alike two variants are. The rules in ``cypher/dedupe`` decide what that means.

Likeness runs from 0 to 100, and is 100 only for the same letters. A verdict on one field is 1
(agrees), 0 (cannot tell) or -1 (clashes).
"""

from rapidfuzz import fuzz

from bibgraph.graph.evidence.features import ABRIDGED, Variant
from bibgraph.model import Json
from bibgraph.works.abbreviations import abbreviates
from bibgraph.works.namesakes import SAME_NAME, compare_given_names, surname_likeness
from bibgraph.works.spelling import likeness
from bibgraph.works.titles import BREAK, are_opposites, is_generic, title_of, unmatched_words

WORTH_COMPARING = 72  # titles less alike than this are not put to the rules
SAME_WORD = 80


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
        variant.form != ABRIDGED and bool(variant.container) and not variant.title,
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
        if likeness(continued.letters, other.letters) >= 95:  # a subtitle taken for a journal
            one, a = continued, a._replace(container="")
    only_a, only_b = unmatched_words(one, other), unmatched_words(other, one)
    names_a, names_b = _names(a), _names(b)
    shared = sum(any(likeness(x, y) >= SAME_NAME for y in names_b) for x in names_a)
    return {
        "a": a.id,
        "b": b.id,
        "author": surname_likeness(a.family, b.family),
        "given": compare_given_names(a.given.split(), b.given.split()),
        "shared": shared,
        "coauthors": 0
        if ABRIDGED in (a.form, b.form)
        else _coauthors(a.names.split(), b.names.split()),
        "title": likeness(one.letters, other.letters),
        "main": likeness(one.openings[0], other.openings[0]),
        "part": max((likeness(one.letters, opening) for opening in other.openings[:-1]), default=0),
        "inside": bool(one.letters) and one.letters in other.letters,
        "words": len(one.words),
        "main_words": min(one.main_words, other.main_words),
        "only_a": len(only_a),
        "only_b": len(only_b),
        "contrast": are_opposites(one, other),
        "numbers": _numbers(set(a.numbers.split()), set(b.numbers.split())),
        "reply": max(one.reply, other.reply) if one.reply != other.reply else 0,
        "generic": is_generic(a.title) or is_generic(b.title),
        "venue": (venue := _venue(a.container, b.container)),
        "place": _place(a, b, venue),
        "holds": _holds(a, b) or _holds(b, a),
        "abridges": _abridges(a, b),
        "same_year": bool({a.year, a.first_year} & {b.year, b.first_year} - {0}),
    }


def _abridges(a: Variant, b: Variant) -> str:
    """What of ``b`` an abridged reference names: its "title", its "source", or "" for neither."""
    if a.form != ABRIDGED:
        return ""
    volumes = b.numbers.split() or [a.volume]
    if abbreviates(a.container, b.title) and (
        not a.volume or (not b.container and a.volume in volumes)
    ):
        return "title"
    both = b.form == ABRIDGED and abbreviates(b.container, a.container)
    return "source" if both or abbreviates(a.container, b.container) else ""


def _names(variant: Variant) -> list[str]:
    return [n for n in (variant.family.replace("-", ""), *variant.names.split()) if n not in "+"]


def _coauthors(one: list[str], other: list[str]) -> int:
    """Compares the authors after the first. "+" stands for any further ones."""
    if not one or not other:
        return 0 if one == other else -1
    for x, y in zip(one, other, strict=False):
        if "+" in (x, y):
            break
        if likeness(x, y) < SAME_NAME and x not in y and y not in x:
            return -1
    else:
        if len(one) != len(other):
            return -1
    return 0 if "+" in (one[0], other[0]) else 1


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
    if short.letters in long.letters or likeness(short.letters, long.letters) >= 85:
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
    return likeness(title_of(chapter.container).openings[0], title_of(book.title).openings[0]) > 90
