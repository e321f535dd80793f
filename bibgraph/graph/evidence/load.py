"""Putting files into the graph and taking them out. ``dedupe`` then derives the rest."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from itertools import groupby

from bibgraph.graph import notes
from bibgraph.graph.collector import collector_paused
from bibgraph.graph.corrections import document_id
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.evidence import versions
from bibgraph.graph.evidence.codec import decode_record, digest
from bibgraph.graph.store import Store, tasks
from bibgraph.graph.store.kept import Kind
from bibgraph.model import Record, record_from_json, to_json

BATCH_REFERENCES = 20_000
REBUILD_CONTENTS = 400  # to a transaction


@dataclass(frozen=True, slots=True)
class FileState:
    """What the store knows of a path."""

    path: str
    sha256: str = ""  # of the content last read; empty if none ever was
    fingerprint: str = ""  # of the extractor, its settings and the metadata
    stamp: str = ""  # tells without reading that the file is unchanged
    failure: str | None = None  # why the last attempt failed


@dataclass(frozen=True, slots=True)
class FileResult:
    """What came of looking at a path. ``records`` is None if its content is stored already."""

    path: str
    sha256: str = ""
    records: tuple[Record, ...] | None = None
    fingerprint: str = ""
    stamp: str = ""
    failure: str | None = None


FILES: Kind[FileState] = Kind("file", FileState)


def known_files(store: Store, paths: Iterable[str] | None = None) -> dict[str, FileState]:
    """What the store knows of these paths, or of all."""
    return FILES.get(store, None if paths is None else {_storable(path) for path in paths})


def save_files(store: Store, states: Collection[FileState]) -> None:
    """Within a transaction. The caller writes or deletes their documents."""
    FILES.put(store, {state.path: state for state in states})
    _show_files(store, states)


def _show_files(store: Store, states: Collection[FileState]) -> None:
    rows = [
        {"bibgraph_id": digest(s.path), "path": s.path, "sha256": s.sha256, "failure": s.failure}
        | {"bibgraph_name": evidence.file_name(s.path)}
        for s in states
    ]
    store.each("load/files:save", rows)


@collector_paused()
def load(store: Store, results: Collection[FileResult]) -> None:
    """Write some files' results in one transaction. A failure leaves earlier evidence in place."""
    if results:
        store.transact(_prepared(store, results), bulk=True)


def _prepared(store: Store, results: Iterable[FileResult]) -> Callable[[], None]:
    """Does the work that needs no store, and returns the transaction that writes its outcome."""
    by_path = {_storable(result.path): result for result in results}
    stamped = {
        result.sha256: [_stamped(record, path, result.sha256) for record in result.records]
        for path, result in by_path.items()
        if result.records is not None and not result.failure
    }
    contents = {content: [record for record, _ in own] for content, own in stamped.items()}
    records = [record for content in contents.values() for record in content]
    ready = [prepared for own in stamped.values() for _, prepared in own]

    def write() -> None:
        before = known_files(store, by_path)
        named = {result.sha256 for result in by_path.values()} - contents.keys()
        available = {row[0] for row in store.each("load/files:by_content", named)} | contents.keys()
        states = []
        for path, result in by_path.items():
            if result.failure:
                failure = _storable(result.failure)
                states.append(replace(before.get(path, FileState(path)), stamp="", failure=failure))
            elif result.sha256 in available:
                states.append(FileState(path, result.sha256, result.fingerprint, result.stamp))
        changes = {
            (before[s.path].sha256, s.sha256) for s in states if s.path in before and not s.failure
        }
        texts = {e.id: e.record for e in ready}
        kept = store.kept(evidence.RECORD, texts)
        differing = {name: text for name, text in texts.items() if kept.get(name) != text}
        reread = {name.partition("/")[0] for name in differing.keys() & kept.keys()}
        changes = {(old, new) for old, new in changes if old != new} | {(c, c) for c in reread}
        successors = versions.follow_changes(store, changes, contents)
        save_files(store, states)
        store.keep(evidence.RECORD, differing)
        evidence.write(store, records, ready, successors)
        touched = {state.sha256 for state in (*before.values(), *states)}
        _tidy(store, touched, contents.keys(), {document_id(record) for record in records})

    return write


def load_records(store: Store, records: Iterable[Record]) -> None:
    """Load records in batches. Those of one path must follow one another."""

    def result(path: str, group: tuple[Record, ...]) -> FileResult:
        return FileResult(path, group[0].sha256 or content_of_path(path), group)

    load_all(store, (result(p, tuple(g)) for p, g in groupby(records, lambda r: r.path)))


def content_of_path(path: str) -> str:
    """Stands in for the hash of a record that came from no file."""
    return sha256(_storable(path).encode()).hexdigest()


def load_all(store: Store, results: Iterable[FileResult]) -> None:
    """While Neo4j writes, a thread prepares the next batch, so ``results`` may not use it."""
    writes = (_prepared(store, batch) for batch in _batches(results))
    with ThreadPoolExecutor(1) as thread:

        def ahead() -> Callable[[], Callable[[], None] | None]:
            prepare = partial(next, writes, None)
            # kglite holds the GIL, so a thread would only cost.
            return prepare if store.embedded else thread.submit(prepare).result

        coming = ahead()
        while True:
            with collector_paused():
                if not (write := coming()):
                    return
                coming = ahead()
                store.transact(write, bulk=True)


def _batches(results: Iterable[FileResult]) -> Iterator[list[FileResult]]:
    batch, size = [], 0
    for result in results:
        batch.append(result)
        size += sum(1 + len(record.references) for record in result.records or ())
        if size >= BATCH_REFERENCES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def reload(store: Store, progress: Callable[[int, int], None] | None = None) -> None:
    """Write all the kept files and records into an empty graph."""
    files, documents = defaultdict(list), defaultdict(list)
    for state in known_files(store).values():
        files[state.sha256].append(state)
    for name in store.kept_names(evidence.RECORD):
        documents[name.partition("/")[0]].append(name)

    def write(contents: list[str]) -> None:
        _show_files(store, [state for content in contents for state in files[content]])
        paths = {name: files[c][0].path for c in contents for name in documents[c]}
        texts = sorted(store.kept(evidence.RECORD, paths).items())
        evidence.write(store, [decode_record(paths[name], text) for name, text in texts])

    contents = list(files)
    for start in range(0, len(contents), REBUILD_CONTENTS):
        with collector_paused():
            store.transact(partial(write, contents[start : start + REBUILD_CONTENTS]), bulk=True)
        if progress:
            progress(min(start + REBUILD_CONTENTS, len(contents)), len(contents))


def remove(store: Store, paths: Iterable[str]) -> int:
    """Forget these paths. Returns how many documents went, having no other path."""
    named = {_storable(path) for path in paths}

    def forget() -> int:
        before = known_files(store, named)
        nodes = [digest(path) for path in before]
        notes.lift(store, nodes)
        FILES.delete(store, before)
        store.each("load/files:delete", nodes)
        contents = {state.sha256 for state in before.values()}
        held = {row[0] for row in store.each("load/files:by_content", contents)}
        versions.follow_removals(store, contents - held)
        return _tidy(store, contents)

    return store.transact(forget) if named else 0


def _tidy(
    store: Store, contents: set[str], reread: Collection[str] = (), kept: Collection[str] = ()
) -> int:
    """Give these contents' documents their first path, and delete those that are in no file."""
    first_paths = {row[0]: row[1] for row in store.each("load/files:by_content", contents)}
    gone, moved = [], []
    for document, content, path in store.each("load/documents:by_content", contents):
        if content not in first_paths or (content in reread and document not in kept):
            gone.append(document)
        elif path != first_paths[content]:
            first = first_paths[content]
            moved.append({"id": document, "path": first, "caption": evidence.file_name(first)})
    evidence.delete(store, gone)
    store.each("load/documents:move", moved)
    # An unidentified document is named after its file.
    own = store.each("load/documents:own_variants", [m["id"] for m in moved])
    tasks.schedule(store, works=(row[0] for row in own), folder=["all"] * bool(moved))
    return len(gone)


def _storable(text: str) -> str:
    """Neither store takes a lone surrogate, which damaged PDFs and file names can hold."""
    return text.encode("utf-8", "replace").decode()


def _stamped(record: Record, path: str, content: str) -> tuple[Record, evidence.Evidence]:
    """The record as it is stored, with its rows."""
    record = replace(record, path=path, sha256=content)
    try:
        return record, evidence.evidence_of(record)
    except UnicodeEncodeError:
        text = _storable(json.dumps(to_json(record), ensure_ascii=False))
        record = record_from_json(json.loads(text))
        return record, evidence.evidence_of(record)
