"""The works met so far, and which of them a short form means."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import fuzz

from bibgraph.extract.fields.vocabulary import listed
from bibgraph.extract.ledger import Entry
from bibgraph.extract.notes.grammar import QUOTED
from bibgraph.extract.notes.heads import PARTICLES, Head
from bibgraph.lexicon import fold
from bibgraph.model import Name, Work

MOST_RIVALS = 80  # of one author's works, the latest so many are compared
TITLE_REACH = 320  # characters
FEWEST_LISTED = 5
SAME_TITLE = 88  # per cent alike

_TOKEN = re.compile(r"[^\W_¹²³⁴-⁹]+(?:[’'][^\W\d_]+)?")
_FIELD_BREAK = re.compile(r"[,;:.?!(\[)”’»…]| [–—-] ")
_SMALL = frozenset(map(fold, listed("cues", "small") | listed("cues", "and") | {"in"}))


def tokens(text: str) -> list[str]:
    return [fold(word) for word in _TOKEN.findall(text)]


def surname(name: str) -> str:
    """What a name is filed under: its last word."""
    return fold(name.rpartition(" ")[2])


@dataclass(frozen=True, slots=True)
class TitleMatch:
    entry: Entry
    end: int  # of the words that matched
    score: float
    whole: bool


class Memory:
    def __init__(self, entries: Sequence[Entry]) -> None:
        # Dictionaries serve as sets that keep the order of citation.
        self._by_name: defaultdict[str, dict[Entry, None]] = defaultdict(dict)
        self._by_title: defaultdict[tuple[str, ...], dict[Entry, None]] = defaultdict(dict)
        self._titles: dict[Entry, list[list[str]]] = {}
        self._cited: set[Entry] = set()
        self.in_note: dict[str, list[Entry]] = {}  # of the latest note with each number
        self.last: Entry | None = None
        self.has_bibliography = sum(entry.origin == "list" for entry in entries) >= FEWEST_LISTED
        for entry in entries:
            self._file(entry)

    def _names(self, entry: Entry) -> set[str]:
        authors = entry.work.authors
        names = {surname(authors[0].family)} if authors else set()
        if authors and (authors[0].corporate or " " in authors[0].family):
            names.add(fold(authors[0].family.partition(" ")[0]))
        if entry.origin == "list":  # however its names were parsed
            names.add(fold(entry.raw.partition(" ")[0]))
        return names - PARTICLES - {""}

    def _file(self, entry: Entry) -> None:
        for name in self._names(entry):
            self._by_name[name].pop(entry, None)
            self._by_name[name][entry] = None

    def titles(self, entry: Entry) -> list[list[str]]:
        """The words of the entry's title, and of the other names that it goes by."""
        if entry not in self._titles:
            self._titles[entry] = [tokens(entry.work.title or "")]
        return self._titles[entry]

    def remember(self, entry: Entry) -> None:
        """Make the entry the latest cited."""
        self._file(entry)
        self._cited.add(entry)
        self.last = entry
        self._by_title[_opening(self.titles(entry)[0])][entry] = None

    def call(self, entry: Entry, alias: str) -> None:
        self.titles(entry).append(tokens(alias))

    def by_author(self, words: Sequence[str]) -> list[Entry]:
        """The works filed under one of the words of a first author's name, latest first."""
        found: list[Entry] = []
        for word in reversed(words):
            if works := self._by_name.get(fold(word)):
                found += [e for e in islice(reversed(works), MOST_RIVALS) if e not in found]
        return found

    def by_title(self, text: str, at: int) -> list[Entry]:
        if not self._by_title:
            return []
        opening = _opening(tokens(text[at : at + 60]))
        return list(islice(reversed(self._by_title.get(opening, {})), MOST_RIVALS))

    def best_named(self, head: Head, entries: Sequence[Entry]) -> Entry | None:
        """The latest cited of the works that the names fit best."""
        scored = [(agreement(head, e.work), e in self._cited) for e in entries]
        best = max(scored, default=(-1, False))
        return entries[scored.index(best)] if best[0] >= 0 else None

    def match_title(self, text: str, at: int, entries: Sequence[Entry]) -> list[TitleMatch]:
        """The entries whose title, whole or shortened, stands at `at`."""
        if not entries:
            return []
        quoted = QUOTED.match(text, at)
        found = list(
            islice(_TOKEN.finditer(text, at, quoted.end() if quoted else at + TITLE_REACH), 45)
        )
        if not found:
            return []
        printed = [fold(token[0]) for token in found]
        matches = []
        for entry in entries:
            titles = self.titles(entry)
            count, score = max(_overlap(printed, title) for title in titles)
            if count < len(printed) and (count or entry.origin == "list"):
                count = max(count, _within(printed, entry) if score < 1 or not quoted else 0)
            # Back to the end of a field, unless the whole title is there.
            whole = score >= 1
            while count and not whole and not _ends_field(text, found, count):
                count, score = count - 1, 0
            if count and any(word not in _SMALL for word in printed[:count]):
                end = quoted.end() if quoted else found[count - 1].end()
                if not quoted or whole or count == len(printed) or count > 3:
                    matches.append(
                        TitleMatch(
                            entry,
                            end,
                            count + score - (bool(quoted) and count < len(printed)),
                            whole,
                        )
                    )
        return matches

    def same(self, work: Work, entries: Sequence[Entry]) -> Entry | None:
        """The entry that a full citation repeats."""
        title = "".join(tokens(work.title or ""))
        best, best_score = None, 0.0
        for entry in entries:
            known = entry.work
            dated = work.year in (known.year, known.original_year) or str(work.year) in entry.raw
            if not dated and work.year and known.year:
                continue
            own = "".join(self.titles(entry)[0])
            if not title or not known.title:
                score = 90.0 * (dated and _same_place(work, known))
            elif title.startswith(own) or own.startswith(title):
                score = 95.0 + 5 * (title == own)
            elif entry.origin == "list" and title in fold(entry.raw):
                score = 92.0
            else:
                score = fuzz.ratio(title, own) * (_numbers(title) == _numbers(own))
            score -= 20 * (_differ(work.volume, known.volume) and not work.container)
            score += work.year == known.year
            if score > max(best_score, SAME_TITLE):
                best, best_score = entry, score
        return best


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _same_place(work: Work, known: Work) -> bool:
    """Articles cited with no title are told apart by journal and first page."""
    pages = [_numbers(w.pages or "")[:1] for w in (work, known)]
    if work.title or known.title:
        return pages[0] == pages[1] or not all(pages)
    return fold(work.container or "") == fold(known.container or "") and pages[0] == pages[1]


def _opening(words: list[str]) -> tuple[str, ...]:
    return tuple(word for word in words if word not in _SMALL)[:2]


def _ends_field(text: str, found: list[re.Match[str]], count: int) -> bool:
    if count == len(found):
        return True
    following = found[count]
    parted = _FIELD_BREAK.search(text, found[count - 1].end(), following.start())
    return (
        bool(parted) or not following[0][0].isupper() and (count > 1 or following[0][0].isdigit())
    )


def _overlap(printed: list[str], title: list[str]) -> tuple[int, float]:
    """How many printed words follow the title's in order; and 1 if they are all of it."""
    at = count = 0
    for index, word in enumerate(printed):
        place = _find(word, title, at, len(title) if word not in _SMALL else at + 2)
        if place is not None:
            at, count = place + 1, index + 1
        elif word not in _SMALL or at == len(title):
            break
    if not count and len(printed[0]) > 1:  # "TJ"
        initials = {
            "".join(w[0] for w in title if w and (small or w not in _SMALL))
            for small in (True, False)
        }
        return (1, 0.2) if printed[0] in initials else (0, 0.0)
    whole = at == len(title) and count >= len(title) - 1
    return count, 1.0 if whole else 0.5 * (count >= at - 1)


def _find(word: str, title: list[str], start: int, end: int) -> int | None:
    for place, own in enumerate(title[start:end], start):
        if word == own or (
            len(word) > 3
            and own[:2] == word[:2]
            and (own.startswith(word) or fuzz.ratio(word, own) > 84)
        ):
            return place
    return None


def _within(printed: list[str], entry: Entry) -> int:
    """How many of the words stand together in an entry, whose title may be cut too short."""
    raw, run, count = fold(entry.raw), "", 0
    for word in printed:
        run += word
        if run not in raw or (count and word.isdigit()):
            break
        count += 1
    return count if count > 2 or count == len(printed) > 1 else 0


def agreement(head: Head, work: Work) -> float:
    """How well printed names fit a work's authors. Below 0, they are other people's."""
    printed = [word for chunk in head.chunks for word in chunk.words]
    folded = {fold(word) for word in printed}
    families = [surname(name.family) for name in work.authors]
    if not families:
        return 0.0
    named = sum(family in folded for family in families)
    several = len(families) > 1 or work.et_al
    score = 1.0 + named if (several if head.et_al else named == len(families)) else 0.5 * named
    first = head.chunks[0].words
    if (
        len(head.chunks) > 1
        and head.chunks[0].bare
        and surname(head.chunks[1].words[-1]) not in families
    ):
        first = first + head.chunks[1].words if head.chunks[1].weak else first
    return score if _fits_given(first, work.authors[0]) else -1.0


def _fits_given(words: list[str], name: Name) -> bool:
    family = set(tokens(name.family)) | {surname(name.family)}
    given = [fold(w) for w in words if fold(w) not in family and w.lower() not in PARTICLES]
    known = {word[:1] for word in tokens(name.given)}
    return name.corporate or not given or not known or any(word[:1] in known for word in given)
