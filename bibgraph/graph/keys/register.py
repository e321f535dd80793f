"""The register of every key that a store has issued."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.keys.lettering import loose
from bibgraph.graph.store import Store

KIND = "keys"
SHARDS = 512  # groups are kept in this many values, so that Neo4j needs no node for each key
SPELLINGS_KEPT = 4  # enough to find a work again when some of its documents have gone

# Why an entry has given up its key. It stays in the register, since notes may point at it.
RELETTERED = "relettered"
TAKEN = "taken"  # it came from another store, and here the key means another work


class Entry(msgspec.Struct, omit_defaults=True):
    """A key, and how to tell its work."""

    id: str  # the key's group, "|" and a digest
    key: str
    basis: str = ""  # the key without its initials and letter; empty until the work is first met
    spellings: list[str] = []  # variants; the first that is still in use is the work
    bare: list[str] = []  # the work's variants without a title, if it has others
    title: str = ""
    given: str = ""  # of the first author
    now: str = ""  # for a retired key, the entry of the key that its work went on under
    void: str = ""

    @property
    def group(self) -> str:
        return group_in(self.id)


class VariantBrief(NamedTuple):
    """As much of a variant as is needed to choose those that identify a key's work."""

    id: str
    titled: bool
    family: str
    year: int


def group_in(entry_id: str) -> str:
    return entry_id.rpartition("|")[0]


def new_entry(group: str, key: str, spellings: list[str], serial: int = 0) -> Entry:
    return Entry(f"{group}|{digest(key, spellings[:1], serial)[:12]}", key, spellings=spellings)


def telling_spellings(
    spellings: Iterable[VariantBrief], node: str, group: str
) -> list[VariantBrief]:
    """Those by which a publication's key is known, the best first.

    They have one author and year, or a key could stray when a merge is undone.
    """
    surname, _, year = group.rpartition(" ")
    ranked = sorted(
        spellings,
        key=lambda s: (
            str(s.year) != year,
            not s.family.endswith(surname),
            not s.titled,
            s.id[1:] != node[1:],  # a publication's id is that of its main spelling
            s.id,
        ),
    )
    return [s for s in ranked if (s.family, s.year) == (ranked[0].family, ranked[0].year)]


class Register:
    """Reads entries as they are asked for. Change them in place, and then ``save``."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._shards: dict[str, dict[str, msgspec.Raw]] = {}
        self._groups: dict[str, list[Entry]] = {}

    def of(self, groups: Iterable[str]) -> dict[str, list[Entry]]:
        """Each group's entries, the oldest first."""
        shards = {group: _shard(group) for group in groups}
        self._read(set(shards.values()))
        for group, shard in shards.items():
            if group not in self._groups:
                raw = self._shards[shard].get(group)
                self._groups[group] = _decode_group(raw) if raw else []
        return {group: self._groups[group] for group in shards}

    def by_id(self, ids: Iterable[str]) -> dict[str, Entry]:
        wanted = set(ids)
        groups = self.of(map(group_in, wanted)).values()
        return {entry.id: entry for entries in groups for entry in entries if entry.id in wanted}

    def all(self) -> Iterator[Entry]:
        self._read(set(self._store.kept_names(KIND)))
        groups = {group for shard in self._shards.values() for group in shard} | set(self._groups)
        return (entry for entries in self.of(sorted(groups)).values() for entry in entries)

    def take_in(self, arriving: list[Entry]) -> set[str]:
        """Add another store's entries, and return the groups that changed. No key is reassigned."""
        present, changed = self.of(entry.group for entry in arriving), set()
        twins = self.by_id(entry.id for entry in arriving)
        for entry in arriving:
            twin = twins.get(entry.id)
            if twin and entry.void == RELETTERED and not twin.void:
                twin.void = RELETTERED
                changed.add(entry.group)
            if twin and (more := [s for s in entry.spellings if s not in twin.spellings]):
                twin.spellings = twin.spellings + more
                changed.add(entry.group)
        for entry in (entry for entry in arriving if entry.id not in twins):
            entries = present[entry.group]
            if not entry.void and any(
                not e.void and loose(e.key) == loose(entry.key) for e in entries
            ):
                entry = msgspec.structs.replace(entry, void=TAKEN)
            entries.append(entry)
            changed.add(entry.group)
        return changed

    def _read(self, shards: set[str]) -> None:
        missing = shards - self._shards.keys()
        found = self._store.kept(KIND, missing) if missing else {}
        self._shards |= {name: _decode_shard(found.get(name, "{}")) for name in missing}

    def save(self) -> None:
        """Within a transaction."""
        changed = set()
        for group, entries in self._groups.items():
            shard, raw = _shard(group), msgspec.Raw(msgspec.json.encode(entries))
            if entries and raw != self._shards[shard].get(group):
                self._shards[shard][group] = raw
                changed.add(shard)
        texts = {name: msgspec.json.encode(self._shards[name]).decode() for name in changed}
        self._store.keep(KIND, texts)


_decode_shard = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_group = msgspec.json.Decoder(list[Entry]).decode


def _shard(group: str) -> str:
    return str(zlib.crc32(group.encode()) % SHARDS)
