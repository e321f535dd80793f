"""Edge lists: a citing key, a cited key and perhaps a weight on each row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice

from bibgraph.errors import UnreadableError
from bibgraph.formats.table import MAX_TITLE_ROWS, Lines, grids, is_total, number
from bibgraph.formats.values import clean
from bibgraph.lexicon import fold
from bibgraph.model import Record, Reference, Work
from bibgraph.settings import Settings
from bibgraph.works.keys import KEY, parse_key

_HEADERS = (
    ("source", "citing", "citer", "from"),
    ("target", "cited", "cites", "to"),
    ("weight", "count", "citations", "times", "mentions", "frequency", "n"),
)


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    """A record for each citing work. Rows that repeat an edge add up."""
    cited: defaultdict[Work, Counter[Work]] = defaultdict(Counter)
    printed: dict[Work, str] = {}
    works: dict[str, Work] = {}
    for line, (source, target, weight) in _rows(data):
        for key in (source, target):
            if key not in works:
                works[key] = _work(key, line)
                printed.setdefault(works[key], clean(key) or "")
        cited[works[source]][works[target]] += _weight(weight, line)
    if not cited:
        raise UnreadableError("the edge list has no rows")
    for citing, counts in cited.items():
        references = (Reference(w, printed[w], n, "markup") for w, n in counts.items())
        yield Record("", citing, tuple(references))


def _rows(data: bytes) -> Iterator[tuple[int, list[str]]]:
    places, lines = _find_table(data)
    for line, cells in lines:
        if not is_total(cells):
            yield line, [cells[i] if i is not None and i < len(cells) else "" for i in places]


def _find_table(data: bytes) -> tuple[list[int | None], Lines]:
    """The source, target and weight columns, by a header or else by the first row of keys."""
    for _, lines in grids(data):
        opening = list(islice(lines, MAX_TITLE_ROWS))
        for index, (_, cells) in enumerate(opening):
            header = [fold(cell) for cell in cells]
            places = [next((header.index(n) for n in ns if n in header), None) for ns in _HEADERS]
            if None not in places[:2]:
                if places[2] is None:
                    places[2] = _other_weight(header, places, opening[-1][1])
                return places, chain(opening[index + 1 :], lines)
        for index, (_, cells) in enumerate(opening):
            filled = [i for i, cell in enumerate(cells) if cell]
            # One key is enough, so that a mistake in the first row is reported and not skipped.
            keys = [i for i in filled[:2] if KEY.fullmatch(cells[i])]
            weighted = len(filled) > 2 and number(cells[filled[2]]) is not None
            if len(keys) == 2 or (keys and weighted):
                return [filled[0], filled[1], filled[1] + 1], chain(opening[index:], lines)
    raise UnreadableError('not an edge list: expected rows such as "Lewis 1973","Quine 1960",2')


def _other_weight(header: list[str], taken: list[int | None], row: list[str]) -> int | None:
    """A weight under another name is the only other column of numbers."""
    numeric = [
        place
        for place, (name, cell) in enumerate(zip(header, row, strict=False))
        if place not in taken and number(cell) is not None and not re.search("id$|year|page", name)
    ]
    return numeric[0] if len(numeric) == 1 else None


def _weight(cell: str, line: int) -> int:
    value = number(cell) if cell else 1.0
    # "1.000" is one or a thousand, by country.
    if value is None or value < 0 or not value.is_integer() or re.search(r"[.,]\d{3}$", cell):
        raise UnreadableError(f"line {line}: the weight {cell!r} is not a plain whole number")
    return int(value)


def _work(cell: str, line: int) -> Work:
    if work := parse_key(unicodedata.normalize("NFKC", clean(cell) or "")):
        return work
    raise UnreadableError(f'line {line}: {cell!r} is not a key such as "Lewis 1973"')
