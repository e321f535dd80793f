"""Compare a printed title, whole or shortened, with a known one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import fuzz

from bibgraph.extract.grammar import QUOTED
from bibgraph.extract.ledger import Entry
from bibgraph.lexicon import fold
from bibgraph.works.vocabulary import listed

REACH = 320  # characters
MOST_WORDS = 45
SAME_WORD = 84  # per cent alike

# What a match scores beside its number of words:
WHOLE, OPENING, INITIALS = 1.0, 0.5, 0.2

_TOKEN = re.compile(r"[^\W_¹²³⁴-⁹]+(?:[’'][^\W\d_]+)?")
_FIELD_BREAK = re.compile(r"[,;:.?!(\[)”’»…]| [–—-] ")
_SMALL = frozenset(map(fold, listed("cues", "small") | listed("cues", "and") | {"in"}))


def tokens(text: str) -> list[str]:
    return list(map(fold, _TOKEN.findall(text)))


def opening(title: str) -> tuple[str, ...]:
    """What a title is filed under: its first two words that are not small."""
    found = []
    for token in _TOKEN.finditer(title):
        if (word := fold(token[0])) not in _SMALL:
            found.append(word)
            if len(found) == 2:
                break
    return tuple(found)


@dataclass(slots=True)
class TitleMatch:
    entry: Entry
    end: int  # of the words that matched
    score: float
    whole: bool


class Printed:
    """The words at a place where a title may stand. Without quotation marks, its end is unknown."""

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        self.quoted = QUOTED.match(text, at)
        end = self.quoted.end() if self.quoted else at + REACH
        self.found = list(islice(_TOKEN.finditer(text, at, end), MOST_WORDS))
        self.words = [fold(token[0]) for token in self.found]

    def match(self, entry: Entry, titles: Sequence[list[str]]) -> TitleMatch | None:
        words = self.words
        if not words:
            return None
        count, bonus = max(_overlap(words, title) for title in titles)
        whole = bonus == WHOLE
        if count < len(words) and (count or entry.origin == "list") and not (whole and self.quoted):
            count = max(count, _within(words, entry.raw))
        while count and not whole and not self._ends_field(count):
            count, bonus = count - 1, 0
        if all(word in _SMALL for word in words[:count]):
            return None
        if not self.quoted:
            return TitleMatch(entry, self.found[count - 1].end(), count + bonus, whole)
        unmatched = count < len(words)
        if unmatched and not whole and count < 4:
            return None
        return TitleMatch(entry, self.quoted.end(), count + bonus - unmatched, whole)

    def _ends_field(self, count: int) -> bool:
        """Whether punctuation, a page or running text follows so many words."""
        if count == len(self.found):
            return True
        following = self.found[count]
        if _FIELD_BREAK.search(self.text, self.found[count - 1].end(), following.start()):
            return True
        return following[0][0].isdigit() or (count > 1 and following[0][0].islower())


def _overlap(words: list[str], title: list[str]) -> tuple[int, float]:
    """How many of the words follow the title's in order, and the bonus for how they do."""
    at = count = 0
    for index, word in enumerate(words):
        ahead = title[at : at + 2] if word in _SMALL else title[at:]
        place = next((n for n, own in enumerate(ahead) if _same_word(word, own)), None)
        if place is not None:
            at, count = at + place + 1, index + 1
        elif word not in _SMALL or at == len(title):
            break
    if not count:  # "TJ"
        parts = title, [word for word in title if word not in _SMALL]
        initials = {"".join(word[:1] for word in part) for part in parts}
        return (1, INITIALS) if len(words[0]) > 1 and words[0] in initials else (0, 0.0)
    if at == len(title) and count >= len(title) - 1:
        return count, WHOLE
    return count, OPENING * (count >= at - 1)


def _same_word(printed: str, own: str) -> bool:
    """The printed one may be abbreviated or misspelled."""
    if len(printed) < 4 or printed[:2] != own[:2]:
        return printed == own
    return own.startswith(printed) or fuzz.ratio(printed, own) > SAME_WORD


def _within(words: list[str], raw: str) -> int:
    """How many of the words stand together in an entry, whose title may be cut too short."""
    letters, run, count = fold(raw), "", 0
    for word in words:
        run += word
        if run not in letters or (count and word.isdigit()):
            break
        count += 1
    return count if count > 2 or count == len(words) > 1 else 0
