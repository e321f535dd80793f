"""Ancient and medieval works, cited by convention: "Plato, Rep. 514a", "Arist. NE 1094a"."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.lexicon import fold, table, words
from bibgraph.model import Name, Work
from bibgraph.read.flow import Flow
from bibgraph.settings import Classic, Settings

REACH = 70  # characters from the author's name to the place cited
MOST_WORDS = 6  # in a name or a title

_OPENINGS, _CLOSINGS = ("", "(", "["), ("", ",", ".", ":", "’s", "'s")
_NUMBER = (
    r"(?:\d{1,4}(?:[a-e]\d{0,2})?|[IVX]{1,5}(?:a|-I+|a-IIae)?|[ivx]{1,5}|[Α-Ω])(?![^\W¹²³⁴-⁹])"
)
_UNIT = r"(?:(?:[qa]|art|[Bb]k|ch|lib)\. ?|[Bb]ook )"
_PLACE = re.compile(
    rf"{_UNIT}?{_NUMBER}(?:(?:[.:–-]|,? ?{_UNIT}|,(?=\d)|,? (?=\d+[a-e]|\d{{1,2}}\b))"
    rf"(?:{_NUMBER}|[a-e]\d{{0,2}}\b)){{0,6}}"
)
_BEFORE_PLACE = re.compile(rf" \(?(?=[\dΑ-Ω]|[IVXivx]{{1,5}}[\s.,:;)a-]|{_UNIT})")
_PAGINATED = re.compile(r"[0-9][0-9][a-e](?<!(?:19|20)[0-9][0-9].)")  # Stephanus and Bekker pages
_DIVIDED = re.compile(r"\w[.,:] ?\d")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?![a-e]\d)")
_WORD = re.compile(r"[^\W\d_]+(?:[’']s)?")


@dataclass(frozen=True, slots=True)
class _Table:
    authors: dict[str, str]  # from a folded form
    titles: dict[str, list[Classic]]
    only_works: dict[str, Classic]  # of authors who are cited with no title
    last_words: frozenset[str]
    cues: frozenset[str]  # the first word of each name, as it may be printed


@lru_cache(maxsize=4)
def _table(extra: tuple[Classic, ...]) -> _Table:
    shipped = [
        Classic(author, title, tuple(about["forms"]), tuple(forms))
        for author, about in table("classics").items()
        for title, forms in about["works"].items()
    ]
    authors, titles, only_works = {}, defaultdict(list), {}
    last_words: set[str] = set()
    for classic in (*extra, *shipped):
        names = (classic.author, *classic.author_forms)
        authors.update(dict.fromkeys(map(fold, names), classic.author))
        for form in (classic.title, *classic.title_forms):
            if form:
                titles[fold(form)].append(classic)
            else:
                only_works[classic.author] = classic
            last_words.update(w for text in ([form] if form else names) for w in words(text)[-1:])
    firsts = {name.split()[0] for c in (*extra, *shipped) for name in (c.author, *c.author_forms)}
    cues = frozenset(
        map("".join, product(_OPENINGS, firsts | set(map(str.upper, firsts)), _CLOSINGS))
    )
    return _Table(authors, dict(titles), only_works, frozenset(last_words), cues)


def classic_of(work: Work, extra: tuple[Classic, ...] = ()) -> Classic | None:
    """The classic that a work is an edition or a translation of."""
    if not work.authors or not work.title:
        return None
    known, name = _table(extra), work.authors[0]
    author = known.authors.get(fold(name.given + name.family)) or known.authors.get(
        fold(name.family)
    )
    title = fold(re.sub(r"^(?:The|Die|Der|Das|La|Le) ", "", work.title))
    return next((c for c in known.titles.get(title, ()) if c.author == author), None)


def cite_classics(
    flows: Iterable[tuple[Flow, str | None, str | None]], ledger: Ledger, settings: Settings
) -> None:
    """Each flow comes with its note's number and sentence, if it is a note's."""
    known = _table(settings.classics)
    entries: dict[tuple[str, str], Entry] = {}
    for flow, note, sentence in flows:
        text = flow.text
        if known.cues.isdisjoint(text.split()) and not _PAGINATED.search(text):
            continue
        for gap in _BEFORE_PLACE.finditer(text):
            end = gap.start()
            last = text[max(end - 24, 0) : end].rstrip(".,").rpartition(" ")[2].rpartition(".")[2]
            if fold(last) not in known.last_words or not (place := _PLACE.match(text, gap.end())):
                continue
            found = None if _YEAR.match(place[0]) else _named(known, text, end, place[0])
            if not found or ledger.claimed(flow, found[1], place.end()):
                continue
            classic, start = found
            key = classic.author, classic.title
            if key not in entries:
                entries[key] = _entry(classic, text[start : place.end()], ledger, settings)
            span = start, place.end()
            ledger.cite(
                entries[key], flow, span, "classic", locator=place[0], sentence=sentence, note=note
            )


def _named(known: _Table, text: str, end: int, place: str) -> tuple[Classic, int] | None:
    """The classic that the words before a place name, and where they start."""
    starts = [word.start() for word in _WORD.finditer(text, max(end - REACH, 0), end)]

    def runs(stop: int) -> list[tuple[str, int]]:
        own = [at for at in starts if at < stop][-MOST_WORDS:]
        return [
            (fold(re.sub(r"[’']s\b", "", text[at:stop])), at)
            for at in own
            if text[at].isupper() or text[at - 2 : at - 1] in ".,"
        ]

    for title, start in runs(end):
        classics = known.titles.get(title, [])
        for name, at in runs(start) if classics else ():
            for classic in classics:
                if known.authors.get(name) == classic.author:
                    return classic, at
        # With no author, the place must be of a kind that only classics have.
        if len(classics) == 1 and text[start].isupper():
            paginated = _PAGINATED.search(place) and table("classics").get(
                classics[0].author, {}
            ).get("paginated")
            if paginated:
                return classics[0], start
    for name, at in runs(end):
        only = known.only_works.get(known.authors.get(name, ""))
        if only and text[at].isupper() and _DIVIDED.search(place):
            return only, at
    return None


def _entry(classic: Classic, raw: str, ledger: Ledger, settings: Settings) -> Entry:
    """The bibliography's edition of the classic, or else a new entry."""
    for entry in ledger.entries:
        edition = classic_of(entry.work, settings.classics)
        if edition and (edition.author, edition.title) == (classic.author, classic.title):
            return entry
    return ledger.add(
        Work((Name(classic.author),), title=classic.title, kind="classic"), raw, "text"
    )
