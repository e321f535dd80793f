"""Whether what a service found is the work that was sought."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from bibgraph.lexicon import fold, words
from bibgraph.model import Name, Work
from bibgraph.web.crawl.service import Paper

LETTERS_PER_SLIP = 30
_SUBTITLE = re.compile(r"[:?.]\s")
_NUMBERING = re.compile(r"\d+|[ivx]+")


def the_match(work: Work, candidates: Iterable[Paper]) -> Paper | None:
    """The one candidate with the work's authors, title and year."""
    found = {paper.work.doi or paper.id: paper for paper in candidates if agrees(work, paper.work)}
    matches = list(found.values())
    if len(matches) > 1 and work.container:
        matches = [p for p in matches if fold(p.work.container or "") == fold(work.container)]
    return matches[0] if len(matches) == 1 else None


def byline(work: Work) -> tuple[Name, ...]:
    return work.authors or work.editors


def agrees(work: Work, other: Work) -> bool:
    names = byline(other)
    # All the names: a review is often listed under the reviewer and the book's author.
    counts_agree = (
        len(names) >= len(work.authors) if work.et_al else len(names) == len(work.authors)
    )
    return bool(
        work.authors
        and counts_agree
        and all(map(_same_person, work.authors, names))
        and other.year is not None
        and other.year in (work.year, work.original_year)
        and _same_title(work.title or "", other.title or "")
        and (not work.doi or not other.doi or work.doi == other.doi)
    )


def _same_person(one: Name, other: Name) -> bool:
    """Services split "Kai von Fintel" in either place."""
    if not all(
        fold(f"{a.given} {a.family}").endswith(fold(b.family))
        for a, b in ((one, other), (other, one))
    ):
        return False
    if words(one.family)[-1:] != words(other.family)[-1:] and fold(one.family) != fold(
        other.family
    ):
        return False
    first, second = (next(iter(words(name.given)), "") for name in (one, other))
    if one.given.isupper():  # initials, perhaps run together
        first = first[:1]
    return first.startswith(second) or second.startswith(first)


def _same_title(one: str, other: str) -> bool:
    """Equal but for a slip, or one is the other without its subtitle."""
    numbering = [[word for word in words(t) if _NUMBERING.fullmatch(word)] for t in (one, other)]
    pairs = (one, other), (_SUBTITLE.split(one)[0], other), (one, _SUBTITLE.split(other)[0])
    return numbering[0] == numbering[1] and any(
        fold(a) and Levenshtein.distance(fold(a), fold(b)) <= len(fold(a)) // LETTERS_PER_SLIP
        for a, b in pairs
    )
