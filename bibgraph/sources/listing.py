"""From what the user names to the locations of single files."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from bibgraph.errors import UnreadableError
from bibgraph.sources.folders import list_local
from bibgraph.sources.location import Fetcher, Location, is_url
from bibgraph.sources.selection import Selection, is_hidden


def _list(source: str, selection: Selection) -> Iterator[Location]:
    if is_url(source):
        from bibgraph.sources.remote import list_remote

        return list_remote(source, selection)
    return list_local(source, selection)


def _members(archive: Location, fetcher: Fetcher) -> list[Location]:
    try:
        entries = fetcher.archive(archive).infolist()
    except UnreadableError as error:
        return [replace(archive, problem=str(error))]
    return [
        replace(archive, member=entry.filename, size=entry.file_size, named=False)
        for entry in entries
        if not entry.is_dir() and not is_hidden(entry.filename.removeprefix("./"))
    ]


def _open_up(location: Location, fetcher: Fetcher) -> Iterable[Location]:
    if location.problem is None and location.path.lower().endswith(".zip"):
        return _members(location, fetcher)
    return [location]


def locations(sources: Iterable[str], selection: Selection, fetcher: Fetcher) -> Iterator[Location]:
    """A local source that does not exist is an error at once, before any file is read."""
    files = chain.from_iterable([_list(source, selection) for source in sources])
    found = (single for file in files for single in _open_up(file, fetcher))
    return (location for location in found if selection.matches(location.path))
