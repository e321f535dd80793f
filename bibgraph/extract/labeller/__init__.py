"""Splits a reference string into its fields."""

from bibgraph.extract.labeller.assemble import work_from_segments
from bibgraph.extract.labeller.labeller import Segment, segments
from bibgraph.model import Work

__all__ = ["Segment", "parse_reference", "segments", "work_from_segments"]


def parse_reference(text: str) -> Work:
    """The work that one bibliography entry or citing note describes. Any string is accepted."""
    return work_from_segments(segments(text), text)
