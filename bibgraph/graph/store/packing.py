"""Passes rows to LadybugDB as lines of text, which the statement splits again.

Its Python binding takes five times the time and memory for a list of dicts, and cannot type a field
that is null in every row.
"""

import re
from collections.abc import Sequence
from typing import Any

from bibgraph.model import Json

# Unicode sets these noncharacters aside for such use. One in a document's text becomes U+FFFD.
FIELD, ITEM, NULL, EMPTY = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_RESERVED = re.compile(f"[{FIELD}-{EMPTY}]")
_UNWIND = re.compile(r"UNWIND \$rows AS (\w+)")

_TYPES = {bool: "BOOLEAN", int: "INT64", float: "DOUBLE"}
# Fields that are not text, and can be null or empty in every row.
_OPTIONAL = {
    "page": "INT64",
    "page_count": "INT64",
    "year": "INT64",
    "years": "INT64[]",
    "citescore": "DOUBLE",
    "sjr": "DOUBLE",
}


def pack(cypher: str, rows: Sequence[Json]) -> tuple[str, list[str]]:
    """The statement and the value of ``$rows`` that do the same as these."""
    columns, fields = [], []
    for name in rows[0]:
        if f".{name}" in cypher:
            cells, expression = _column(name, [row[name] for row in rows])
            columns.append(cells)
            fields.append(f"`{name}`: {expression.replace('@', f'cells[{len(columns)}]')}")
    unpack = f"UNWIND $rows AS line WITH string_split(line, '{FIELD}') AS cells WITH "
    text = _UNWIND.sub(lambda found: f"{unpack}{{{', '.join(fields)}}} AS {found[1]}", cypher)
    return text, list(map(FIELD.join, zip(*columns, strict=True)))


def _column(name: str, values: list[Any]) -> tuple[list[str], str]:
    """The cells, none empty since splitting would drop it, and the Cypher that reads cell ``@``."""
    sample = next((value for value in values if value is not None), None)
    nullable = f"nullif(@, '{NULL}')" if None in values else "@"
    if kind := _TYPES.get(type(sample)) or (not isinstance(sample, str) and _OPTIONAL.get(name)):
        return [NULL if v is None else str(v) for v in values], f"CAST({nullable} AS {kind})"
    if isinstance(sample, list):
        cells = [ITEM.join([_safe(text) or " " for text in v]) or EMPTY for v in values]
        nothing = "CAST([] AS STRING[])"
        return cells, f"CASE WHEN @ = '{EMPTY}' THEN {nothing} ELSE string_split(@, '{ITEM}') END"
    if _RESERVED.search("".join(filter(None, values))):
        values = [value and _safe(value) for value in values]
    cells = [NULL if v is None else v or EMPTY for v in values]
    if EMPTY in cells:
        return cells, f"CASE WHEN @ = '{EMPTY}' THEN '' ELSE {nullable} END"
    return cells, nullable


def _safe(text: str) -> str:
    return text if text.isascii() else _RESERVED.sub("\ufffd", text)
