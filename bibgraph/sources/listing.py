"""From what the user names to the locations of single files."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.sources.folders import list_local
from bibgraph.sources.location import Fetcher, Location, is_url, printable
from bibgraph.sources.pmc import is_pmc, list_pmc
from bibgraph.sources.remote import list_remote
from bibgraph.sources.selection import Selection, is_hidden


def is_local(source: str) -> bool:
    return not (is_url(source) or is_pmc(source))


def absolute(source: str) -> str:
    """The one spelling of a source under which the graph knows it, from any working folder."""
    source = source.removeprefix("file://")
    return _resolved(os.path.expanduser(source)) if is_local(source) else source


def _resolved(path: str) -> str:
    """Links to folders are followed. A link to a file keeps its own name, which says what it is."""
    folder, name = (path, "") if os.path.isdir(path) else os.path.split(path)
    return os.path.normpath(os.path.join(os.path.realpath(folder), name))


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


def _attachments(library: Location) -> list[Location]:
    from bibgraph.sources.library import attachments

    found = []
    for attachment in attachments(Path(library.file)):
        path = _resolved(str(attachment.path))
        problem = f"no such file, though {os.path.basename(library.path)} names it"
        there = list_local(path, Selection()) if os.path.isfile(path) else ()
        location = next(iter(there), Location(path, problem=problem))
        found.append(replace(location, named=False, identity=attachment.identity))
    if not found:
        raise UnreadableError("it names no attached files; export them too, or use --metadata")
    return found


def _open_up(location: Location, fetcher: Fetcher) -> list[Location]:
    """A zip archive stands for its members, and a library for its attachments."""
    if location.problem:
        return [location]
    try:
        if location.path.lower().endswith(".zip"):
            return _members(location, fetcher)
        if location.named and is_local(location.file) and _kind(location, fetcher) == "library":
            return _attachments(location)
    except UnreadableError as error:
        return [replace(location, problem=str(error))]
    return [location]


def locations(sources: Iterable[str], selection: Selection, fetcher: Fetcher) -> Iterator[Location]:
    """Each file once. Local sources are listed at once, remote ones as the result is taken."""

    def singles(source: str) -> Iterator[Location]:
        found = (one for file in _list(source, selection) for one in _open_up(file, fetcher))
        return (
            location for location in found if selection.matches(location.path, printable(source))
        )

    sources = list(dict.fromkeys(sources))
    local: dict[str, Location] = {}
    for location in chain.from_iterable(singles(s) for s in sources if is_local(s)):
        earlier = local.get(location.path, location)
        local[location.path] = replace(
            earlier,
            named=earlier.named or location.named,
            identity=earlier.identity or location.identity,
        )
    return chain(local.values(), *(singles(s) for s in sources if not is_local(s)))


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
