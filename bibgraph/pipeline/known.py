"""What the graph holds already: which files are unchanged, renamed, copied or gone."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bibgraph.graph.evidence.load import FileResult, FileState
from bibgraph.pipeline.extraction import Outcome, settings_digest
from bibgraph.sources.listing import is_gone, is_local, zip_members
from bibgraph.sources.location import IN_ARCHIVE, Location, as_root, roots
from bibgraph.works.years import ANY_YEAR

SHORTEST_PAPER = 8_000  # bytes


def _telling_name(path: str) -> bool:
    """A name such as "Lewis 1973.pdf" helps to identify the document."""
    return ANY_YEAR.search(os.path.basename(path)) is not None


def _rank(location: Location) -> tuple[bool, bool, str]:
    """Of several copies, the first in this order gives the record."""
    return location.identity is None, *_name_rank(location.path)


def _name_rank(path: str) -> tuple[bool, str]:
    return not _telling_name(path), path


def orphaned(files: Mapping[str, FileState], removed: Collection[str]) -> list[FileState]:
    """The copies that stay, of documents that were identified under a name that is removed."""
    copies = _by_content(files)
    givers = (copies[files[path].sha256] for path in removed if files[path].sha256)
    return [
        s for first, *rest in givers if first.path in removed for s in rest if s.path not in removed
    ]


def _by_content(files: Mapping[str, FileState]) -> dict[str, list[FileState]]:
    """Each content's copies. The first is the one under whose name it was read."""
    copies: dict[str, list[FileState]] = {}
    for path in sorted(files, key=_name_rank):
        copies.setdefault(files[path].sha256, []).append(files[path])
    return copies


def is_no_paper(outcome: Outcome) -> bool:
    """Our own report, or a README: a short text with neither an author nor a reference."""
    if outcome.status == "read" and not outcome.records:
        return True
    short = outcome.location.size < SHORTEST_PAPER
    return (
        short
        and bool(outcome.records)
        and all(
            record.source == "text" and not record.references and not record.publication.authors
            for record in outcome.records
        )
    )


class Known:
    """The graph's files when a run began, which any thread may ask about, and those met since."""

    def __init__(self, files: Mapping[str, FileState]) -> None:
        self.files = files
        self._copies = _by_content(files)
        self._holders = Counter(state.sha256 for state in files.values())
        self.now: dict[str, str] = {}  # path: hash, of the files met in this run
        self.other_settings = 0  # how many of those were last read with other settings
        self._best: dict[str, tuple[bool, bool, str]] = {}  # hash: rank of the copy loaded

    def _same(self, path: str, fingerprint: str) -> FileState | None:
        state = self.files.get(path)
        same = state and state.fingerprint == fingerprint and not state.failure
        return state if state and same and not self._lost_its_name(state.sha256) else None

    def _lost_its_name(self, digest: str) -> bool:
        """Whether the copy that was read is gone, so that one with another name must be read."""
        copies = self._copies[digest]
        return len({os.path.basename(copy.path) for copy in copies}) > 1 and is_gone(copies[0].path)

    def stamped(self, location: Location, fingerprint: str) -> str | None:
        state = self._same(location.path, fingerprint)
        return state.sha256 if state and location.stamp and state.stamp == location.stamp else None

    def holds(self, location: Location, digest: str, fingerprint: str) -> bool:
        if (state := self._same(location.path, fingerprint)) and state.sha256 == digest:
            return True
        copies = self._copies.get(digest, [])
        if {copy.fingerprint for copy in copies} != {fingerprint}:
            return False
        # A file's name helps to identify it, so a better name has it read again.
        first = copies[0].path
        if os.path.basename(location.path) == os.path.basename(first):
            return not self._lost_its_name(digest)
        return _name_rank(first) < _name_rank(location.path) and not is_gone(first)

    def lost(self, outcome: Outcome) -> bool:
        """Whether content that seemed unchanged has just been replaced under its former name."""
        return outcome.status == "unchanged" and self._holders[outcome.sha256] <= 0

    def note(self, outcome: Outcome) -> FileResult | None:
        """What must be written for this outcome, if anything."""
        path, location = outcome.path, outcome.location
        state = self.files.get(path)
        self.now[path] = outcome.sha256
        if outcome.status == "failed":
            return FileResult(path, failure=outcome.cause)
        if outcome.status == "skipped":
            return None
        self._holders[outcome.sha256] += 1
        if state:
            self._holders[state.sha256] -= 1
            digests = {settings_digest(one.fingerprint) for one in (state, outcome)}
            self.other_settings += len(digests - {""}) > 1
        result = FileResult(path, outcome.sha256, None, outcome.fingerprint, location.stamp)
        if outcome.status == "unchanged":
            now = FileState(path, outcome.sha256, outcome.fingerprint, location.stamp, None)
            return None if state == now else result
        if self._best.get(outcome.sha256, _rank(location)) < _rank(location):
            return result
        self._best[outcome.sha256] = _rank(location)
        return replace(result, records=() if is_no_paper(outcome) else outcome.records)


class Leftovers(NamedTuple):
    """Paths that a run did not meet."""

    forget: list[str]  # nothing is lost by it: the file has moved, or was never read
    missing: list[str]  # these keep their evidence, since a disk may just be unplugged


def _moved_folders(unmet: list[FileState], now: Mapping[str, str]) -> dict[str, str]:
    """A folder has moved if it is gone, and at least half of its files are in one other."""
    folders = {(os.path.basename(p), h): os.path.dirname(p) for p, h in now.items() if h}
    sizes = Counter(os.path.dirname(state.path) for state in unmet)
    moves = Counter(
        (os.path.dirname(state.path), folder)
        for state in unmet
        if (folder := folders.get((os.path.basename(state.path), state.sha256)))
    )
    return {old: new for (old, new), n in moves.items() if 2 * n >= sizes[old] and is_gone(old)}


def leftovers(
    before: Mapping[str, FileState], now: Mapping[str, str], sources: Iterable[str]
) -> Leftovers:
    """``now`` gives the hash of each file that the run met in ``sources``."""
    named = set(map(as_root, sources))
    unmet = [state for path, state in before.items() if path not in now]
    arrived = {digest for digest in now.values() if digest}
    moved_folders = _moved_folders(unmet, now)
    result = Leftovers([], [])
    members = cache(zip_members)

    def left_its_archive(path: str) -> bool:
        archive, _, member = path.partition(IN_ARCHIVE)
        return bool(member) and (names := members(archive)) is not None and member not in names

    for state in unmet:
        folder, name = os.path.split(state.path)
        covered = bool(named & roots(state.path))
        if folder in moved_folders and now.get(os.path.join(moved_folders[folder], name)):
            result.forget.append(state.path)  # even if it changed on the way
        elif state.sha256 in arrived:
            # Only a local file can be looked for; for others, the listing must tell.
            listed_only = IN_ARCHIVE in state.path or not is_local(state.path)
            if (covered and listed_only) or is_gone(state.path):
                result.forget.append(state.path)
        elif (covered or folder in moved_folders) and (
            is_gone(state.path) or left_its_archive(state.path)
        ):
            (result.missing if state.sha256 else result.forget).append(state.path)
    return result
