"""A note and its label."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bibgraph.read.document import Line
from bibgraph.read.flow import Flow


@dataclass(slots=True, eq=False)
class Note:
    number: str  # "12" or "*"; empty if it has none
    flow: Flow  # without the number
    endnote: bool = False
    mark: int | None = None  # where its mark stands in the body
    sentence: str | None = None  # the body's sentence there


def note_from(number: str, lines: Sequence[Line], cut: int, endnote: bool) -> Note | None:
    """The note on these lines, less the first `cut` characters."""
    first = replace(lines[0], text=lines[0].text[cut:].lstrip(" )⁾*†‡∗").removeprefix(". "))
    kept = [line for line in (first, *lines[1:]) if line.text]
    return Note(number, Flow(kept), endnote) if kept else None
