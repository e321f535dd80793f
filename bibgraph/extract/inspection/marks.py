"""Which characters of which lines are highlighted, and where those characters stand."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from pdfminer.fontmetrics import FONT_METRICS

from bibgraph.extract.inspection.findings import Findings, Found, Place
from bibgraph.read.document import SUPERSCRIPTS, Line, Page
from bibgraph.read.pictures import Picture

USUAL_WIDTH, RAISED_WIDTH = 500, 300  # thousandths of the type size
SNAP = 1.5  # type sizes from where a space is expected to the gap that is taken for it

_WIDTHS = FONT_METRICS["Times-Roman"][1] | dict.fromkeys(SUPERSCRIPTS, RAISED_WIDTH)
_MEANINGS = {"unresolved": "Matches no work", "missed": "May cite a work that was not read"}


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    name: str  # shared by the lines of one citation or entry
    first: bool  # of those lines
    look: str  # a class of the style sheet
    cards: str  # the ids of what the report says of it
    title: str


def place_id(place: Place) -> str:
    return f"at-{place.number}"


def entry_id(found: Found) -> str:
    return f"entry-{found.number}"


def card_id(subject: Found | Place) -> str:
    return f"{'work' if isinstance(subject, Found) else 'doubt'}-{subject.number}"


def marks_of(pages: Sequence[Page], parts: Sequence[Findings]) -> dict[Line, list[Mark]]:
    """By the line of these pages; longer marks first, so that those within them lie on top."""
    level = defaultdict(list)
    for page in pages:
        for line in page.lines:
            level[line.page, line.baseline].append(line)
    marks = defaultdict(list)

    def add(pieces: Iterator[tuple[Line, int, int]], name: str, *details: str) -> None:
        for n, (part, start, end) in enumerate(pieces):
            # A note's or an entry's first line has lost its number.
            lines = level[part.page, part.baseline]
            line = min(lines, key=lambda o: (part.text not in o.text, abs(o.left - part.left)))
            cut = max(line.text.rfind(part.text), 0)
            end = min(cut + min(end, len(part.text)), len(line.text))
            marks[line].append(Mark(min(cut + start, end), end, name, n == 0, *details))

    for found in (found for part in parts for found in part.works):
        if found.entry.origin == "list":
            look = "uncited" if found.status == "uncited" else f"entry entry{found.number % 2}"
            whole = ((line, 0, len(line.text)) for line in found.entry.lines)
            add(whole, entry_id(found), look, card_id(found), found.label)
    for place in (place for part in parts for place in part.places):
        works = list(dict.fromkeys(place.works))
        cards = " ".join(map(card_id, works)) or card_id(place)
        title = "; ".join(found.label for found in works) or _MEANINGS[place.status]
        add(place.flow.pieces(place.start, place.end), place_id(place), place.status, cards, title)
    return {line: sorted(own, key=lambda m: m.start - m.end) for line, own in marks.items()}


def edges(line: Line, picture: Picture | None) -> list[float]:
    """Where each character starts, and the last one ends. In a scan, spaces go to its gaps."""
    widths = [0, *accumulate(_WIDTHS.get(c) or USUAL_WIDTH for c in line.text)]
    expected = [line.left + (line.right - line.left) * width / widths[-1] for width in widths]
    spaces = [at for at, c in enumerate(line.text) if c == " "]
    if not picture or not spaces:
        return expected
    gaps = sorted(picture.gaps(line)[: len(spaces)])
    known = {0: line.left, len(line.text): line.right}
    drift = 0.0  # of the last space that was found
    for at in spaces:
        middle = (expected[at] + expected[at + 1]) / 2
        near = bisect_left(gaps, (middle + drift, 0))
        options = [
            (abs(sum(gap) / 2 - middle - drift), gap) for gap in gaps[max(near - 1, 0) :][:2]
        ]
        if options and min(options)[0] < SNAP * line.size:
            known[at], known[at + 1] = gap = min(options)[1]
            gaps, drift = gaps[gaps.index(gap) + 1 :], sum(gap) / 2 - middle
    anchors = sorted(known)
    placed = np.interp(expected, [expected[at] for at in anchors], [known[at] for at in anchors])
    return [float(x) for x in placed]
