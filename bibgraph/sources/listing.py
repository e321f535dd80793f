"""From what the user names to the locations of single files."""

import os
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.sources.folders import as_on_disk, is_evicted, list_local
from bibgraph.sources.location import IN_ARCHIVE, Fetcher, Location, is_url, printable
from bibgraph.sources.pmc import is_pmc, list_pmc
from bibgraph.sources.remote import list_remote
from bibgraph.sources.selection import Selection, is_hidden


def is_local(source: str) -> bool:
    return not (is_url(source) or is_pmc(source))


def absolute(source: str) -> str:
    """The one spelling of a source under which the graph knows it, from any working folder."""
    source = source.removeprefix("file://")
    return _resolved(as_on_disk(os.path.expanduser(source))) if is_local(source) else source


def _resolved(path: str) -> str:
    """Links to folders are followed. A link to a file keeps its own name, which says what it is."""
    folder, name = (path, "") if os.path.isdir(path) else os.path.split(path)
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))


def is_gone(path: str) -> bool:
    """Whether a local file, or the archive that holds it, no longer exists."""
    try:
        os.lstat(path.partition(IN_ARCHIVE)[0])
    except OSError as error:
        return is_local(path) and isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def zip_members(archive: str) -> set[str] | None:
    """The names in a local zip archive, as paths give them; None if it is none, or unreadable."""
    try:
        with zipfile.ZipFile(archive) as opened:
            return set(map(printable, opened.namelist()))
    except (OSError, ValueError, zipfile.BadZipFile):
        return None


def _list(source: str, selection: Selection) -> Iterator[Location]:
    lister = list_pmc if is_pmc(source) else list_remote if is_url(source) else list_local
    return lister(source, selection)


def _kind(location: Location, fetcher: Fetcher) -> str | None:
    with fetcher.open(location) as stream:
        return formats.detect(stream.read(formats.HEAD_BYTES), location.path)


def _members(archive: Location, fetcher: Fetcher) -> list[Location]:
    return [
        replace(archive, member=entry.filename, size=entry.file_size, named=False)
        for entry in fetcher.archive(archive).infolist()
        if not entry.is_dir() and not is_hidden(entry.filename.removeprefix("./"))
    ]


def _attachments(library: Location, notes: list[str]) -> list[Location]:
    from bibgraph.sources.library import attachments

    found = []
    for attachment in attachments(Path(library.file), notes):
        path = _resolved(str(attachment.path))
        problem = f"no such file, though {os.path.basename(library.path)} names it"
        there = list_local(path, Selection()) if os.path.isfile(path) or is_evicted(path) else ()
        location = next(iter(there), Location(path, problem=problem))
        found.append(
            replace(location, named=False, identity=attachment.identity, library=library.path)
        )
    return found


def _open_up(location: Location, fetcher: Fetcher, notes: list[str]) -> list[Location]:
    """A zip archive stands for its members, and a library for its attachments."""
    if location.problem:
        return [location]
    try:
        if location.path.lower().endswith(".zip"):
            return _members(location, fetcher)
        if location.named and is_local(location.file) and _kind(location, fetcher) == "library":
            return _attachments(location, notes)
    except UnreadableError as error:
        return [replace(location, problem=str(error))]
    return [location]


class Listing:
    """Each file once. Local sources are listed at once, remote ones as the files are taken."""

    def __init__(self, sources: Iterable[str], selection: Selection, fetcher: Fetcher) -> None:
        self.notes: list[str] = []  # on libraries' entries that give no file, or are odd
        self._selection, self._fetcher = selection, fetcher
        sources = list(dict.fromkeys(sources))
        local: dict[str, Location] = {}
        for location in chain.from_iterable(self._singles(s) for s in sources if is_local(s)):
            earlier = local.get(location.path, location)
            local[location.path] = replace(
                earlier,
                named=earlier.named or location.named,
                identity=earlier.identity or location.identity,
                library=earlier.library or location.library,
            )
        self.found = list(local.values())
        self._remote = chain(*(self._singles(s) for s in sources if not is_local(s)))

    def __iter__(self) -> Iterator[Location]:
        return chain(self.found, self._remote)

    def paths(self, remote: bool) -> list[str]:
        """Those of the local files. With ``remote`` it waits for the other listings too."""
        if remote:
            self.found += self._remote
        return [location.path for location in self.found]

    def _singles(self, source: str) -> Iterator[Location]:
        files = _list(source, self._selection)
        found = (one for file in files for one in _open_up(file, self._fetcher, self.notes))
        return (one for one in found if self._selection.matches(one.path, printable(source)))


def captures(location: Location, fetcher: Fetcher) -> Iterator[Location]:
    """The documents in a WARC file, with their bytes; any other location, as it is."""
    if location.problem or ".warc" not in os.path.basename(location.path).lower():
        yield location
        return
    try:
        if _kind(location, fetcher) != "warc":
            yield location
            return
        from bibgraph.sources.warc import members

        with fetcher.open(location) as stream:
            for member in members(stream):
                yield Location(
                    location.path,
                    len(member.data),
                    member=member.url,
                    identity=member.identity,
                    kind=member.kind,
                    data=member.data,
                )
    except UnreadableError as error:
        yield replace(location, problem=str(error))
