"""Lines joined into running text, with the way back from a character to its line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from bibgraph.lexicon import any_of, table
from bibgraph.read.document import SUPERSCRIPTS, Line, Run
from bibgraph.read.footers import footers
from bibgraph.works.person import UPPER

SENTENCE_REACH = 400  # characters to either side of a citation
PARAGRAPH_GAP = 1.7  # in type sizes, from baseline to baseline
OTHER_TYPE = 1.08  # the ratio of two sizes

_WORDS = table("layout")
_CONJUNCTION = re.compile(any_of(_WORDS["after_suspended_hyphen"]) + r"\s")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|\b10\.\d{4,5}/)\S*$|\b10\.$|https?:$")
_ADDRESS_REST = re.compile(r"[a-z\d/]\S*[./_\d-]\S|\d+\.?$|[A-Z]\S*\d")
# A note's mark that is not raised: "salt.12 The", "salt,” 12 The"
PLAIN_MARK = (
    r"\d(?:(?<=[a-z]{3}[.,;:?!].)|(?<=[^\d\s][”’\"')].)|(?<=\)[.,].)|(?<=[a-z]{4}.)"
    r"|(?<=[a-z]{3}[.?!] .)(?=\d* [A-Z])|(?<=[.?!][”’\"'] .))\d{0,2}(?= |$)"
)
_SENTENCE_END = re.compile(
    rf"[.?!][”’\"')]?(?: ?{PLAIN_MARK})?(?: ?[{SUPERSCRIPTS}]){{0,9}} (?=[“‘„«\"(]?[{UPPER}])"
)
_SOURCE = re.compile(rf"\([^()]{{1,80}}\)(?= [{UPPER}]| ?$)")  # of a quotation, after its full stop
_ABBREVIATION = re.compile(rf"(?i)(?<!\w)(?:[^\W\d]|{any_of(_WORDS['abbreviations'])})$")


def _joined(line: Line, following: str) -> str:
    """A line's text as it stands before the following line: with a space, or mended."""
    text = line.text
    last = text[-1:]
    if last.isalpha():
        return text + " "
    if last in "./_-:" and _OPEN_ADDRESS.search(text[text.rfind(" ") + 1 :]):
        return text if last != "." or _ADDRESS_REST.match(following) else text + " "
    if last not in "-–/" or text[-2:-1] in " —–-":
        return text + " "
    if last != "-" or not text[-2].isalpha():
        return text
    if _CONJUNCTION.match(following):
        return text + " "
    broken = following[:1].islower() or (text[-3:].isupper() and following[:2].isupper())
    return text[:-1] if broken and not line.hard_hyphen else text


class Flow:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        texts = [line.text for line in lines]
        parts = [*map(_joined, lines, texts[1:]), *texts[-1:]]
        self.text = "".join(parts)
        self.starts = [0, *accumulate(map(len, parts[:-1]))]

    def line_at(self, offset: int) -> Line:
        return self.lines[bisect_right(self.starts, offset) - 1]

    def pieces(self, start: int, end: int) -> Iterator[tuple[Line, int, int]]:
        """Each line that a span touches, with the span's start and end in that line."""
        for index in range(bisect_right(self.starts, start) - 1, bisect_left(self.starts, end)):
            at = self.starts[index]
            yield self.lines[index], max(start - at, 0), end - at

    def runs(self, start: int, end: int) -> list[Run]:
        """The stretches in italics or small capitals on the lines that a span touches."""
        found = []
        for index in range(bisect_right(self.starts, start) - 1, bisect_left(self.starts, end)):
            line, offset, at = self.lines[index], self.starts[index], 0
            for text, face in line.runs:
                if (place := line.text.find(text, at)) >= 0:
                    at = place + len(text)
                    found.append((offset + place, offset + at, face))
        return found

    def sentence(self, start: int, end: int) -> str:
        """The sentence around ``text[start:end]``, without a footer that interrupts it."""
        if not self._parts:
            return self._sentence(start, end)
        first, last = (bisect_right(self.starts, at) - 1 for at in (start, max(end - 1, start)))
        part, index = self._parts[first]
        start += part.starts[index] - self.starts[first]
        other, index = self._parts[last]
        end = end + part.starts[index] - self.starts[last] if other is part else start + 1
        return part._sentence(start, end)

    @cached_property
    def _parts(self) -> dict[int, tuple["Flow", int]]:
        """If there are footers: for each line, its footer or else the rest, and its index there."""
        if not (found := list(footers(self.lines))):
            return {}
        rest = sorted(set(range(len(self.lines))).difference(*found))
        flows = ((Flow([self.lines[n] for n in part]), part) for part in (rest, *found))
        return {n: (flow, index) for flow, part in flows for index, n in enumerate(part)}

    def _sentence(self, start: int, end: int) -> str:
        left, right = self._paragraph(start, end)
        for stop in _SENTENCE_END.finditer(self.text, left, right):
            at = stop.start()
            if _ABBREVIATION.search(self.text, max(at - 6, 0), at):
                continue
            source = _SOURCE.match(self.text, stop.end(), right)
            if source and source.start() <= start < source.end():
                right = source.end()
                break
            if stop.end() <= start:
                left = stop.end()
            elif stop.end() >= end:
                right = stop.end()
                break
        before = after = ""  # what is out of reach is cut at a whole word
        if left == start - SENTENCE_REACH > 0:
            before, left = "… ", max(self.text.find(" ", left, start), left)
        if right == end + SENTENCE_REACH < len(self.text):
            after, right = " …", max(self.text.rfind(" ", end, right), end)
        return before + self.text[left:right].strip() + after

    def _paragraph(self, start: int, end: int) -> tuple[int, int]:
        """As much of the paragraph around a span as is within reach."""
        left, right = max(start - SENTENCE_REACH, 0), min(end + SENTENCE_REACH, len(self.text))
        for index in range(bisect_right(self.starts, left), bisect_right(self.starts, right)):
            at = self.starts[index]
            if _parted(self.lines[index - 1], self.lines[index]):
                if at <= start:
                    left = at
                elif at >= end:
                    return left, at
        return left, right


def _parted(above: Line, line: Line) -> bool:
    """Whether a heading or a paragraph ends between two lines."""
    if line.text[0].islower():
        return False
    other_type = max(above.size, line.size) > OTHER_TYPE * min(above.size, line.size)
    if line.page != above.page and other_type and line.text[0].isalnum():  # a caption, a heading
        return not above.text.endswith(":")
    if above.slack < (above.right - above.left) / 4:
        return False
    spaced = (line.gap or 0) > PARAGRAPH_GAP * line.size
    return spaced or above.bold or above.size > 1.05 * line.size
