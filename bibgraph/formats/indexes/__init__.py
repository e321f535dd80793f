"""What the citation indexes export: Web of Science and Scopus. Each record is a citing work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bibgraph.errors import UnreadableError
from bibgraph.model import Record


def with_warnings(records: Sequence[Record], warnings: list[str], advice: str) -> Iterator[Record]:
    """The first record carries the file's warnings. ``advice`` says how to export references."""
    if not records:
        raise UnreadableError(next(iter(warnings), "it holds no records"))
    if not any(record.references for record in records):
        warnings = [*warnings, f"no record has references; {advice}"]
    yield replace(records[0], warnings=tuple(warnings))
    yield from records[1:]
