"""The JSON Lines backup: all that a store keeps, from which the graph follows.

The first line gives the format. A line with a ``path`` is a record; each other line holds one
setting, correction, journal, key, note or other kept thing. A second file with the same bytes
repeats the record under its own path, with ``same_file_as``.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec

from bibgraph.graph import corrections, notes
from bibgraph.graph.evidence.codec import decode_record
from bibgraph.graph.evidence.documents import RECORD
from bibgraph.graph.evidence.journals import JOURNALS, journals
from bibgraph.graph.evidence.load import FILES, known_files
from bibgraph.graph.evidence.records import stored_records
from bibgraph.graph.keys import register
from bibgraph.graph.notes.model import NOTES
from bibgraph.graph.store import FORMAT, Store
from bibgraph.graph.store.kept import is_private
from bibgraph.graph.store.settings import SETTINGS, all_settings
from bibgraph.model import Json, to_json

# These kinds have lines of their own, and rules for joining what another store has.
SPECIAL_KINDS = frozenset(
    {RECORD, register.KIND}
    | {k.name for k in (FILES, SETTINGS, JOURNALS, corrections.CORRECTIONS, NOTES)}
)

_OPENING = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*\{\s*"(?:bibgraph_backup"\s*:|path"\s*:[^\n]*"publication")'
)


def is_backup(head: bytes) -> bool:
    """Whether a file that begins so is a backup, or the output of ``bibgraph extract``."""
    return bool(_OPENING.match(head))


def other_kinds(store: Store) -> list[str]:
    return sorted(k for k in store.kept_kinds() if k not in SPECIAL_KINDS and not is_private(k))


def as_line(item: Json) -> str:
    text = msgspec.json.encode(item).decode()
    # Readers that split on Unicode line ends would otherwise cut a record in two.
    for end in "\u0085\u2028\u2029":
        text = text.replace(end, f"\\u{ord(end):04x}")
    return text + "\n"


def backup_lines(store: Store) -> Iterator[str]:
    return map(as_line, _items(store))


def _items(store: Store) -> Iterator[Json]:
    """Records come last, so a backup that has them all is whole."""
    files = defaultdict(list)
    for path, state in known_files(store).items():
        files[state.sha256].append({"name": path, "fingerprint": state.fingerprint})
    yield {"bibgraph_backup": FORMAT, "documents": len(store.kept_names(RECORD))}
    yield from ({"setting": name, "value": value} for name, value in all_settings(store).items())
    yield from ({"correction": correction} for correction in corrections.corrections(store))
    yield from ({"note": note} for note in notes.current(store).values())
    yield from ({"journal": journal} for journal in journals(store))
    for kind in other_kinds(store):
        for name, text in sorted(store.kept(kind).items()):
            yield {"kept": kind, "name": name, "value": msgspec.Raw(text.encode())}
    yield from ({"issued": entry} for entry in register.Register(store).all())
    missing = set(store.kept_names(RECORD))
    for record in stored_records(store):
        missing.discard(f"{record['sha256']}/{record.get('item', 0)}")
        yield record | {"files": files[record["sha256"]]}
        record.pop("uncorrected", None)
        for file in files[record["sha256"]]:
            if file["name"] != record["path"]:  # for whoever looks a file up by its path
                yield record | {"path": file["name"], "same_file_as": record["path"]}
    for name, text in sorted(store.kept(RECORD, missing).items()):  # deleted from the graph by hand
        own = files[name.partition("/")[0]]
        yield to_json(decode_record(own[0]["name"], text)) | {"files": own}


def write_backup(store: Store, file: IO[str]) -> None:
    file.writelines(backup_lines(store))


def would_lose(store: Store, backup: Path) -> str | None:
    """What a backup holds that this store does not, if the store is the emptier."""
    documents, made, noted = 0, [], 0
    try:
        with backup.open("rb") as lines:
            for item in map(json.loads, lines if is_backup(lines.peek()) else ()):
                if "path" in item or "issued" in item:
                    break
                documents += item.get("documents", 0)
                noted += "note" in item
                made += [item["correction"]] if "correction" in item else []
    except (OSError, ValueError, TypeError, AttributeError):
        pass  # what was read so far still counts
    if documents > (held := len(store.kept_names(RECORD))):
        return f"more documents than the graph, {documents:,} to {held:,}"
    # Taking a correction back is no loss. Those of format 1 have no uid.
    known = corrections.corrections(store)
    uids, summaries = (
        {c.uid for c in known} | set(corrections.undone(store)),
        {c.summary for c in known},
    )
    if lost := [c for c in made if c.get("uid") not in uids and c.get("summary") not in summaries]:
        return f"corrections that the graph lacks, such as {lost[0].get('summary')!r}"
    return "notes, and the graph has none" if noted and not notes.current(store) else None
