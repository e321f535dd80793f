"""Recognises an ancient or medieval work under whatever edition a reference names."""

from dataclasses import replace
from functools import cache

from bibgraph.lexicon import fold, table
from bibgraph.model import Name, Work
from bibgraph.works.spelling import word_set
from bibgraph.works.titles import BREAK, main_title, title_and_numbers

PRINTING = 1450  # a work first made public before this year is medieval


@cache
def _authors() -> dict[str, str]:
    entries = table("classics").items()
    return {fold(form): author for author, about in entries for form in (author, *about["forms"])}


@cache
def _titles(author: str) -> dict[str, str]:
    works = table("classics")[author].get("works", {}).items()
    return {
        _bare(form, author): title for title, forms in works for form in (title, *forms) if form
    }


def _bare(title: str, author: str) -> str:
    """ "The Republic of Plato" and "Plato's Republic" are both "republic"."""
    words = title_and_numbers(title)[0].replace(BREAK, " ").split()
    small = word_set("small_words")
    return "".join(w for w in words if w not in small and _authors().get(w) != author)


def is_classic_author(name: str) -> bool:
    return fold(name) in _authors()


def as_classic(work: Work) -> Work:
    """The work under its author's and its own usual names, if it is a classic."""
    if not work.authors:
        return work
    name = work.authors[0]
    by_full_name = _authors().get(fold(name.given + name.family))
    author = by_full_name or _authors().get(fold(name.family))
    if not author:
        old = work.title and (work.original_year or PRINTING) < PRINTING
        return replace(work, kind="classic") if old else work
    printed = work.title or ""
    main = main_title(printed)  # a comma may part it from the translator's name
    forms = (printed, main, main.partition(",")[0], printed.partition(": ")[2])
    title = next(filter(None, (_titles(author).get(_bare(form, author)) for form in forms)), None)
    if not title and not by_full_name:  # a modern namesake
        return work
    if not printed:
        return replace(work, authors=(Name(author), *work.authors[1:]))
    return replace(
        work,
        authors=(Name(author),),
        et_al=False,
        edited=False,
        title=title or printed,
        kind="classic",
    )
