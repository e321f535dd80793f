"""What a line's own words say about its being in a bibliography."""

import re

from bibgraph.extract.grammar import IDEM
from bibgraph.lexicon import any_of, table
from bibgraph.read.document import LOWER, SUPERSCRIPTS
from bibgraph.works.person import UPPER
from bibgraph.works.vocabulary import phrases
from bibgraph.works.years import ANY_YEAR, IN_PLACE_OF_A_YEAR

_WORDS = table("bibliography")

CAPITAL = f"[{UPPER}]"
_PARTICLES = rf"(?:{phrases('names', 'particles')} ){{0,2}}(?:[dl][’'])?"
_WORD = rf"{CAPITAL}[^\W\d]+(?:[-’'][^\W\d]+){{0,2}}"
_SURNAME = rf"{_PARTICLES}{_WORD}(?: {_PARTICLES}{_WORD})?"

_YEAR = ANY_YEAR.pattern
YEAR = re.compile(rf"{_YEAR}|{IN_PLACE_OF_A_YEAR}")
IMPRINT = re.compile(rf"{_YEAR}|\d ?[–-] ?\d|{any_of(_WORDS['imprint_words'])}")

BULLETS = "•·▪■●◦\uf0b7 "
LABEL = re.compile(
    r"\[ ?(\d{1,4}) ?\] ?|\((\d{1,3})\) |(\d{1,3})(?:[.)] ?(?!\d)| (?=\D))"
    rf"|([{SUPERSCRIPTS}]+) ?"
)
TAG = re.compile(r"\[([^\W\d][^\[\]]{1,60})\] (?=\w)")  # "[Lew73] "
SAME_AUTHOR = re.compile(
    rf"(?:[—–_‒―−⸺⸻─-](?: ?[—–_‒―−⸺⸻─-])*|{IDEM.pattern})[.,:]? ?"
    rf"|[.,] (?=\(?{_YEAR}|[“‘\"]|{CAPITAL}|eds?\.|and )"  # after a dash that was drawn
)
# "Lewis, David", "Lewis DK,", "D. K. Lewis,": forms that running text seldom starts a line with
NAME_FIRST = re.compile(
    rf"(?!In |IN ){_SURNAME}"
    rf"(?: ?, ?{CAPITAL}(?:\.|[^\W\d]*(?: ?[.,:;(/&]| {CAPITAL}| [a-z]{{1,3}} | \d|$))"
    rf"| {CAPITAL}(?:\.? ?-?{CAPITAL}){{0,2}}(?:[.,:;]| \(| \d{{4}}| and | &))"
    rf"|(?:{CAPITAL}\.[ -]?){{1,3}}{_SURNAME}(?:[,.:]| and | &| et | \()"
)
# "World Bank (2001)"
DATED_NAME = re.compile(
    rf"{_PARTICLES}{CAPITAL}[^\d:]{{1,90}}?(?:\({_YEAR}[a-z]?[),]|[.,] {_YEAR}[a-z]?[.:] \D)"
)
# That, or "David Lewis."
MAYBE_NAME = re.compile(
    rf"(?!In |IN ){_WORD} (?:{CAPITAL}\.? ){{0,2}}{_SURNAME}(?:[,.:]| and | &)|{DATED_NAME.pattern}"
)
YEAR_FIRST = re.compile(rf"[(\[]?{_YEAR} ?[a-z]?[)\]]?[.,:]? +(?=[^\W\d]|[“‘„«\"'])")


def number_of(text: str) -> tuple[int, int] | None:
    """The number that labels a line, and where the rest of the line starts."""
    label = LABEL.match(text)
    return (int(label[label.lastindex or 0].translate(LOWER)), label.end()) if label else None


def opens_entry(text: str) -> bool:
    text = text.lstrip(BULLETS)
    if label := LABEL.match(text) or TAG.match(text):
        text = text[label.end() :]
        if label[0][0] == "[" and MAYBE_NAME.match(text):
            return True
    return NAME_FIRST.match(text) is not None
