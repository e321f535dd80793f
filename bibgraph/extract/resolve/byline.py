"""The names that stand before a year or a page, and the listed works that they fit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

from bibgraph.extract.ledger import Entry
from bibgraph.lexicon import fold, words
from bibgraph.model import Name
from bibgraph.works.namesakes import FOLDED_PARTICLES, surname_key
from bibgraph.works.vocabulary import is_ordinary, listed, phrases

REACH = 170  # characters
MAX_WORDS = 9  # in one name, for bodies

PARTICLES = FOLDED_PARTICLES | {"l"}
# Of single letters only these, since "a" and "i" are words of English.
CONJUNCTIONS = listed("names", "conjunctions") - {"a", "a.", "i", "mit"} | {"&", "/"}
_OTHERS = re.compile(rf"(?i),? ?(?<![^\W\d]){phrases('names', 'others', 'others_in_prose')}$")
_MARK = rf"(?i:{phrases('names', 'editor_marks')})\."
_TRAILING = re.compile(rf"(?:[’'´]s?|,? \(?(?:{_MARK}|eds|Hrsg|Jr\.?)\)?|[⁰¹²³⁴-⁹]+)$")
_TOKEN = re.compile(r"[^\W⁰¹²³⁴-⁹]+(?:[-’'.+][^\W⁰¹²³⁴-⁹]+)*\.?|\S")
_POSSESSIVE = re.compile(r"[’']s$")


@dataclass(slots=True)
class Token:
    text: str
    start: int
    folded: str

    @property
    def is_initial(self) -> bool:
        return (
            self.text[0].isupper()
            and self.text[-1] == "."
            and len(self.folded) <= self.text.count(".")
        )


@dataclass(slots=True)
class Byline:
    """The words before a year. Matching them to the bibliography shows which are names."""

    tokens: list[Token]
    et_al: bool


def tokens_of(text: str, start: int, end: int) -> list[Token]:
    return [Token(m[0], m.start(), _plain(m[0])) for m in _TOKEN.finditer(text, start, end)]


@lru_cache(maxsize=1 << 14)
def _plain(word: str) -> str:
    return fold(_POSSESSIVE.sub("", word))


def byline_before(text: str, end: int, floor: int = 0) -> Byline:
    """The words up to `end`, back to the last thing that no list of names holds."""
    floor = max(floor, end - REACH)
    if trailing := _TRAILING.search(text, max(floor, end - 10), end):
        end = trailing.start()
    if others := _OTHERS.search(text, max(floor, end - 20), end):
        end = others.start()
    stop = max(text.rfind(mark, floor, end) for mark in "([:=")
    return Byline(tokens_of(text, max(floor, stop + 1), end), others is not None)


def _bare(name: Name) -> str:
    """The family name as printed, without its particles."""
    return "".join(part for part in words(name.family) if part not in PARTICLES)


def _spellings(entry: Entry) -> list[set[str]]:
    """For each author, the ways in which the text may write the name."""
    found = []
    for name in entry.work.authors[:12]:
        parts = words(name.family)
        forms = {_bare(name), "".join(parts), surname_key(name.family)}
        if len(parts) > 1 and not name.corporate:
            forms.add(parts[-1])
        if name.corporate and parts and not is_ordinary(parts[0]):
            forms.add(parts[0])
        if name.corporate or len(parts) > 2:
            forms.add(fold("".join(word[0] for word in name.family.split() if word[0].isupper())))
        if (name.corporate or len(parts) > 2) and not (name.family.isupper() and parts[2:]):
            forms.update(map(fold, re.findall(r"\b[A-Z]\w*[A-Z]\w*", name.family)))
        found.append(forms - {""})
    if len(entry.work.authors) == 2:  # "Sperber-Wilson"
        found[0].add("".join(map(_bare, entry.work.authors)))
    # A body that the parser cut up, or a title where there is no author: the entry's first words.
    opening = words(re.split(r"[(\[]?\d{4}|[.,:;(]\s", entry.raw, maxsplit=1)[0])[:MAX_WORDS]
    forms = {"".join(opening[:n]) for n in range(min(2, len(opening)), len(opening) + 1)} - {""}
    return [forms | found[0], *found[1:]] if found else [forms]


def _alike(printed: str, forms: Iterable[str]) -> bool:
    for form in forms:
        slips = 1 + (len(form) > 7)
        near = len(form) > 3 and abs(len(form) - len(printed)) <= slips
        if near and OSA.distance(printed, form, score_cutoff=2) <= slips:
            return True
    return False


@dataclass(slots=True)
class Fit:
    entry: Entry
    start: int  # of the first name in the text
    score: float


class NameIndex:
    """The listed works by first author and by year."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.spellings = {entry: _spellings(entry) for entry in entries}
        self.by_name: defaultdict[str, list[Entry]] = defaultdict(list)
        self.by_year: defaultdict[int | str, list[Entry]] = defaultdict(list)
        self.surnames = {s for names in self.spellings.values() for forms in names for s in forms}
        for entry in entries:
            for form in self.spellings[entry][0]:
                self.by_name[form].append(entry)
            work = entry.work
            for year in {work.year or work.status or "n.d.", work.original_year, work.status}:
                if year:
                    self.by_year[year].append(entry)

        self._openings = {form[:n] for form in self.by_name for n in (1, 2, 3)}

    def fits(self, byline: Byline, among: Iterable[Entry] | None = None) -> list[Fit]:
        """The works whose authors the byline ends with. With `among`, misspellings match too."""
        tokens = byline.tokens
        found = []
        for first in range(len(tokens) - 1, -1, -1):
            opening = tokens[first].folded[:3]
            if not opening or (among is None and opening not in self._openings):
                continue
            name = ""
            for last in range(first, min(first + MAX_WORDS, len(tokens))):
                name += tokens[last].folded
                if among is None:
                    named = self.by_name.get(name, ())
                elif last > first + 1 or not tokens[first].text[0].isupper():
                    break
                else:
                    named = [e for e in among if _alike(name, self.spellings[e][0])]
                for entry in named:
                    if (score := self._score(entry, byline, first, last + 1)) is not None:
                        found.append(Fit(entry, tokens[first].start, score))
        return found

    def _score(self, entry: Entry, byline: Byline, first: int, rest: int) -> float | None:
        """How well the entry's other authors account for the words after its first author."""
        tokens, others = byline.tokens, self.spellings[entry][1:]
        named, strangers = 1, 0
        if any(
            token.text[-1] == "." and token.text[-4:-1].islower() and len(token.text) > 4
            for token in tokens[rest - 1 :]
        ):
            return None  # a sentence ends between the name and the year
        for token in tokens[rest:]:
            if token.text in CONJUNCTIONS or token.text in ",;-–" or token.is_initial:
                continue
            if any(token.folded in forms for forms in others):
                named += 1
            elif token.folded in PARTICLES:
                continue
            elif not token.text[0].isupper():
                return None
            elif any(_alike(token.folded, forms) for forms in others):
                named += 1
            elif not any(token.folded in fold(n.given + n.family) for n in entry.work.authors[:12]):
                strangers += 1
            elif "-" in token.text:
                named += 1
        if strangers > 2 or (strangers and tokens[rest].text in ",;" and named == 1):
            return None
        total = max(len(entry.work.authors), 1) + 2 * entry.work.et_al
        if byline.et_al:
            agreement = 1.0 if total > max(named, 2) else 0.3 if total > named else 0.0
        else:
            agreement = 1.0 if total == named else 0.0
        return (
            named
            + agreement
            - 1.5 * strangers
            + _given_bonus(entry, tokens, first)
            + 0.01 * (rest - first)
        )


def _given_bonus(entry: Entry, tokens: list[Token], first: int) -> float:
    """ "H. D. Lewis" prefers the Lewis whose given names start so."""
    given = entry.work.authors[0].given if entry.work.authors else ""
    start = first
    while start and tokens[start - 1].is_initial:
        start -= 1
    if not given or not first:
        return 0.0
    if start < first:
        return 0.5 if tokens[start].folded[:1] == fold(given)[:1] else -0.5
    return 0.5 if tokens[first - 1].folded in words(given)[:1] else 0.0
