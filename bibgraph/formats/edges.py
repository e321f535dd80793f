"""Edge lists: a citing key, a cited key and perhaps a weight on each row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

from bibgraph.errors import UnreadableError
from bibgraph.formats.table import MAX_TITLE_ROWS, Lines, grids, is_total, number, where
from bibgraph.formats.values import clean
from bibgraph.lexicon import fold
from bibgraph.model import Record, Reference, Work
from bibgraph.settings import Settings
from bibgraph.works.keys import parse_key

_HEADERS = (
    ("source", "citing", "citer", "from"),
    ("target", "cited", "cites", "to"),
    ("weight", "count", "citations", "times", "mentions", "frequency", "n"),
)

Places = list[int | None]  # the columns of source, target and weight


@dataclass(frozen=True, slots=True)
class _Table:
    sheet: str
    places: Places
    lines: Lines
    header: list[str] | None
    doubtful: list[int]  # lines above the table that may have been meant as rows


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    """A record for each citing work. Repeated rows add up; between sheets the larger counts."""
    cited: defaultdict[Work, Counter[Work]] = defaultdict(Counter)
    printed: dict[Work, str] = {}
    warnings: list[str] = []
    for table in _tables(data, warnings):
        for (source, target), weight in _edges(table, printed).items():
            cited[source][target] = max(cited[source][target], weight)
    if not cited:
        raise UnreadableError("the edge list has no rows")
    for item, (citing, counts) in enumerate(cited.items()):
        references = (Reference(w, printed[w], n, "markup") for w, n in counts.items())
        yield Record("", citing, tuple(references), warnings=() if item else tuple(warnings))


def is_edge_list(opening: str) -> bool:
    """Whether a text that begins so is mostly rows of keys, as Excel's "Unicode Text" may be."""
    with suppress(UnreadableError):
        first_lines = "\n".join(opening.splitlines()[:MAX_TITLE_ROWS])
        for table in _tables(first_lines.encode(), []):
            rows = [_cells(cells, table.places)[:2] for _, cells in table.lines]
            edges = sum(all(map(_parsed, row)) and any(map(_is_dated, row)) for row in rows)
            return 2 * edges > len(rows) + len(table.doubtful)
    return False


def _edges(table: _Table, printed: dict[Work, str]) -> Counter[tuple[Work, Work]]:
    edges: Counter[tuple[Work, Work]] = Counter()
    for line, cells in table.lines:
        if is_total(cells) or cells == table.header:  # joined files repeat the header
            continue
        *keys, weight = _cells(cells, table.places)
        try:
            source, target = map(_work, keys)
            edges[source, target] += _weight(weight)
        except ValueError as error:
            raise UnreadableError(f"{where(table.sheet, line)}: {error}") from error
        for work, key in zip((source, target), keys, strict=True):
            if work not in printed:
                printed[work] = clean(key) or ""
    return edges


def _cells(cells: list[str], places: Places) -> list[str]:
    return [cells[i] if i is not None and i < len(cells) else "" for i in places]


def _tables(data: bytes, warnings: list[str]) -> Iterator[_Table]:
    """A text's one table, or one from each sheet. What is passed over gets a warning."""
    found = False
    for sheet, lines in grids(data):
        opening = list(islice(lines, MAX_TITLE_ROWS))
        if table := _under_header(sheet, opening, lines) or _of_keys(sheet, opening, lines):
            found = True
            warnings += (f"{where(sheet, n)} was taken for a heading" for n in table.doubtful)
            yield table
            if not sheet:
                return
        elif sheet and opening:
            warnings.append(f"the sheet {sheet!r} is no edge list, and was left out")
    if not found:
        raise UnreadableError(
            'not an edge list, with rows such as "Lewis 1973","Quine 1960",2; nor an export of'
            " Web of Science (columns PT, AU, TI) or Scopus (Authors, Title, Year, Source title)"
        )


def _under_header(sheet: str, opening: list[tuple[int, list[str]]], rest: Lines) -> _Table | None:
    for index, (_, cells) in enumerate(opening):
        header = [fold(cell) for cell in cells]
        places = [next((header.index(n) for n in ns if n in header), None) for ns in _HEADERS]
        if None not in places[:2]:
            if places[2] is None:
                places[2] = _other_weight(header, places, opening[-1][1])
            # Rows above the header are read too, as when sorting has moved it down.
            above = [row for row in opening[:index] if _is_edge(_cells(row[1], places))]
            return _Table(sheet, places, chain(above, opening[index + 1 :], rest), cells, [])
    return None


def _of_keys(sheet: str, opening: list[tuple[int, list[str]]], rest: Lines) -> _Table | None:
    """With no header, the first row that surely is an edge gives the columns."""
    for _, cells in opening:
        filled = [i for i, cell in enumerate(cells) if cell]
        if len(filled) > 1:
            places: Places = [filled[0], filled[1], filled[1] + 1]
            *keys, weight = _cells(cells, places)
            if any(map(_is_dated, keys)) and (
                all(map(_parsed, keys)) or number(weight) is not None
            ):
                break
    else:
        return None
    start = next(n for n, (_, cells) in enumerate(opening) if _is_edge(_cells(cells, places)))
    doubtful = [
        line
        for line, cells in opening[:start]
        if sum(map(bool, cells)) > 1 or any(map(_is_dated, cells))
    ]
    return _Table(sheet, places, chain(opening[start:], rest), None, doubtful)


def _is_edge(row: list[str]) -> bool:
    """Whether it was meant as one, so that a mistake in it is reported and not skipped."""
    source, target, weight = row
    both = _parsed(source) and _parsed(target)
    return bool(source and target and (both or _is_dated(source) or number(weight) is not None))


def _other_weight(header: list[str], taken: Places, row: list[str]) -> int | None:
    """A weight under another name is the only other column of numbers."""
    numeric = [
        place
        for place, (name, cell) in enumerate(zip(header, row, strict=False))
        if place not in taken and number(cell) is not None and not re.search("id$|year|page", name)
    ]
    return numeric[0] if len(numeric) == 1 else None


def _weight(cell: str) -> int:
    value = number(cell) if cell else 1.0
    # "1.000" is one or a thousand, by country.
    if value is None or value < 0 or not value.is_integer() or re.search(r"[.,]\d{3}$", cell):
        raise ValueError(f"the weight {cell!r} is not a plain whole number")
    return int(value)


@lru_cache(maxsize=1 << 17)
def _parsed(cell: str) -> Work | None:
    return parse_key(unicodedata.normalize("NFKC", clean(cell) or ""))


def _is_dated(cell: str) -> bool:
    """Whether the cell is a key with a year. Any text with a comma would parse as a classic's."""
    work = _parsed(cell)
    return work is not None and work.kind != "classic"


def _work(cell: str) -> Work:
    if work := _parsed(cell):
        return work
    raise ValueError(f'{cell!r} is not a key such as "Lewis 1973"')
