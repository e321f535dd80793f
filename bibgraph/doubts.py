"""The warnings that a record can carry: their words, how grave each is, and what it is about."""

import re
from collections.abc import Iterable
from enum import Enum


class Doubt(Enum):
    """The gravest first. Each value is the message, with a place for each detail."""

    NO_REFERENCES = "no references found"
    UNREAD_NOTES = "{} of its {} notes hold a year but gave no work"
    FEW_WORKS = "it has {} notes, but cites only {}"
    POOR_TEXT = "its text is badly garbled, so names and years may be wrong"
    UNRESOLVED = "{} citations match no entry"
    UNCITED = "none of the listed works was found cited"
    LOST_CHAPTERS = "the chapters by {} were not found, and may count under other authors"
    NO_AUTHOR = "no author was found"
    OTHER_AUTHOR = "the author may be {}, not {}"
    GUESSED_AUTHOR = "the author is a guess from the {}"
    GUESSED_BOOK = "it is taken for a part of {}, the most cited book by its author"
    OTHER_BOOK = "it may be a part of {}, the most cited book by its author"
    FUTURE = "it is dated {}, which is in the future"
    CITES_LATER = "it is dated {}, but cites {} works from after {}"
    NO_YEAR = "no year was found"
    OTHER_YEAR = "the year may be {}, not {}"
    GUESSED_YEAR = "the year is a guess from the {}"

    def says(self, *details: object) -> str:
        return self.value.format(*details)


ABOUT_AUTHOR = frozenset({Doubt.NO_AUTHOR, Doubt.OTHER_AUTHOR, Doubt.GUESSED_AUTHOR})
ABOUT_YEAR = frozenset(
    {Doubt.FUTURE, Doubt.CITES_LATER, Doubt.NO_YEAR, Doubt.OTHER_YEAR, Doubt.GUESSED_YEAR}
)

_FORMS = {doubt: re.compile(re.escape(doubt.value).replace(r"\{\}", ".+")) for doubt in Doubt}
_RANKS = {doubt: rank for rank, doubt in enumerate(Doubt, 1)}


def kind_of(warning: str) -> Doubt | None:
    """None for a reader's own warning, such as that of pages that could not be read."""
    return next((doubt for doubt, form in _FORMS.items() if form.fullmatch(warning)), None)


def rank(warning: str) -> int:
    """0 for the gravest."""
    kind = kind_of(warning)
    return _RANKS[kind] if kind else 0


def gravity(warnings: Iterable[str]) -> tuple[int, ...]:
    """Sorts documents by their warnings: the worst first, and those with none last."""
    return (*sorted(map(rank, warnings)), len(_RANKS) + 1)


def unsettled(warnings: Iterable[str], *, author: bool, year: bool) -> tuple[str, ...]:
    """The warnings that still hold once the author or the year is known from elsewhere."""
    settled = (ABOUT_AUTHOR if author else frozenset()) | (ABOUT_YEAR if year else frozenset())
    return tuple(warning for warning in warnings if kind_of(warning) not in settled)
