"""What reference managers export: BibTeX, BibLaTeX, RIS, CSL-JSON and tables."""

import re
from dataclasses import dataclass, replace
from importlib import import_module

from bibgraph.errors import UnreadableError
from bibgraph.model import Work
from bibgraph.read.packed import decode


@dataclass(frozen=True, slots=True)
class Entry:
    work: Work
    key: str = ""  # the citation key
    files: tuple[str, ...] = ()  # attachments, as the manager's own machine names them


def read_entries(data: bytes, name: str) -> list[Entry]:
    found: list[Entry] = import_module(f"{__name__}.{_module(data, name)}").entries(data)
    if not found:
        raise UnreadableError("holds no entries")
    return [replace(entry, work=_with_byline(entry.work)) for entry in found]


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
