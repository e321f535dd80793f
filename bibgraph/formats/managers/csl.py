"""CSL-JSON."""

from msgspec import Struct, field

from bibgraph.errors import UnreadableError
from bibgraph.formats.jsonfile import objects, shaped
from bibgraph.formats.managers import Entry, dated
from bibgraph.formats.managers.bibtex import split_files
from bibgraph.formats.values import body, clean, person
from bibgraph.model import Name, Work
from bibgraph.read.packed import decode
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

_Text = str | int | float | list[str] | None


class CslName(Struct, rename="kebab"):
    family: str | None = None
    given: str | None = None
    suffix: str | None = None
    non_dropping_particle: str | None = None
    dropping_particle: str | None = None
    literal: str | None = None
    name: str | None = None  # Crossref's word for `literal`


class CslDate(Struct, rename="kebab"):
    date_parts: list[list[str | int | None]] | None = None
    raw: str | None = None
    literal: str | None = None


class Item(Struct, rename="kebab"):
    id: _Text = None
    citation_key: _Text = None
    author: list[CslName] | None = None
    editor: list[CslName] | None = None
    issued: CslDate | str | int | None = None
    original_date: CslDate | str | int | None = None
    title: _Text = None
    subtitle: _Text = None
    container_title: _Text = None
    volume: _Text = None
    issue: _Text = None
    page: _Text = None
    publisher: _Text = None
    publisher_place: _Text = None
    doi: _Text = field(default=None, name="DOI")
    issn: _Text = field(default=None, name="ISSN")
    file: _Text = None

    def work(self) -> Work:
        return Work(
            authors=_names(self.author),
            editors=_names(self.editor),
            year=_year(self.issued),
            original_year=_year(self.original_date),
            title=": ".join(filter(None, (_text(self.title), _text(self.subtitle)))) or None,
            container=_text(self.container_title),
            volume=_text(self.volume),
            issue=_text(self.issue),
            pages=_text(self.page),
            publisher=_text(self.publisher),
            place=_text(self.publisher_place),
            doi=doi_of(_text(self.doi)),
            issn=issn_of(_text(self.issn)),
        )


def entries(data: bytes) -> list[Entry]:
    values = enumerate(objects(decode(data), "items"), 1)
    return [_entry(value, f"entry {number}") for number, value in values]


def _entry(value: object, where: str) -> Entry:
    try:
        item = shaped(value, Item, "CSL-JSON")
    except UnreadableError as error:
        return Entry(where=where, problem=f"{error}; it was left out")
    files = ";".join(item.file) if isinstance(item.file, list) else str(item.file or "")
    key = _text(item.citation_key or item.id) or ""
    entry = Entry(item.work(), key, tuple(split_files(files)), where)
    typed = (
        item.issued.raw or item.issued.literal if isinstance(item.issued, CslDate) else item.issued
    )
    return entry if entry.work.year else dated(entry, _text(typed))


def _text(value: _Text) -> str | None:
    if isinstance(value, list):
        return clean(next(iter(value), None))
    return clean(f"{value:g}" if isinstance(value, float) else str(value or ""))


def _names(names: list[CslName] | None) -> tuple[Name, ...]:
    found: tuple[Name, ...] = ()
    for name in names or ():
        parts = name.dropping_particle, name.non_dropping_particle, name.family
        family = " ".join(filter(None, parts))
        found += person(family, name.given, name.suffix) or body(name.literal or name.name)
    return found


def _year(date: CslDate | str | int | None) -> int | None:
    if isinstance(date, CslDate):
        return year_of(date.date_parts) or year_of(date.raw or date.literal)
    return year_of(date)
