"""Tables as people save them: any separator, a title above the header, empty rows, workbooks."""

import csv
import io
import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from bibgraph.errors import UnreadableError
from bibgraph.lexicon import fold
from bibgraph.read.packed import decode, open_zip

SEPARATORS = ",;\t|"
MAX_TITLE_ROWS = 50
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_END = "\ufffe"  # a last line of our own: a quotation that is never closed swallows it

Lines = Iterator[tuple[int, list[str]]]  # the rows that are not empty, with their numbers


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(fold(column), "")


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]  # folded: "Print ISSN" is "printissn"
    rows: list[Row]
    sheet: str = ""


def columns(*names: str) -> Callable[[list[str]], bool]:
    """A test for a header that has all these columns."""
    return lambda header: all(fold(name) in header for name in names)


def read_table(
    data: bytes, wanted: Callable[[list[str]], bool], expected: str = "the expected columns"
) -> Table:
    """The table under the first row that ``wanted`` accepts as a header."""
    table = next(tables(data, wanted), None)
    if table is None:
        raise UnreadableError(f"found no header row with {expected}")
    return table


def tables(data: bytes, wanted: Callable[[list[str]], bool]) -> Iterator[Table]:
    """Each such table: a workbook may have one on every sheet."""
    for sheet, lines in grids(data):
        for _, cells in islice(lines, MAX_TITLE_ROWS):
            header = [fold(cell) for cell in cells]
            if wanted(header):
                yield Table(header, list(_rows(header, lines, is_text=not sheet)), sheet)
                break


def _rows(header: list[str], lines: Lines, is_text: bool) -> Iterator[Row]:
    for line, cells in lines:
        if is_text and any(cells[len(header) :]):
            raise UnreadableError(
                f"line {line} has more cells than the header; put quotes around a cell that "
                "contains the separator"
            )
        # Reversed, so that the first of two columns with one name counts.
        yield Row(line, dict(reversed(list(zip(header, cells, strict=False)))))


def grids(data: bytes) -> Iterator[tuple[str, Lines]]:
    """Every way to see the file as rows: a workbook's named sheets, or text by each separator."""
    if data.startswith((_ZIP, _OLD_EXCEL)):
        yield from _sheets(data)
        return
    text = decode(data)
    if not text.strip():
        raise UnreadableError("the file is empty")
    for separator in SEPARATORS:
        if separator == "," or separator in text:
            yield "", _split(text, separator)


def _split(text: str, separator: str) -> Lines:
    source = chain(io.StringIO(text, newline=None), [_END])
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if row and row[-1].endswith(_END):
                if row == [_END]:
                    return
                raise csv.Error("a quotation mark is never closed")
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].startswith("```"):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"line {line}: {error}") from error


def _sheets(data: bytes) -> Iterator[tuple[str, Lines]]:
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(_ZIP):
        open_zip(data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            values = sheet.to_python(skip_empty_area=False)
            rows = enumerate(([_cell(value) for value in row] for row in values), 1)
            yield name, (row for row in rows if any(row[1]))
    except CalamineError as error:
        raise UnreadableError(f"not a readable workbook: {error}") from error


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).strip()


def is_total(cells: Iterable[str]) -> bool:
    """Whether a row is a spreadsheet's sum: the word and otherwise only numbers."""
    return [fold(cell) for cell in cells if cell and number(cell) is None] in (["total"], ["sum"])


def number(cell: str) -> float | None:
    """A number with a decimal point or a decimal comma; None for anything else."""
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
