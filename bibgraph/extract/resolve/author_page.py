"""MLA's citations: (Author 45), (Author), (Author, Title 45), and Author ... (Title 45)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.resolve.byline import Byline, Fit, NameIndex, byline_before, tokens_of
from bibgraph.extract.resolve.forms import NAMED_PLACE, SIGNALS
from bibgraph.lexicon import fold
from bibgraph.lexicon import words as words_of
from bibgraph.read.flow import Flow
from bibgraph.works.person import UPPER
from bibgraph.works.titles import without_article
from bibgraph.works.years import YEARS

NAME_REACH = 200  # characters between a name and a page that stands alone in parentheses
QUOTES = '“”‘’"«»„'

_NAME = rf"[{UPPER}][\w’'-]+"
_NAMES = re.compile(rf"{_NAME}(?:(?:,? and|,)?(?: [a-z]{{2,3}}(?= [{UPPER}]))? {_NAME}){{0,8}}")
_PARENTHESIS = re.compile(r"\(((?:[^()]|\([^()]{0,60}\)){1,600})\)")
_PART = re.compile(r"[^;]+")
_PAGES = r"(?:\d{1,4}|[ivx]{1,6})(?:[–-]\w{1,4})?(?: ?ff?\.?)?"
_PLACE = re.compile(rf"(?:^|,? )((?:{NAMED_PLACE}|{_PAGES})(?:, ?{_PAGES}){{0,5}})\.?$")


@dataclass(frozen=True, slots=True)
class _Found:
    entry: Entry
    span: tuple[int, int]
    locator: str | None
    named: bool  # the parenthesis itself says which work it means


def _titled(entries: Sequence[Entry], printed: str) -> list[Entry]:
    short = fold(without_article(printed))
    if len(short) < 3 or printed[0].islower():
        return []
    titles = {entry: fold(without_article(entry.work.title or "")) for entry in entries}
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


def _before(text: str, opening: int, index: NameIndex) -> list[Fit]:
    """The works of the author named just before a parenthesis."""
    return index.fits(byline_before(text, max(opening - 1, 0)))


def _by_title(
    text: str, opening: int, title: str, last: Entry | None, index: NameIndex
) -> Entry | None:
    """A title alone: by the author just named, or the only one of its kind."""
    if last:
        likely = [entry for entry in index.spellings if entry.work.authors == last.work.authors]
    else:
        likely = [fit.entry for fit in _before(text, opening, index)]
    if titled := _titled(likely, title):
        return titled[0]
    titled = _titled(list(index.spellings), title)
    return titled[0] if len(titled) == 1 and (" " in title or title[0] in QUOTES) else None


def _by_page(text: str, opening: int, place: str, index: NameIndex) -> Entry | None:
    """A page alone: in the work of the nearest author named. "(3)" is more often an example."""
    if place.isdecimal() and int(place) in YEARS:
        return None
    if adjacent := _best(_before(text, opening, index)):
        return adjacent[0]
    quoted = any(mark in QUOTES for mark in text[max(opening - 3, 0) : opening])
    if not quoted and (place.isalpha() or (place.isdecimal() and int(place) < 20)):
        return None
    for token in reversed(tokens_of(text, max(opening - NAME_REACH, 0), opening)):
        if token.text[0].isupper() and token.folded in index.by_name:
            return index.by_name[token.folded][0]
    return None


def _parenthetical(flow: Flow, index: NameIndex) -> Iterator[_Found]:
    text = flow.text
    for parenthesis in _PARENTHESIS.finditer(text):
        opening = parenthesis.start()
        last: Entry | None = None
        for part in _PART.finditer(text, *parenthesis.span(1)):
            printed = part[0].strip()
            start = part.end() - len(part[0].lstrip())
            place = _PLACE.search(printed[-60:])
            words = printed.removesuffix(place[0]) if place else printed
            if not words:
                entry = _by_page(text, opening, place[1], index) if place and not last else None
            elif words[0] in QUOTES:
                entry = _by_title(text, opening, words, last, index)
            else:
                entry = _named(text, start, start + len(words), index)
                entry = entry or _by_title(text, opening, words, last, index)
            if entry:
                yield _Found(entry, (start, part.end()), place[1] if place else None, bool(words))
                last = entry


def _in_prose(flow: Flow, index: NameIndex) -> Iterator[tuple[Entry, tuple[int, int], bool]]:
    """Each naming of an author that no parenthesis follows, and whether it introduces them."""
    text = flow.text
    for run in _NAMES.finditer(text):
        tokens = tokens_of(text, *run.span())
        if text[run.end() : run.end() + 2] == " (":
            continue
        end = len(tokens)
        while end:
            known = tokens[end - 1].folded in index.surnames
            stop = tokens[end - 1].start + len(tokens[end - 1].text)
            byline = Byline(tokens[:end], text.startswith(" et al", stop))
            if known and (fits := index.fits(byline)):
                best = max(fits, key=lambda fit: fit.score)
                if len(_best(fits)) == 1:
                    given = words_of(
                        best.entry.work.authors[0].given if best.entry.work.authors else ""
                    )
                    before = words_of(text[max(best.start - 24, 0) : best.start])[-2:]
                    introduced = any(word in given or word in SIGNALS for word in before[-1:])
                    owner = tokens[end - 1].text.endswith(("’s", "'s"))
                    yield best.entry, (best.start, stop), introduced and not owner
                end = sum(token.start < best.start for token in tokens)
            else:
                end -= 1


def cite_author_page(flows: Mapping[Flow, str | None], index: NameIndex, ledger: Ledger) -> None:
    """Count MLA's forms, if enough of the list is cited so to make it the document's style.

    In this style a name in the prose is the whole citation of a work with no page. It counts where
    it introduces the author, or where nothing else cites the work.
    """
    found = [(flow, one) for flow in flows for one in _parenthetical(flow, index)]
    if len({one.entry for _, one in found if one.named}) < len(index.spellings) / 6:
        return
    for flow, one in found:
        if not ledger.claimed(flow, *one.span):
            ledger.cite(
                one.entry, flow, one.span, "author-page", locator=one.locator, note=flows[flow]
            )
    named = [(flow, *one) for flow in flows for one in _in_prose(flow, index)]
    for flow, entry, span, introduced in sorted(named, key=lambda one: not one[3]):
        if (introduced or not entry.mentions) and not ledger.claimed(flow, *span):
            ledger.cite(entry, flow, span, "name alone", note=flows[flow])
