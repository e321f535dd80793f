"""Puts each note where its place now is."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from bibgraph.graph import notes as kept
from bibgraph.graph.notes import writing
from bibgraph.graph.notes.finding import OWN
from bibgraph.graph.notes.model import NOTES, PLACED, End, Note, Place, Slot
from bibgraph.graph.notes.places import Places
from bibgraph.graph.store import Store


def put_down(store: Store) -> None:
    notes, placed = NOTES.get(store), PLACED.get(store)
    stand_ins = writing.stand_ins(store) if not store.embedded or placed else {}
    if not notes and not placed and not stand_ins:
        return
    if _plan(store, notes) == (notes, placed) and _needed(notes, placed).keys() == stand_ins.keys():
        return
    kept.capture(store)
    shown = PLACED.get(store)
    before = NOTES.get(store)
    old = {slot: before[name].value if name in before else None for name, slot in shown.items()}
    notes, placed = _plan(store, before)
    new = {slot: notes[name].value for name, slot in placed.items()}
    writing.take_off(store, old.keys() - new.keys())
    writing.make_stand_ins(store, _needed(notes, placed))
    writing.put_on(
        store,
        {s: v for s, v in new.items() if s not in old or (old[s] != v and s.what == "property")},
    )
    kept.save(store, notes, placed)
    if any(slot.what == "node" and slot.ordinal > 1 for slot in new.keys() - old.keys()):
        store.edited = True  # a reused element id may put a new twin before an older one
        kept.capture(store)


def _needed(notes: Mapping[str, Note], placed: Mapping[str, Slot]) -> dict[End, Place]:
    return {
        end: place
        for name, slot in placed.items()
        for end, place in zip(slot.ends, notes[name].on, strict=True)
        if end.stand_in
    }


def _plan(store: Store, before: Mapping[str, Note]) -> tuple[dict[str, Note], dict[str, Slot]]:
    """The notes, and the slots of those that can show. One on an edge that has gone must wait."""
    ends, better = Places(store).find({place for note in before.values() for place in note.on})
    ends |= {new: ends[old] for old, new in better.items()}
    renamed = (replace(n, on=tuple(better.get(p, p) for p in n.on)) for n in before.values())
    notes = {note.id: note for note in renamed}
    slots = {
        name: Slot(
            note.what,
            tuple(ends.get(p) or End(p.label, p.id, stand_in=True) for p in note.on),
            note.type,
            note.name,
        )
        for name, note in notes.items()
    }
    on_edges = {slot for slot in slots.values() if slot.what == "property" and slot.type}
    waiting = on_edges - writing.own_edges(store, on_edges).keys()
    slots = {name: slot for name, slot in slots.items() if slot not in waiting}
    sites = defaultdict(list)
    for name, slot in slots.items():
        if slot.what == "property":
            sites[slot._replace(name="")].append(notes[name])
    for site, own in sites.items():
        slots |= {name: site._replace(name=shown) for name, shown in _names(site, own)}
    return notes, slots


def _names(site: Slot, notes: list[Note]) -> Iterator[tuple[str, str]]:
    """Two different values of `note` show as `note` and `note_2`."""
    reserved = OWN.relationships.get(site.type, ()) if site.type else OWN.nodes[site.ends[0].label]
    values: dict[str, object] = dict.fromkeys(reserved, Ellipsis)  # a sentinel: these are taken
    wanted = {note.name for note in notes}
    for note in sorted(notes, key=lambda note: ([place.name for place in note.on], note.id)):
        spares = (name for n in count(2) if (name := f"{note.name}_{n}") not in wanted)
        name = note.name
        while values.setdefault(name, note.value) != note.value:
            name = next(spares)
        yield note.id, name
