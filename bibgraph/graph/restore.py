"""Adds a backup, of any format so far, to a store."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

import msgspec

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.graph import corrections, keys, notes
from bibgraph.graph.backup import SPECIAL_KINDS
from bibgraph.graph.corrections import Correction, document_id
from bibgraph.graph.dedupe import keep_editions
from bibgraph.graph.evidence import load
from bibgraph.graph.evidence.journals import save_journals
from bibgraph.graph.evidence.load import FileResult, FileState
from bibgraph.graph.keys.register import Entry, Register
from bibgraph.graph.notes.model import Note
from bibgraph.graph.store import FORMAT, Store, tasks
from bibgraph.graph.store.settings import KEEP_EDITIONS, put_setting
from bibgraph.graph.upgrade import format1
from bibgraph.model import Json, Record, record_from_json


@dataclass(frozen=True, slots=True)
class _File:
    name: str
    fingerprint: str = ""
    stamp: str = ""  # from an upgrade only


@dataclass(frozen=True, slots=True)
class _Journal:
    bibgraph_id: str
    name: str | None = None
    title_key: str | None = None
    issn: str | None = None
    eissn: str | None = None
    quartile: str | None = None
    publisher: str | None = None
    year: int | None = None
    citescore: float | None = None
    sjr: float | None = None


@dataclass
class Belongings:
    """What one store hands to another, beside its records."""

    settings: Json = field(default_factory=dict)
    made: list[Correction] = field(default_factory=list)
    journals: list[Json] = field(default_factory=list)
    issued: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    kept: dict[str, dict[str, str | None]] = field(default_factory=lambda: defaultdict(dict))

    def add_to(self, store: Store) -> None:
        """Within a transaction. ``dedupe`` comes next."""
        for name, value in self.settings.items():
            if name == KEEP_EDITIONS:
                keep_editions(store, bool(value))
            else:
                put_setting(store, name, value)
        save_journals(store, self.journals)
        notes.take_in(store, self.notes)
        corrections.take_in(store, self.made)
        add_keys(store, self.issued)
        for kind, values in self.kept.items():
            store.keep(kind, values)


def add_keys(store: Store, issued: list[Entry]) -> None:
    if issued:
        register = Register(store)
        changed = register.take_in(issued)
        if changed and store.kept_names("keys"):
            notes.capture(store)  # under the keys that they were made on
        register.save()
        tasks.schedule(store, keys=changed)


@dataclass
class _Reader:
    """Yields a backup's records, and gathers the rest."""

    format: int = FORMAT
    promised: int = 0
    documents: int = 0
    references: int = 0
    rest: Belongings = field(default_factory=Belongings)
    failed: list[FileState] = field(default_factory=list)
    old_keys: dict[str, list[format1.OldKey]] = field(default_factory=dict)  # by document

    def records(self, lines: Iterable[bytes | str]) -> Iterator[tuple[Record, list[_File]]]:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip() and (found := self._read(json.loads(line))):
                    yield found
            except (ValueError, KeyError, RecursionError) as error:
                raise UnreadableError(f"line {number} is not from a backup: {error}") from error

    def _read(self, line: object) -> tuple[Record, list[_File]] | None:
        data = msgspec.convert(line, Json)
        if "path" not in data:
            self._gather(data)
            return None
        if "same_file_as" in data:
            return None
        self.documents += 1
        record = record_from_json(msgspec.convert(data.get("uncorrected", data), Json))
        record = replace(record, sha256=record.sha256 or load.content_of_path(record.path))
        self.references += len(record.references)
        if self.format == 1:
            self.old_keys[document_id(record)] = format1.keys_in(data)
        return record, msgspec.convert(data.get("files") or [{"name": record.path}], list[_File])

    def _gather(self, data: Json) -> None:
        if "bibgraph_backup" in data:
            self.format = msgspec.convert(data["bibgraph_backup"], int)
            if self.format > FORMAT:
                raise UnreadableError("a newer bibgraph wrote this backup; install that one")
            self.promised += msgspec.convert(data.get("documents", 0), int)
        elif "setting" in data:
            self.rest.settings[msgspec.convert(data["setting"], str)] = data["value"]
        elif "correction" in data:
            correction = msgspec.convert(data["correction"], Correction)
            uid = correction.uid or format1.uid_of(data["correction"])
            self.rest.made.append(replace(correction, uid=uid))
        elif "journal" in data:
            msgspec.convert(data["journal"], _Journal)
            self.rest.journals.append(data["journal"])
        elif "issued" in data:
            self.rest.issued.append(msgspec.convert(data["issued"], Entry))
        elif "note" in data:
            self.rest.notes.append(notes.checked(msgspec.convert(data["note"], Note)))
        elif "failed" in data:
            self.failed.append(msgspec.convert(data["failed"], FileState))
        elif "kept" in data and msgspec.convert(data["kept"], str) not in SPECIAL_KINDS:
            value = msgspec.json.encode(data["value"]).decode()
            self.rest.kept[data["kept"]][msgspec.convert(data["name"], str)] = value
        else:
            raise ValueError("it has no `path`")


def restore(
    store: Store, lines: Iterable[bytes | str], name: str = "the backup"
) -> tuple[int, int]:
    """Add a backup to the store, and count its documents and references. ``dedupe`` comes next.

    A damaged backup raises an error, after all that precedes the damage is loaded.
    """
    reader = _Reader()
    damage: list[UnreadableError] = []

    def results() -> Iterator[FileResult]:
        try:
            for content, group in groupby(reader.records(lines), lambda found: found[0].sha256):
                found = list(group)
                records = tuple({record.item: record for record, _ in found}.values())
                files = {file.name: file for _, files in found for file in files}
                for n, (path, file) in enumerate(files.items()):
                    own = None if n else records
                    yield FileResult(path, content, own, file.fingerprint, file.stamp)
        except UnreadableError as error:
            damage.append(error)

    def finish() -> None:
        load.load(store, [FileResult(s.path, failure=s.failure) for s in reader.failed])
        reader.rest.add_to(store)
        add_keys(store, format1.entries(store, reader.old_keys))
        keys.release(store)

    keys.withhold(store)  # or a query after a kill would issue new ones
    load.load_all(store, results())
    store.transact(finish)
    if damage:
        raise BibgraphError(f"{name}: {damage[0]}")
    if reader.documents < reader.promised:
        found = f"{reader.documents} of its {reader.promised} documents"
        raise BibgraphError(f"{name} is cut short: it holds {found}")
    return reader.documents, reader.references
