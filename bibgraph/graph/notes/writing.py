"""Writes notes into the graph, and takes them out of it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from bibgraph.graph import schema
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.notes.finding import Edge, edges_of, element_order, user_nodes
from bibgraph.graph.notes.model import NOTES, End, Note, Place, Slot
from bibgraph.graph.notes.values import from_kept
from bibgraph.graph.store import Store
from bibgraph.model import Json

NO_LABEL = "Node"  # what kglite calls a node that was given no label


def labels_in(notes: Iterable[Note]) -> set[str]:
    """The labels of users' own nodes."""
    return {
        label for note in notes if note.what == "node" for label in note.value["labels"] or [""]
    }


def stand_ins(store: Store) -> dict[End, str]:
    rows = store.rows("notes/places:stand_ins")
    return {
        End(label, was, stand_in=True): element
        for element, labels, was in rows
        for label in labels
        if label in schema.NODES
    }


def make_stand_ins(store: Store, needed: Mapping[End, Place]) -> None:
    """Leave these stand-ins in the graph, and no others."""
    present = stand_ins(store)
    for end in present.keys() - needed.keys():
        store.rows("notes/write:delete_node", element=present[end])
    for end in needed.keys() - present.keys():
        place = needed[end]
        shown = {schema.WAS: place.id, "name": place.name or None, "title": place.title or None}
        key = {"key": place.name} if end.label == "Publication" else {}
        store.rows("notes/write:create_node", label=end.label, properties=shown | key)


def _elements(store: Store, slots: Iterable[Slot]) -> dict[End, str]:
    ends = {end for slot in slots for end in slot.ends}
    ours = {end.id for end in ends if end.label and not end.stand_in}
    by_id = {row[0]: row[1] for row in store.each("notes/places:elements", ours)}
    found = {end: by_id[end.id] for end in ends if end.id in by_id and not end.stand_in}
    if any(end.stand_in for end in ends):
        found |= stand_ins(store)
    if any(not end.label for end in ends):
        theirs = user_nodes(store, labels_in(NOTES.get(store).values()))
        found |= {end: node.element for end, node in theirs.items()}
    return found


def _between(store: Store, slot: Slot, elements: Mapping[End, str]) -> list[Edge]:
    if not all(end in elements for end in slot.ends):
        return []
    one, other = (elements[end] for end in slot.ends)
    return edges_of(store.run("notes/find:between", one=one, other=other, type=slot.type))


def _twins(store: Store, slot: Slot, elements: Mapping[End, str]) -> list[Edge]:
    """The user's relationships that are like the one in this slot."""
    content = slot.name.partition("#")[0]
    edges = _between(store, slot, elements)
    return [edge for edge in edges if not edge.is_ours() and digest(edge.content) == content]


def own_edges(store: Store, slots: Collection[Slot]) -> dict[Slot, list[Edge]]:
    """bibgraph's relationships at these slots, where there are any."""
    elements = _elements(store, slots)
    found = {s: [edge for edge in _between(store, s, elements) if edge.is_ours()] for s in slots}
    return {slot: edges for slot, edges in found.items() if edges}


def _set(store: Store, slot: Slot, elements: Mapping[End, str], value: Any) -> None:
    change = {slot.name: value}
    for edge in _between(store, slot, elements) if slot.type else ():
        if edge.is_ours():
            at = {"one": edge.start.element, "element": edge.element}
            store.rows("notes/write:set_on_edge", properties=change, **at)
    if not slot.type:
        store.rows("notes/write:set_on_node", element=elements[slot.ends[0]], properties=change)


def take_off(store: Store, slots: Collection[Slot]) -> None:
    elements = _elements(store, slots)
    for slot in sorted(slots, key=lambda slot: slot.what == "node"):
        if not all(end in elements for end in slot.ends):
            continue
        first = elements[slot.ends[0]]
        if slot.what == "property":
            _set(store, slot, elements, None)
        elif slot.what == "label":
            store.rows("notes/write:remove_label", element=first, label=slot.name)
        elif slot.what == "node":
            store.rows("notes/write:delete_lone_node", element=first)
        else:
            for edge in _twins(store, slot, elements)[:1]:
                store.rows("notes/write:delete_edge", one=first, element=edge.element)


def put_on(store: Store, values: Mapping[Slot, Any]) -> None:
    elements = _elements(store, values)
    in_order = sorted(values.items(), key=lambda item: item[0].ordinal)
    twins = defaultdict(list)
    for slot, content in in_order:
        if slot.what == "node" and slot.ends[0] not in elements:
            twins[digest(content)].append(slot)
    for slots in twins.values():  # paired off in the order in which `numbered` will count them
        made = sorted((_create_node(store, values[slot]) for slot in slots), key=element_order)
        elements.update(zip((slot.ends[0] for slot in slots), made, strict=True))
    for slot, value in in_order:
        if not all(end in elements for end in slot.ends):
            continue
        first = elements[slot.ends[0]]
        if slot.what == "property":
            _set(store, slot, elements, from_kept(value, store.embedded))
        elif slot.what == "label":
            store.rows("notes/write:add_label", element=first, label=slot.name)
        elif slot.what == "relationship":
            # In Neo4j, one between the user's own nodes outlasts a rebuild.
            if len(_twins(store, slot, elements)) >= slot.ordinal:
                continue
            ends = {"one": first, "other": elements[slot.ends[1]]}
            store.rows(
                "notes/write:create_edge", type=slot.type, properties=_stored(store, value), **ends
            )


def _create_node(store: Store, content: Json) -> str:
    labels, properties = content["labels"], _stored(store, content["properties"])
    (element,) = store.column(
        "notes/write:create_node", label=next(iter(labels), NO_LABEL), properties=properties
    )
    for label in labels[1:]:
        store.rows("notes/write:add_label", element=element, label=label)
    if not labels and not store.embedded:
        store.rows("notes/write:remove_label", element=element, label=NO_LABEL)
    return str(element)


def _stored(store: Store, properties: Json) -> Json:
    return {name: from_kept(value, store.embedded) for name, value in properties.items()}
