"""The word lists of ``identity.toml``, ready to use."""

import re

from bibgraph.lexicon import any_of, fold, table, words
from bibgraph.works.vocabulary import phrases

OPENINGS = frozenset(map(fold, table("identity")["openings"]))
_RUBRICS = frozenset(map(fold, table("identity")["rubrics"])) | OPENINGS
_SPACED_OUT = re.compile(f"{any_of(word for word in _RUBRICS if len(word) > 3)}{{1,5}}")


def pattern(*lists: str) -> str:
    """Any phrase of the named lists, in any case."""
    return f"(?i:{any_of(phrase for name in lists for phrase in table('identity')[name])})"


_DATE = re.compile(
    rf"(?:\W|\d\d?(?:st|nd|rd|th)?(?!\d)|of|de|vom|[Tt]his|{pattern('dated')}"
    rf"|(?i:{phrases('cues', 'month')})){{0,14}}(?:1[89]|20)\d\d(?![–-]\d{{3}}|\d)"
)


def is_rubric(text: str) -> bool:
    """Whether the text only says what kind of thing follows: "Research Article", "Chapter 3"."""
    if len(text) > 50:
        return False
    parts = [word for word in words(text) if not word.isdecimal()]
    return _RUBRICS.issuperset(parts) or _SPACED_OUT.fullmatch("".join(parts)) is not None


def is_date(text: str) -> bool:
    """Whether the text opens with a date: "3 May 2021", "Draft of March 2020"."""
    return _DATE.match(text) is not None
