"""What users add to the graph: properties, labels, relationships and nodes of their own.

They are added in the graph itself, so ``capture`` reads them from there and keeps them as notes on
keys. Before bibgraph deletes a node or an edge it calls ``lift``, and the last stage of
deduplication puts each note down where its key now leads. So notes follow a merge and its undoing,
and a backup, a push and a rebuild need only carry the notes.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

import msgspec
from msgspec.structs import replace

from bibgraph.graph import schema
from bibgraph.graph.notes import finding, writing
from bibgraph.graph.notes.model import NOTES, PLACED, End, Note, Place, Slot
from bibgraph.graph.notes.places import Places
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Json


def current(store: Store) -> dict[str, Note]:
    """All notes by id, even those that were added in Neo4j Browser a moment ago."""
    return _reconciled(store)[0] if store.edited else NOTES.get(store)


def waiting(store: Store) -> int:
    """How many notes do not show, since their edges have gone."""
    return len(set(store.kept_names(NOTES.name)) - set(store.kept_names(PLACED.name)))


def capture(store: Store) -> None:
    """Keep what has been added to the graph, and forget what has been taken from it."""

    def change() -> None:
        notes, placed = _reconciled(store)
        save(store, notes, placed)
        store.edited = not store.embedded

    if store.edited:
        store.transact(change)


def save(store: Store, notes: Mapping[str, Note], placed: Mapping[str, Slot]) -> None:
    """Within a transaction, make these all the notes."""
    kept, shown = NOTES.get(store), PLACED.get(store)
    NOTES.put(store, {name: note for name, note in notes.items() if kept.get(name) != note})
    NOTES.delete(store, kept.keys() - notes.keys())
    PLACED.put(store, {name: slot for name, slot in placed.items() if shown.get(name) != slot})
    PLACED.delete(store, shown.keys() - placed.keys())


def _reconciled(store: Store) -> tuple[dict[str, Note], dict[str, Slot]]:
    kept, shown = NOTES.get(store), PLACED.get(store)
    found = finding.scan(store, writing.labels_in(kept.values()))
    for slot in shown.values():  # a kept node stays a note, even with no link to ours
        if slot.what == "node" and slot.ends[0] in found.nodes:
            found.values[slot] = found.nodes[slot.ends[0]].content
    notes = {name: note for name, note in kept.items() if name not in shown}
    placed = {}
    for name, slot in shown.items():
        if slot in found.values and name in kept:
            note = replace(kept[name], value=found.values[slot])
            notes[note.id], placed[note.id] = note, slot
        elif slot in found.values:  # withdrawn by a push, and still to be taken off
            placed[name] = slot
    places, known = Places(store), {(p.label, p.id): p for n in kept.values() for p in n.on}

    def place_of(end: End) -> Place:
        if not end.stand_in:
            return places.of(end)
        has = defaultdict(str, found.nodes[end].properties)
        return known.get(end[:2]) or Place(end.label, end.id, has["name"], has["title"])

    for slot in found.values.keys() - shown.values():
        on = tuple(map(place_of, slot.ends))
        note = Note(slot.what, on, slot.type, slot.name, found.values[slot])
        notes[note.id], placed[note.id] = note, slot
    return dict(sorted(notes.items())), placed


def notice(store: Store, ids: Collection[str]) -> None:
    """Capture, if any of these nodes carries a note."""
    if not store.edited or not ids:
        return
    own = finding.OWN._asdict()
    if store.embedded or store.each("notes/find:annotated", ids, second=schema.IN_CORPUS, **own):
        capture(store)


def lift(store: Store, ids: Collection[str], types: Collection[str] = ()) -> None:
    """Before these nodes are deleted; or with ``types``, some of their relationships."""
    notice(store, ids)
    named = set(ids)

    def lifted() -> dict[str, Slot]:
        return {
            name: slot
            for name, slot in PLACED.get(store).items()
            if any(end.id in named and not end.stand_in for end in slot.ends)
            and (not types or (slot.what == "property" and slot.type in types))
        }

    if named and lifted():
        capture(store)  # the user may have deleted the last of them
        writing.take_off(store, set((slots := lifted()).values()))
        PLACED.delete(store, slots)
        tasks.schedule(store, notes=["all"])


def lift_all(store: Store) -> None:
    """Before the whole graph is deleted. A half-built graph lacks notes, so it is not read."""
    if store.derivation():
        capture(store)
    PLACED.delete(store, store.kept_names(PLACED.name))


def follow(store: Store, successors: Mapping[str, str]) -> None:
    """Point the notes on some documents at the documents that take their place."""
    moves = {old: new for old, new in successors.items() if old != new}
    lift(store, moves)
    for name, note in (NOTES.get(store) if moves else {}).items():
        on = tuple(replace(p, id=moves.get(p.id, p.id)) for p in note.on)
        if on != note.on:
            moved = replace(note, on=on)
            NOTES.delete(store, [name])
            NOTES.put(store, {moved.id: moved})
            tasks.schedule(store, notes=["all"])


def checked(note: Note) -> Note:
    """Raises ``ValueError`` for a note, from a backup, that could not be shown."""
    ends = 2 if note.type else 1
    labels = {place.label for place in note.on}
    if len(note.on) != ends or not labels <= {"", *schema.NODES}:
        raise ValueError("a note is on no node or relationship")
    if note.what in ("property", "label") and ("" in labels or not note.name):
        raise ValueError(f"a {note.what} needs a name, and one of bibgraph's nodes")
    if note.what == "relationship":
        msgspec.convert(note.value, Json)
    if note.what == "node":
        content = msgspec.convert(note.value, Json)
        msgspec.convert((content["labels"], content["properties"]), tuple[list[str], Json])
    return note


def take_in(store: Store, arriving: Collection[Note], withdrawn: Collection[str] = ()) -> None:
    """Within a transaction, add another store's notes. ``dedupe`` then shows them."""
    if arriving or withdrawn:
        capture(store)
        NOTES.delete(store, withdrawn)
        NOTES.put(store, {note.id: note for note in arriving})
        tasks.schedule(store, notes=["all"])
