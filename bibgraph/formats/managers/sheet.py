"""A table of documents: one typed by hand, or Zotero's CSV export."""

import re

from bibgraph.errors import UnreadableError
from bibgraph.formats.managers import Entry
from bibgraph.formats.managers.bibtex import split_files
from bibgraph.formats.table import Row, read_table
from bibgraph.formats.values import clean, people
from bibgraph.model import Name, Work
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.names import parse_names
from bibgraph.works.years import year_of

_COLUMNS = {
    "file": ("file", "filename", "path", "filepath", "pdf", "fileattachments"),
    "author": ("author", "authors", "creator"),
    "editor": ("editor", "editors"),
    "year": ("year", "publicationyear", "date"),
    "title": ("title",),
    "doi": ("doi",),
    "container": ("journal", "container", "publicationtitle", "sourcetitle"),
    "issn": ("issn",),
}
_UNDATED = re.compile(r"\W*(?:n\.? ?d|n/?a|forthcoming|)\W*", re.I)


def entries(data: bytes) -> list[Entry]:
    table = read_table(data, _is_header, "the columns author and year, and file, doi or title")
    return [_entry(row) for row in table.rows]


def _is_header(header: list[str]) -> bool:
    known = {column for column, names in _COLUMNS.items() if set(names) & set(header)}
    return len(known) >= 2 and bool(known & {"file", "doi", "title"})


def _entry(row: Row) -> Entry:
    cell = {
        column: next(filter(None, (row[name] for name in names)), "")
        for column, names in _COLUMNS.items()
    }
    year = year_of(cell["year"])
    if year is None and not _UNDATED.fullmatch(cell["year"]):
        raise UnreadableError(f"line {row.line}: {cell['year']!r} has no four-digit year")
    work = Work(
        authors=_names(clean(cell["author"]) or ""),
        editors=_names(clean(cell["editor"]) or ""),
        year=year,
        title=clean(cell["title"]),
        container=clean(cell["container"]),
        doi=doi_of(cell["doi"]),
        issn=issn_of(cell["issn"]),
    )
    files = tuple(split_files(cell["file"]))
    return Entry(work, "" if files else cell["file"], files)  # a name typed without ".pdf"


def _names(cell: str) -> tuple[Name, ...]:
    if ";" in cell or (cell.count(",") < 2 and not re.search(r"&|\band\b|\bet al", cell)):
        return people(*cell.split(";"))
    return parse_names(cell)
