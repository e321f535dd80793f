"""What bibgraph learns from a document, and its JSON form."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

import msgspec

Json = dict[str, Any]

Kind = Literal["publication", "classic", "statute", "case", "archive", "interview", "url", "other"]
Origin = Literal["list", "note", "text", "markup", "external"]
Style = Literal["author-date", "numeric", "author-page", "footnote", "endnote", "unknown"]

KEY_TITLE_WORDS = 4
STATED = "metadata"  # in a record's `basis`: the user has said so
PRINTING = 1450  # a work first made public before this year is ancient or medieval


@dataclass(frozen=True, slots=True)
class Name:
    family: str  # with its particle ("von Fintel"), or a body's whole name
    given: str = ""
    suffix: str = ""  # "Jr."
    corporate: bool = False
    author_id: str | None = None  # Semantic Scholar's authorId


@dataclass(frozen=True, slots=True)
class Work:
    """One description of a work, as one place prints it."""

    authors: tuple[Name, ...] = ()  # the editors, when there is no author
    year: int | None = None  # as printed for this edition
    title: str | None = None
    original_year: int | None = None
    letter: str = ""  # the "a" of "1973a"; it means something only inside the citing document
    status: Literal["forthcoming", "n.d."] | None = None
    et_al: bool = False  # the printed list of authors is cut short
    edited: bool = False  # `authors` holds editors
    editors: tuple[Name, ...] = ()
    translators: tuple[Name, ...] = ()
    container: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    edition: str | None = None
    publisher: str | None = None
    place: str | None = None
    doi: str | None = None  # bare and lower-case: "10.1000/xyz"
    isbn: str | None = None
    issn: str | None = None
    url: str | None = None
    kind: Kind = "publication"
    ids: tuple[tuple[str, str], ...] = ()  # ("paperId" | "dblp_key" | "openalex" | "pmid", value)
    abridged: bool = False  # as Web of Science cites: one author, and an abbreviated source

    @property
    def is_publication(self) -> bool:
        return self.kind in ("publication", "classic")

    @property
    def is_modern_classic(self) -> bool:
        """Such a work is keyed by its first year, and other classics by their titles."""
        return self.kind == "classic" and (self.original_year or 0) >= PRINTING

    @property
    def byline(self) -> str:
        """The Author part of the key; the title's first words for an anonymous work."""
        families = [name.family for name in self.authors]
        if not families:
            opening = (self.title or self.container or "Anonymous").split()[:KEY_TITLE_WORDS]
            return " ".join(opening).rstrip(".,:;")
        if self.et_al or len(families) > 2:
            return f"{families[0]} et al."
        return " & ".join(families)

    @property
    def key(self) -> str:
        """The Author Year key, before the graph letters it or adds an initial."""
        if self.kind == "classic" and self.authors and self.title and not self.is_modern_classic:
            return f"{self.byline}, {self.title}"
        return f"{self.byline} {self.original_year or self.year or self.status or 'n.d.'}"


@dataclass(frozen=True, slots=True)
class Mention:
    """One citation in the text."""

    text: str  # as printed: "Lewis (1973: 12)"
    pattern: str = ""  # the form that matched: "narrative", "ibid", ...
    page: int | None = None  # in the file, from 1
    printed_page: str | None = None
    locator: str | None = None  # the place cited: "12", "ch. 3"
    sentence: str | None = None  # for a note, the body sentence that it hangs on
    note: str | None = None  # the note's number
    second_hand: bool = False  # "cited in", "zitiert bei"
    note_text: str | None = None  # the note; of a long one, the part around the citation


@dataclass(frozen=True, slots=True)
class Reference:
    """A work that a document lists or cites.

    ``origin`` says where it was found: the bibliography, a note, the text alone (no entry matches
    it), a structured file's markup, or a database that knows no counts.
    """

    work: Work
    raw: str = ""
    count: int = 0
    origin: Origin = "list"
    page: int | None = None  # where `raw` stands
    mentions: tuple[Mention, ...] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """One document: what it is and what it cites."""

    path: str
    publication: Work = field(default_factory=Work)  # whatever is in doubt is left empty
    references: tuple[Reference, ...] = ()
    sha256: str = ""
    item: int = 0  # position in a file of many articles
    source: str = "pdf"  # the reader or service: "pdf", "text", "jats_xml", "openalex", ...
    style: Style = "unknown"
    page_count: int | None = None
    unresolved: tuple[Mention, ...] = ()  # citations that match no entry
    warnings: tuple[str, ...] = ()
    other_sources: tuple[Reference, ...] = ()  # statutes, cases, archives, interviews, bare URLs
    book: Work | None = None  # that it is a chapter of; any of its fields may be unknown
    basis: tuple[tuple[str, str], ...] = ()  # ("author" | "year" | "title", where it was found)
    sketch: str = ""  # of its text, by which copies are recognised
    trim: str = ""  # a chapter's page size, which the other files of its book share
    first_page: int | None = None  # of its `page_count` pages in the file, if that is not the first

    @property
    def own_pages(self) -> range:
        first = self.first_page or 1
        return range(first, first + (self.page_count or 0))


_ALWAYS_WRITTEN = frozenset(
    {"given", "authors", "year", "original_year", "title", "doi", "raw", "count", "references"}
)


_DEFAULTS: dict[type, list[tuple[str, Any]]] = {
    cls: [(f.name, f.default) for f in fields(cls)]
    for cls in (Name, Work, Mention, Reference, Record)
}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(member) for member in value]
    return value if value is None or isinstance(value, str | int) else to_json(value)


def to_json(value: Name | Work | Mention | Reference | Record) -> Json:
    """The JSON form. A reference is flat: its work's fields stand beside its own."""
    data: Json = {"key": value.key} if isinstance(value, Work) else {}
    for name, default in _DEFAULTS[type(value)]:
        member = getattr(value, name)
        if name == "work":
            data.update(to_json(member))
        elif member != default or name in _ALWAYS_WRITTEN:
            data[name] = _plain(member)
    return data


def work_from_json(data: Json) -> Work:
    """Raises ``ValueError``, naming the field, if the data has another shape."""
    return msgspec.convert(data, Work)


def record_from_json(data: Json) -> Record:
    """Raises ``ValueError``, naming the field, if the data has another shape."""
    nested = {
        name: [{**flat, "work": flat} for flat in msgspec.convert(data.get(name, []), list[Json])]
        for name in ("references", "other_sources")
    }
    return msgspec.convert(data | nested, Record)
