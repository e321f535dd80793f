"""A note: one thing that a user has added to the graph, and what it was added to."""

from typing import Any, Literal, NamedTuple

import msgspec

from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.store.kept import Kind

What = Literal["property", "label", "relationship", "node"]

BY_KEY = "key:"  # begins the id of a place that only its key names


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """A node, in terms that outlast it. A user's own node has no label here."""

    label: str
    id: str  # of a publication: the entry of its key, or a variant
    name: str = ""  # the key, or the person's name
    title: str = ""  # of a person: the surname's block
    via: str = ""  # of a person: a position among a work's authors, and that work's entry


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    what: What
    on: tuple[Place, ...]  # a node, or the ends of a relationship
    type: str = ""  # of the relationship
    name: str = ""
    value: Any = None

    @property
    def id(self) -> str:
        ends = [(place.label, place.id) for place in self.on]
        value = msgspec.json.encode(self.value, order="sorted").decode()
        return digest(self.what, ends, self.type, self.name, value)


class End(NamedTuple):
    """A node as it is in the graph now."""

    label: str  # empty for a user's own node, whose id is a digest of its content
    id: str
    stand_in: bool = False  # it shows the notes on something that has left the graph


class Slot(NamedTuple):
    """Where a note shows. After a merge, a `note` may show as `note_2`."""

    what: What
    ends: tuple[End, ...]
    type: str = ""
    name: str = ""  # of a relationship: a digest of its properties, "#" and its ordinal

    @property
    def ordinal(self) -> int:
        """Among the user's nodes, or relationships, that are alike."""
        name = {"node": self.ends[0].id, "relationship": self.name}.get(self.what, "")
        number = name.rpartition("#")[2]
        return int(number) if number.isdecimal() else 1


NOTES: Kind[Note] = Kind("note", Note)
PLACED: Kind[Slot] = Kind("_placed", Slot)  # by the note's id, for the notes that show
