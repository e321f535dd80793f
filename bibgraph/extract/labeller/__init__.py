"""The trained labeller: where a citation begins and ends, and what its fields are."""

from collections.abc import Sequence

from bibgraph.extract.labeller.assemble import work_from_segments
from bibgraph.extract.labeller.segments import label_references
from bibgraph.model import Work


def parse_references(texts: Sequence[str]) -> list[Work]:
    """As `parse_reference`, and several times as fast for many strings."""
    return list(map(work_from_segments, label_references([(text, ()) for text in texts]), texts))


def parse_reference(text: str) -> Work:
    """The work that one bibliography entry or citing note describes. Any string is accepted."""
    return parse_references([text])[0]
