"""Copying one store into another, and keeping the copy up to date.

It is a three-way merge. The destination remembers what the last push from this store brought, and
whatever has been changed there since then stays as it is.
"""

import json
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import msgspec

from bibgraph.batches import batches
from bibgraph.errors import BibgraphError
from bibgraph.graph import corrections, keys, notes, schema
from bibgraph.graph.backup import other_kinds
from bibgraph.graph.copying import copy_graph, is_bare
from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence import documents, load
from bibgraph.graph.evidence.codec import digest, encode_record
from bibgraph.graph.evidence.journals import JOURNALS
from bibgraph.graph.evidence.load import FileResult, FileState, known_files
from bibgraph.graph.evidence.records import Counts, counts
from bibgraph.graph.keys.register import Register
from bibgraph.graph.restore import Belongings
from bibgraph.graph.store import Store, Target, open_store, tasks
from bibgraph.graph.store.kept import is_private
from bibgraph.graph.store.settings import SETTINGS, STORE_ID, get_setting, put_setting

PUSHED = "_pushed "  # and a store's id: the setting that holds its Base
RECEIPTS = "_receipts"  # at the source: one for each push that it has made
RECEIPTS_KEPT = 100
INGESTED = "ingested"  # as the stamp of a file that was ingested there, and pushed since
CONTENTS_AT_ONCE = 200


@dataclass(slots=True)
class Pushed:
    """What a push did."""

    documents: int = 0  # that the source holds
    removed: list[str] = field(default_factory=list)  # paths that the source no longer has
    undone: list[str] = field(default_factory=list)  # corrections, likewise
    notes_removed: int = 0
    left: list[str] = field(default_factory=list)  # what differs there, and was left as it is
    lapsed: dict[int, str] = field(default_factory=dict)  # corrections that ceased to apply there
    graph: Counts | None = None  # what the destination holds now


class Size(NamedTuple):
    nodes: int
    relationships: int


class Base(msgspec.Struct):
    """What the source held at the last push."""

    receipt: str = ""
    files: dict[str, str] = {}  # a digest of each
    corrections: list[str] = []
    notes: list[str] = []
    kept: dict[str, dict[str, str]] = {}  # by kind and name, a digest of each value


def push_to(
    source: Target, destination: Target, announce: Callable[[Size], None] | None = None
) -> Pushed:
    """``announce`` is told the size of the copy before anything is written."""
    if source.uri or not destination.uri:
        raise BibgraphError("push copies an embedded store into Neo4j; name the folder and the URI")
    with open_graph(source) as here, open_store(destination, create=True) as there:
        if announce:
            announce(size_of(here))
        return push(here, there)


def size_of(source: Store) -> Size:
    """What the embedded store keeps beside its graph becomes nodes too."""
    kinds = [kind for kind in source.kept_kinds() if not is_private(kind)]
    [nodes], [relationships] = (source.column(f"store/size:{what}") for what in Size._fields)
    return Size(nodes + sum(len(source.kept_names(kind)) for kind in kinds), relationships)


def push(source: Store, destination: Store) -> Pushed:
    """If it is cut short, run it again."""
    merge = _Merge(source, destination)
    if copied := destination.transact(lambda: _claim_for_a_copy(source, destination)):
        _copy(source, destination, merge)
    else:
        load.load_all(destination, _contents(source, merge.changed_files()))
        destination.transact(merge.finish)
    dedupe(destination)
    result = merge.result
    result.left = sorted(set(result.left))
    result.lapsed = {c.id: c.summary for c in corrections.newly_lapsed(destination)}
    result.graph = replace(counts(source), failures=0) if copied else counts(destination)
    return result


def _claim_for_a_copy(source: Store, destination: Store) -> bool:
    """An empty Neo4j can take the graph as it is. No one else writes there meanwhile."""
    empty = not destination.embedded and not destination.kept_kinds()
    keys.withhold(destination)
    if not empty or keys.are_withheld(source) or tasks.pending(source):
        return False
    destination.set_derivation(None)
    return True


def _copy(source: Store, destination: Store, merge: "_Merge") -> None:
    """If this is cut short, the next command derives the graph there from what has arrived."""

    def keep(files: list[FileState]) -> None:
        contents = {state.sha256 for state in files}
        names = [row[0] for row in source.each("load/documents:by_content", contents)]
        destination.keep(documents.RECORD, source.kept(documents.RECORD, names))
        load.save_files(destination, [replace(state, failure=None) for state in files])

    def finish() -> None:
        tasks.clear(destination)  # the source has done them
        if merge.now.notes or not bare:  # `db drop` leaves the nodes that have notes
            tasks.schedule(destination, notes=["all"])
        destination.set_derivation(schema.derivation())

    bare = is_bare(destination)
    for files in batches(merge.changed_files(), CONTENTS_AT_ONCE):
        destination.transact(partial(keep, files))
    destination.transact(merge.finish)
    copy_graph(source, destination)
    destination.transact(finish)


class _Merge:
    def __init__(self, source: Store, destination: Store) -> None:
        self.source, self.destination = source, destination
        name, receipts = _introduce(source)
        self.setting = PUSHED + name
        self.base = _base(destination, self.setting)
        # A copy of the store's folder has its id but not its latest receipt, and may only add.
        self.trusted = not self.base.receipt or self.base.receipt in receipts
        self.files = {path: state for path, state in known_files(source).items() if state.sha256}
        self.now = Base(receipts[-1], _digests(source, self.files))
        self.result = Pushed(len(source.kept_names(documents.RECORD)))

    def changed_files(self) -> list[FileState]:
        """The files to write, with their stamps."""
        theirs = known_files(self.destination, self.files)
        held, changed = _digests(self.destination, theirs), []
        for path, state in self.files.items():
            old, there = self.base.files.get(path), held.get(path)
            if self.now.files[path] == there:
                continue
            if there == old and (self.trusted or not old):
                stamp = INGESTED if there and _was_ingested(theirs[path]) else ""
                changed.append(replace(state, stamp=stamp))
            else:
                self.result.left.append(
                    f"{path} ({'another version' if there else 'removed'} there)"
                )
        return changed

    def finish(self) -> None:
        """Within a transaction, all but the files' contents."""
        arriving = Belongings(issued=list(Register(self.source).all()))
        self._corrections(arriving)
        self._notes(arriving)
        for kind in {SETTINGS.name, JOURNALS.name, *other_kinds(self.source), *self.base.kept}:
            self._values(kind, arriving)
        arriving.add_to(self.destination)
        if self.trusted:
            self.result.removed = self._removable()
            load.remove(self.destination, self.result.removed)
        put_setting(self.destination, self.setting, msgspec.to_builtins(self.now))
        keys.release(self.destination)

    def _removable(self) -> list[str]:
        """The files that the source has lost, unless they also came there in another way."""
        lost = self.base.files.keys() - self.now.files.keys()
        for name in self.destination.kept_names(SETTINGS.name):
            if lost and name.startswith(PUSHED) and name != self.setting:
                lost -= _base(self.destination, name).files.keys()
        states = known_files(self.destination, lost)
        held = _digests(self.destination, states)
        return [p for p in held if held[p] == self.base.files[p] and not _was_ingested(states[p])]

    def _corrections(self, arriving: Belongings) -> None:
        ours, theirs = map(corrections.corrections, (self.source, self.destination))
        self.now.corrections = [correction.uid for correction in ours]
        met = {*corrections.undone(self.destination), *self.base.corrections}
        refused = met - {correction.uid for correction in theirs}
        arriving.made = [correction for correction in ours if correction.uid not in refused]
        self.result.left += [f"{c.summary} (undone there)" for c in ours if c.uid in refused]
        if self.trusted:
            undone = set(self.base.corrections) - set(self.now.corrections)
            gone = [correction for correction in theirs if correction.uid in undone]
            requests.withdraw(self.destination, gone)
            self.result.undone = [correction.summary for correction in gone]

    def _notes(self, arriving: Belongings) -> None:
        ours, earlier = notes.current(self.source), set(self.base.notes)
        self.now.notes = list(ours)
        arriving.notes = [note for name, note in ours.items() if name not in earlier]
        if self.trusted and (gone := earlier - ours.keys()):
            gone &= notes.current(self.destination).keys()
            notes.take_in(self.destination, [], withdrawn=gone)
            self.result.notes_removed = len(gone)

    def _values(self, kind: str, arriving: Belongings) -> None:
        """Settings, journals or any other kept things."""
        ours, theirs = _shared(self.source, kind), _shared(self.destination, kind)
        now = self.now.kept[kind] = {name: digest(text) for name, text in ours.items()}
        earlier = self.base.kept.get(kind, {})
        for name in sorted(ours.keys() | earlier.keys()):
            old, text = earlier.get(name), ours.get(name)
            held = digest(theirs[name]) if name in theirs else None
            if now.get(name) in (old, held):
                continue
            if held != old or (old and not self.trusted):
                self.result.left.append(f"the {kind} {name} (another value there)")
            elif kind == SETTINGS.name:
                arriving.settings[name] = json.loads(text or "null")
            elif kind == JOURNALS.name:
                arriving.journals += [json.loads(text)] if text else []
            else:
                arriving.kept[kind][name] = text


def _introduce(source: Store) -> tuple[str, list[str]]:
    """The store's id, and the receipts of its pushes, this one's last."""
    name = get_setting(source, STORE_ID) or uuid.uuid4().hex
    receipts = [*get_setting(source, RECEIPTS, [])[-RECEIPTS_KEPT:], uuid.uuid4().hex]

    def note() -> None:
        put_setting(source, STORE_ID, name)
        put_setting(source, RECEIPTS, receipts)
        keys.release(source)

    if source.writable:
        source.transact(note)
        dedupe(source)
    return name, receipts


def _base(destination: Store, setting: str) -> Base:
    stored = get_setting(destination, setting, {})
    if "paths" not in stored:
        return msgspec.convert(stored, Base)
    # Format 1 noted no more than the paths.
    held = _digests(destination, known_files(destination, stored["paths"]))
    files = {path: held.get(path, "removed") for path in stored["paths"]}
    return Base(files=files, corrections=stored["corrections"])


def _was_ingested(state: FileState) -> bool:
    """An ingest stamps each file that it meets, even an unchanged one. A push does not."""
    return bool(state.stamp)


def _digests(store: Store, files: Mapping[str, FileState]) -> dict[str, str]:
    """A crawled record has no fingerprint and can change under one hash, so its text counts."""
    records = documents.read_contents(
        store, {s.sha256 for s in files.values() if not s.fingerprint}
    )
    return {
        path: digest(s.sha256, s.fingerprint or [encode_record(r) for r in records[s.sha256]])
        for path, s in files.items()
        if s.sha256
    }


def _shared(store: Store, kind: str) -> dict[str, str]:
    names = store.kept_names(kind)
    return store.kept(kind, [n for n in names if not (kind == SETTINGS.name and is_private(n))])


def _contents(source: Store, files: list[FileState]) -> Iterator[FileResult]:
    for batch in batches(sorted(files, key=lambda state: state.sha256), CONTENTS_AT_ONCE):
        records = documents.read_contents(source, {state.sha256 for state in batch})
        for state in batch:
            own = tuple(records[state.sha256])
            yield FileResult(state.path, state.sha256, own, state.fingerprint, state.stamp)
