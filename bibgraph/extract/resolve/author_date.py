"""Author-date citations. Each year in the text is a candidate, and the list says whose it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bibgraph.extract.grammar import IDEM, REPEAT, after_quoted_in
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.resolve.byline import Byline, Fit, NameIndex, byline_before, tokens_of
from bibgraph.extract.resolve.forms import LOCATOR, open_bracket
from bibgraph.read.flow import Flow
from bibgraph.works.years import FORTHCOMING, STATUS, UNDATED, YEAR_DIGITS, year_starts

NAME_REACH = 450  # characters between a name and a year that stands alone in brackets

_DATE = re.compile(
    rf"(?P<year>{YEAR_DIGITS})"
    rf"(?:(?:\] ?| ?[\[/]|[–-])(?P<other>{YEAR_DIGITS}|(?<=[/–-])\d\d?(?!\d))\]?)?"
    r"(?: ?(?P<letter>[a-z])(?=[,;:)\].]|$| ?[(\[])|(?P<close>[a-z]{1,3})\b|(?!\w))"
    rf"|(?:(?P<forthcoming>(?i:{FORTHCOMING}))|(?i:{UNDATED}))"
    r"(?:[ -]?\(?(?P<tag>[a-z])\)?(?=[,;:)]))?(?!\w)"
)
_STATUS = re.compile(rf"[(, ](?={STATUS}[ ,;:)a-e-])")
_FURTHER_LETTER = re.compile(r"(?: ?[,;/&] ?| and | und )([a-h])(?=[,;:)/\]]| and | und | &)")
BETWEEN_YEARS = re.compile(
    r"\]?(?: ?[,;] ?(?:and |und )?| (?:and|und|&|u\.|et|sowie) |\)(?:,| and|, and) \()\[?"
)
_SAME_AUTHOR = re.compile(rf"\b{IDEM.pattern}$")
_IBID = re.compile(rf"(?<!\w)(?:{REPEAT.pattern})")
_PARENTHESIS = re.compile(r"\([^()]{1,80}\)")
_CLOSES = re.compile(r"[)\]]|[;,] ?\d{4}")

Dated = dict[Entry, None]  # the works of one year, as an ordered set


@dataclass(slots=True)
class Date:
    """A year as cited: "1973a, b: 12", "[1781] 1998", "forthcoming"."""

    start: int
    end: int
    years: list[int | str]
    letters: list[str]
    locator: str | None


def dates(text: str, in_words: bool) -> Iterator[Date]:
    """`in_words`: look for "forthcoming" and "n.d." too, which takes much longer."""
    starts = year_starts(text)
    if in_words:
        starts += (match.end() for match in _STATUS.finditer(text))
    end = 0
    for start in sorted(starts):
        glued = text[start - 1 : start].isdigit() or (
            text[start - 1 : start].isalpha() and text[start].isalpha()
        )
        match = None if start < end or glued else _DATE.match(text, start)
        if not match or match["close"] == "er":
            continue
        end = match.end()
        years: list[int | str] = [int(y) for y in match.group("year", "other") if y and len(y) == 4]
        letters = list(match["letter"] or match["close"] or match["tag"] or "")
        while letters and (further := _FURTHER_LETTER.match(text, end)):
            letters.append(further[1])
            end = further.end()
        locator = LOCATOR.match(text, end)
        end = locator.end() if locator else end
        years = years or ["forthcoming" if match["forthcoming"] else "n.d."]
        yield Date(start, end, years, letters or [""], locator[1] if locator else None)


def names_end(text: str, date: Date) -> int:
    """Where the names before a date would end."""
    end = date.start
    while end > max(date.start - 5, 0) and text[end - 1] in " ([,:":
        end -= 1
    return end


class _Reader:
    def __init__(self, flow: Flow, index: NameIndex, ledger: Ledger, note: str | None) -> None:
        self.flow, self.text, self.index, self.ledger = flow, flow.text, index, ledger
        self.note = note
        self.fits: list[Fit] = []  # for the names of the last citation
        self.end = 0  # of the last citation
        self.missed: list[Date] = []

    def read(self) -> None:
        listed = self.index.by_year
        for date in dates(self.text, not listed or "forthcoming" in listed or "n.d." in listed):
            if self.ledger.claimed(self.flow, date.start, date.start + 1):
                continue
            dated = {e: None for year in date.years for e in listed.get(year, ())}
            end = names_end(self.text, date)
            if self.fits and BETWEEN_YEARS.fullmatch(self.text, self.end, date.start):
                if not self._cite(date, self.fits, dated, "further year", date.start):
                    self.end = date.end
                continue
            if not dated:
                self.missed.append(date)
                continue
            byline = byline_before(self.text, end, self.end)
            if _SAME_AUTHOR.search(self.text, max(end - 6, 0), end):
                found = self._cite(date, self.fits, dated, "same author", date.start)
            else:
                found = self._named(date, byline, dated, end) or self._bare(date, dated)
            if not found:
                self.missed.append(date)

    def _named(self, date: Date, byline: Byline, dated: Dated, end: int) -> bool:
        pattern = "narrative" if "(" in self.text[end : date.start] else "parenthetical"
        fits = self.index.fits(byline)
        return self._cite(date, fits, dated, pattern) or self._cite(
            date, self.index.fits(byline, dated), dated, pattern
        )

    def _bare(self, date: Date, dated: Dated) -> bool:
        """A year alone in brackets goes to the nearest earlier name with a work of that year."""
        text = self.text
        opening = open_bracket(text, date.start, 24)
        if opening is None or not (date.locator or _CLOSES.match(text, date.end)):
            return False
        if text[opening - 1 : opening].isalnum():  # a function's argument
            return False
        if any(
            token.text[0].isupper() or token.text[0].isdigit()
            for token in tokens_of(text, opening + 1, date.start)
        ):
            return False
        for token in reversed(tokens_of(text, max(opening - NAME_REACH, 0), opening)):
            if token.text[0].isupper():
                forms = token.folded, token.folded.removesuffix("s")
                named = [entry for form in forms for entry in self.index.by_name.get(form, [])]
                fits = [Fit(entry, opening, 1 / max(len(entry.work.authors), 1)) for entry in named]
                if self._cite(date, fits, dated, "year alone", date.start):
                    return True
        lettered = [entry for entry in dated if entry.work.letter == date.letters[0]]
        sure = len(lettered) == 1 and (date.locator or date.letters[0])
        return bool(sure) and self._cite(date, [Fit(lettered[0], opening, 0)], dated, "year alone")

    def _cite(
        self,
        date: Date,
        fits: list[Fit],
        dated: Dated,
        pattern: str,
        start: int | None = None,
    ) -> bool:
        fitting = [fit for fit in fits if fit.entry in dated]
        if not fitting:
            return False
        for letter in date.letters:
            best = max(
                fitting, key=lambda fit: fit.score + _letter_bonus(fit, fitting, letter, date)
            )
            begin = best.start if start is None else start
            self.ledger.cite(
                best.entry,
                self.flow,
                (begin, date.end),
                pattern,
                locator=date.locator,
                note=self.note,
                second_hand=after_quoted_in(self.text, begin),
            )
        self.fits, self.end = fits, date.end
        return True


def _letter_bonus(fit: Fit, rivals: list[Fit], letter: str, date: Date) -> float:
    work = fit.entry.work
    bonus = 0.05 if work.year in date.years else 0.0
    if work.letter == letter:
        return bonus + 0.7
    if letter and not work.letter:  # the list leaves the letters to the order of its entries
        equals = [rival for rival in rivals if rival.score == fit.score]
        return bonus + 0.3 * (equals.index(fit) == ord(letter) - ord("a"))
    return bonus


def cite_author_date(flow: Flow, index: NameIndex, ledger: Ledger, note: str | None) -> list[Date]:
    """Count the citations of listed works. Returns the dates that cite none."""
    reader = _Reader(flow, index, ledger, note)
    reader.read()
    return reader.missed


def cite_ibid(flow: Flow, ledger: Ledger) -> None:
    """ "(ibid.: 12)" in the body repeats the citation before it."""
    for parenthesis in _PARENTHESIS.finditer(flow.text):
        ibid = _IBID.search(flow.text, *parenthesis.span())
        if not ibid or ledger.claimed(flow, ibid.start(), parenthesis.end()):
            continue
        previous, locator = (
            ledger.previous(flow, ibid.start()),
            LOCATOR.match(flow.text, ibid.end()),
        )
        while previous and locator and previous.mention.pattern == "locus":
            previous = ledger.previous(flow, previous.start)  # "ibid.: 12" skips a "514a"
        if previous and previous.entry:
            span = ibid.start(), (locator or ibid).end()
            ledger.cite(previous.entry, flow, span, "ibid", locator=locator[1] if locator else None)
