"""Offers notes and dated prose to the labeller."""

import re
from collections.abc import Iterator, Sequence

from bibgraph.extract.labeller.segments import Segment, Stretch, label_stretches
from bibgraph.extract.labeller.spans import Span, grouped
from bibgraph.extract.ledger import Ledger
from bibgraph.extract.regions import Note
from bibgraph.extract.resolve.memory import Memory
from bibgraph.read.flow import Flow
from bibgraph.works.years import YEAR_DIGITS

BEFORE, AFTER = 300, 90  # characters of prose that are read round a year
NAMES_REACH = 50  # characters before the year of an author-date citation
SHORTEST = 16  # characters in a note that is more than an "ibid."

# A year as an imprint prints it, and not as a sentence does: "in 1998".
IMPRINT_YEAR = re.compile(
    rf"{YEAR_DIGITS}(?<![\w–-]....)(?<![a-z][a-z] ....)(?=[a-z]?[).,:;\]\d]| ?[–-] ?\d+\))"
    rf"|{YEAR_DIGITS}(?<=[a-z] ....)(?=\)|, (?:pp?|S)\. ?\d)"
)
_CAPITALISED = re.compile(r"[^\W\da-z][\w’'-]+")


def _dated_stretches(text: str, memory: Memory) -> Iterator[tuple[int, int]]:
    start = end = 0
    for year in IMPRINT_YEAR.finditer(text):
        at = year.start()
        names = _CAPITALISED.findall(text, max(at - NAMES_REACH, 0), at)
        if any(memory.lists(name, int(year[0])) for name in names):
            continue
        if at - BEFORE > end:
            if end:
                yield start, end
            start = text.find(" ", at - BEFORE) + 1
        end = text.find(" ", at + AFTER) % (len(text) + 1)
    if end:
        yield start, end


def find_spans(
    body: Flow, body_end: int, notes: Sequence[Flow], memory: Memory
) -> dict[Flow, list[Span]]:
    places = [(flow, 0, len(flow.text)) for flow in notes if len(flow.text) >= SHORTEST]
    places += [(body, start, end) for start, end in _dated_stretches(body.text[:body_end], memory)]
    stretches = [Stretch(flow.text, a, b, flow.runs(a, b)) for flow, a, b in places]
    spans: dict[Flow, list[Span]] = {flow: [] for flow in (body, *notes)}
    for (flow, _, _), segments in zip(places, label_stretches(stretches), strict=True):
        spans[flow] += grouped(segments)
    return spans


def unread_notes(notes: Sequence[Note], ledger: Ledger) -> list[Note]:
    """The notes that print a year as an imprint does, and in which nothing was found cited."""
    return [
        note
        for note in notes
        if not any(hit.entry for hit in ledger.hits.get(note.flow, ()))
        and IMPRINT_YEAR.search(note.flow.text)
    ]


def people_in(sentence: str) -> list[Segment]:
    (segments,) = label_stretches([Stretch(sentence, 0, len(sentence))])
    return [part for part in segments if part.label in ("person", "author")]
