"""MLA's citations: (Author 45), (Author), (Author, Title 45), and Author ... (Title 45)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bibgraph.extract.ledger import Entry
from bibgraph.extract.mentions.byline import Fit, NameIndex, byline_before, tokens_of
from bibgraph.extract.mentions.forms import NAMED_PLACE
from bibgraph.lexicon import fold
from bibgraph.read.flow import Flow

NAME_REACH = 200  # characters between a name and a page that stands alone in parentheses

_PARENTHESIS = re.compile(r"\(((?:[^()]|\([^()]{0,60}\)){1,600})\)")
_PART = re.compile(r"[^;]+")
_PAGES = r"(?:\d{1,4}|[ivx]{1,6})(?:[–-]\w{1,4})?(?: ?ff?\.?)?"
_PLACE = re.compile(rf"(?:^|,? )((?:{NAMED_PLACE}|{_PAGES})(?:, ?{_PAGES}){{0,5}})\.?$")
_ARTICLE = re.compile(r"(?i)^\W*(?:the|an?|der|die|das|l[ae]s?|il|el) ")


@dataclass(frozen=True, slots=True)
class Found:
    entry: Entry
    span: tuple[int, int]
    locator: str | None
    named: bool  # the parenthesis itself says which work it means


def _titled(entries: Sequence[Entry], printed: str) -> list[Entry]:
    short = fold(_ARTICLE.sub("", printed))
    if len(short) < 3 or printed[0].islower():
        return []
    titles = {entry: fold(_ARTICLE.sub("", entry.work.title or "")) for entry in entries}
    return (
        [entry for entry, title in titles.items() if title == short]
        or [entry for entry, title in titles.items() if title.startswith(short)]
        or [entry for entry in entries if len(short) > 8 and short in fold(entry.raw)]
    )


def _best(fits: list[Fit]) -> list[Entry]:
    top = max((fit.score for fit in fits), default=0.0)
    return [fit.entry for fit in fits if fit.score > top - 0.005]


def _named(text: str, start: int, end: int, index: NameIndex) -> Entry | None:
    """ "Author" or "Author, Title", perhaps after other words."""
    for comma in re.compile(", ").finditer(text, start, end):
        fits = index.fits(byline_before(text, comma.start(), start))
        fits.sort(key=lambda fit: -fit.score)
        if titled := _titled([fit.entry for fit in fits], text[comma.end() : end]):
            return titled[0]
    return next(iter(_best(index.fits(byline_before(text, end, start)))), None)


def _nearby(text: str, opening: int, index: NameIndex) -> Iterator[list[Entry]]:
    """The works of each author named before a parenthesis, nearest first."""
    yield _best(index.fits(byline_before(text, max(opening - 1, 0))))
    for token in reversed(tokens_of(text, max(opening - NAME_REACH, 0), opening)):
        if token.text[0].isupper() and token.folded in index.by_name:
            yield index.by_name[token.folded]


def find_author_page(flow: Flow, index: NameIndex) -> Iterator[Found]:
    text = flow.text
    for parenthesis in _PARENTHESIS.finditer(text):
        last: Entry | None = None
        for part in _PART.finditer(text, *parenthesis.span(1)):
            printed = part[0].strip()
            start = part.end() - len(part[0].lstrip())
            place = _PLACE.search(printed[-60:])
            words = printed.removesuffix(place[0]) if place else printed
            locator = place[1] if place else None
            entry = _named(text, start, start + len(words), index) if words else None
            if words and not entry and not words[0].islower():
                own = index.fits(byline_before(text, parenthesis.start() - 1)) if not last else []
                likely = [fit.entry for fit in own] or [
                    e for e in index.spellings if last and e.work.authors == last.work.authors
                ]
                titled = _titled(likely, words) or _titled(list(index.spellings), words)
                entry = titled[0] if titled and (len(titled) == 1 or likely) else None
            if not words and place and not last:
                works = next(filter(None, _nearby(text, parenthesis.start(), index)), [])
                adjacent = bool(index.fits(byline_before(text, parenthesis.start() - 1)))
                quoted = any(
                    mark in text[parenthesis.start() - 3 : parenthesis.start()] for mark in '”’"'
                )
                small = place[1].isalpha() or (place[1].isdecimal() and int(place[1]) < 20)
                entry = works[0] if works and (adjacent or quoted or not small) else None
            if entry:
                yield Found(entry, (start, part.end()), locator, bool(words))
                last = entry
