"""Local files and folders."""

import glob
import os
import re
import stat
from collections.abc import Iterator
from unicodedata import normalize

from bibgraph.errors import BibgraphError
from bibgraph.sources.location import Location, cause
from bibgraph.sources.selection import Selection, is_hidden

DOCUMENTS = (".pdf", ".docx", ".odt", ".epub")

# iCloud leaves ".name.pdf.icloud" in place of a file that it has moved off the disk.
_EVICTED = re.compile(r"\.(.+)\.icloud")
_MISSED_IF_EVICTED = (*DOCUMENTS, ".txt", ".md", ".xml", ".nxml", ".zip")
_IN_ICLOUD = "it is only in iCloud; choose Download Now in the Finder, and run this again"


def as_on_disk(path: str) -> str:
    """macOS names files with decomposed accents, and keyboards type composed ones."""
    if path.isascii() or os.path.lexists(path):
        return path
    folder, name = os.path.split(path)
    folder = as_on_disk(folder) if folder != path else folder
    spellings = (os.path.join(folder, normalize(form, name)) for form in ("NFC", "NFD"))
    return next(filter(os.path.lexists, spellings), path)


def is_evicted(path: str) -> bool:
    folder, name = os.path.split(path)
    return not os.path.lexists(path) and os.path.lexists(os.path.join(folder, f".{name}.icloud"))


def list_local(source: str, selection: Selection) -> Iterator[Location]:
    """Wildcards are expanded here too, because Windows shells do not."""
    source = as_on_disk(source)
    there = os.path.lexists(source) or is_evicted(source)
    paths = [source] if there else sorted(glob.glob(source, recursive=True))
    if not paths:
        raise BibgraphError(f"{source}: no such file or folder")
    return (found for path in paths for found in _visit(path, selection, set(), named=True))


def _visit(
    path: str, selection: Selection, seen: set[str], named: bool = False
) -> Iterator[Location]:
    try:
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode):
            if selection.is_recent(status.st_mtime):
                stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
                yield Location(path, status.st_size, stamp, named=named)
        elif not stat.S_ISDIR(status.st_mode):
            if named:
                yield Location(path, named=True, problem="it is not a regular file")
        elif (named or selection.recursive) and (real := os.path.realpath(path)) not in seen:
            seen.add(real)
            with os.scandir(path) as listing:
                # Links come last, so that a folder is met under its own name first.
                entries = sorted(listing, key=lambda entry: (entry.is_symlink(), entry.name))
            for entry in entries:
                if not is_hidden(entry.name):
                    yield from _visit(entry.path, selection, seen)
                elif evicted := _EVICTED.fullmatch(entry.name):
                    file = os.path.join(path, evicted[1])
                    if file.lower().endswith(_MISSED_IF_EVICTED) and is_evicted(file):
                        yield Location(file, problem=_IN_ICLOUD)
    except OSError as error:
        dead_link = os.path.islink(path) and not os.path.exists(path)
        if is_evicted(path):
            yield Location(path, named=named, problem=_IN_ICLOUD)
        elif not dead_link:
            yield Location(path, named=named, problem=cause(error))
        elif named or os.path.splitext(path)[1]:
            yield Location(path, named=named, problem="it is a link that leads nowhere")
