"""Author-date citations that match no entry: a slip, a work that the list lacks, or nothing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bibgraph.extract.labeller.segments import NAMING, Stretch, label_stretches
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.resolve.author_date import BETWEEN_YEARS, Date, cite_author_date, names_end
from bibgraph.extract.resolve.byline import (
    CONJUNCTIONS,
    PARTICLES,
    Byline,
    NameIndex,
    Token,
    byline_before,
)
from bibgraph.extract.resolve.forms import NAMED_PLACE, SIGNALS, WORDS, open_bracket
from bibgraph.lexicon import fold, words
from bibgraph.model import Name, Work
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings
from bibgraph.works import vocabulary

BEFORE, AFTER = 100, 30  # characters round a name and its year that the labeller sees
AUTHOR_DATE = 5  # works that show a document with no list to cite by author and year

_BEFORE_THINGS = frozenset(WORDS["before_things"])
_BEFORE_AUTHORS = SIGNALS | set(WORDS["before_authors"])
_SUBJECT = re.compile(r"\) (?!und )[a-z]")
_PAGE_NEXT = re.compile(rf"\)[,:]? (?:{NAMED_PLACE}|\d{{1,3}}(?:[-–]\d|ff?\b|[.;]|$))")
_CLOSES = re.compile(r" ?[;)\]]|, ?\d{4}")


class _Named(NamedTuple):
    names: tuple[Name, ...]
    byline: Byline
    start: int  # of the citation


def _is_parenthetical(byline: Byline, first: int, sure: bool) -> bool:
    """Whether names inside brackets cite, as those of "(London, 1987)" do not."""
    before = byline.tokens[first - 1] if first else None
    roles = set(vocabulary.roles(byline.tokens[first].text))
    if roles & {vocabulary.PLACE, vocabulary.PUBLISHER} and not sure:
        return False
    return before is None or before.text == ";" or before.folded in SIGNALS


def _is_narrative(byline: Byline, first: int, cued: bool) -> bool:
    """Whether names before a year in brackets cite. `cued` says that a verb or a page follows."""
    last = byline.tokens[-1].text
    if last.isupper() or vocabulary.is_only_ordinary(last):  # "Journal of Philosophy (2008)"
        return False
    # "the Olympics (2004)", "in Vienna (1999)", "the Stamp Act (1765)"
    lead = byline.tokens[:first]
    if lead and lead[-1].folded in SIGNALS:
        return True
    while lead and lead[-1].text.istitle() and lead[-1].folded not in _BEFORE_THINGS:
        lead.pop()
    word = lead[-1].folded if lead else ""
    return word not in _BEFORE_THINGS and (cued or word in _BEFORE_AUTHORS)


class Unlisted:
    def __init__(self, index: NameIndex, ledger: Ledger, settings: Settings) -> None:
        self.index, self.ledger = index, ledger
        self.patterns = [re.compile(pattern) for pattern in settings.patterns]
        self.stop_names = frozenset(map(fold, [*WORDS["stop_names"], *settings.stop_names]))
        self.lists_works = any(entry.origin == "list" for entry in ledger.entries)
        self.added: dict[tuple[str, str], Entry] = {}
        self.surnames: set[str] = set()  # of their first authors

    def cite(self, flow: Flow, missed: Sequence[Date], note: str | None) -> None:
        last: _Named | None = None
        last_end = 0
        for date in missed:
            if self.ledger.claimed(flow, date.start, date.end):
                continue
            if last and BETWEEN_YEARS.fullmatch(flow.text, last_end, date.start):
                last = last._replace(start=date.start)
            else:
                last = self._named(flow, date, note is not None)
            if last:
                self._count(last, flow, date, note)
            last_end = date.end

    def cite_again(self, flows: dict[Flow, str | None]) -> None:
        """With no list, the works that were found serve as one for the citations that are left."""
        if self.lists_works or len(self.added) < AUTHOR_DATE:
            return
        index = NameIndex(list(self.added.values()))
        for flow, note in flows.items():
            self.cite(flow, cite_author_date(flow, index, self.ledger, note), note)

    def _named(self, flow: Flow, date: Date, in_note: bool) -> _Named | None:
        """The names before a date, if the two read as a citation."""
        text = flow.text
        opening = open_bracket(text, date.start)
        end = names_end(text, date)
        closed = date.locator or _CLOSES.match(text, date.end)
        bare = in_note and date.locator  # a note needs no brackets: "See Lewis 1973, 12"
        if (opening is None and not bare) or not closed or end == date.start:  # "Forbes2000"
            return None
        narrative = opening is not None and opening >= end
        if narrative and " " not in text[end : date.start]:  # a function's argument
            return None
        paged = _PAGE_NEXT.match(text, date.end) is not None
        if len(date.years) > 1 and not (paged or date.locator):  # the dates of a life
            return None
        byline = byline_before(text, end)
        names, first = self._names(byline)
        if not names:
            return None
        start = byline.tokens[first].start
        sure = bool(date.locator or byline.et_al)
        sure |= not self.lists_works and fold(names[0].family) in self.surnames
        if narrative:
            cued = paged or _SUBJECT.match(text, date.end) is not None
            cued |= in_note and not self.lists_works  # the labeller will judge
            cued |= len(self.added) >= AUTHOR_DATE and self._has_given_name(byline, first)
            reads = sure or date.letters[0] or _is_narrative(byline, first, cued)
        else:
            reads = _is_parenthetical(byline, first, sure)
        # "(Lewis 1973)" is how no film or place is written, as "(Lean, 1962)" may be.
        sure |= not narrative and text[end : date.start] == " " and not self.lists_works
        if not reads or not (sure or self._is_name(flow, start, end, date)):
            return None
        return _Named(names, byline, start)

    def _has_given_name(self, byline: Byline, first: int) -> bool:
        before = byline.tokens[first - 1].text if first and not self.lists_works else ""
        return before.istitle() and vocabulary.is_given(before)

    def _count(self, named: _Named, flow: Flow, date: Date, note: str | None) -> None:
        span, ledger = (named.start, date.end), self.ledger
        if entry := self._holding(named.names[0], date):
            ledger.cite(entry, flow, span, "name in entry", locator=date.locator, note=note)
            return
        if self.lists_works and self.index.fits(named.byline):  # most often a slip in the year
            ledger.cite(None, flow, span, "no entry", note=note)
            return
        years = sorted(year for year in date.years if isinstance(year, int))
        for letter in date.letters:
            work = Work(
                named.names,
                years[-1] if years else None,
                original_year=years[0] if years[1:] else None,
                letter=letter,
                status=None if years else "n.d." if "n.d." in date.years else "forthcoming",
                et_al=named.byline.et_al,
            )
            entry = self._entry(work, flow.text[named.start : date.end])
            ledger.cite(entry, flow, span, "unlisted", locator=date.locator, note=note)

    def _is_name(self, flow: Flow, start: int, end: int, date: Date) -> bool:
        """Not a film, a case or a place: "Jaws (1975)", "Roe v. Wade (1973)"."""
        text = flow.text
        if any(a <= start < b and face == "italic" for a, b, face in flow.runs(start, end)):
            return False
        if self.lists_works:
            return not text.endswith(" v. ", 0, start)
        first = text.rfind(" ", 0, max(start - BEFORE, 0)) + 1
        (parts,) = label_stretches([Stretch(text, first, date.end + AFTER)])
        return any(part.start <= start < part.end and part.label in NAMING for part in parts)

    def _holding(self, name: Name, date: Date) -> Entry | None:
        """The entry that prints this name near its start, and this year anywhere."""
        family, year = fold(name.family), str(date.years[0])
        dated = (entry for entry in self.index.spellings if year in entry.raw)
        return next((entry for entry in dated if family in words(entry.raw[:60])), None)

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
            self.surnames.add(fold(work.authors[0].family))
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
