"""How alike two variants are. The rules in ``cypher/dedupe`` decide what that means.

Likeness runs from 0 to 100, and is 100 only for the same letters. A verdict on one field is 1
(agrees), 0 (cannot tell) or -1 (clashes).
"""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from bibgraph.graph.evidence.features import ABRIDGED, OWN, Variant
from bibgraph.works.abbreviations import abbreviates
from bibgraph.works.namesakes import SAME_NAME, compare_given_names, surname_likeness
from bibgraph.works.spelling import likeness
from bibgraph.works.titles import BREAK, are_opposites, is_generic, title_of, unmatched_words

WORTH_COMPARING = 72  # titles less alike than this are not put to the rules
SAME_WORD = 80
FAR_APART = 3  # years
REMEMBERED = 1 << 12  # comparisons of each kind; the pairs of one surname come together


class Side(NamedTuple):
    """What the rules know of one variant, as ``a`` or ``b``."""

    has_author: bool
    has_coauthors: bool
    has_year: bool
    has_title: bool
    has_container: bool
    has_volume: bool
    has_page: bool
    has_letter: bool
    in_pubmed: bool
    unidentified: bool
    form: str


class Measures(NamedTuple):
    """What the rules know of a pair, as ``r``. docs/deduplication.md says what each means."""

    author: int
    given: int
    shared: int
    coauthors: int
    title: int
    main: int
    part: int
    inside: bool
    words: int
    main_words: int
    only_a: int
    only_b: int
    contrast: bool
    reply: int
    numbers: int
    generic: bool
    venue: int
    place: int
    holds: bool
    abridges: str
    same_year: bool
    years_apart: int
    same_family: bool
    same_volume: bool
    same_scope: bool
    volume: int
    letter: int
    doi: int
    isbn: int
    catalogue: int


def side(v: Variant) -> Side:
    printed = (v.family, v.names, v.year, v.title, v.container, v.volume, v.page, v.letter)
    in_pubmed = (v.catalogue or "").startswith("pmid:")
    return Side._make((*map(bool, printed), in_pubmed, v.scope.startswith(OWN), v.form))


def agreement(one: object, other: object) -> int:
    return (1 if one == other else -1) if one and other else 0


def worth_comparing(a: Variant, b: Variant) -> bool:
    """A quick test that passes every pair on which some rule might have a verdict."""
    if not a.title or not b.title or a.title == b.title or (a.page and a.page == b.page):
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


def measure(a: Variant, b: Variant) -> Measures:
    """``a`` is the poorer description."""
    title = a.title
    if title and a.container and title != b.title and _runs_on(title, a.container, b.title):
        title, a = title + BREAK + a.container, a._replace(container="")
    author, given, shared, coauthors = _bylines(a[:3], b[:3])
    venue = _venue(a.container, b.container)
    return Measures._make(
        (
            *(author, given, shared, 0 if ABRIDGED in (a.form, b.form) else coauthors),
            *_titles(title, b.title),
            1 if a.numbers == b.numbers else _numbers(a.numbers, b.numbers),
            is_generic(a.title) or is_generic(b.title),
            venue,
            _place(a, b, venue),
            _holds(a, b) or _holds(b, a),
            _abridges(a, b),
            bool({a.year, a.first_year} & {b.year, b.first_year} - {0}),
            min(abs(a.year - b.year), FAR_APART),
            a.family == b.family,
            a.volume == b.volume,
            a.scope == b.scope,
            agreement(a.volume, b.volume),
            agreement(a.letter, b.letter),
            agreement(a.doi, b.doi),
            agreement(a.isbn, b.isbn),
            agreement(a.catalogue, b.catalogue),
        )
    )


def _runs_on(title: str, container: str, fuller: str) -> bool:
    """Whether a subtitle was taken for a journal."""
    letters = title_of(fuller).letters
    if len(letters) <= len(title_of(title).letters) + 5:
        return False
    return likeness(title_of(title + BREAK + container).letters, letters) >= 95


@lru_cache(maxsize=REMEMBERED)
def _bylines(a: tuple[str, str, str], b: tuple[str, str, str]) -> tuple[int, int, int, int]:
    """The measures from ``author`` to ``coauthors``, for a family, given and further names."""
    names_a, names_b = _names(a[0], a[2]), _names(b[0], b[2])
    return (
        surname_likeness(a[0], b[0]),
        compare_given_names(a[1].split(), b[1].split()),
        sum(x in names_b or any(likeness(x, y) >= SAME_NAME for y in names_b) for x in names_a),
        _coauthors(a[2].split(), b[2].split()),
    )


@lru_cache(maxsize=REMEMBERED)
def _titles(a: str, b: str) -> tuple[int, ...]:
    """The measures from ``title`` to ``reply``."""
    one, other = title_of(a), title_of(b)
    return (
        likeness(one.letters, other.letters),
        likeness(one.openings[0], other.openings[0]),
        max([likeness(one.letters, opening) for opening in other.openings[:-1]], default=0),
        bool(one.letters) and one.letters in other.letters,
        len(one.words),
        min(one.main_words, other.main_words),
        0 if a == b else len(unmatched_words(one, other)),
        0 if a == b else len(unmatched_words(other, one)),
        a != b and are_opposites(one, other),
        max(one.reply, other.reply) if one.reply != other.reply else 0,
    )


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


def _names(family: str, further: str) -> list[str]:
    return [n for n in (family.replace("-", ""), *further.split()) if n not in "+"]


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


def _numbers(a: str, b: str) -> int:
    """1: the same numbers, or none. 0: one has more. -1: they clash. -2: one is a sequel."""
    one, other = set(a.split()), set(b.split())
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
    if one == other:
        return 1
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
