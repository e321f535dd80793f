"""``documents``: which work each file is, and the sheet in which the user corrects that."""

import os
import re
from pathlib import Path
from unicodedata import normalize

from anyascii import anyascii

from bibgraph.errors import BibgraphError
from bibgraph.export.spreadsheet import one_line
from bibgraph.formats.table import Row, is_total, number
from bibgraph.formats.values import clean
from bibgraph.graph.corrections import Correction, Edit, requests
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.queries.documents import FIELDS, Listed, listed
from bibgraph.graph.queries.lookup import find_documents
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.model import Name
from bibgraph.pipeline.correct import MAX_YEAR, Applied
from bibgraph.pipeline.sheets import NO, UNDECIDED, YES, answer_of, in_row, read_sheet, write_sheet
from bibgraph.works.names import parse_name, parse_names
from bibgraph.works.years import YEARS, year_of

HEADER = ("file", "item", *FIELDS, "checked", "doubts", "key", "works", "found_in", "id")
HASH_DIGITS, CELL_DIGITS = 12, 5  # of a row's id: the file's hash, and each of three cells'


def documents(target: Target) -> list[Listed]:
    with open_graph(target) as store:
        return listed(store)


def cells(one: Listed) -> dict[str, str]:
    """The author, year and title as the sheet shows them."""
    names = (", ".join(filter(None, (n.family, n.given, n.suffix))) for n in one.work.authors)
    texts = "; ".join(names), str(one.work.year or ""), one.work.title or ""
    return dict(zip(FIELDS, map(_plain, texts), strict=True))


def found_in(one: Listed) -> str:
    """ "author and title: title page; year: journal line"."""
    sources: dict[str, list[str]] = {}
    for name, source in one.basis.items():
        sources.setdefault(source, []).append(name)
    return "; ".join(f"{', '.join(names)}: {source}" for source, names in sources.items())


def as_row(one: Listed) -> list[object]:
    shown = cells(one)
    file = one.file.removeprefix(os.getcwd() + os.sep)
    row_id = f"{_name(one)}-{''.join(map(_mark, shown.values()))}" if one.document else ""
    doubts = "; ".join(one.doubts)
    return [
        file,
        one.item or "",
        *shown.values(),
        "",
        doubts,
        one.key,
        one.works,
        found_in(one),
        row_id,
    ]


def write_documents(target: Target, path: Path, force: bool = False) -> list[Listed]:
    found = documents(target)
    write_sheet(path, HEADER, map(as_row, found), force)
    return found


def apply_documents(target: Target, path: Path) -> Applied:
    """Makes a correction of each row that was changed or checked; or fails, and makes none."""
    rows = read_sheet(path, "file", *FIELDS)
    with open_store(target) as store:
        dedupe(store)
        known = {_name(one): one for one in listed(store) if one.document}
        made: dict[str, Correction] = {}
        for row in rows:
            with in_row(path, row):
                if (one := _document(store, row, known)) and (change := _change(row, one)):
                    correction = requests.edit_document(one.document, one.file, change)
                    if made.setdefault(one.document, correction).edit != change:
                        raise BibgraphError("an earlier row says otherwise of the same document")
        recorded = requests.record(store, list(made.values())) if made else []
        return Applied([correction.summary for correction in recorded], dedupe(store))


def _name(one: Listed) -> str:
    """It begins with a letter, so that a spreadsheet takes it for no number."""
    return f"d{one.document[:HASH_DIGITS]}-{one.item}"


def _plain(cell: str) -> str:
    """Without what a spreadsheet adds or changes, such as the apostrophe before a formula."""
    return " ".join(re.sub(r"^'(?=[-=+@])", "", normalize("NFC", one_line(cell))).split())


def _mark(cell: str) -> str:
    return digest(cell)[:CELL_DIGITS]


def _document(store: Store, row: Row, known: dict[str, Listed]) -> Listed | None:
    """None for a row that says nothing: a total, or a file that could not be read."""
    if one := known.get(row["id"].lower().rpartition("-")[0]):
        return one
    typed = [_plain(row[name]) for name in FIELDS]
    untouched = row["id"].lower().endswith("".join(map(_mark, typed)))
    if ((untouched or not any(typed)) and not row["checked"]) or is_total(row.values):
        return None
    if not row["file"]:
        raise BibgraphError("it names no file")
    path, found = find_documents(store, _plain(row["file"]))
    item = int(number(row["item"]) or 0)
    if not (one := known.get(f"d{found[0][:HASH_DIGITS]}-{item}")):
        raise BibgraphError(f"{path} has no item {item}")
    return one


def _change(row: Row, one: Listed) -> Edit | None:
    """All three fields, so that the file is what its row shows. An empty cell changes nothing."""
    shown, typed = cells(one), {name: _plain(row[name]) for name in FIELDS}
    if typed["year"]:
        typed["year"] = str(_year(typed["year"]) or "")
    marks = row["id"].lower().rpartition("-")[2]
    changed = {
        name
        for n, (name, cell) in enumerate(typed.items())
        # Ignore unedited cells, so that an old sheet undoes no later correction.
        if cell
        and _mark(cell) != marks[n * CELL_DIGITS : (n + 1) * CELL_DIGITS]
        and not _is_saved_form(cell, shown[name])
    }
    checked = answer_of(row["checked"])
    if checked not in YES + NO + UNDECIDED:
        raise BibgraphError(f'under "checked", write "yes" or nothing, not {row["checked"]!r}')
    work = one.work
    authors = _authors(clean(typed["author"]) or "") if "author" in changed else work.authors
    change = Edit(
        authors or None,
        int(typed["year"]) if "year" in changed else work.year,
        clean(typed["title"]) if "title" in changed else work.title,
    )
    same = change == Edit(work.authors or None, work.year, work.title)
    confirmed = checked in YES and change != Edit() and not one.is_stated
    return change if confirmed or not same else None


def _is_saved_form(cell: str, shown: str) -> bool:
    """Whether the cell is the text shown, after a spreadsheet that saves only Windows-1252."""

    def form(letter: str) -> str:
        fits = letter.encode("cp1252", "ignore")
        return (
            re.escape(letter)
            if fits
            else f"(?:{re.escape(letter)}|[?_]{{1,2}}|{re.escape(anyascii(letter))})"
        )

    return cell == shown or (
        len(cell) >= len(shown) and re.fullmatch("".join(map(form, shown)), cell) is not None
    )


def _year(cell: str) -> int | None:
    if answer_of(cell).replace(".", "").replace(" ", "") == "nd":
        return None
    value = number(cell)
    year = year_of(re.sub(r"^(\d)[,. ](\d{3})$", r"\1\2", cell))
    if year is None and value is not None and value.is_integer() and abs(value) < YEARS.start:
        year = int(value)
    if year is None or abs(year) > MAX_YEAR:
        raise BibgraphError(f"{cell!r} is not a year")
    return year


def _authors(cell: str) -> tuple[Name, ...]:
    """Semicolons part the names; without any, the cell is read as any printed list."""
    parts = [part for part in cell.split(";") if part.strip()]
    names = tuple(map(parse_name, parts)) if len(parts) > 1 else parse_names(cell)
    if not names or not all(name.family for name in names):
        raise BibgraphError(f'write the authors as "Family, Given; Family, Given", not {cell!r}')
    return names
