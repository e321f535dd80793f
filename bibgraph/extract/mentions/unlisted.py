"""Author-date citations that match no entry: a slip, a work that the list lacks, or nothing."""

import re
from collections.abc import Sequence

from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.mentions.author_date import Date, names_end
from bibgraph.extract.mentions.byline import (
    CONJUNCTIONS,
    PARTICLES,
    Byline,
    NameIndex,
    Token,
    byline_before,
)
from bibgraph.extract.mentions.forms import SIGNALS, WORDS, open_bracket
from bibgraph.lexicon import fold
from bibgraph.model import Name, Work
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings

_CLOSES = re.compile(r" ?[;)\]]|, ?\d{4}")


class Unlisted:
    def __init__(self, index: NameIndex, ledger: Ledger, settings: Settings) -> None:
        self.index, self.ledger = index, ledger
        self.patterns = [re.compile(pattern) for pattern in settings.patterns]
        self.stop_names = frozenset(map(fold, [*WORDS["stop_names"], *settings.stop_names]))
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
            if not names:
                continue
            span = byline.tokens[first].start, date.end
            narrative = opening >= end
            before = byline.tokens[first - 1] if first else None
            if not narrative and before and before.text != ";" and before.folded not in SIGNALS:
                continue
            sure = bool(date.locator or byline.et_al or date.letters[0])
            if self.index.fits(byline) or (self.index.spellings and not sure):
                if sure or not narrative:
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

    def cite_user_patterns(self, flow: Flow, note: str | None) -> None:
        for match in (match for pattern in self.patterns for match in pattern.finditer(flow.text)):
            digits = re.search(r"\d{4}", match["year"] or "")
            if not digits or not match["author"] or self.ledger.claimed(flow, *match.span()):
                continue
            year = int(digits[0])
            byline = byline_before(match["author"], len(match["author"]))
            fits = [fit for fit in self.index.fits(byline) if fit.entry in self.index.by_year[year]]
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
