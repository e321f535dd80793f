"""Local files and folders."""

import glob
import os
import stat
from collections.abc import Iterator

from bibgraph.errors import BibgraphError
from bibgraph.sources.location import Location, cause
from bibgraph.sources.selection import Selection, is_hidden


def list_local(source: str, selection: Selection) -> Iterator[Location]:
    """Wildcards are expanded here too, because Windows shells do not."""
    paths = [source] if os.path.lexists(source) else sorted(glob.glob(source, recursive=True))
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
    except OSError as error:
        dead_link = os.path.islink(path) and not os.path.exists(path)
        if not dead_link:
            yield Location(path, named=named, problem=cause(error))
        elif named or os.path.splitext(path)[1]:
            yield Location(path, named=named, problem="it is a link that leads nowhere")
