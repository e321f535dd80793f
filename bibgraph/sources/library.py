"""A reference manager's library: its attached files, and who wrote them when."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from bibgraph.errors import UnreadableError
from bibgraph.formats.managers import Entry, read_entries
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.sources.folders import DOCUMENTS, as_on_disk


@dataclass(frozen=True, slots=True)
class Attachment:
    path: Path  # it may not exist
    identity: Work


def attachments(library: Path, notes: list[str]) -> Iterator[Attachment]:
    """``notes`` takes a line on each entry that is odd, and one on those that have no file."""
    entries = entries_of(library)
    claims: defaultdict[Path, list[Entry]] = defaultdict(list)
    bare = 0
    for entry in entries:
        documents = [name for name in files_of(entry) if name.lower().endswith(DOCUMENTS)]
        paths = [_locate(name, library) for name in documents]
        by_key = library.parent / f"{entry.key}.pdf"  # JabRef's convention
        if not paths and re.fullmatch(r"[\w.:+-]{1,200}", entry.key) and by_key.is_file():
            paths = [by_key]
        bare += not paths and not entry.is_empty
        for path in paths:
            claims[path].append(entry)
    notes += problems(str(library), entries)
    if not claims:
        raise UnreadableError(
            "none of its entries has an attached PDF; export it with its files, or run "
            f"`bibgraph ingest FOLDER --metadata {library.name}`"
        )
    if bare:
        notes.append(f"{library.name}: no document is attached to {bare:,} of its entries")
    for path, claimants in claims.items():
        # A volume that is attached to several chapters' entries takes no identity from them.
        if not (only := one_work(claimants)):
            notes.append(f"{library.name}: {path.name} is attached to different entries")
        yield Attachment(path, only.work if only else Work())


def entries_of(library: Path) -> list[Entry]:
    try:
        return read_entries(library.read_bytes(), library.name)
    except OSError as error:
        raise UnreadableError(error.strerror) from error


def problems(library: str, entries: Iterable[Entry]) -> list[str]:
    name = os.path.basename(library)
    return [f"{name}, {entry.where}: {entry.problem}" for entry in entries if entry.problem]


def files_of(entry: Entry) -> Iterator[str]:
    """The entry's files, as paths with forward slashes."""
    for name in entry.files:
        if name.startswith("file:"):
            name = unquote(re.sub(r"^file:(?://(?:localhost)?)?(?:/(?=[A-Za-z]:))?", "", name))
        name = name.replace("internal-pdf://", "PDF/").replace("\\", "/")
        # Two slashes would make Windows contact another machine.
        if "://" not in name and "\0" not in name:
            yield re.sub("^/+", "/", name)


def _locate(name: str, library: Path) -> Path:
    """Where the export says or, for a library that was moved, the path's end beside the export."""
    folder = library.parent
    stated = folder / (Path.home() / name[2:] if name.startswith("~/") else name)
    parts = name.split("/")
    ends = ["/".join(parts[start:]) for start in range(1, len(parts))]
    endnote = [data / name for data in sorted(folder.glob("*.Data"))] if parts[0] == "PDF" else []
    # Mendeley leaves out the first slash.
    for path in (stated, *endnote, Path("/", name), *(folder / end for end in ends)):
        if os.path.isfile(spelled := as_on_disk(str(path))):
            return Path(spelled)
    return stated


def one_work(entries: Iterable[Entry]) -> Entry | None:
    """One of the entries, unless they describe different works."""
    distinct = {(e.work.key, fold(e.work.title or "")): e for e in entries}
    return next(iter(distinct.values())) if len(distinct) == 1 else None
