"""What reference managers export: BibTeX, BibLaTeX, RIS, CSL-JSON and tables."""

import re
from dataclasses import dataclass, field, replace
from importlib import import_module

from bibgraph.errors import UnreadableError
from bibgraph.model import Work
from bibgraph.read.packed import decode
from bibgraph.works.dates import Dating, parse_date
from bibgraph.works.years import year_of


@dataclass(frozen=True, slots=True)
class Entry:
    work: Work = field(default_factory=Work)
    key: str = ""  # the citation key
    files: tuple[str, ...] = ()  # attachments, as the manager's own machine names them
    where: str = ""  # "line 12"
    typed: bool = False  # by hand, so its paths are meant as they stand
    problem: str | None = None  # what could not be read; the work is empty if nothing could

    @property
    def label(self) -> str:
        """What the entry is known by, however its other fields and its line change."""
        return next(iter(self.files), self.key or self.work.doi or self.work.title or "")

    @property
    def is_empty(self) -> bool:
        return not self.files and self.work == Work()


def read_entries(data: bytes, name: str) -> list[Entry]:
    """An odd entry is among them, with its ``problem``; only a file with no other is refused."""
    found: list[Entry] = import_module(f"{__name__}.{_module(data, name)}").entries(data)
    if all(entry.is_empty for entry in found):
        problems = (f"{entry.where}: {entry.problem}" for entry in found if entry.problem)
        raise UnreadableError(next(problems, "holds no entries"))
    return [replace(entry, work=_with_byline(entry.work)) for entry in found]


def dated(entry: Entry, date: str | None) -> Entry:
    """The entry with its date, which people type as they like: "in press", "1998 [1781]"."""
    if not date:
        return entry
    dating = parse_date(date) or Dating(year_of(date))
    if not (dating.year or dating.status):
        return replace(entry, problem=f"{date!r} has no four-digit year; the rest was read")
    original_year = entry.work.original_year or dating.original_year
    work = replace(entry.work, year=dating.year, original_year=original_year, status=dating.status)
    return replace(entry, work=work)


def _module(data: bytes, name: str) -> str:
    if name.lower().endswith((".csv", ".tsv", ".xlsx", ".xls", ".ods")):
        return "sheet"
    text = decode(data)
    if re.match(r'\s*(?:\[\s*[{\]]|\{\s*")', text) or name.lower().endswith(".json"):
        return "csl"
    if re.search(r"(?:^|\r)TY\s+-", text, re.M):
        return "ris"
    return "bibtex" if re.search(r"@\w+\s*[{(]", text) or name.lower().endswith(".bib") else "sheet"


def _with_byline(work: Work) -> Work:
    if work.authors or not work.editors:
        return work
    return replace(work, authors=work.editors, editors=(), edited=True)
