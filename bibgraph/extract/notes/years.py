"""Which of a citation's years is its date: not a title's, a page number, or a day of access."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bibgraph.extract.notes.grammar import (
    ACCESSED,
    AND,
    CONTAINED,
    FORTHCOMING,
    HELPERS,
    MONTH,
    PAGE,
    UNDATED,
    UPPER,
    VOLUME,
    YEAR,
    prose_words,
)

# Scores:
SET_OFF = 2.0  # in a field after the title's first
IN_TITLE = 0.5  # "Title 2004", with nothing between
BRACKETED = 0.5
CLOSES_IMPRINT = 0.1  # ", 2004)"
WORDS_FOLLOW = -0.3
LONG_FIELD = -0.3  # more words stand before it than a place has
FIELDS_FOLLOW = -0.6  # editors, or the volume that holds the work
NO_YEAR = -0.6
PERIOD = -0.9  # "1848–1914"

_DATE = re.compile(
    # One more digit is an edition's number that has lost its height: "München 19762".
    rf"(?<![\d§])(?P<year>{YEAR})(?:[a-z]\b|(?P<period> ?[-–‑] ?\d{{2,4}})|[2-9](?=[.,]))?"
    r"(?![^\W¹²³⁴-⁹])"
    rf"|(?:(?<=[,.] )|(?<=\())(?:(?P<forthcoming>{FORTHCOMING})|{UNDATED})(?=[.,;)]|$| [^a-z])"
)
_ANY_DATE = re.compile(rf"(?=[12,.(])(?:{YEAR}|[,.(] ?(?:{FORTHCOMING}|{UNDATED}))")
_NOT_BEFORE_DATE = re.compile(
    rf"(?:(?<![\w.])(?:{PAGE}|{VOLUME}) ?|\d[-–‑]|\d\): |\b{ACCESSED}[^()]{{0,22}})$"
)
# Pages, a quotation, a new sentence or new names: later years are not this citation's.
_PAST_DATE = re.compile(
    rf"\b{PAGE} ?\d|\0\0|\)[,:.]? |\. [{UPPER}][a-z]+ [a-z]"
    rf"|(?: {AND}|,) [{UPPER}][\w.]+ [^,:;()]{{2,30}}, "
)
_FIELD = re.compile(r"[,.:;?!] |[(\[\0]")
_FIELDS_FOLLOW = re.compile(rf"\)?, (?:{HELPERS}|{CONTAINED}:)")
_MONTH = re.compile(MONTH)


@dataclass(frozen=True, slots=True)
class Date:
    start: int
    end: int
    year: int | None
    forthcoming: bool
    bracket: int | None  # where the bracket around it opens
    score: float
    original_year: int | None = None


def last_date(mask: str) -> int:
    """Where a note's last year, "n.d." or "forthcoming" stands; no full citation starts later."""
    return max((found.start() for found in _ANY_DATE.finditer(mask)), default=-1)


def best_date(mask: str, title: int, start: int, limit: int) -> Date | None:
    """The date between `start` and `limit` of the citation whose title begins at `title`."""
    dates = list(_dates(mask, title, start, limit))
    if not dates:
        return None
    best = max(dates, key=lambda date: date.score)
    for date in dates:  # "(1972; Cambridge, 1980)", "1972/1980"
        if date is not best and (date.start - 1 == best.bracket or date.end + 1 == best.start):
            return replace(best, original_year=date.year)
    return best


def _dates(mask: str, title: int, start: int, limit: int) -> Iterator[Date]:
    last = None
    for found in _DATE.finditer(mask, start, limit):
        at = found.start()
        between = mask[last.end : at] if last else ""
        if last and (
            prose_words(between) or (last.score >= SET_OFF and _PAST_DATE.search(between))
        ):
            return
        if between in (" [", " ("):  # the original year
            continue
        opened = max(mask.rfind("(", title, at), mask.rfind("[", title, at))
        closed = max(mask.rfind(")", title, at), mask.rfind("]", title, at))
        bracket = opened if opened > closed else None
        later = last.score + CLOSES_IMPRINT if last and between == "/" else None
        if score := later or _score(mask, title, found, bracket is not None):
            year = int(found["year"]) if found["year"] else None
            last = Date(at, found.end(), year, bool(found["forthcoming"]), bracket, score)
            yield last


def _score(mask: str, title: int, date: re.Match[str], bracketed: bool) -> float | None:
    at = date.start()
    *earlier, field = _FIELD.split(mask[title:at])
    words = field.split()
    following = mask[date.end() : date.end() + 2].strip()[:1]
    if _NOT_BEFORE_DATE.search(mask, max(at - 40, title), at):
        return None
    if words and words[-1].isalpha() and words[-1].islower() and not _MONTH.search(words[-1]):
        return None
    if not earlier and (following.isupper() or date["period"]):
        return None
    return (
        (SET_OFF if earlier else IN_TITLE)
        + BRACKETED * bracketed
        + CLOSES_IMPRINT * (following in ")]" and mask.endswith(", ", 0, at))
        + WORDS_FOLLOW * (following.isalpha() or (bracketed and following in ("–", "-", ";")))
        + LONG_FIELD * (len(words) > 2)
        + FIELDS_FOLLOW * bool(_FIELDS_FOLLOW.match(mask, date.end()))
        + NO_YEAR * (not date["year"])
        + PERIOD * bool(date["period"])
    )
