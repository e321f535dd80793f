"""What the citation indexes export: Web of Science and Scopus. Each record is a citing work."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bibgraph.errors import UnreadableError
from bibgraph.model import Record
from bibgraph.works.years import year_of


def year_in(cell: str | None) -> int | None:
    """A spreadsheet may have grouped its digits: "2,004"."""
    return year_of(re.sub(r"^(\d)\W(?=\d{3}$)", r"\1", cell or ""))


def with_warnings(records: Sequence[Record], warnings: list[str], advice: str) -> Iterator[Record]:
    """The first record carries the file's warnings. ``advice`` says how to export references."""
    if not records:
        raise UnreadableError(next(iter(warnings), "it holds no records"))
    if not any(record.references for record in records):
        warnings = [*warnings, f"no record has references; {advice}"]
    yield replace(records[0], warnings=tuple(warnings))
    yield from records[1:]
