"""Where the lists of references start and end."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from bibgraph.extract.regions.cues import (
    DATED_NAME,
    IMPRINT,
    MAYBE_NAME,
    YEAR,
    YEAR_FIRST,
    opens_entry,
)
from bibgraph.extract.regions.headings import CLOSING, HEADING_LENGTH
from bibgraph.read.document import Line

PATIENCE = 14  # how far the evidence may fall before a list counts as ended
LAST_ENTRY = 6  # lines that the last entry may run on without evidence
OPENINGS, WITHIN = 4, 16  # a list with no heading starts this densely
DETOUR = 150  # lines of figures or tables that may interrupt a list


@dataclass(frozen=True, slots=True)
class Listed:
    lines: list[Line]
    headed: bool
    resumed: bool  # it goes on with the list before, after a figure or table


def find_lists(lines: list[Line], heading_lines: set[Line]) -> Iterator[Listed]:
    opens = [opens_entry(line.text) for line in lines]
    headings = {n for n, line in enumerate(lines) if line in heading_lines}

    def dense(at: int, openings: int = OPENINGS) -> bool:
        if not opens[at] or sum(opens[at : at + WITHIN]) < openings:
            return False
        stretch = lines[at : at + WITHIN]
        return sum(YEAR.search(line.text) is not None for line in stretch) >= openings - 1

    at = 0
    last_end, last_size = -DETOUR, 0.0
    while at < len(lines):
        headed = at in headings
        resumed = not headed and at < last_end + DETOUR and _same_size(lines[at], last_size)
        start = end = at + headed
        if headed or dense(at, 2 if resumed else OPENINGS):
            end = _extent(lines, opens, headings, start)
        if end == start:
            at += 1
            continue
        size = median(line.size for line in lines[start:end])
        found = [line for line in lines[start:end] if _same_size(line, size, 0.25)]
        yield Listed(found, headed, resumed)
        at = end
        if headed or resumed:
            last_end, last_size = end, size


def _same_size(line: Line, size: float, tolerance: float = 0.08) -> bool:
    return abs(line.size - size) <= tolerance * size


def _closes(lines: list[Line], at: int, size: float) -> bool:
    """Whether this is the heading of whatever follows a list, and not one inside it."""
    line = lines[at]
    text = line.text
    if (line.gap is not None and line.gap < 1.75 * size) or text[0].islower():
        return False
    marked = line.bold or line.size > 1.08 * size or text.isupper()
    if closing := CLOSING.match(text):
        rest = text[closing.end() :]
        return marked or len(rest) < 4 or rest[0] == ":"
    if not marked or len(text) > HEADING_LENGTH or text[-1] in ".," or IMPRINT.search(text):
        return False
    following = [line.text for line in lines[at : at + 4]]
    return not any(opens_entry(t) or YEAR_FIRST.match(t) or DATED_NAME.match(t) for t in following)


def _extent(lines: list[Line], opens: list[bool], headings: set[int], start: int) -> int:
    """The end of the stretch from `start` with the most evidence of being references."""
    if start >= len(lines):
        return start
    size = median(line.size for line in lines[start : start + 7])
    score = best = 0.0
    end, stop, last_size = start, len(lines), size
    for at in range(start, len(lines)):
        line = lines[at]
        if at in headings or _closes(lines, at, size) or score < best - PATIENCE:
            stop = at
            break
        if opens[at] and _same_size(line, size, 0.2):
            size = (size + line.size) / 2  # OCR's sizes drift
        if not _same_size(line, size, 0.12):
            score -= 1
        elif opens[at]:
            score += 2
        elif IMPRINT.search(line.text):
            score += 2 if MAYBE_NAME.match(line.text) else 0.7
        else:
            score -= len(line.text) / 110 + 0.05
        if score > best:
            best, end, last_size = score, at + 1, size
    if end == start:
        return start
    limit, size = min(end + LAST_ENTRY, stop), last_size
    while end < limit and _same_size(lines[end], size) and (lines[end].gap or 0) < 2.6 * size:
        end += 1
    return end
