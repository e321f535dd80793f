"""Tables as people save them: any separator, a title above the header, empty rows, workbooks."""

import csv
import io
import math
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from bibgraph.errors import UnreadableError
from bibgraph.lexicon import fold
from bibgraph.limits import MB
from bibgraph.read.packed import decode, open_zip

SEPARATORS = "\t,;|"
MAX_TITLE_ROWS = 50
MAX_HEADING = 100  # characters
OVERFULL = "has more cells than the header; put quotes around a cell that contains the separator"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_END = "\ufffe"  # a last line of our own: a quotation that is never closed swallows it

csv.field_size_limit(max(csv.field_size_limit(), 64 * MB))  # Scopus has a bibliography in a cell

Lines = Iterator[tuple[int, list[str]]]  # the rows that are not empty, with their numbers


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    sheet: str = ""
    overfull: bool = False  # it has more cells than the header, so they may have shifted
    values: Sequence[str] = ()  # all its cells, in order

    @property
    def where(self) -> str:
        return where(self.sheet, self.line)

    def __getitem__(self, column: str) -> str:
        return self.cells.get(fold(column), "")


@dataclass(frozen=True, slots=True)
class Table:
    header: list[str]  # folded: "Print ISSN" is "printissn"
    rows: list[Row]
    sheet: str = ""
    other_sheets: tuple[str, ...] = ()  # that are not empty, and hold no such table


def where(sheet: str, line: int) -> str:
    return f"sheet {sheet!r}, row {line}" if sheet else f"line {line}"


def columns(*names: str) -> Callable[[list[str]], bool]:
    """A test for a header that has all these columns."""
    return lambda header: all(fold(name) in header for name in names)


def read_table(
    data: bytes,
    wanted: Callable[[list[str]], bool],
    expected: str = "the expected columns",
    overfull: bool = False,
) -> Table:
    """The rows under the first one that ``wanted`` accepts as a header, from every sheet.

    A row with too many cells refuses the file, unless the caller takes ``overfull`` rows.
    """
    others: list[str] = []
    found = list(tables(data, wanted, overfull, others))
    if not found:
        raise UnreadableError(f"found no header row with {expected}")
    rows = [row for table in found for row in table.rows]
    return replace(found[0], rows=rows, other_sheets=tuple(others))


def tables(
    data: bytes,
    wanted: Callable[[list[str]], bool],
    overfull: bool = False,
    other_sheets: list[str] | None = None,
) -> Iterator[Table]:
    """A text's one table, or one from each sheet that has it."""
    for sheet, lines in grids(data):
        header = None
        for _, cells in islice(lines, MAX_TITLE_ROWS):
            header = [fold(cell) for cell in cells]
            if wanted(header):
                rows = [_row(header, sheet, *line) for line in lines if line[1] != cells]
                if not overfull and (bad := next((row for row in rows if row.overfull), None)):
                    raise UnreadableError(f"{bad.where} {OVERFULL}")
                yield Table(header, rows, sheet)
                if not sheet:
                    return
                break
        else:
            if sheet and header and other_sheets is not None:
                other_sheets.append(sheet)


def headers(data: bytes) -> Iterator[list[str]]:
    """Each row that could be a header, folded."""
    for _, lines in grids(data):
        with suppress(UnreadableError):  # as when the separator is not the file's
            for _, cells in islice(lines, MAX_TITLE_ROWS):
                yield [fold(cell) for cell in cells if len(cell) <= MAX_HEADING]


def _row(header: list[str], sheet: str, line: int, cells: list[str]) -> Row:
    # Reversed, so that the first of two columns with one name counts.
    named = dict(reversed(list(zip(header, cells, strict=False))))
    return Row(line, named, sheet, not sheet and any(cells[len(header) :]), cells)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def grids(data: bytes) -> Iterator[tuple[str, Lines]]:
    """Every way to see the file as rows: a workbook's named sheets, or text by each separator."""
    if is_workbook(data):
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
