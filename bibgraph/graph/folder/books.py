"""Files that are parts of one author's book, and the notes or references that serve them."""

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from bibgraph.doubts import Doubt
from bibgraph.graph.folder.cited import Cited
from bibgraph.graph.folder.profiles import Placement, Profile, as_book
from bibgraph.lexicon import fold
from bibgraph.model import Record, Work
from bibgraph.works.compare import same_first_author
from bibgraph.works.namesakes import surname_key
from bibgraph.works.titles import is_apparatus, main_title, same_title

OFFICE_PAPER = ("612x792", "595x842", "596x842")  # files of these sizes need not be of one book


def with_their_books(
    excerpts: Mapping[str, Profile], paths: Mapping[str, str]
) -> dict[str, Profile]:
    """Fills in each excerpt's book, author and year from the other excerpts in its folder."""
    shelves: dict[str, list[str]] = defaultdict(list)
    for document in sorted(excerpts):
        shelves[posixpath.dirname(paths[document].replace("\\", "/"))].append(document)
    return {
        document: _completed(excerpts[document], [excerpts[other] for other in shelf])
        for shelf in shelves.values()
        for document in shelf
    }


def _title(profile: Profile) -> str:
    return fold(main_title(profile.book.title or "")) if profile.book else ""


def _completed(profile: Profile, shelf: list[Profile]) -> Profile:
    def belongs(other: Profile) -> bool:
        named = bool(profile.work.authors and other.work.authors)
        if not _title(other) or (named and not same_first_author(profile.work, other.work)):
            return False
        if _title(profile):
            return _title(profile) == _title(other)
        serves = is_notes_or_list(profile) and profile.trim not in OFFICE_PAPER
        return profile.trim == other.trim and (named or serves)

    fellows = [other for other in shelf if belongs(other)]
    if len({_title(other) for other in fellows}) != 1:
        return profile
    best = max(fellows, key=lambda p: (len(p.stated), not p.unsure_of_author, not p.unsure_of_year))
    work, warnings = profile.work, profile.warnings
    if profile.unsure_of_author and not best.unsure_of_author:
        work = replace(work, authors=best.work.authors)
        warnings = Placement(Work(work.authors), "its book").warnings(warnings)
    if profile.unsure_of_year and not best.unsure_of_year:
        work = replace(work, year=best.work.year)
        warnings = Placement(Work(year=work.year), "its book").warnings(warnings)
    return replace(profile, work=work, book=best.book, warnings=warnings)


def place_excerpt(profile: Profile, cited: Cited) -> Placement:
    """An excerpt counts as its book; or as the essay that it reprints, if only that is cited."""
    own, title = profile.work, profile.book.title if profile.book else None
    if "title" in profile.stated:
        is_the_book = fold(own.container or "") == fold(own.title or "")
        return Placement(
            replace(own, container=None, pages=None, doi=None) if is_the_book else None
        )
    if book := cited.with_title(title, profile, book=True):
        return Placement(book, "a part of a book that other files cite")
    if essay := cited.with_title(own.title, profile):
        return Placement(essay, "other files cite its title")
    # The running head may be the title of one of the book's parts, so match by author and year.
    book = cited.likeliest_book(profile)
    if book and (own.year or not title):
        sure = own.year and (
            not title or same_title(main_title(title), main_title(book.title or ""))
        )
        guess = "" if sure else Doubt.GUESSED_BOOK.says(book.title)
        return Placement(book, "a part of its author's most cited book", guess=guess)
    if not title or not own.authors:
        return Placement()
    known = not profile.unsure_of_author and not profile.unsure_of_year
    guess = Doubt.OTHER_BOOK.says(book.title) if book else ""
    return Placement(as_book(profile, title), "a part of a book" * known, guess=guess)


def is_notes_or_list(profile: Profile) -> bool:
    return is_apparatus(profile.work.title or "")


def served(chapter: Record, lists: list[Record]) -> dict[int, Work]:
    """For each bare "Lewis 1973a" in a chapter, the entry in its book's list of references."""

    def label(work: Work) -> tuple[object, ...]:
        return *(surname_key(name.family) for name in work.authors[:1]), work.year, work.letter

    entries = defaultdict(set)
    for reference in (reference for record in lists for reference in record.references):
        if reference.work.title and reference.work.authors:
            entries[label(reference.work)].add(reference.work)
    bare = ((n, r.work) for n, r in enumerate(chapter.references) if not r.work.title)
    found = ((n, entries.get(label(work), ())) for n, work in bare)
    return {n: next(iter(works)) for n, works in found if len(works) == 1}
