"""Finds what users have added to the graph: whatever the schema does not list."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bibgraph.graph import schema
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.notes.model import End, Slot
from bibgraph.graph.notes.values import to_kept
from bibgraph.graph.schema import WAS
from bibgraph.graph.store import Store
from bibgraph.model import Json

STAND_IN = (WAS, "key", "name", "title")  # the properties of a stand-in


class Own(NamedTuple):
    """The properties that bibgraph writes, by label and by type."""

    nodes: Mapping[str, list[str]]
    relationships: Mapping[str, list[str]]


OWN = Own(
    {label: [schema.ID, *shape.properties] for label, shape in schema.NODES.items()},
    {
        kind: shape.properties + shape.retired.split()
        for kind, shape in schema.RELATIONSHIPS.items()
    },
)


class Node(NamedTuple):
    element: str  # the engine's id for it
    labels: list[str]
    properties: Json

    @property
    def is_ours(self) -> bool:
        return schema.ID in self.properties or WAS in self.properties

    @property
    def content(self) -> Json:
        properties = {name: to_kept(value) for name, value in sorted(self.properties.items())}
        return {"labels": sorted(self.labels), "properties": properties}


class Edge(NamedTuple):
    element: str
    type: str
    properties: Json
    start: Node
    end: Node

    @property
    def content(self) -> Json:
        return {name: to_kept(value) for name, value in sorted(self.properties.items())}

    def is_ours(self, own: Own = OWN) -> bool:
        ends = (self.start, self.end)
        marked = self.properties.get("derived") or any("Variant" in n.labels for n in ends)
        ours = self.type in own.relationships and all(schema.ID in n.properties for n in ends)
        return bool(ours and marked)


@dataclass
class Found:
    values: dict[Slot, Any] = field(default_factory=dict)
    nodes: dict[End, Node] = field(default_factory=dict)


def scan(store: Store, labels: Collection[str] = (), own: Own = OWN) -> Found:
    """In Neo4j, a user's own node counts only if it is linked to ours.

    Other nodes with any of ``labels`` are named in the result, and no more.
    """
    suspects = _suspects(store, own)
    nodes = [node for label in own.nodes for node in _annotated(store, label, own, suspects)]
    built_in = ["type"] * store.embedded
    names = {kind: [*names, *built_in] for kind, names in own.relationships.items()}
    rows = store.run("notes/find:edges", own=names, types=list(names), suspects=suspects)
    edges = {edge.element: edge for edge in edges_of(rows)}
    reached: dict[str, Node] = {}
    frontier = {n.element: n for e in edges.values() for n in (e.start, e.end) if not n.is_ours}
    wanted = {label for node in frontier.values() for label in node.labels} | set(labels)
    if store.embedded:
        frontier = {node.element: node for node in _foreign(store, None)}
    while frontier:
        reached |= frontier
        near = edges_of(store.run("notes/find:around", rows=list(frontier)))
        edges |= {edge.element: edge for edge in near}
        ends = (node for edge in near for node in (edge.start, edge.end))
        frontier = {n.element: n for n in ends if not n.is_ours and n.element not in reached}
    wanted |= {label for node in reached.values() for label in node.labels}
    theirs = user_nodes(store, wanted) if reached or labels else {}
    return describe(nodes, edges.values(), theirs, own, reached.keys())


def _suspects(store: Store, own: Own) -> list[str]:
    """The labels and types whose every member's properties must be looked through."""
    known = {**own.nodes, **own.relationships}
    if not store.embedded:
        return list(known)
    catalogue = store.rows("notes/find:catalogue")
    found = {owner for owner, name in catalogue if name not in known.get(owner, [name])}
    return sorted(found)


def _annotated(store: Store, label: str, own: Own, suspects: list[str]) -> list[Node]:
    rows = store.run(
        "notes/find:nodes",
        label=label,
        own=[*own.nodes[label], *store.built_in],
        suspects=suspects,
        titled="title" in own.nodes[label],
        second=schema.IN_CORPUS,
    )
    return [Node(*row.values()) for row in rows]


def edges_of(rows: Iterable[Json]) -> list[Edge]:
    cells = (list(row.values()) for row in rows)
    return [Edge(c[0], c[1], c[2], Node(*c[3:6]), Node(*c[6:9])) for c in cells]


def _foreign(store: Store, labels: Collection[str] | None) -> list[Node]:
    named = None if labels is None else list(labels)
    return [Node(*row.values()) for row in store.run("notes/find:foreign", labels=named)]


def user_nodes(store: Store, labels: Collection[str]) -> dict[End, Node]:
    """Those with any of these labels, or with none."""
    return numbered(_foreign(store, None if store.embedded else labels))


def element_order(element: str) -> tuple[int, str]:
    """Element ids end in a number."""
    return len(element), element


def numbered(nodes: Iterable[Node]) -> dict[End, Node]:
    """A user's node has no id, so it goes by its content, and twins by their element ids."""
    seen: Counter[str] = Counter()
    found = {}
    for node in sorted(nodes, key=lambda node: element_order(node.element)):
        seen[name := digest(node.content)] += 1
        found[End("", f"{name}#{seen[name]}")] = node
    return found


def describe(
    nodes: Iterable[Node],
    edges: Iterable[Edge],
    theirs: Mapping[End, Node],
    own: Own,
    linked: Collection[str] | None = None,
) -> Found:
    """``nodes`` are bibgraph's. Of ``theirs``, those that are not ``linked`` are merely named."""
    found = Found(nodes=dict(theirs))
    ends = {node.element: end for end, node in theirs.items()}

    def end_of(node: Node) -> End | None:
        label = next((label for label in node.labels if label in own.nodes), None)
        if node.is_ours and label:
            name = node.properties.get(schema.ID)
            ends[node.element] = End(label, name or node.properties[WAS], stand_in=not name)
            found.nodes[ends[node.element]] = node
        return ends.get(node.element)

    for end, node in theirs.items():
        if linked is None or node.element in linked:
            found.values[Slot("node", (end,))] = node.content
    for node in nodes:
        if at := end_of(node):
            skipped = {*own.nodes[at.label], *STAND_IN * at.stand_in}
            for name in node.properties.keys() - skipped:
                found.values[Slot("property", (at,), name=name)] = to_kept(node.properties[name])
            for label in set(node.labels) - {at.label, schema.IN_CORPUS}:
                found.values[Slot("label", (at,), name=label)] = None
    twins: Counter[Slot] = Counter()
    for edge in edges:
        one, other = end_of(edge.start), end_of(edge.end)
        if one and other and edge.is_ours(own):
            for name in edge.properties.keys() - set(own.relationships[edge.type]):
                found.values[Slot("property", (one, other), edge.type, name)] = edge.content[name]
        elif one and other:
            twins[slot := Slot("relationship", (one, other), edge.type, digest(edge.content))] += 1
            found.values[slot._replace(name=f"{slot.name}#{twins[slot]}")] = edge.content
    return found
