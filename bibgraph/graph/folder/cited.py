"""Looks among the works that the corpus cites for the one that a file is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from bibgraph.graph.dedupe.clusters import overwhelming
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.evidence.features import BLOCK_LETTERS, DISTINCT_LETTERS
from bibgraph.graph.folder.profiles import Profile
from bibgraph.graph.store import Store
from bibgraph.model import Work
from bibgraph.works.compare import same_first_author
from bibgraph.works.namesakes import compare_given_names, given_names, surname
from bibgraph.works.titles import is_generic, same_title, title_and_numbers, title_of

TELLING_WORDS = 3  # a title this long outweighs a guessed author
YEARS_IN_PRESS = 2  # a book may cite works that appear so long after it
# At most, from a book's latest reference to its publication; and to a revised edition.
YEARS_SINCE_SOURCES = (10, 20)

Spellings = Counter[Work]  # with the number of documents that print each


class Cited:
    """The cited works that bear these works' titles, and all those of these authors."""

    def __init__(self, store: Store, titled: Iterable[Work], authored: Iterable[Work]) -> None:
        blocks = {block for work in titled if (block := _block(work.title))}
        families = sorted({surname(work.authors[0].family) for work in authored if work.authors})
        self._by_title = _spellings(store.each("derive/folder:cited_by_title", blocks))
        rows = store.rows("derive/folder:cited_by_author", families=families) if families else []
        self._by_author = _spellings(rows)

    def with_title(self, title: str | None, profile: Profile, *, book: bool = False) -> Work | None:
        """The one cited work of this title that fits what the document is sure of."""
        own = profile.work
        found = self._by_title.get(_block(title), Counter()) | self._of_author(own)
        telling = len(title_of(title_and_numbers(title or "")[0]).words) >= TELLING_WORDS
        any_author = not own.authors or (profile.unsure_of_author and telling)
        fitting = Counter(
            {
                work: n
                for work, n in found.items()
                if work.authors
                and work.year
                and not (book and work.container)
                and same_title(work.title or "", title or "")
                and (any_author or _by_the_same(work, own))
                and (profile.unsure_of_year or own.year in (work.year, work.original_year))
            }
        )
        best = _commonest(fitting)
        one_work = best and all(
            same_first_author(work, best) and bool(work.container) == bool(best.container)
            for work in fitting
        )
        return best if one_work and not is_generic(title_and_numbers(title or "")[0]) else None

    def likeliest_book(self, profile: Profile) -> Work | None:
        """The author's one cited book of the file's year; with no year, by far the most cited."""
        own = profile.work
        books: dict[str, Spellings] = defaultdict(Counter)
        for work, n in self._of_author(own).items():
            if work.title and work.year and not work.container and _by_the_same(work, own):
                books[title_of(title_and_numbers(work.title)[0]).openings[0]][work] = n
        for delay in YEARS_SINCE_SOURCES:
            votes = +Counter({t: _of_its_time(found, profile, delay) for t, found in books.items()})
            chosen = next(iter(votes)) if own.year and len(votes) == 1 else overwhelming(votes)
            if chosen:
                return _commonest(books[chosen])
        return None

    def _of_author(self, work: Work) -> Spellings:
        family = surname(work.authors[0].family) if work.authors else ""
        return self._by_author.get(family, Counter())


def _of_its_time(spellings: Spellings, profile: Profile, delay: int) -> int:
    return sum(n for work, n in spellings.items() if _may_be_of_its_year(work, profile, delay))


def _may_be_of_its_year(book: Work, profile: Profile, delay: int) -> bool:
    """A file with no year is dated by its latest reference."""
    years = [year for year in (book.year, book.original_year) if year]
    if profile.work.year or not profile.newest:
        return profile.work.year in (*years, None)
    return any(-YEARS_IN_PRESS <= year - profile.newest <= delay for year in years)


def _block(title: str | None) -> str:
    """The ``block_title`` of the variants with this title, if it is long enough to tell."""
    openings = title_of(title_and_numbers(title or "")[0]).openings
    return next(
        (o[:BLOCK_LETTERS] for o in (openings[0], openings[-1]) if len(o) >= DISTINCT_LETTERS), ""
    )


def _spellings(rows: Iterable[list[object]]) -> dict[str, Spellings]:
    found: dict[str, Spellings] = defaultdict(Counter)
    for key, text, documents in rows:
        found[str(key)][replace(decode_work(str(text)), letter="")] += int(str(documents))
    return found


def _commonest(spellings: Spellings) -> Work | None:
    return max(spellings, key=lambda work: (spellings[work], repr(work)), default=None)


def _by_the_same(work: Work, other: Work) -> bool:
    if not same_first_author(work, other):
        return False
    return compare_given_names(*(given_names(w.authors[0].given) for w in (work, other))) >= 0
