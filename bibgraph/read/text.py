"""Plain text, Markdown and other unpaged text to a Document."""

import re
from collections.abc import Iterable

from bibgraph.read.document import RAISE, Document, Line, Page, Zone
from bibgraph.read.front_matter import split_front_matter
from bibgraph.read.glyphs import mend
from bibgraph.read.hyphens import mark_hard_hyphens

SIZE = 10.0
LETTER = SIZE / 2
LEADING = 1.2 * SIZE
WRAP_WIDTH = 110  # text with longer lines than this has a paragraph to a line

_HEADING = re.compile(r"(#{1,6}) +")
_NOTE_MARK = re.compile(r"\[\^([^\]\s]{1,40})\](:?)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])([^*_]{1,400})\1(?![\w*])")
_LINK = re.compile(r"\[([^\[\]]{1,400})\]\((?:https?:|#)[^()\s]{0,400}\)")
_BULLET = re.compile(r"^[*+•] +|^- +(?=[^\W\d])")
# The control codes "shift out" and "shift in" stand round italics until `mend` drops them.
_ITALIC = re.compile("\x0e([^\x0e\x0f]*)\x0f")
_BETWEEN_ITALICS = re.compile("\x0f( *)\x0e")


def italic(text: str) -> str:
    """The text, marked as italic for `from_paragraphs`."""
    words = _ITALIC.sub(r"\1", text).strip()
    return text.replace(text.strip(), f"\x0e{words}\x0f", 1) if words else text


def _emphasised(found: re.Match[str]) -> str:
    return found[2] if len(found[1]) == 2 else italic(found[2])  # two marks make bold


class _Setter:
    """Gives lines the positions that they would have on one endless page."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.gap = LEADING

    def skip(self) -> None:
        self.gap = 2 * LEADING

    def add(self, text: str, zone: Zone, indent: int = 0, size: float = SIZE) -> None:
        runs = _ITALIC.findall(_BETWEEN_ITALICS.sub(r"\1", text))
        if text := mend(text):
            left = indent * LETTER
            baseline = self.gap + (self.lines[-1].baseline if self.lines else 0)
            line = Line(text, 1, left, left + len(text) * LETTER, baseline, size, size > SIZE, zone)
            line.indent, line.gap = left, self.gap if self.lines else None
            line.runs = tuple((run, "italic") for run in map(mend, runs) if run)
            self.lines.append(line)
            self.gap = LEADING

    def document(self, source: str, wrapped: bool) -> Document:
        width = max((line.right for line in self.lines), default=0.0) * (1 if wrapped else 2)
        for line in self.lines:
            line.slack = width - line.right
        mark_hard_hyphens(self.lines)
        height = LEADING + (self.lines[-1].baseline if self.lines else 0)
        return Document([Page(1, width, height, self.lines)], source=source, paged=False)


def from_paragraphs(paragraphs: Iterable[tuple[str, Zone]], source: str) -> Document:
    """A note starts with its number in superscript characters, which is also its mark."""
    setter = _Setter()
    for text, zone in paragraphs:
        setter.add(" ".join(text.split()), zone)
        setter.skip()
    return setter.document(source, wrapped=False)


def read_text(text: str) -> Document:
    metadata, text = split_front_matter("\n".join(text.splitlines()) + "\n")
    numbers: dict[str, str] = {}

    def note_number(mark: re.Match[str]) -> str:
        return numbers.setdefault(mark[1], str(len(numbers) + 1).translate(RAISE))

    setter = _Setter()
    zone: Zone = "body"
    for typed in text.expandtabs(4).split("\n"):
        line = typed.strip()
        indent = len(typed) - len(typed.lstrip())
        if not line.strip("=-*_"):
            setter.skip()
            continue
        if (mark := _NOTE_MARK.match(line)) and mark[2]:
            zone = "note"
        elif setter.gap > LEADING and not indent:
            zone = "body"
        size = SIZE
        if heading := _HEADING.match(line):
            line, size = line[heading.end() :], SIZE + 7 - len(heading[1])
        line, bullets = _BULLET.subn("", line)
        if bullets:
            setter.skip()
        line = _NOTE_MARK.sub(note_number, _LINK.sub(r"\1", _EMPHASIS.sub(_emphasised, line)))
        setter.add(line, zone, indent, size)
    long_lines = sum(len(line.text) > WRAP_WIDTH for line in setter.lines)
    document = setter.document("text", wrapped=long_lines <= len(setter.lines) / 20)
    document.metadata = metadata
    return document
