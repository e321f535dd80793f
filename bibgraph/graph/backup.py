"""The JSON Lines backup: all evidence, corrections and settings, from which the graph follows.

The first line gives the format. A line with a ``path`` is a record; each other line holds one
setting, journal or correction.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import IO

import msgspec

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.graph import corrections
from bibgraph.graph.corrections import Correction
from bibgraph.graph.dedupe import keep_editions
from bibgraph.graph.evidence.journals import journals, save_journals
from bibgraph.graph.evidence.load import FileResult, content_of_path, known_files, load_all
from bibgraph.graph.evidence.records import stored_records
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import KEEP_EDITIONS, all_settings, put_setting
from bibgraph.model import Json, Record, record_from_json

FORMAT = 1

_OPENING = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:bibgraph_backup"\s*:|path"\s*:[^\n]*"publication")'
)


def is_backup(head: bytes) -> bool:
    """Whether a file that begins so is a backup, or the output of ``bibgraph extract``."""
    return bool(_OPENING.match(head))


def backup_lines(store: Store) -> Iterator[str]:
    files = defaultdict(list)
    for path, state in sorted(known_files(store).items()):
        files[state.sha256].append({"name": path, "fingerprint": state.fingerprint})

    def lines() -> Iterator[Json]:
        yield {"bibgraph_backup": FORMAT, "documents": len(store.rows("load/documents:all"))}
        for name, value in all_settings(store).items():
            yield {"setting": name, "value": value}
        for correction in corrections.corrections(store):
            yield {"correction": correction}
        for journal in journals(store):
            yield {"journal": journal}
        for record in stored_records(store):
            yield record | {"files": files[record["sha256"]]}

    for line in lines():
        text = msgspec.json.encode(line).decode()
        # Readers that split on Unicode line ends would otherwise cut a record in two.
        for end in "\u0085\u2028\u2029":
            text = text.replace(end, f"\\u{ord(end):04x}")
        yield text + "\n"


def write_backup(store: Store, file: IO[str]) -> None:
    file.writelines(backup_lines(store))


@dataclass(frozen=True, slots=True)
class _File:
    name: str
    fingerprint: str = ""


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
class _Reader:
    """Yields a backup's records, and gathers the rest."""

    promised: int = 0
    documents: int = 0
    settings: Json = field(default_factory=dict)
    made: list[Correction] = field(default_factory=list)
    journals: list[Json] = field(default_factory=list)

    def records(self, lines: Iterable[bytes | str]) -> Iterator[tuple[Record, list[_File]]]:
        for number, line in enumerate(lines, 1):
            try:
                if line.strip() and (found := self._read(json.loads(line))):
                    yield found
            except (ValueError, KeyError, RecursionError) as error:
                raise UnreadableError(f"line {number} is not from a backup: {error}") from error

    def _read(self, line: object) -> tuple[Record, list[_File]] | None:
        data = msgspec.convert(line, Json)
        if "path" in data:
            self.documents += 1
            record = record_from_json(msgspec.convert(data.get("uncorrected", data), Json))
            files = msgspec.convert(data.get("files") or [{"name": record.path}], list[_File])
            return replace(record, sha256=record.sha256 or content_of_path(record.path)), files
        if "bibgraph_backup" in data:
            if msgspec.convert(data["bibgraph_backup"], int) > FORMAT:
                raise UnreadableError("a newer bibgraph wrote this backup; install that one")
            self.promised += msgspec.convert(data.get("documents", 0), int)
        elif "setting" in data:
            self.settings[msgspec.convert(data["setting"], str)] = data["value"]
        elif "correction" in data:
            self.made.append(msgspec.convert(data["correction"], Correction))
        elif "journal" in data:
            msgspec.convert(data["journal"], _Journal)
            self.journals.append(data["journal"])
        else:
            raise ValueError("it has no `path`")
        return None


def restore(store: Store, lines: Iterable[bytes | str], name: str = "the backup") -> int:
    """Add a backup to the store, and return its number of documents. ``dedupe`` comes next.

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
                for n, file in enumerate(files.values()):
                    yield FileResult(file.name, content, None if n else records, file.fingerprint)
        except UnreadableError as error:
            damage.append(error)

    load_all(store, results())
    store.transact(lambda: _restore_the_rest(store, reader))
    if damage:
        raise BibgraphError(f"{name}: {damage[0]}")
    if reader.documents < reader.promised:
        found = f"{reader.documents} of its {reader.promised} documents"
        raise BibgraphError(f"{name} is cut short: it holds {found}")
    return reader.documents


def _restore_the_rest(store: Store, reader: _Reader) -> None:
    for name, value in reader.settings.items():
        if name == KEEP_EDITIONS:
            keep_editions(store, bool(value))
        else:
            put_setting(store, name, value)
    save_journals(store, reader.journals)
    present = corrections.corrections(store)
    known, last = {c.node_id for c in present}, max((c.id for c in present), default=0)
    new = [replace(c, id=last + c.id) for c in reader.made if c.node_id not in known]
    corrections.save(store, new)
