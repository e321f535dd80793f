"""What each source says of a document, and the weighted vote among them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bibgraph.extract.identity.weights import CLOSE_RIVAL, LEAST_WEIGHT, SOURCES, SURE_WEIGHT
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.works.compare import same_first_author
from bibgraph.works.spelling import likeness
from bibgraph.works.titles import main_title

Field = Literal["author", "title", "year"]

SAME_HEADING = 85  # the likeness of two readings of one title


@dataclass(frozen=True, slots=True)
class Claim:
    source: str  # a key of `SOURCES`
    work: Work
    book: Work | None = None  # the book that the document is a chapter of

    def weight(self, field: Field) -> float:
        weight: float = getattr(SOURCES[self.source], field)
        return weight


class Verdict(NamedTuple):
    work: Work  # the best claim for the winning value; empty if none won
    source: str = ""
    weak: bool = False
    rival: Work | None = None  # nearly as well attested


def same_heading(one: str | None, other: str | None) -> bool:
    """Whether two readings are of one title, though OCR or a running head may have cut either."""
    short, long = sorted((fold(one or ""), fold(other or "")), key=len)
    mains = (fold(main_title(title or "")) for title in (one, other))
    return bool(short) and (long.startswith(short) or likeness(*mains) >= SAME_HEADING)


_AGREE: dict[Field, Callable[[Work, Work], bool]] = {
    "author": same_first_author,
    "title": lambda one, other: same_heading(one.title, other.title),
    "year": lambda one, other: one.year is not None and one.year == other.year,
}


def vote(claims: Iterable[Claim], field: Field) -> Verdict:
    """The best attested value of a field. A tie between two years leaves it empty."""
    agree = _AGREE[field]
    camps: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda claim: -claim.weight(field)):
        if claim.weight(field) and agree(claim.work, claim.work):  # it states the field
            camp = next((camp for camp in camps if agree(camp[0].work, claim.work)), None)
            if camp:
                camp.append(claim)
            else:
                camps.append([claim])

    def weight(camp: list[Claim]) -> float:
        return sum({claim.source: claim.weight(field) for claim in camp}.values())

    best, rival = [*sorted(camps, key=weight, reverse=True), [], []][:2]
    if weight(best) < LEAST_WEIGHT or (field == "year" and weight(best) == weight(rival)):
        return Verdict(Work())
    close = weight(rival) >= max(CLOSE_RIVAL * weight(best), LEAST_WEIGHT)
    source = SOURCES[best[0].source].name
    return Verdict(
        best[0].work, source, weight(best) < SURE_WEIGHT, rival[0].work if close else None
    )
