"""The works met so far, and which of them a short form means."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from bibgraph.extract.ledger import Entry
from bibgraph.extract.resolve.heads import PARTICLES, Head
from bibgraph.extract.resolve.titles import Printed, TitleMatch, opening, tokens
from bibgraph.lexicon import fold
from bibgraph.model import Name, Work
from bibgraph.works.compare import same_authors
from bibgraph.works.namesakes import compare_given_names, given_names, surname_key
from bibgraph.works.titles import number_in, same_title

MOST_RIVALS = 80  # of one author's works, the latest so many are compared
LONGEST_ARTICLE = 45  # pages
FEWEST_LISTED = 5  # entries that make a bibliography

_Shelf = dict[Entry, None]  # a set that keeps the order of citation


def last_name(name: str) -> str:
    """What a name is filed under: its last word, since a short form may drop the others."""
    return surname_key(name.rpartition(" ")[2])


class Memory:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.last: Entry | None = None
        self.in_note: dict[str | None, list[Entry]] = {}  # of the latest note with each number
        self.has_bibliography = sum(entry.origin == "list" for entry in entries) >= FEWEST_LISTED
        self._shelves: dict[Entry, tuple[Work, list[_Shelf]]] = {}
        self._by_name: defaultdict[str, _Shelf] = defaultdict(dict)
        self._by_title: defaultdict[tuple[str, ...], _Shelf] = defaultdict(dict)
        self._titles: dict[Entry, list[list[str]]] = {}
        self._volumes: defaultdict[str, _Shelf] = defaultdict(dict)
        self._cited: set[Entry] = set()
        self._listed = {
            (last_name(name.family), entry.work.year)
            for entry in entries
            for name in entry.work.authors
        }
        for entry in entries:
            self._file(entry, by_title=not entry.work.authors)

    def lists(self, name: str, year: int | None) -> bool:
        """Whether the bibliography has a work of this year with an author of this surname."""
        return (last_name(name), year) in self._listed

    def _file(self, entry: Entry, by_title: bool) -> None:
        """Makes the entry the last on its shelves, which are found anew if its work has changed."""
        work, shelves = self._shelves.get(entry, (None, []))
        if work is not entry.work:
            work, shelves = self._shelves[entry] = entry.work, self._shelves_of(entry)
        for shelf in shelves:
            shelf.pop(entry, None)
            shelf[entry] = None
        if by_title:
            self._by_title[opening(entry.work.title or "")][entry] = None

    def _shelves_of(self, entry: Entry) -> list[_Shelf]:
        work = entry.work
        names = {entry.raw.partition(" ")[0]} if entry.origin == "list" else set()
        for author in work.authors[:1]:
            names.update(author.family.split()[:1], author.family.split()[-1:])
        editors = [last_name(name.family) for name in work.editors[:1] or work.authors[:1]]
        volumes = (*editors, *opening(work.container or work.title or "")[:1])
        keys = set(map(surname_key, names)) - PARTICLES
        shelves = [self._by_name[key] for key in keys if len(key) != 1]
        return shelves + [self._volumes[key] for key in volumes]

    def _titles_of(self, entry: Entry) -> list[list[str]]:
        """The words of the entry's title, and of the other names that it goes by."""
        if entry not in self._titles:
            self._titles[entry] = [tokens(entry.work.title or "")]
        return self._titles[entry]

    def remember(self, entry: Entry) -> None:
        """Make the entry the latest cited."""
        self._file(entry, by_title=True)
        self._cited.add(entry)
        self.last = entry

    def call(self, entry: Entry, alias: str) -> None:
        self._titles_of(entry).append(tokens(alias))

    def by_author(self, words: Sequence[str]) -> list[Entry]:
        """The works filed under one of the words of a first author's name, latest first."""
        found: _Shelf = {}
        for word in reversed(words):
            if shelf := self._by_name.get(surname_key(word)):
                found.update(dict.fromkeys(islice(reversed(shelf), MOST_RIVALS)))
        return list(found)

    def by_title(self, title: str) -> list[Entry]:
        works = self._by_title.get(opening(title), {}) if self._by_title else {}
        return list(islice(reversed(works), MOST_RIVALS))

    def shortened(self, work: Work, entries: Sequence[Entry]) -> Entry | None:
        """The entry that "Rawls, Theory (1971)" means. The year may be a part of its title."""
        year = str(work.year)
        dated = [e for e in entries if work.year == e.work.year or year in (e.work.title or "")]
        if not work.title or work.container or not dated:
            return None
        matches = self.match_title(work.title, 0, dated)
        return next((m.entry for m in matches if m.end >= len(work.title) - 1), None)

    def volume(self, editors: Sequence[Name], title: str, there: Sequence[Entry]) -> Entry | None:
        """The entry of a book with these editors or this short title, or of a chapter in it.

        `there` are the works of the note that the citation points to.
        """
        words = opening(title)
        family = last_name(editors[0].family) if editors else ""
        shelves = (self._volumes.get(key, {}) for key in (family, *words[:1]))
        filed = [entry for shelf in shelves for entry in islice(reversed(shelf), MOST_RIVALS)]

        def fit(entry: Entry) -> tuple[int, bool]:
            work = entry.work
            named = any(last_name(name.family) == family for name in work.editors or work.authors)
            own = tokens(work.container or work.title or "")
            titled = bool(words) and all(word in own for word in words)
            edited = bool(work.edited or work.editors)
            sure = titled or (named and not words and (edited or entry in there))
            return sure * bool(work.year) * (1 + named + (entry in there)), edited

        best = max([*there, *filed], key=fit, default=None)
        return best if best and fit(best)[0] else None

    def best_named(self, head: Head, entries: Sequence[Entry]) -> Entry | None:
        """The latest cited of the works that the names fit best."""
        scored = [(agreement(head, entry.work), entry in self._cited) for entry in entries]
        best = max(scored, default=(-1, False))
        return entries[scored.index(best)] if best[0] >= 0 else None

    def match_title(self, text: str, at: int, entries: Sequence[Entry]) -> list[TitleMatch]:
        """The entries whose title, whole or shortened, stands at `at`."""
        if not entries:
            return []
        printed = Printed(text, at)
        return [match for e in entries if (match := printed.match(e, self._titles_of(e)))]


def repeated(work: Work, entries: Sequence[Entry]) -> Entry | None:
    """Of an author's entries, the one that a full citation repeats."""
    same = [entry for entry in entries if _is_same(work, entry)]
    best = max(
        same, key=lambda e: (e.work.year == work.year, e.work.title == work.title), default=None
    )
    return best or (None if work.title else _holding_page(work, entries))


def _holding_page(work: Work, entries: Sequence[Entry]) -> Entry | None:
    """The article that "Lind, NJW 2016, 565" cites by an inner page: the last to start before."""
    page, journal = number_in(work.pages), fold(work.container or "")
    firsts = {
        entry: int(first)
        for entry in entries
        if entry.work.year == work.year and fold(entry.work.container or "") == journal
        if page and journal and (first := number_in(entry.work.pages))
        if (0 if entry.work.title else -LONGEST_ARTICLE) < int(page) - int(first) < LONGEST_ARTICLE
    }
    return max(firsts, key=firsts.__getitem__, default=None)


def only_listed(work: Work, entries: Sequence[Entry]) -> Entry | None:
    """The bibliography's one work of these authors and this year, unless the fields differ."""
    listed = [
        entry
        for entry in entries
        if entry.origin == "list" and work.year and same_authors(work, entry.work)
        if work.year in (entry.work.year, entry.work.original_year)
    ]
    if len(listed) != 1 or (work.container and work.container != listed[0].work.container):
        return None
    return listed[0]


def _is_same(work: Work, entry: Entry) -> bool:
    known = entry.work
    dated = work.year in (known.year, known.original_year) or str(work.year) in entry.raw
    if work.year and known.year and not dated:
        return False
    volumes = number_in(work.volume), number_in(known.volume)
    if all(volumes) and volumes[0] != volumes[1] and not work.container:
        return False
    if not work.title or not known.title:
        return dated and _same_place(work, known)
    listed = entry.origin == "list" and fold(work.title) in fold(entry.raw)
    return listed or same_title(work.title, known.title)


def _same_place(work: Work, known: Work) -> bool:
    """Articles cited with no title are told apart by journal and first page."""
    one, other = number_in(work.pages), number_in(known.pages)
    if work.title or known.title:
        in_one_book = bool(work.editors) and work.container == known.container
        return one == other or not (one and other) or in_one_book
    return one == other and fold(work.container or "") == fold(known.container or "")


def agreement(head: Head, work: Work) -> float:
    """How well printed names fit a work's authors. Below 0, they are other people's."""
    families = [last_name(name.family) for name in work.authors]
    if not families:
        return 0.0
    first, *rest = head.chunks
    words = first.words
    if rest and first.bare and rest[0].weak and last_name(rest[0].words[-1]) not in families:
        words = words + rest[0].words
    if not _fits_given(words, work.authors[0]):
        return -1.0
    printed = {surname_key(word) for chunk in head.chunks for word in chunk.words}
    named = sum(family in printed for family in families)
    complete = (len(families) > 1 or work.et_al) if head.et_al else named == len(families)
    return 1.0 + named if complete else 0.5 * named


def _fits_given(words: list[str], name: Name) -> bool:
    family = {*map(surname_key, name.family.replace("-", " ").split()), last_name(name.family)}
    given = " ".join(
        w for w in words if surname_key(w) not in family and w.lower() not in PARTICLES
    )
    return name.corporate or compare_given_names(given_names(given), given_names(name.given)) >= 0
