"""Author-date citations that match no entry: a slip, a work that the list lacks, or nothing."""

import re
from collections.abc import Sequence

from bibgraph.extract.labeller.segments import NAMING, Stretch, label_stretches
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.resolve.author_date import Date, names_end
from bibgraph.extract.resolve.byline import (
    CONJUNCTIONS,
    PARTICLES,
    Byline,
    NameIndex,
    Token,
    byline_before,
)
from bibgraph.extract.resolve.forms import SIGNALS, WORDS, open_bracket
from bibgraph.lexicon import fold, words
from bibgraph.model import Name, Work
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings
from bibgraph.works import vocabulary

CONTEXT = 120  # characters to either side of a name that the labeller sees

_BEFORE_THINGS = frozenset(WORDS["before_things"])
_BEFORE_AUTHORS = SIGNALS | set(WORDS["before_authors"])
_SUBJECT = re.compile(r"\) (?!und )[a-z]")
_CLOSES = re.compile(r" ?[;)\]]|, ?\d{4}")


class Unlisted:
    def __init__(self, index: NameIndex, ledger: Ledger, settings: Settings) -> None:
        self.index, self.ledger = index, ledger
        self.patterns = [re.compile(pattern) for pattern in settings.patterns]
        self.stop_names = frozenset(map(fold, [*WORDS["stop_names"], *settings.stop_names]))
        self.lists_works = any(entry.origin == "list" for entry in ledger.entries)
        self.added: dict[tuple[str, str], Entry] = {}

    def cite(self, flow: Flow, missed: Sequence[Date], note: str | None) -> None:
        text = flow.text
        for date in missed:
            opening = open_bracket(text, date.start)
            closed = date.locator or _CLOSES.match(text, date.end)
            if (
                opening is None
                or not closed
                or len(date.years) > 1
                or self.ledger.claimed(flow, date.start, date.end)
            ):
                continue
            end = names_end(text, date)
            byline = byline_before(text, end)
            names, first = self._names(byline)
            if not names or end == date.start:  # "Forbes2000" is a label
                continue
            span = byline.tokens[first].start, date.end
            narrative = opening >= end
            if narrative and text[opening - 1] != " ":  # a function's argument
                continue
            acts = _SUBJECT.match(text, date.end) is not None
            if not self._reads_as_citation(byline, first, date, narrative, acts):
                continue
            if not self._is_name(flow, span[0], end, date, byline):
                continue
            if entry := self._holding(names[0], date):
                self.ledger.cite(
                    entry, flow, span, "name in entry", locator=date.locator, note=note
                )
                continue
            if self.index.fits(byline):  # a listed author with another year: most often a slip
                self.ledger.cite(None, flow, span, "no entry", note=note)
                continue
            year = date.years[0]
            for letter in date.letters:
                work = Work(
                    names,
                    year if isinstance(year, int) else None,
                    letter=letter,
                    status=None
                    if isinstance(year, int)
                    else "n.d."
                    if year == "n.d."
                    else "forthcoming",
                    et_al=byline.et_al,
                )
                entry = self._entry(work, text[span[0] : span[1]])
                self.ledger.cite(entry, flow, span, "unlisted", locator=date.locator, note=note)

    def _is_name(self, flow: Flow, start: int, end: int, date: Date, byline: Byline) -> bool:
        """Not a film, a case or a place: "Jaws (1975)", "Roe v. Wade (1973)"."""
        if date.locator or byline.et_al:
            return True
        text = flow.text
        if any(a <= start < b and face == "italic" for a, b, face in flow.runs(start, end)):
            return False
        if self.lists_works:
            return not text.endswith(" v. ", 0, start)
        first = text.rfind(" ", 0, max(start - CONTEXT, 0)) + 1
        (parts,) = label_stretches([Stretch(text, first, date.end + CONTEXT)])
        return any(part.start <= start < part.end and part.label in NAMING for part in parts)

    def _holding(self, name: Name, date: Date) -> Entry | None:
        """The entry that prints this name near its start, and this year anywhere."""
        family, year = fold(name.family), str(date.years[0])
        dated = (entry for entry in self.index.spellings if year in entry.raw)
        return next((entry for entry in dated if family in words(entry.raw[:60])), None)

    def _reads_as_citation(
        self, byline: Byline, first: int, date: Date, narrative: bool, acts: bool
    ) -> bool:
        """`acts`: the sentence goes on as it would after its subject."""
        before = byline.tokens[first - 1] if first else None
        if not narrative:
            roles = set(vocabulary.roles(byline.tokens[first].text))
            if roles & {vocabulary.PLACE, vocabulary.PUBLISHER} and not (
                date.locator or byline.et_al
            ):
                return False  # "(London, 1987)"
            return before is None or before.text == ";" or before.folded in SIGNALS
        if date.locator or date.letters[0] or byline.et_al:
            return True
        last = byline.tokens[-1].text
        ordinary = vocabulary.is_ordinary(last) and vocabulary.FAMILY not in vocabulary.roles(last)
        if last.isupper() or ordinary:  # "Journal of Philosophy (2008)"
            return False
        # "the Olympics (2004)", "in Vienna (1999)", "the Stamp Act (1765)"
        lead = byline.tokens[:first]
        while lead and lead[-1].text.istitle() and lead[-1].folded not in _BEFORE_THINGS:
            lead.pop()
        word = lead[-1].folded if lead else ""
        return word not in _BEFORE_THINGS and (acts or word in _BEFORE_AUTHORS)

    def cite_user_patterns(self, flow: Flow, note: str | None) -> None:
        for match in (match for pattern in self.patterns for match in pattern.finditer(flow.text)):
            digits = re.search(r"\d{4}", match["year"] or "")
            if not digits or not match["author"] or self.ledger.claimed(flow, *match.span()):
                continue
            year = int(digits[0])
            byline = byline_before(match["author"], len(match["author"]))
            fits = [fit for fit in self.index.fits(byline) if fit.entry.work.year == year]
            if fits:
                entry = max(fits, key=lambda fit: fit.score).entry
            elif fold(match["author"]) in self.stop_names:
                continue
            else:
                names = self._names(byline)[0] or (Name(match["author"]),)
                entry = self._entry(Work(names, year, et_al=byline.et_al), match[0])
            self.ledger.cite(entry, flow, match.span(), "user pattern", note=note)

    def _entry(self, work: Work, raw: str) -> Entry:
        key = fold(work.key), work.letter
        if key not in self.added:
            self.added[key] = self.ledger.add(work, raw, "text")
        return self.added[key]

    def _is_surname(self, token: Token) -> bool:
        word = token.text
        if not word[0].isupper() or word[-1] == "." or token.folded in self.stop_names:
            return False
        return len(word) > 1 and token.folded.isalpha()

    def _names(self, byline: Byline) -> tuple[tuple[Name, ...], int]:
        """The surnames that a byline ends with, and the index of their first token."""
        tokens = byline.tokens
        names: list[Name] = []
        at = first = len(tokens)
        while at and self._is_surname(tokens[at - 1]):
            family = re.sub("[’']s$", "", tokens[at - 1].text)
            family = family.title() if family.isupper() and len(family) > 5 else family
            at -= 1
            while (
                at
                and tokens[at - 1].folded in PARTICLES
                and tokens[at - 1].text.istitle() != tokens[at - 1].text.islower()
            ):
                at -= 1
                family = f"{tokens[at].text} {family}"
            names.insert(0, Name(family))
            first = at
            joined = at and tokens[at - 1].text in CONJUNCTIONS
            at -= bool(joined)
            if at and tokens[at - 1].text == "," and (joined or len(names) > 1):
                at -= 1
            elif not joined:
                break
        return tuple(names), first
