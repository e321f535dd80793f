"""Which network to export, and how much of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from bibgraph.arguments import built
from bibgraph.errors import BibgraphError
from bibgraph.model import Kind

NetworkKind = Literal["citation", "co-citation", "coupling", "authors", "author-co-citation"]
Weighting = Literal["mentions", "binary", "fractional"]
Sources = Literal["cases", "statutes"]
Years = tuple[int | None, int | None]

SOURCE_KINDS: dict[Sources, Kind] = {"cases": "case", "statutes": "statute"}
_YEARS = re.compile(r"\s*(\d{1,4})?\s*(-{1,2}|[–—:]|\.\.|to)?\s*(\d{1,4})?\s*", re.ASCII)


@dataclass(frozen=True, slots=True)
class Choices:
    network: NetworkKind = "citation"
    weight: Weighting | None = None  # None: what is usual for the network
    min_weight: float = 0
    min_cited: int = 0
    years: Years | None = None  # inclusive; None at either end leaves it open
    corpus_only: bool = False
    top: int | None = None
    self_citations: bool = True
    roll_up: bool = False  # count chapters for their volumes
    include: tuple[Sources, ...] = ()  # beside the works

    def __post_init__(self) -> None:
        _check("network", self.network, get_args(NetworkKind))
        _check("weight", self.weighting, get_args(Weighting))
        if self.roll_up and self.of_authors:
            raise BibgraphError(
                f"roll-up is for works; in the {self.network} network, chapters keep their authors"
            )
        for name in self.include:
            _check("what to include", name, get_args(Sources))
            if self.of_authors:
                raise BibgraphError(
                    f"{name} have no authors, so the {self.network} network has none"
                )
        if self.top is not None and self.top < 1:
            raise BibgraphError(f"top must be at least 1, not {self.top}")

    @property
    def weighting(self) -> Weighting:
        """Co-citation and coupling count documents and shared works, as their definitions do."""
        return self.weight or ("mentions" if self.directed else "binary")

    @property
    def directed(self) -> bool:
        return self.network in ("citation", "authors")

    @property
    def of_authors(self) -> bool:
        """Whether the nodes are people."""
        return self.network in ("authors", "author-co-citation")


def _check(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise BibgraphError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")


def choices_of(given: Mapping[str, Any]) -> Choices:
    """From keyword arguments, which may be written as on the command line."""
    years = given.get("years")
    if isinstance(years, range):
        years = (years.start, years.stop - 1)
    elif isinstance(years, str | int):
        years = parse_years(str(years))
    include = parse_sources(given.get("include") or ())
    return built(Choices, {**given, "years": years, "include": include})


def parse_sources(given: str | Iterable[str]) -> tuple[str, ...]:
    """Read "cases", "cases,statutes" or several such."""
    text = given if isinstance(given, str) else " ".join(given)
    return tuple(
        sorted({name.removesuffix("s") + "s" for name in re.findall(r"\w+", text.lower())})
    )


def parse_years(text: str) -> Years:
    """Read "1950-1990", "1950-", "-1990" or "1973"."""
    match = _YEARS.fullmatch(text)
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        raise BibgraphError(f"{text!r} is not a range of years: write 1950-1990, 1950- or -1990")
    first = int(match[1]) if match[1] else None
    last = int(match[3]) if match[3] else None if match[2] else first
    if first is not None and last is not None and last < first:
        raise BibgraphError(f"{text!r} ends before it begins: write both years in full")
    return first, last
