"""Find sections of numbered notes among the body's lines: after the text, or after each chapter."""

import re
from collections.abc import Sequence

from bibgraph.extract.notes.grammar import BACKWARD, WORDS
from bibgraph.extract.notes.note import Note, note_from
from bibgraph.lexicon import any_of, table, words
from bibgraph.read.document import Document, Line
from bibgraph.read.footnotes import Label, label_of

LONGEST_NOTE = 120  # lines
HEADING_LINES = 4  # of a chapter's title inside the notes
HEADING_LENGTH = 60
MOST_SKIPPED = 4
FEWEST_UNHEADED = 4  # notes in a section that has no heading of its own
BACKWARD_SHARE = 0.08  # of its notes must say "ibid." or the like, as no bibliography does

_SECTIONS = WORDS["sections"]
_HEADING = re.compile(
    rf"(?i)(?:[\dIVX]{{1,4}}\.? )?{any_of(_SECTIONS['headings'])}"
    rf"(?:[:.]?|\s{any_of(_SECTIONS['heading_links'])}\s[^.]{{1,40}})"
)
_LISTS = table("bibliography")
_LIST_HEADINGS = frozenset(_LISTS["headings"])
_LIST_WORDS = _LIST_HEADINGS | frozenset(_LISTS["heading_words"])
_CLOSING = frozenset(_LISTS["closing_headings"])

_Start = tuple[int, Label]


def find_endnotes(document: Document) -> list[Note]:
    lines = document.lines()
    notes: list[Note] = []
    done = since = 0
    heading = None
    for index, line in enumerate(lines):
        text = line.text
        if index < done:
            continue
        if len(text) < HEADING_LENGTH and text[0] not in "¹[(" and _is_heading(text):
            heading, since = index, 0
            continue
        if " 1 " in text[:20] and _is_heading(run_in := text.partition(" 1 ")[0]):
            line.text, heading, since = text[len(run_in) + 1 :], index, 0
        since += 1
        headed = heading is not None and since <= 2 * HEADING_LINES
        if not (headed or text[0] in "1¹") or not (label := label_of(line)):
            continue
        # Under a heading, the numbers may go on from an earlier section's.
        if label.number != 1 and not (notes and str(label.number - 1) == notes[-1].number):
            continue
        starts = _run(lines, index, label, headed)
        if not headed and len(starts) < FEWEST_UNHEADED:
            continue
        section, done = _section(lines, starts)
        backward = sum(BACKWARD.search(note.flow.text) is not None for note in section)
        if headed or backward >= max(2, BACKWARD_SHARE * len(section)):
            notes += section
            for member in lines[heading if headed else index : done]:
                member.zone = "note"
        else:
            done = starts[-1][0]
        heading = None
    return notes


def _is_heading(text: str) -> bool:
    """ "Note:" under a table is none."""
    return not text[0].islower() and bool(_HEADING.fullmatch(text)) and text[-1] not in ":."


def _closes(line: Line) -> bool:
    """Whether the line heads a bibliography, an index or the like."""
    if len(line.text) > HEADING_LENGTH or not line.text[0].isupper() or line.text[-1] in ".,":
        return False
    parts = set(words(line.text))
    listing = parts <= _LIST_WORDS and not parts.isdisjoint(_LIST_HEADINGS)
    return listing or (line.text.lower() in _CLOSING and not _is_heading(line.text))


def _run(lines: Sequence[Line], first: int, label: Label, headed: bool) -> list[_Start]:
    """Where the notes start, for as long as their numbers count up or begin again."""
    starts = [(first, label)]
    reach = LONGEST_NOTE if headed else LONGEST_NOTE // 8
    for index in range(first + 1, len(lines)):
        line = lines[index]
        at, last = starts[-1]
        if index - at > reach or _closes(line):
            break
        found = label_of(line)
        if not found or not found.number or (found.raised != last.raised and len(starts) > 1):
            continue
        step = found.number - last.number
        like = lines[at].text[last.end - 2 : last.end].strip(" 0123456789")
        alike = found.raised or like == line.text[found.end - 2 : found.end].strip(" 0123456789")
        closed = lines[index - 1].text[-1] in ".?!)”’"
        if step == 1 and (alike or closed):
            starts.append((index, found))
        elif alike and 1 < step <= MOST_SKIPPED + 1 and closed and line.text[found.end :].strip():
            if not _comes_soon(lines, index, last.number + 1):
                starts.append((index, found))
        elif (
            found.number == 1
            and headed
            and alike
            and not _comes_soon(lines, index, last.number + 1)
        ):
            end = _end(lines, at, index)
            if not 0 < index - end <= HEADING_LINES and lines[index].page == lines[end - 1].page:
                continue
            if index - end > HEADING_LINES:
                break
            starts.append((index, found))
    return starts


def _comes_soon(lines: Sequence[Line], index: int, number: int) -> bool:
    """Whether the next number, up to a restart's second note, is this one."""
    labels = (label_of(line) for line in lines[index + 1 : index + 12])
    return number > 2 and any(label and label.number == number for label in labels)


def _end(lines: Sequence[Line], start: int, limit: int) -> int:
    """Where the last note of a chapter ends."""
    first = lines[start]
    for index in range(start + 1, limit):
        line, above = lines[index], lines[index - 1]
        ended = above.slack > 2 * above.size or above.text[-1] == "."
        spaced = line.gap is None or line.gap > 1.7 * first.size
        other_type = abs(line.size - first.size) > 0.1 * first.size or line.bold > first.bold
        title = len(line.text) < HEADING_LENGTH and line.text[-1] != "."
        restarts = (label := label_of(line)) is not None and label.number == 1
        if _closes(line) or (
            ended and (restarts or other_type or (spaced and (title or line.gap)))
        ):
            return index
    return limit


def _section(lines: Sequence[Line], starts: list[_Start]) -> tuple[list[Note], int]:
    notes, end = [], 0
    for (at, label), following in zip(starts, [*starts[1:], None], strict=True):
        end = following[0] if following else min(at + LONGEST_NOTE // 3, len(lines))
        if not following or following[1].number == 1:
            end = _end(lines, at, end)
        if note := note_from(str(label.number), lines[at:end], label.end, endnote=True):
            notes.append(note)
    return notes, end
