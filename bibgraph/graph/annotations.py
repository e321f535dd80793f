"""Keeps what users add to bibgraph's nodes in Neo4j: properties, labels and relationships."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from itertools import count

from bibgraph.graph.store import Store
from bibgraph.graph.store.statements import statement

BATCH = 20_000


@cache
def _own_properties() -> dict[str, list[str]]:
    """The properties that bibgraph writes, by label, as the embedded schema lists them."""
    tables = re.findall(r"TABLE (\w+)\(([^)]*)\)", statement("schema/embedded"))
    own = {name: re.findall(r"(\w+) [A-Z]{3}", columns) for name, columns in tables}
    return own | {"relationship": own["CITES"] + own["AUTHORED"]}


def _annotated(store: Store, ids: Collection[str]) -> dict[str, str]:
    """Maps the ids of those nodes that carry a user's additions to Neo4j's element ids."""
    rows = store.each("store/annotations:annotated", ids, properties=_own_properties())
    return {row[0]: row[1] for row in rows}


def _move(store: Store, element: str, heir_id: str) -> None:
    old, heir_element, heir, labels = store.rows(
        "store/annotations:read", old=element, heir=heir_id
    )[0]
    own = {"bibgraph_was"}.union(*(_own_properties().get(label, ()) for label in labels))
    added = {}
    for name, value in sorted(old.items()):
        if name not in own:  # two different notes become `note` and `note_2`
            spellings = (name if n == 1 else f"{name}_{n}" for n in count(1))
            free = next(s for s in spellings if heir.get(s, value) == value)
            heir[free] = added[free] = value
    store.rows(
        "store/annotations:move",
        old=element,
        heir=heir_element,
        added=added,
        properties=_own_properties(),
    )


def hand_over(store: Store, heirs: Mapping[str, str | None]) -> None:
    """Before nodes are deleted, pass users' additions to their heirs, or release the nodes."""
    if store.embedded:
        return
    for old, element in sorted(_annotated(store, heirs).items()):
        if heir := heirs[old]:
            _move(store, element, heir)
        else:
            store.each("store/annotations:release", [element])


def reclaim(store: Store) -> None:
    """Give a released publication's additions back to its work, once that is cited again."""
    if not store.embedded:
        for element, heir in store.rows("store/annotations:returned"):
            _move(store, element, heir)


def release_all(store: Store) -> None:
    ids = store.column("store/annotations:every_id")
    elements = [
        element
        for start in range(0, len(ids), BATCH)
        for element in _annotated(store, ids[start : start + BATCH]).values()
    ]
    store.each("store/annotations:release", elements)
