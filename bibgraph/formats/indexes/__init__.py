"""What the citation indexes export: Web of Science and Scopus. Each record is a citing work."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bibgraph.errors import UnreadableError
from bibgraph.model import Record

_FORMATTED = re.compile(r"([1-9]\d{0,2}(?:[,.'’ ]\d{3})+|\d+)(?:[.,]00?)?")


def number_as_exported(cell: str | None) -> str | None:
    """Undoes a spreadsheet's format of a whole number: "1,781", "26.0". Other text stays."""
    text = unicodedata.normalize("NFKC", cell or "")
    found = _FORMATTED.fullmatch(text)
    return re.sub(r"\D", "", found[1]) if found else text or None


def with_warnings(records: Sequence[Record], warnings: list[str], advice: str) -> Iterator[Record]:
    """The first record carries the file's warnings. ``advice`` says how to export references."""
    if not records:
        raise UnreadableError(next(iter(warnings), "it holds no records"))
    if not any(record.references for record in records):
        warnings = [*warnings, f"no record has references; {advice}"]
    yield replace(records[0], warnings=tuple(warnings))
    yield from records[1:]
