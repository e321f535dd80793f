"""A Variant: what deduplication compares of one description of a work."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bibgraph.graph.evidence.codec import digest
from bibgraph.model import Json, Work
from bibgraph.works.classics import as_classic, library
from bibgraph.works.identifiers import isbn_key
from bibgraph.works.namesakes import given_names, surname, surname_key
from bibgraph.works.spelling import holds_phrase
from bibgraph.works.titles import BREAK, is_generic, number_in, title_and_numbers, title_of

CATALOGUES = ("pmid", "paperId", "openalex", "dblp_key")  # a variant keeps the first that it has
NAMES_KEPT = 6
DISTINCT_LETTERS = 14  # a shorter title is compared across surnames within its year only
ABRIDGED = "abridged"  # the form of a reference in Web of Science
START_LETTERS = 3  # of a title's first word: as few as its abbreviation may have
BLOCK_LETTERS = 40
OWN = "own "  # begins the scope of a document that cannot say which work it is

IDENTIFIERS = ("doi", "isbn", "catalogue")
BLOCKS = (
    *IDENTIFIERS,
    *(f"block_{name}" for name in ("title", "start", "end", "year", "place", "first_year")),
)


class Variant(NamedTuple):
    """Folded text throughout. "" and 0 stand for what is not known."""

    family: str  # the first author's
    given: str
    names: str  # the further authors' surnames, and "+" if the list is cut short
    year: int
    first_year: int  # of the original, if this is a later edition
    title: str
    numbers: str  # in the title, and a book's volume
    container: str
    volume: str
    page: str  # the first
    form: str  # "article", "paper" (at a meeting), "book", "draft", "classic", "abridged" or ""
    letter: str
    scope: str  # the document, for a variant that other documents do not share
    doi: str | None
    isbn: str | None
    catalogue: str | None  # "pmid:123"
    id: str = ""

    def blocks(self) -> tuple[str | None, ...]:
        """Its key in each of ``BLOCKS``. Two variants are compared only if they share one."""
        family = self.family.replace("-", "")
        abridged_book = self.form == ABRIDGED and not self.page
        whole, telling, start = _title_keys(self.title, self.container if abridged_book else None)
        # With no author, a journal's volume and page stand in.
        who = family or (self.page and f"{self.volume}:{self.page}")
        return (
            self.doi,
            self.isbn,
            self.catalogue,
            telling[:BLOCK_LETTERS] or (f"{whole} {self.year}" if whole else None),
            f"{family} {start}" if family and start else None,
            f"{family} {telling[-10:]}" if family and telling else None,
            f"{who} {self.year}" if who else None,
            # For a slip in the surname together with a title that is cut short.
            f"{family[0]} {self.year} {self.volume}:{self.page}"
            if family and self.volume and self.page
            else None,
            f"{who} {self.first_year}" if who and self.first_year else None,
        )

    def row(self) -> Json:
        return dict(zip(_COLUMNS, self + self.blocks(), strict=True))


_COLUMNS = (*Variant._fields[:-1], "bibgraph_id", *BLOCKS)


@lru_cache(maxsize=1 << 16)
def _title_keys(title: str, source: str | None) -> tuple[str, str, str]:
    """All of a title's letters; enough of them to tell the work; the start of its first word."""
    main = title.partition(BREAK)[0].replace(" ", "")
    whole = title.replace(BREAK, "").replace(" ", "")
    telling = next((text for text in (main, whole) if len(text) >= DISTINCT_LETTERS), "")
    start = next(iter(title_of(title if source is None else source).words), main)
    return whole, telling, start[:START_LETTERS]


def variant_of(work: Work, document: str, *, own: bool = False, alone: bool = False) -> Variant:
    """The variant of a reference in ``document``, or with ``own`` of the document itself."""
    shared, vague, identified = _features(work)
    if own and (vague or not (identified or shared.family)):
        return _with_id(shared._replace(scope=OWN + document))
    if alone or shared.letter or (vague and not shared.family):
        return _with_id(shared._replace(scope=document))
    return shared


@lru_cache(maxsize=1 << 15)
def _features(work: Work) -> tuple[Variant, bool, bool]:
    """Its variant with no scope; whether that is vague; whether more than a title identifies it."""
    work = as_classic(work)
    # Wherever an edition of a listed text stands, it is that text.
    if work.kind == "classic" and library().text_of(work):
        work = replace(work, container=None, volume=None, pages=None, doi=None)
    page, volume = number_in(work.pages), number_in(work.volume)
    printed_title, printed_container = work.title or "", work.container or ""
    if not printed_title and not page and not volume:
        printed_title, printed_container = printed_container, ""
    if (form := form_of(work)) == ABRIDGED:  # its source may be its title, its journal or its book
        printed_title, printed_container = "", printed_title or printed_container
    title, numbers = title_and_numbers(printed_title)
    container = _container(printed_container)
    if not container and title and not page:
        numbers, volume = numbers | ({volume} if volume else set()), ""
    family, given, names = _byline(work)
    catalogue = _catalogue(dict(work.ids)) if work.ids else None
    identified = bool(work.doi or catalogue or (family and page) or (work.abridged and container))
    vague = not identified and (not title or is_generic(title))
    variant = Variant(
        family,
        given,
        names,
        work.year or work.original_year or 0,
        (work.original_year or 0) if work.original_year != work.year else 0,
        title,
        " ".join(sorted(numbers)),
        container,
        volume,
        page if container or volume else "",
        form,
        work.letter if vague else "",
        "",
        work.doi.lower()[:200] if work.doi else None,
        isbn_key(work.isbn) if work.isbn else None,
        catalogue,
    )
    return _with_id(variant), vague, identified


def _byline(work: Work) -> tuple[str, str, str]:
    """A variant's ``family``, ``given`` and ``names``."""
    further = [key for name in work.authors[1:NAMES_KEPT] if (key := surname_key(name.family))]
    names = " ".join([*further, "+"] if work.et_al or len(work.authors) > NAMES_KEPT else further)
    if not work.authors:
        return "", "", names
    return surname(work.authors[0].family), " ".join(given_names(work.authors[0].given)[:3]), names


def _catalogue(ids: dict[str, str]) -> str | None:
    return next((f"{name}:{ids[name][:200]}" for name in CATALOGUES if name in ids), None)


def _with_id(variant: Variant) -> Variant:
    """Ids that sort by surname keep the variants that are compared in one batch."""
    fields = variant[:-1]
    return Variant._make((*fields, f"v{_prefix(variant.family)}{digest(*fields, '')}"))


@lru_cache(maxsize=1 << 14)
def _prefix(family: str) -> str:
    return digest(family.replace("-", ""))[:4]


def form_of(work: Work) -> str:
    if work.kind == "classic":
        return "classic"
    if work.abridged:
        return ABRIDGED
    if work.status == "forthcoming":
        return "draft"
    in_print = work.publisher or work.place or work.isbn
    return _form_of_outlet(work.container or "", work.publisher or "") or "book" * bool(in_print)


@lru_cache(maxsize=1 << 14)
def _form_of_outlet(container: str, publisher: str) -> str:
    container = _container(container)
    if holds_phrase(f"{container} {_container(publisher)}", "draft_words"):
        return "draft"
    return container and ("paper" if holds_phrase(container, "meeting_words") else "article")


@lru_cache(maxsize=1 << 14)
def _container(text: str) -> str:
    return title_and_numbers(text)[0]
