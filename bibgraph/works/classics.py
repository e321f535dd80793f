"""The table of primary texts, and which of them a reference is an edition of."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from bibgraph.lexicon import fold, table
from bibgraph.model import PRINTING, Name, Work
from bibgraph.settings import Classic
from bibgraph.works.spelling import word_set
from bibgraph.works.titles import BREAK, main_title, title_and_numbers

LONGEST_SIGLUM = 4  # letters; forms up to this length are matched case-sensitively


@cache
def _entries() -> dict[str, Any]:
    return table("classics") | table("classics-modern")


def _about(author: str, title: str) -> dict[str, Any]:
    about = _entries().get(author, {}).get("works", {}).get(title, [])
    return about if isinstance(about, dict) else {"forms": about}


def parts_of(text: Classic) -> list[list[str]]:
    """The forms of each part that is cited like a work, in the work's order."""
    return list(_about(text.author, text.title).get("parts", ()))


@cache
def shipped() -> tuple[Classic, ...]:
    return tuple(
        Classic(author, title, tuple(entry["forms"]), tuple(about["forms"]), about.get("year"))
        for author, entry in _entries().items()
        for title in entry["works"]
        for about in [_about(author, title)]
    )


def is_modern(author: str) -> bool:
    return author in table("classics-modern")


def is_siglum(form: str) -> bool:
    """ "KrV" and "Rep." are; "Meno" is not."""
    letters = form.replace(".", "").replace(" ", "")
    return form.endswith(".") or (
        len(letters) <= LONGEST_SIGLUM and not (len(letters) > 2 and letters[1:].islower())
    )


def work_of(text: Classic) -> Work:
    name = Name(text.author, _entries().get(text.author, {}).get("given", ""))
    return Work((name,), title=text.title, original_year=text.year, kind="classic")


class Library:
    """The shipped texts and a user's own, which come first."""

    def __init__(self, extra: tuple[Classic, ...]) -> None:
        listed = {(text.author, text.title): text for text in shipped()}
        for own in extra:  # a listed work keeps its forms, and gains the user's
            old = listed.pop((own.author, own.title), own)
            listed[own.author, own.title] = replace(
                own,
                author_forms=own.author_forms + old.author_forms,
                title_forms=own.title_forms + old.title_forms,
                year=own.year or old.year,
            )
        self.texts = listed
        self.own = {(text.author, text.title) for text in extra}
        self.forms = {author: {author, *entry["forms"]} for author, entry in _entries().items()}
        self._by_author: defaultdict[str, list[Classic]] = defaultdict(list)
        for text in listed.values():
            self.forms.setdefault(text.author, {text.author}).update(text.author_forms)
            self._by_author[text.author].append(text)
        self.authors = {fold(form): name for name, forms in self.forms.items() for form in forms}
        self._titles: dict[str, dict[str, Classic]] = {}

    def works_by(self, author: str) -> list[Classic]:
        return self._by_author.get(author, [])

    def titled(self, author: str, printed: str) -> Classic | None:
        """The author's work of this title, which may run on with a subtitle or a translator."""
        if author not in self._titles:
            self._titles[author] = {
                self._bare(form, author): text
                for text in self.works_by(author)
                for form in (text.title, *text.title_forms, *chain(*parts_of(text)))
                if form
            }
        main = main_title(printed)
        forms = [printed, main, main.partition(",")[0], printed.partition(": ")[2]]
        if is_modern(author) and (numbers := title_and_numbers(printed)[1] - {"1"}):
            forms = [printed, *(f"{main.partition(',')[0]} {number}" for number in numbers)]
        found = (self._titles[author].get(self._bare(form, author)) for form in forms if form)
        return next(filter(None, found), None)

    def _bare(self, title: str, author: str) -> str:
        """ "The Republic of Plato" and "Plato's Republic" are both "republic"."""
        words = title_and_numbers(title)[0].replace(BREAK, " ").split()
        small = word_set("small_words")
        return "".join(w for w in words if w not in small and self.authors.get(w) != author)

    def author_of(self, name: Name) -> str | None:
        author = self.authors.get(fold(name.given + name.family))
        author = author or self.authors.get(fold(name.family))
        if author and name.given and is_modern(author):  # Anna Freud is not Sigmund
            initials = {given[0] for given in _entries()[author]["given"].split()}
            return author if name.given[0].upper() in initials else None
        return author

    def text_of(self, work: Work) -> Classic | None:
        """The text that a work is an edition or a translation of."""
        author = self.author_of(work.authors[0]) if work.authors and work.title else None
        return self.titled(author, work.title or "") if author else None


@lru_cache(maxsize=4)
def library(extra: tuple[Classic, ...] = ()) -> Library:
    return Library(extra)


def is_classic_author(name: str) -> bool:
    """Whether this is an ancient or medieval author."""
    author = library().authors.get(fold(name))
    return author is not None and not is_modern(author)


def as_edition_of(work: Work, text: Classic) -> Work:
    """The work under the text's own author, title and first year. It keeps the edition's year."""
    printed = text.year or is_modern(text.author)  # a modern name stays as it is printed
    first_year = text.year
    if not first_year and (work.original_year or PRINTING) < PRINTING:
        first_year = work.original_year
    return replace(
        work,
        authors=work.authors[:1] if printed else (Name(text.author),),
        et_al=False,
        edited=False,
        title=text.title,
        original_year=first_year,
        kind="classic",
    )


def as_classic(work: Work) -> Work:
    """The work under its author's and its own usual names, if it is a classic."""
    if not work.authors:
        return work
    if text := library().text_of(work):
        return as_edition_of(work, text)
    name = work.authors[0]
    author = library().author_of(name)
    if not author or is_modern(author):
        old = work.title and (work.original_year or PRINTING) < PRINTING
        return replace(work, kind="classic") if old else work
    if not is_classic_author(name.given + name.family):  # a modern namesake
        return work
    if not work.title:
        return replace(work, authors=(Name(author), *work.authors[1:]))
    return as_edition_of(work, Classic(author, work.title))
