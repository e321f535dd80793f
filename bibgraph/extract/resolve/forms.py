"""Pieces of grammar that several citation styles share."""

import re

from bibgraph.extract.grammar import UNIT, VOLUME
from bibgraph.lexicon import fold, table
from bibgraph.works.years import YEAR_DIGITS

WORDS = table("citations")
SIGNAL_WORDS = [*WORDS["openers"], *table("notes")["lead"]["signals"]]
SIGNALS = frozenset(map(fold, SIGNAL_WORDS))

_PLACE = r"(?:\d{1,4}(?:\.\d+)*[a-z]?|[ivxlc]{1,6})(?: ?[-–] ?\d{1,4})?(?: ?ff?\b\.?)?(?![\w])"
NAMED_PLACE = rf"(?:{UNIT}|{VOLUME}) ?{_PLACE}"
_MORE = rf"(?:, ?(?!{YEAR_DIGITS}){_PLACE}){{0,5}}"
LOCATOR = re.compile(
    rf"(?: ?: ?|,? ?(?={NAMED_PLACE})|, ?(?=\d{{1,3}}\b))((?:{NAMED_PLACE}|{_PLACE}){_MORE})"
)


def open_bracket(text: str, at: int, reach: int = 600) -> int | None:
    """Where the parenthesis or bracket around `at` opens."""
    floor = max(at - reach, 0)
    for left, right in ("()", "[]"):
        opening = text.rfind(left, floor, at)
        if opening > text.rfind(right, floor, at):
            return opening
    return None
