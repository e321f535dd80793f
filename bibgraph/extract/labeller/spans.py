"""Groups labelled segments into citations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bibgraph.extract.grammar import HELPERS
from bibgraph.extract.labeller.assemble import work_from_segments
from bibgraph.extract.labeller.segments import Segment
from bibgraph.model import Work

COMMENTARY = ("other", "person")

_LEADS_ON = re.compile(rf"(?<![^ ])(?<!\d[a-z][a-z] ){HELPERS}$")  # "ed.", but not "2nd ed."


@dataclass(slots=True)
class Span:
    """What the labeller takes for one citation."""

    parts: list[Segment]
    before: list[Segment] = field(default_factory=list)  # the commentary since the last citation

    @property
    def start(self) -> int:
        return self.parts[0].start

    @property
    def end(self) -> int:
        return self.parts[-1].end

    def first(self, *labels: str) -> Segment | None:
        for part in self.parts:
            if part.label in labels:
                return part
        return None

    def work(self, text: str) -> Work:
        """`text` is what was labelled."""
        shift = self.start
        parts = [Segment(p.label, p.start - shift, p.end - shift, *p[3:]) for p in self.parts]
        return work_from_segments(parts, text[shift : self.end], in_passage=True)


def _begins_another(span: Span, part: Segment) -> bool:
    last = span.parts[-1]
    if part.label == "author" and span.first("title", "date", "source", "back"):
        return not _LEADS_ON.search(last.text)  # a citation has its names first
    parted = not last.text[-1].isalpha() or part.text[0] in "(["
    return part.opens and parted and not _LEADS_ON.search(last.text)


def grouped(segments: list[Segment]) -> Iterator[Span]:
    span = Span([])
    for part in segments:
        if span.parts and (part.label in COMMENTARY or _begins_another(span, part)):
            yield span
            span = Span([])
        last = span.parts[-1] if span.parts else None
        if last and last.label == part.label:
            text = last.text + " " * (part.start - last.end) + part.text
            span.parts[-1] = last._replace(end=part.end, text=text)
        else:
            (span.before if part.label in COMMENTARY else span.parts).append(part)
    if span.parts:
        yield span
