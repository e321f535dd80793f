"""What counts as a year of publication: one range, and the pattern for it."""

import re
import unicodedata

from bibgraph.lexicon import any_case, any_of
from bibgraph.works.vocabulary import listed, phrases

YEARS = range(1400, 2040)
_BRANCHES = re.compile(r"1[4-9]\d\d"), re.compile(r"20[0-3]\d")
YEAR_DIGITS = f"(?:{'|'.join(b.pattern for b in _BRANCHES)})"  # `YEARS`, for other patterns
ANY_YEAR = re.compile(rf"(?<!\d){YEAR_DIGITS}(?!\d)")
# Patterns, in lower case, for what running text has in place of a year.
_FORTHCOMING = listed("dates", "forthcoming") - listed("dates", "also_prose")
FORTHCOMING = any_of(_FORTHCOMING)
UNDATED = phrases("dates", "undated")
STATUS = any_case(_FORTHCOMING | listed("dates", "undated"))  # either, in any case
IN_PLACE_OF_A_YEAR = rf"\b{STATUS}(?!\w)"

# Numbers that look like years in addresses, identifiers and ranges of pages.
_NO_YEARS = re.compile(
    r"(?:https?:|www\.|\b10\.\d{4}|arXiv:|abs/)\S*|(?<!\d)\d{1,6}[-–]+\d{3,}|\d{4}\.\d{4,5}"
)
# A field that is known to hold a date may hold a manuscript's, or one without separators.
_IN_DATE_FIELD = re.compile(r"(?<!\d)(1\d{3}|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)")


def matches_at_years(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches of a pattern that opens with a year. Several times as fast as `finditer`."""
    found = (pattern.match(text, at) for at in year_starts(text))
    return list(filter(None, found))


def year_starts(text: str) -> list[int]:
    """One search for each first digit, since `re` skips to a literal but not to a branch."""
    return sorted([found.start() for branch in _BRANCHES for found in branch.finditer(text)])


def without_false_years(text: str) -> str:
    """The text with addresses, identifiers and ranges of pages blanked; its length stays."""
    return _NO_YEARS.sub(lambda found: " " * len(found[0]), text)


def year_of(date: object) -> int | None:
    """The first year in a field that holds a date, however the date is spelled."""
    found = _IN_DATE_FIELD.search(unicodedata.normalize("NFKC", str(date)))
    return int(found[1]) if found else None
