"""The word lists of ``identity.toml``, ready to use."""

import re
from collections.abc import Callable

from bibgraph.lexicon import any_of, fold, table, words
from bibgraph.works.vocabulary import phrases
from bibgraph.works.years import YEAR_DIGITS

OPENINGS = frozenset(map(fold, table("identity")["openings"]))
_RUBRICS = frozenset(map(fold, table("identity")["rubrics"])) | OPENINGS
_SPACED_OUT = re.compile(f"{any_of(word for word in _RUBRICS if len(word) > 3)}{{1,5}}")
_NUMBER_WORDS = [word for forms in table("dedupe")["numbers"].values() for word in forms]


def pattern(*lists: str) -> str:
    """Any phrase of the named lists, in any case."""
    return f"(?i:{any_of(phrase for name in lists for phrase in table('identity')[name])})"


def finder(*lists: str) -> Callable[[str], bool]:
    """Tests for any phrase of the named lists; several times faster than searching `pattern`."""
    search = re.compile(any_of(p for name in lists for p in table("identity")[name])).search
    return lambda text: search(text.lower()) is not None


_DATE = re.compile(
    rf"(?:\W|\d\d?(?:st|nd|rd|th)?(?!\d)|of|de|vom|[Tt]his|{pattern('dated')}"
    rf"|(?i:{phrases('cues', 'month')})){{0,14}}{YEAR_DIGITS}(?![–-]\d{{3}}|\d)"
)

# "March 3, 2009" or "3 March 2009", at the end of a line.
CLOSING_DATE = re.compile(
    rf"(?<!\w)(?:\d\d?\.? )?(?i:{phrases('cues', 'month')})\.? (?:\d\d?, )?({YEAR_DIGITS})$"
)
ORCID = re.compile(r" (?:ORCID:? ?)?(?:\S*orcid\.org/)?0000(?:-\d{3}[\dX]){3}")
STAMP_OPENING = re.compile(pattern("stamps"))
_has_stamp_word = finder("stamps")
_TIME = re.compile(r":(?<=\d:)\d\d(?::\d\d| ?(?i:[ap]m|GMT|UTC))")
_JOURNAL = re.compile(
    rf"(?i:the |la )?{pattern('journal_openings')}(?!\w)"
    rf"|.{{0,40}}\b{pattern('journal_endings', 'platform_endings')}$"
)
CHAPTER = re.compile(
    rf"{pattern('chapter')} (?:\d{{1,2}}|[IVXL]+|(?i:{any_of(_NUMBER_WORDS)}))\b[.:]? ?"
    r"|[0-4]?\d\.?$"
)


def is_stamp(text: str) -> bool:
    """Whether the text dates the copy and not the work: "Downloaded on 3 May 2021"."""
    return _has_stamp_word(text) or _TIME.search(text) is not None


def is_journal(text: str) -> bool:
    """Whether the text is made like a journal's or a repository's name: "Ohio Law Review"."""
    return len(text) < 80 and _JOURNAL.match(text) is not None


def is_rubric(text: str) -> bool:
    """Whether the text only says what kind of thing follows: "Research Article", "Chapter 3"."""
    if len(text) > 50:
        return False
    if CHAPTER.fullmatch(text):
        return True
    parts = [word for word in words(text) if not word.isdecimal()]
    return _RUBRICS.issuperset(parts) or _SPACED_OUT.fullmatch("".join(parts)) is not None


def is_date(text: str) -> bool:
    """Whether the text opens with a date: "3 May 2021", "Draft of March 2020"."""
    return _DATE.match(text) is not None


def is_prose(text: str) -> bool:
    """Whether over two words in five are in lower case, as in running text, even German."""
    parts = text.split()
    return len(parts) > 3 and 5 * sum(map(str.islower, parts)) > 2 * len(parts)
