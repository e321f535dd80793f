"""Invented records with the skew of real ones.

A few works are cited by thousands, one surname is shared by thousands, and each citer spells a work
in its own way. Document n is also work n, so documents cite one another.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random

from bibgraph.model import Mention, Name, Record, Reference, Work

REFERENCES = 50
WORKS_PER_DOCUMENT = 25
SYLLABLES = [c + v for c in "bdfghklmnprstvz" for v in ("a", "e", "i", "o", "u", "an", "er", "ol")]


def _skewed(random: Random, size: int, head: int) -> int:
    """A number below ``size``, as likely as 1 / (number + head)."""
    return int(head * ((size + head) / head) ** random.random()) - head


@lru_cache(maxsize=1 << 17)
def _word(kind: str, number: int) -> str:
    random = Random(f"{kind}{number}")
    return "".join(random.choices(SYLLABLES, k=random.randint(2 + (number > 500), 4)))


def _person(random: Random, works: int) -> Name:
    family = _word("family", _skewed(random, works // 3 + 10, 8)).title()
    given = _word("given", _skewed(random, 2000, 20)).title()
    return Name(family, given + random.choice(["", "", " J.", " M."]))


@lru_cache(maxsize=1 << 14)
def _work(number: int, works: int) -> Work:
    random = Random(number)

    def phrase(least: int, most: int) -> str:
        length = random.randint(least, most)
        return " ".join(_word("word", _skewed(random, 30_000, 30)) for _ in range(length))

    authors = tuple(_person(random, works) for _ in range(random.choice([1, 1, 1, 2, 2, 3])))
    title = phrase(3, 6).capitalize() + (f": {phrase(2, 5)}" if random.random() < 0.4 else "")
    work = Work(authors, 2025 - _skewed(random, 120, 15), title)
    if random.random() < 0.3:
        return replace(work, publisher=f"{_word('press', random.randrange(200)).title()} Press")
    page = random.randint(1, 900)
    return replace(
        work,
        container=f"Journal of {_word('journal', _skewed(random, 3000, 10)).title()}",
        volume=str(random.randint(1, 120)),
        pages=f"{page}–{page + random.randint(5, 30)}",
        doi=f"10.5555/{number}" if random.random() < 0.3 else None,
    )


def _as_cited(work: Work, random: Random) -> Work:
    title = work.title or ""
    if random.random() < 0.5:
        work = replace(work, authors=tuple(Name(n.family, f"{n.given[0]}.") for n in work.authors))
    if len(work.authors) > 2 and random.random() < 0.2:
        work = replace(work, authors=work.authors[:1], et_al=True)
    if random.random() < 0.15:
        title = title.partition(":")[0]
    if random.random() < 0.01:
        slip = random.randrange(1, len(title))
        title = title[:slip] + title[slip + 1 :]
    if work.publisher and work.year and random.random() < 0.1:
        work = replace(work, year=work.year + random.choice([4, 11]))
    if random.random() < 0.01:
        return Work(tuple(Name(name.family) for name in work.authors), work.year, et_al=work.et_al)
    title = title.title() if random.random() < 0.4 else title
    return replace(work, title=title, doi=work.doi if random.random() < 0.3 else None)


def record(number: int, documents: int) -> Record:
    """One document of a corpus of this size. Numbers past the size give further ones."""
    random, works = Random(f"document {number}"), documents * WORKS_PER_DOCUMENT
    cited: dict[int, Reference] = {}
    while len(cited) < min(REFERENCES, works // 2):
        index = _skewed(random, works, 10)
        work = _as_cited(_work(index, works), random)
        sentence = f"As {work.key} has argued at some length, the matter is far from being settled."
        mentions = tuple(
            Mention(work.key, "narrative", random.randint(1, 20), sentence=sentence)
            for _ in range(random.choice([0, 1, 1, 1, 2, 4]))
        )
        raw = f"{work.key}. {work.title}. {work.container or work.publisher}."
        cited[index] = Reference(work, raw, len(mentions), page=21, mentions=mentions)
    own = replace(_work(number, works), container=None, volume=None, pages=None)
    return Record(f"corpus/{number:07}.pdf", own, tuple(cited.values()), f"{number:064x}")


def records(documents: int) -> Iterator[Record]:
    return (record(number, documents) for number in range(documents))
