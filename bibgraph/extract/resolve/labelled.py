"""Offers notes and dated prose to the labeller."""

import re
from collections.abc import Iterable, Iterator, Sequence

from bibgraph.extract.grammar import CONTAINED, IBID
from bibgraph.extract.labeller.segments import Segment, Stretch, label_stretches
from bibgraph.extract.labeller.spans import Span, grouped
from bibgraph.extract.ledger import Ledger
from bibgraph.extract.regions import Note
from bibgraph.extract.resolve.memory import Memory
from bibgraph.read.flow import Flow
from bibgraph.works.vocabulary import PLACE, roles
from bibgraph.works.years import FORTHCOMING, UNDATED, YEAR_DIGITS, matches_at_years

IN_NOTES, IN_PROSE = (500, 200), (300, 90)  # characters that are read before and after a year
NAMES_REACH = 50  # characters before the year of an author-date citation

# A year as an imprint prints it, and not as a sentence does: "in 1998".
IMPRINT_YEAR = re.compile(
    rf"{YEAR_DIGITS}(?<![\w–-]....)(?<![a-z][a-z] ....)(?=[a-z]?[).,:;\]\d]| ?[–-] ?\d+\))"
    rf"|{YEAR_DIGITS}(?<=[a-z] ....)(?=\)|, (?:pp?|S)\. ?\d)"
)
# A year, or what stands for one; an address; the "in" or "ibid." before a chapter's volume.
_SIGNS = (
    re.compile(r"[12Il] ?[\dIlO]{3}"),
    re.compile(rf"[ (](?:{FORTHCOMING}|{UNDATED}|https?:|www\.)"),
    re.compile(rf"[,.”’\"'»\]] \[?(?:{CONTAINED}|{IBID.pattern})(?::|[.,]? (?![a-z]))"),
)
_BEFORE_PUBLISHER = re.compile(": [A-Z]")
_CAPITALISED = re.compile(r"[^\W\da-z][\w’'-]+")


def _in_prose(text: str, memory: Memory) -> Iterator[int]:
    """The years that may end a full citation, and are no author-date citation's."""
    for year in matches_at_years(IMPRINT_YEAR, text):
        at = year.start()
        names = _CAPITALISED.findall(text, max(at - NAMES_REACH, 0), at)
        if not any(memory.lists(name, int(year[0])) for name in names):
            yield at


def _in_note(text: str) -> list[int]:
    """Where a note has something that a full citation cannot do without."""
    signs = [found.start() for sign in _SIGNS for found in sign.finditer(text)]
    colons = (found.start() for found in _BEFORE_PUBLISHER.finditer(text))
    return sorted(signs + [at for at in colons if _follows_place(text, at)])


def _follows_place(text: str, at: int) -> bool:
    return PLACE in roles(text[text.rfind(" ", 0, at) + 1 : at].lstrip("("))


def _around(text: str, places: Iterable[int], reach: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """The stretches of whole words that hold the places. Labelling costs by the word."""
    before, after = reach
    start = end = 0
    for at in places:
        if at - before > end:
            if end:
                yield start, end
            start = text.find(" ", at - before) + 1
        end = text.find(" ", at + after) % (len(text) + 1)
    if end:
        yield start, end


def find_spans(
    body: Flow, body_end: int, notes: Sequence[Flow], memory: Memory
) -> dict[Flow, list[Span]]:
    prose = body.text[:body_end]
    places = [(body, *found) for found in _around(prose, _in_prose(prose, memory), IN_PROSE)]
    for flow in notes:
        places += [(flow, *found) for found in _around(flow.text, _in_note(flow.text), IN_NOTES)]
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
        and matches_at_years(IMPRINT_YEAR, note.flow.text)
    ]


def people_in(sentence: str) -> list[Segment]:
    (segments,) = label_stretches([Stretch(sentence, 0, len(sentence))])
    return [part for part in segments if part.label in ("person", "author")]
