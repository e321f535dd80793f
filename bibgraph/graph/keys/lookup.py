"""Which work a key means, even a retired one."""

from collections.abc import Collection

from bibgraph.graph.keys.lettering import group_of, loose
from bibgraph.graph.keys.register import Entry, Register
from bibgraph.graph.store import Store


def entry_with_key(store: Store, typed: str, register: Register | None = None) -> Entry | None:
    group = group_of(typed)
    entries = (register or Register(store)).of([group])[group]
    return next((e for e in entries if not e.void and loose(e.key) == loose(typed)), None)


def retired_keys(store: Store) -> dict[str, str]:
    """Each key whose work goes on under another, with that other key."""
    entries = {entry.id: entry for entry in Register(store).all()}
    return {e.key: entries[e.now].key for e in entries.values() if e.now in entries and not e.void}


def works_of(store: Store, entries: Collection[Entry]) -> dict[str, str]:
    """By the entry's id, the publication of each entry whose work is in the graph."""
    register, found = Register(store), {}
    trails = {entry.id: [entry] for entry in entries}
    while trails:
        last = [trail[-1] for trail in trails.values()]
        keys = {entry.key for entry in last if not entry.void}
        by_key = {key: node for node, key, _ in store.each("correct/lookup:publication", keys)}
        variants = {variant for entry in last for variant in entry.spellings}
        by_variant = {row[0]: row[1] for row in store.each("derive/keys:homes", variants)}
        heirs = register.by_id(entry.now for entry in last if entry.now)
        for name, trail in list(trails.items()):
            entry = trail[-1]
            node = None if entry.void else by_key.get(entry.key)
            node = node or next((by_variant[v] for v in entry.spellings if v in by_variant), None)
            heir = heirs.get(entry.now)
            if node:
                found[name] = node
            if node or not heir or heir in trail:
                del trails[name]
            else:
                trail.append(heir)
    return found
