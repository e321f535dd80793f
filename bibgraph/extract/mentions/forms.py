"""Pieces of grammar that several citation styles share."""

import re

from bibgraph.lexicon import any_of, fold, table
from bibgraph.works.years import YEAR_DIGITS

WORDS = table("citations")
SIGNALS = frozenset(map(fold, WORDS["signals"]))

_PLACE = r"(?:\d{1,4}(?:\.\d+)*[a-z]?|[ivxlc]{1,6})(?: ?[-–] ?\d{1,4})?(?: ?ff?\b\.?)?(?![\w])"
NAMED_PLACE = rf"{any_of(WORDS['locators'])} ?{_PLACE}"
_MORE = rf"(?:, ?(?!{YEAR_DIGITS}){_PLACE}){{0,5}}"
LOCATOR = re.compile(
    rf"(?: ?: ?|,? ?(?={NAMED_PLACE})|, ?(?=\d{{1,3}}\b))((?:{NAMED_PLACE}|{_PLACE}){_MORE})"
)
_SECOND_HAND = re.compile(rf"(?i){any_of(WORDS['second_hand'])}:? \(?$")


def is_second_hand(text: str, start: int) -> bool:
    """Whether "cited in" or the like stands before the citation at `start`."""
    return _SECOND_HAND.search(text, max(start - 16, 0), start) is not None


def open_bracket(text: str, at: int, reach: int = 600) -> int | None:
    """Where the parenthesis or bracket around `at` opens."""
    floor = max(at - reach, 0)
    for left, right in ("()", "[]"):
        opening = text.rfind(left, floor, at)
        if opening > text.rfind(right, floor, at):
            return opening
    return None
