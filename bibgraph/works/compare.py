"""Whether two descriptions are of one work, where no graph is at hand to weigh the evidence."""

from bibgraph.model import Name, Work
from bibgraph.works.namesakes import SAME_NAME, same_person, surname, surname_key, surname_likeness
from bibgraph.works.titles import same_title


def byline(work: Work) -> tuple[Name, ...]:
    return work.authors or work.editors


def share_an_author(work: Work, other: Work) -> bool:
    surnames = {surname_key(name.family) for name in work.authors}
    return any(surname_key(name.family) in surnames for name in other.authors)


def same_first_author(one: Work, other: Work) -> bool:
    """By the surname alone, which may be misspelled or cut short."""
    if not one.authors or not other.authors:
        return False
    first, second = (surname(work.authors[0].family) for work in (one, other))
    return surname_likeness(first, second) >= SAME_NAME


def same_authors(work: Work, other: Work) -> bool:
    """All the names, since a review is often listed under the reviewer and the book's author."""
    names = byline(other)
    counts_agree = (
        len(names) >= len(work.authors) if work.et_al else len(names) == len(work.authors)
    )
    return bool(work.authors) and counts_agree and all(map(same_person, work.authors, names))


def same_work(work: Work, other: Work) -> bool:
    """Whether ``other`` has the work's authors, year and title, and no other DOI."""
    return (
        same_authors(work, other)
        and other.year is not None
        and other.year in (work.year, work.original_year)
        and same_title(work.title or "", other.title or "")
        and (not work.doi or not other.doi or work.doi == other.doi)
    )
