"""Loci that follow a title, a siglum or an author: "Rep. 514a", "AT VII 25", "Thuc. 2.34"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bibgraph.extract.grammar import SIGNAL
from bibgraph.extract.ledger import Entry
from bibgraph.extract.resolve.passages.names import last_word, phrases_before, spelling
from bibgraph.extract.resolve.passages.topic import Topic
from bibgraph.lexicon import any_of, table
from bibgraph.settings import Classic
from bibgraph.works.classics import is_modern
from bibgraph.works.pagination import ROMAN, System
from bibgraph.works.years import YEAR_DIGITS

_NUMBER = (
    rf"(?:\d{{1,5}}(?:[a-e]\d{{0,2}})?|{ROMAN}(?:a|-I+|a-IIae)?|[ivx]{{1,6}}|[Α-Ω])"
    r"(?![^\Wnf¹²³⁴-⁹]|[nf][a-eg-z])"
)
_UNIT = rf"(?:(?:{any_of(table('passages')['words']['units'])}|§§?|pp?\.|S\.|BA?|A) ?)"
_PLACE = re.compile(
    rf"{_UNIT}?{_NUMBER}(?:(?:[.:–-]|,? ?{_UNIT}|,(?=\d)|(?<=[IVXivx])[.,:]? "
    rf"|,? (?=\d+[a-e]|\d{{1,2}}\b))(?:{_NUMBER}|[a-e]\d{{0,2}}\b)){{0,6}}"
)
_BEFORE_PLACE = re.compile(
    r" (?![ac-hm-uw][a-z]*+[^.\d])"  # only for speed: rejects most words early
    r"\(?(?=[\d§Α-Ω]|[IVXivxl][IVXLivxoO]{0,6}[\d\s.,:;)a/-]|[AB]A? ?[\divxIVX]|[a-zS]{1,3}\. ?\d"
    r"|[Bb](?:ook|k\.) )"
)
_BOOK_THEN = re.compile(rf"(?:{_UNIT}?(?:{ROMAN}|[ivx]+|\d\d?|[Α-Ω])(?:[., ] ?\d\d?)?[,.:]? \(?)")
_DIVIDED = re.compile(r"\w(?:[.:] ?|,)[\divx]|[IVX],? [\divx]|, [qa]\.|§|^[AB]\d")
_YEAR = re.compile(rf"{YEAR_DIGITS}(?![a-e]\d)")
_IMPRINT = re.compile(rf"(?:, no\. \d+|\.\d+)?,? ?[(\[](?:\w+\.? ){{0,2}}{YEAR_DIGITS}")
_OPENS = re.compile(rf"(?:^|[(\[;:”]|[.,] |\b{SIGNAL},?|\b(?:and|at|in|und|with)) ?$")
_AFTER_NAME = re.compile(r"(?:[A-Z][\w.]*|\bof|\band|\bin|\bon) $")
_SAME_PASSAGE = re.compile(r"[,;/]? ?[(\[]?(?:SBN|CSMK?(?: [\dI]+[,:]?)?) ?\d+(?:[-–]\d+)?")


@dataclass(slots=True)
class Passage:
    start: int
    end: int
    text: Classic | Entry
    locator: str


class NamedLoci:
    def __init__(self, topic: Topic, sigla: dict[str, Classic | Entry], scanned: bool) -> None:
        self.topic, self.names, self.sigla, self.scanned = topic, topic.names, sigla, scanned
        self.last_words = (
            dict.fromkeys([*self.names.only_authors, *map(str.lower, sigla)], 1)
            | self.names.last_words
        )

    def find(self, text: str) -> Iterator[Passage]:
        done = 0
        for gap in _BEFORE_PLACE.finditer(text):
            end = gap.start()
            last = last_word(text[max(end - 24, 0) : end])
            if end < done or last not in self.last_words or _YEAR.match(text, gap.end()):
                continue
            found = self._at(text, last, end, gap.end())
            if found and not _IMPRINT.match(text, found.end):  # a journal's volume
                if again := _SAME_PASSAGE.match(text, found.end):
                    found.end = again.end()
                done = found.end
                yield found

    def _at(self, text: str, last: str, end: int, at: int) -> Passage | None:
        for phrase, start in phrases_before(text, end, self.last_words[last]):
            key = spelling(phrase)
            if own := self.sigla.get(phrase.rstrip(",.:")):
                found = self._own(own, text, start, at)
            else:
                found = self._edition(key, text, start, at) or self._title(key, text, start, at)
            if found:
                return found
        if last not in self.names.only_authors:
            return None
        author, start = self.names.author_before(text, end) or ("", 0)
        only, place = self.names.only_works.get(author), _PLACE.match(text, at)
        if only and place and _DIVIDED.search(place[0]) and text[at - 1] != "(":
            return Passage(start, place.end(), only, place[0])
        return None

    def _own(self, meant: Classic | Entry, text: str, start: int, at: int) -> Passage | None:
        """After a siglum that the document defines."""
        if isinstance(meant, Classic) and (found := self._standard(meant, text, start, at)):
            return found
        place = _PLACE.match(text, at)
        lone = len(text[start:at].strip(" ,.")) == 1
        if not place or text[at - 1] == "(" or (lone and not _opens(text, start)):
            return None
        return self._plain(meant, start, place)

    def _edition(self, key: str, text: str, start: int, at: int) -> Passage | None:
        """After the siglum of a collected edition."""
        editions = self.names.editions.get(key, [])

        def fit(system: System) -> tuple[int, int]:
            topic = self.topic
            return max(
                (topic.last_named(a, text, start), topic.author_count(a)) for a in system.authors
            )

        for system in sorted(editions, key=fit, reverse=True):
            locus = system.pattern().match(text, at)
            if not locus or not any(map(self.topic.author_count, system.authors)):
                continue
            author = self.names.author_before(text, start)
            if author and author[0] not in system.authors:
                continue
            at_hand = any(self.topic.is_at_hand(name, text, start) for name in system.authors)
            if not (author or at_hand or len(key) in (2, 3)):
                continue
            if key.islower() and not author:  # a plain word, such as "Werke"
                continue
            meant = system.holding(system.position(locus))[0]
            return Passage(
                author[1] if author else start, locus.end(), meant, system.locator(locus)
            )
        return None

    def _title(self, key: str, text: str, start: int, at: int) -> Passage | None:
        texts = self.names.titles.get(key)
        if not texts or (text[start].islower() and " " not in text[start : at - 1]):
            return None
        author, opening = self.names.author_before(text, start) or (None, start)
        if by_author := [t for t in texts if t.author == author]:
            texts = by_author
        else:
            opening = start
        own = self.names.library.own
        texts = sorted(
            texts,
            key=lambda t: ((t.author, t.title) not in own, -self.topic.author_count(t.author)),
        )
        # "Protagoras (171a)" may be the man, so a bare locus is left to the text under discussion.
        bracket = text[at - 1] == "("
        if bracket and not by_author and not text.endswith("the ", 0, start):
            return None
        for meant in texts:
            found = self._standard(meant, text, start, at)
            if found and (by_author or self._is_known(key, meant, text, start)):
                found.start = opening
                return found
        place = _PLACE.match(text, at)
        for meant in texts if place and not bracket else ():
            if place and self._takes(key, meant, place, start, opening):
                found = self._plain(meant, opening, place)
                if part := self.names.parts.get(key):
                    found.locator = f"{part} {found.locator}"
                return found
        return None

    def _is_known(self, key: str, meant: Classic, text: str, start: int) -> bool:
        """Whether a title with a standard locus, and no author before it, is this work's."""
        if is_modern(meant.author):
            return (key, meant) not in self.names.sigla or bool(
                self.topic.author_count(meant.author) or (len(key) > 2 and self._is_distinct(meant))
            )
        if self._is_distinct(meant):
            return len(key) > 1 or self.topic.discusses(meant.author)
        if any(s.anonymous and meant in s.texts for s in self.names.systems):
            return not _AFTER_NAME.search(text, max(start - 20, 0), start) or _opens(text, start)
        return bool(self.topic.author_count(meant.author)) or len(key) > 4

    def _is_distinct(self, meant: Classic) -> bool:
        return any(system.distinct and meant in system.texts for system in self.names.systems)

    def _standard(self, meant: Classic, text: str, start: int, at: int) -> Passage | None:
        """A locus in one of the work's own systems, perhaps after its book and chapter."""
        book = _BOOK_THEN.match(text, at)
        for system in self.names.systems:
            if meant not in system.texts or (system.sigla and not system.bare):
                continue
            for begin in (at, book.end()) if book and not system.sigla else (at,):
                locus = system.pattern(self.scanned).match(text, begin)
                if locus and system.holds(meant, system.position(locus)):
                    return Passage(
                        start, locus.end(), meant, text[at:begin] + system.locator(locus)
                    )
        return None

    def _takes(
        self, key: str, meant: Classic, place: re.Match[str], start: int, opening: int
    ) -> bool:
        """Whether a title and a locus of no standard form cite this work."""
        text = place.string
        siglum, divided = (key, meant) in self.names.sigla, bool(_DIVIDED.search(place[0]))
        paged = self._paged(meant, place[0])
        if opening < start:  # after its author; "Plato's Republic, 12" may be a commentary
            possessive = "’" in text[opening:start] or "'" in text[opening:start]
            return divided or siglum or not (possessive or is_modern(meant.author))
        if (meant.author, meant.title) in self.names.library.own and siglum:
            return _opens(text, start)
        if key in self.names.parts and divided:
            return bool(self.topic.author_count(meant.author)) or not siglum
        if not self.topic.is_at_hand(meant.author, text, start):
            return False
        if not siglum:
            plain = bool(paged) and text[place.start() - 2] != ","
            return (divided or plain) and not text.endswith(("’s ", "'s "), 0, start)
        sure = paged or (len(key) > 1 and (divided or text[start - 1 : start] == "("))
        return bool(sure or (self.topic.title_count(meant) >= 1 and divided)) and _opens(
            text, start
        )

    def _paged(self, meant: Classic | Entry, place: str) -> str | None:
        """The standard locus for a page alone, if the work fills that page: "G 421"."""
        page = re.match(r"(?:pp?\. ?)?(\d+)(?![\d.:])(.*)", place)
        if not page or isinstance(meant, Entry):
            return None
        for system in self.names.systems:
            spans = system.texts.get(meant, ()) if system.distinct else ()
            if len(spans) == 1 and (len(spans[0][0]) > 1) == bool(system.sigla):
                at = (*spans[0][0][:-1], int(page[1]))
                if system.holds(meant, at):
                    return system.cited(at) + page[2] if system.sigla else place
        return None

    def _plain(self, meant: Classic | Entry, start: int, place: re.Match[str]) -> Passage:
        return Passage(start, place.end(), meant, self._paged(meant, place[0]) or place[0])


def _opens(text: str, start: int) -> bool:
    """Whether a bracket, a clause or "see" opens here."""
    return _OPENS.search(text, max(start - 16, 0), start) is not None
