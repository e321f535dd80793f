"""How far each note runs, once its start is known, and whether it is a footnote or an endnote."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from bibgraph.extract.grammar import BACKWARD, SIGNAL_FIRST
from bibgraph.extract.regions.headings import HEADING_LENGTH, Heading
from bibgraph.extract.regions.note import Note, note_from
from bibgraph.extract.regions.numbers import Start, decode, label_of
from bibgraph.extract.regions.type import APART, Type
from bibgraph.read.document import Document, Line

FAR_APART = 1.9  # the spacing above a heading or a footer
HEADING_LINES = 6  # of a chapter's title among the notes, or between a heading and the first note
LONGEST_LAST = 40  # lines of a section's last note, if nothing shows where it ends
FEWEST_UNHEADED = 4  # notes in a section of endnotes that has no heading
WORDED_SHARE = 0.08  # of those must say "ibid.", "see" or the like, as no bibliography does
MARGIN_INDENT = 2.5  # type sizes by which the lines of margin notes may differ at the left
MARGIN_WIDTH = 0.25  # of the page's


@dataclass(slots=True)
class _Extent:
    start: Start
    lines: list[int]  # indexes; the last may be the line in which the next note starts
    cut: int | None = None  # where in the last line it ends


@dataclass(slots=True)
class _Section:
    """Notes with no text between them."""

    heading: int | None
    headed: bool  # by that line, or by its pages' running head
    notes: list[_Extent] = field(default_factory=list)


class _Finder:
    def __init__(self, lines: Sequence[Line], headings: dict[int, Heading], type_: Type) -> None:
        self.lines, self.headings, self.type = lines, headings, type_

    def sections(self, starts: list[Start], noted: set[int]) -> list[_Section]:
        found: list[_Section] = []
        end = -2 * HEADING_LINES
        for start, following in zip(starts, [*starts[1:], None], strict=False):
            before = range(start.line, max(start.line - HEADING_LINES, end) - 1, -1)
            heading = next((at for at in before if self.headings.get(at) == "notes"), None)
            reach = HEADING_LINES if found and found[-1].headed else 0
            if heading is not None or start.line - end > reach:
                headed = heading is not None or self.lines[start.line].page in noted
                found.append(_Section(heading, headed))
            extent, end = self._extent(start, following, found[-1].headed)
            found[-1].notes.append(extent)
        return found

    def _extent(self, start: Start, following: Start | None, headed: bool) -> tuple[_Extent, int]:
        """The note, and where its lines stop following one another."""
        lines, first = self.lines, self.lines[start.line]
        limit = following.line if following else len(lines)
        goes_on = following is not None and following.number != 1
        if headed and not goes_on:
            limit = min(limit, start.line + LONGEST_LAST)
        end = start.line + 1
        while end < limit and self._continues(end, first, limit, headed, goes_on):
            end += 1
        extent = _Extent(start, list(range(start.line, end)))
        if not headed and end < limit:
            extent.lines += self._run_over(end, limit, lines[end - 1], following is not None)
        if following and following.start and extent.lines[-1] >= limit - 1:
            extent.lines[-1:], extent.cut = sorted({extent.lines[-1], limit}), following.start
        return extent, end

    def _continues(self, at: int, first: Line, limit: int, headed: bool, goes_on: bool) -> bool:
        line, above, type_ = self.lines[at], self.lines[at - 1], self.type
        if at in self.headings:
            return False
        if len(line.text) < 4 and line.gap is not None:
            return True
        if line.gap is None and not headed:  # the top of a column
            return self._continues_above(at, first, limit, goes_on)
        if headed and goes_on:
            return True
        ended = above.text[-1] in ".?!)”’" or above.slack > 2 * above.size
        spaced = line.gap is None or type_.spacing(line) > FAR_APART
        other_type = line.bold > first.bold or (
            not type_.alike(line, first) and line.size > first.size and len(first.text) > 4
        )
        if not headed:
            near = goes_on and limit - at < LONGEST_LAST and self.lines[limit].page == line.page
            return not (
                ended and (other_type or (spaced and not near)) and type_.spacing(line) > APART
            )
        title = len(line.text) < HEADING_LENGTH and line.text[-1] != "."
        return not (ended and (other_type or (spaced and (title or bool(line.gap)))))

    def _continues_above(self, at: int, first: Line, limit: int, goes_on: bool) -> bool:
        """Whether a column opens with the rest of a note, as among endnotes, and not with text."""
        type_, top = self.type, self.lines[at]
        head = [
            line for line in self.lines[at : min(limit, at + LONGEST_LAST)] if _beside(line, top)
        ]
        reaches_next = goes_on and at + len(head) == limit and _beside(self.lines[limit], top)
        small = sum(type_.is_small(line) and type_.alike(line, first) for line in head)
        if small > 0.7 * len(head):
            return reaches_next or _is_open(self.lines[at - 1])
        return reaches_next and not type_.is_low(self.lines[limit]) and not type_.is_small(first)

    def _run_over(self, start: int, limit: int, tail: Line, followed: bool) -> Iterator[int]:
        """The rest of a footnote: small type at the foot of the columns that follow."""
        lines, type_ = self.lines, self.type
        for _, group in groupby(range(start, limit), lambda at: (lines[at].page, lines[at].column)):
            column = list(group)
            rough = lines[column[0]].page in type_.scanned
            if lines[column[0]].page - tail.page > 1 and not (rough and followed):
                return
            if any(self.headings.get(at) in ("list", "notes") for at in column):
                return
            above_next = (
                followed and column[-1] == limit - 1 and _beside(lines[limit], lines[limit - 1])
            )
            if not (above_next or _is_open(tail) or rough):
                continue
            if above_next and type_.spacing(lines[limit]) > FAR_APART and not _is_open(tail):
                continue
            if (top := self._block_top(column, tail)) is not None:
                yield from range(top, column[-1] + 1)
                tail = lines[column[-1]]

    def _block_top(self, column: list[int], like: Line) -> int | None:
        type_ = self.type
        for at in reversed(column):
            line = self.lines[at]
            if len(line.text) > 3 and not (type_.is_small(line) and type_.alike(line, like)):
                return None
            if line.gap is None:
                return at if type_.is_low(line) else None
            above = self.lines[at - 1]
            parted = type_.spacing(line) > (APART if not type_.is_small(above) else FAR_APART)
            if parted:
                return at
        return None

    def is_endnotes(self, section: _Section) -> bool:
        if section.headed:
            return True
        starts = [note.start for note in section.notes]
        if not any(self.type.is_small(self.lines[s.line]) or s.raised for s in starts):
            return len(starts) >= FEWEST_UNHEADED  # set like the text, as footnotes seldom are
        places = {(self.lines[s.line].page, self.lines[s.line].column) for s in starts}
        unmarked = sum(start.marked for start in starts) < len(starts) / 2
        high = any(not self.type.is_low(self.lines[start.line]) for start in starts)
        return unmarked and len(starts) >= FEWEST_UNHEADED and len(places) > 1 and high

    def stands_at_foot(self, section: _Section, is_first: bool) -> bool:
        """Whether it ends its column, and is parted from the text above."""
        start, lines = section.notes[0].start, self.lines
        last = section.notes[-1]
        after = next((a + 1 for a, b in pairwise([*last.lines, -1]) if b != a + 1), len(lines))
        below = [line for line in lines[after : after + 3] if _beside(line, lines[after - 1])]
        first = lines[start.line]
        close = first.gap is not None and first.gap < 1.3 * self.type.size
        if is_first and close and not start.raised:
            return False
        small = self.type.is_small(first)
        if small and start.marked and not close:
            return True
        return len(below) < 3 and (start.raised or small or (start.marked and not close))

    def note(self, extent: _Extent, endnote: bool) -> Note | None:
        start = extent.start
        own = [self.lines[at] for at in extent.lines]
        if extent.cut is not None:
            own[-1] = replace(own[-1], text=own[-1].text[: extent.cut].rstrip())
        number = str(start.number or self.lines[start.line].text[0])
        return note_from(number, own, start.end, endnote)


def _beside(line: Line, other: Line) -> bool:
    """Whether both stand in one column of one page."""
    return line.page == other.page and line.column == other.column


def _is_open(line: Line) -> bool:
    """Whether it stops in the middle of a sentence."""
    return line.text[-1] not in ".?!)”’" and line.slack < 4 * line.size


def _is_worded(notes: list[Note]) -> bool:
    texts = [note.flow.text for note in notes]
    worded = sum(bool(BACKWARD.search(text) or SIGNAL_FIRST.match(text)) for text in texts)
    return len(notes) >= FEWEST_UNHEADED and worded >= max(2, WORDED_SHARE * len(notes))


def find_notes(
    lines: Sequence[Line], headings: dict[int, Heading], noted: set[int], type_: Type
) -> tuple[list[Note], set[Line]]:
    """The notes among the lines, and the lines that they and their headings take up."""
    finder = _Finder(lines, headings, type_)
    notes: list[Note] = []
    taken: set[Line] = set()
    for section in finder.sections(decode(lines, headings, noted, type_), noted):
        endnotes = finder.is_endnotes(section)
        at_foot = not endnotes and finder.stands_at_foot(section, not notes)
        own = list(filter(None, (finder.note(extent, not at_foot) for extent in section.notes)))
        if at_foot or section.headed or _is_worded(own):
            notes += own
            taken.update(lines[at] for extent in section.notes for at in extent.lines)
            if section.heading is not None:
                taken.add(lines[section.heading])
    return notes, taken


def given_notes(lines: Sequence[Line]) -> Iterator[Note]:
    """The notes that a file marks as such. Each opens with its raised number."""
    blocks: list[tuple[str, int, list[Line]]] = []
    for line in lines:
        label = label_of(line.text) if not line.text[0].isdecimal() else None
        if label or not blocks:
            blocks.append((str(label[0] or line.text[0]), label[1], []) if label else ("", 0, []))
        blocks[-1][2].append(line)
    return filter(None, (note_from(number, own, cut, False) for number, cut, own in blocks))


def margin_notes(document: Document, type_: Type) -> Iterator[list[Line]]:
    """Numbered blocks among the small lines that the layout set aside."""
    for page in document.pages:
        blocks: list[list[Line]] = [[]]
        for line in page.lines:
            if line.zone != "furniture" or not type_.is_small(line):
                continue
            above = blocks[-1][-1] if blocks[-1] else None
            if (
                above
                and abs(line.left - above.left) < MARGIN_INDENT * line.size
                and 0 < line.baseline - above.baseline < APART * line.size
            ):
                blocks[-1].append(line)
            else:
                label = label_of(line.text)
                narrow = line.right - line.left < MARGIN_WIDTH * page.width
                blocks.append([line] if label and narrow and line.text[label[1] :] else [])
        yield from (block for block in blocks if len(block) > 1)
