"""Sheets that the user fills in: written for a spreadsheet, and read back as it has saved them."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from unicodedata import normalize

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.export.spreadsheet import text_cell
from bibgraph.files import write_whole
from bibgraph.formats.table import Row, columns, read_table

YES = ("yes", "y", "x", "1", "true", "✓", "✔", "✅", "☑", "+", "ok")
NO = ("no", "n", "0", "false", "✗", "✘", "❌")
UNDECIDED = ("", "?", "skip", "unsure")


def write_sheet(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], force: bool
) -> None:
    with write_whole(path, force=force) as file:
        file.write("\ufeff")  # without it, Excel misreads accents
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows([text_cell(c) if isinstance(c, str) else c for c in row] for row in rows)


def read_sheet(path: Path, *wanted: str) -> list[Row]:
    expected = f"the columns {', '.join(wanted[:-1])} and {wanted[-1]}"
    try:
        return read_table(path.read_bytes(), columns(*wanted), expected).rows
    except UnreadableError as error:
        raise BibgraphError(f"{path}: {error}") from error
    except OSError as error:
        raise BibgraphError(f"{path}: {error.strerror}") from error


@contextmanager
def in_row(path: Path, row: Row) -> Iterator[None]:
    """Gives an error its place in the sheet."""
    try:
        yield
    except BibgraphError as error:
        raise BibgraphError(f"{path}, {row.where}: {error}") from error


def answer_of(cell: str) -> str:
    """Without an emoji's variation selector, and the apostrophe that keeps "=" from a formula."""
    return normalize("NFKC", cell).casefold().strip(" \t\ufe0f'\"“”.!")
