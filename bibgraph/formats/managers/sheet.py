"""A table of documents: one typed by hand, or Zotero's CSV export."""

import re
from dataclasses import replace

from bibgraph.formats.managers import Entry, dated
from bibgraph.formats.managers.bibtex import split_files
from bibgraph.formats.table import OVERFULL, Row, read_table
from bibgraph.formats.values import clean, people
from bibgraph.model import Name, Work
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.names import OTHERS, parse_names

_ZOTEROS_FILES = "fileattachments"
_COLUMNS = {
    "file": (
        *("file", "files", "filename", "path", "filepath", "pdf", "pdffile", "document"),
        _ZOTEROS_FILES,
    ),
    "author": (
        *("author", "authors", "authorname", "authornames", "authorfullnames", "firstauthor"),
        *("creator", "creators", "surname", "lastname"),
    ),
    "editor": ("editor", "editors"),
    "year": ("year", "publicationyear", "yearofpublication", "pubyear", "published", "date"),
    "title": ("title", "articletitle", "documenttitle"),
    "doi": ("doi",),
    "container": ("journal", "container", "publicationtitle", "sourcetitle"),
    "issn": ("issn",),
}
_NO_VALUE = re.compile(r"\W*(?:n/?a)?\W*", re.I)


def entries(data: bytes) -> list[Entry]:
    expected = "the columns author and year, and file, doi or title"
    table = read_table(data, _is_header, expected, overfull=True)
    others = (
        Entry(where=f"sheet {name!r}", problem="it has no such header, and was left out")
        for name in table.other_sheets
    )
    return [*map(_entry, table.rows), *others]


def _is_header(header: list[str]) -> bool:
    known = {column for column, names in _COLUMNS.items() if set(names) & set(header)}
    return len(known) >= 2 and bool(known & {"file", "doi", "title"})


def _entry(row: Row) -> Entry:
    if row.overfull:
        return Entry(where=row.where, problem=f"it {OVERFULL}")
    cell = {
        column: next(filter(None, (row[name] for name in names)), "")
        for column, names in _COLUMNS.items()
    }
    typed = _ZOTEROS_FILES not in row.cells
    authors = clean(cell["author"]) or ""
    work = Work(
        authors=_names(authors, typed),
        editors=_names(clean(cell["editor"]) or "", typed),
        et_al=bool(OTHERS.search(authors)),
        title=clean(cell["title"]),
        container=clean(cell["container"]),
        doi=doi_of(cell["doi"]),
        issn=issn_of(cell["issn"]),
    )
    files = tuple(split_files(cell["file"]))
    if typed and cell["file"] and len(files) < 2:
        files = (cell["file"].strip('"'),)  # any ending or none; Windows copies paths in quotes
    entry = Entry(work, files=files, where=row.where, typed=typed)
    if not (work.authors or work.editors or work.title or work.doi or cell["year"]):
        return replace(entry, work=Work(), files=(), problem="it gives no author, year or title")
    return entry if _NO_VALUE.fullmatch(cell["year"]) else dated(entry, cell["year"])


def _names(cell: str, typed: bool) -> tuple[Name, ...]:
    """Zotero parts names with semicolons alone; people use any style."""
    return parse_names(cell) if typed and cell else people(*cell.split(";"))
