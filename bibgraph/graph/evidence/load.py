"""Putting files into the graph and taking them out. ``dedupe`` then derives the rest."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from itertools import groupby

import msgspec

from bibgraph.graph.collector import collector_paused
from bibgraph.graph.corrections import document_id
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Record, record_from_json, to_json

BATCH_REFERENCES = 20_000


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


def known_files(store: Store, paths: Iterable[str] | None = None) -> dict[str, FileState]:
    """What the store knows of these paths, or of all."""
    if paths is None:
        rows = store.rows("load/files:all")
    else:
        rows = store.each("load/files:by_id", [digest(_storable(path)) for path in paths])
    return {row[0]: FileState(*row) for row in rows}


@collector_paused()
def load(store: Store, results: Collection[FileResult]) -> None:
    """Write some files' results in one transaction. A failure leaves earlier evidence in place."""
    if results:
        store.transact(_prepared(store, results))


def _prepared(store: Store, results: Iterable[FileResult]) -> Callable[[], None]:
    """Does the work that needs no store, and returns the transaction that writes its outcome."""
    by_path = {_storable(result.path): result for result in results}
    contents = {
        result.sha256: [_stamped(record, path, result.sha256) for record in result.records]
        for path, result in by_path.items()
        if result.records is not None and not result.failure
    }
    records = [record for content in contents.values() for record in content]
    ready = [evidence.evidence_of(record) for record in records]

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
        store.each("load/files:save", [asdict(s) | {"id": digest(s.path)} for s in states])
        evidence.write(store, records, ready)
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
    """A thread prepares the next batch meanwhile, so ``results`` may not use ``store``."""
    writes = (_prepared(store, batch) for batch in _batches(results))
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(lambda: next(writes, None))
        while True:
            with collector_paused():
                if not (write := coming.result()):
                    return
                coming = thread.submit(lambda: next(writes, None))
                store.transact(write)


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


def remove(store: Store, paths: Iterable[str]) -> int:
    """Forget these paths. Returns how many documents went, having no other path."""
    named = {_storable(path) for path in paths}

    def forget() -> int:
        before = known_files(store, named)
        store.each("load/files:delete", [digest(path) for path in before])
        return _tidy(store, {state.sha256 for state in before.values()})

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
            moved.append({"id": document, "path": first_paths[content]})
    evidence.delete(store, gone)
    store.each("load/documents:move", moved)
    # An unidentified document is named after its file.
    own = store.each("load/documents:own_variants", [m["id"] for m in moved])
    tasks.schedule(store, works=(row[0] for row in own))
    return len(gone)


def _storable(text: str) -> str:
    """Neither store takes a lone surrogate, which damaged PDFs and file names can hold."""
    return text.encode("utf-8", "replace").decode()


def _stamped(record: Record, path: str, content: str) -> Record:
    record = replace(record, path=path, sha256=content)
    try:
        msgspec.json.encode(record)
    except UnicodeEncodeError:
        return record_from_json(
            json.loads(_storable(json.dumps(to_json(record), ensure_ascii=False)))
        )
    return record
