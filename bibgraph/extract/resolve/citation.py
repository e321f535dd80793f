"""What the readers of a note are given, and what they give back."""

from dataclasses import dataclass
from enum import IntEnum

from bibgraph.extract.ledger import Entry
from bibgraph.extract.resolve.memory import Memory
from bibgraph.model import Work


class Lead(IntEnum):
    """How strongly the words before a place announce a citation."""

    NONE = 0
    LINK = 1  # "in", "by", a bracket
    SENTENCE = 2
    CLAUSE = 3  # the note's start, a semicolon, "see"


@dataclass(slots=True)
class Place:
    """Where in a note a citation may start."""

    text: str
    mask: str  # the text with quotations and addresses blanked
    start: int
    lead: Lead
    memory: Memory


@dataclass(slots=True)
class Citation:
    """It points to an `entry`, describes a `work`, or does neither and is unresolved."""

    start: int
    end: int
    pattern: str
    locator: str | None = None
    entry: Entry | None = None
    work: Work | None = None
