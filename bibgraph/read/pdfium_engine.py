"""Pages of unordered lines from PDFium.

A call into PDFium costs more than the work behind it, so this asks about whole lines, and about
single characters only where a line changes font.
"""

import ctypes
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from math import hypot

import pypdfium2
import pypdfium2.raw as api

from bibgraph.errors import UnreadableError
from bibgraph.read.document import RAISE, Document, Line, Page, check_page_count
from bibgraph.read.frame import Frame, quarter_turns
from bibgraph.read.glyphs import mend
from bibgraph.read.rows import BOLD_FONT, RAISED, WIDE_GAP
from bibgraph.settings import Settings

HEADING_LENGTH = 70  # only lines this short are tested for bold type
SUPERSCRIPT_HEIGHT = 0.63  # type sizes
TIGHT_SPACE = 0.09  # type sizes
NARROWEST_GUTTER = 5.0  # points
STAMP_LENGTH = 200  # no more text than a library stamps on a scan

_RUN = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")  # U+FFFE: a line-end hyphen
_LETTERS = re.compile(r"[^\W\d_]{3}")
_NUMBER = re.compile(r"\d(?<!\d\d)\d{0,2}(?!\d)")
_JOINT = re.compile(r"[A-Z](?<=[a-z,;][A-Z])")  # where PDFium overlooks a tight space
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class _PageReader:
    def __init__(self, page: pypdfium2.PdfPage, number: int) -> None:
        self.number = number
        self.text_page = page.get_textpage()
        self.handle = self.text_page.raw
        self.doubles = [ctypes.c_double() for _ in range(4)]
        self.pointers = [ctypes.byref(double) for double in self.doubles]
        self.matrix = api.FS_MATRIX()
        self.font = ctypes.create_string_buffer(128)

        count = max(api.FPDFText_CountChars(self.handle), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        length = max(api.FPDFText_GetText(self.handle, 0, count, buffer) - 1, 0)
        text = bytes(buffer)[: 2 * length].decode("utf-16-le", "replace")
        # PDFium counts in UTF-16 units, and leaves unmapped glyphs out of the text.
        self.text = text if len(text) == length else _ASTRAL.sub("\\g<0>\0", text)
        self.aligned = length == count

        samples = [m.start() for m in _samples(self.text)]
        turns = Counter(self._type(at)[1] for at in samples).most_common(1)
        self.frame = Frame(page.get_bbox(), turns[0][0] if turns else 0)
        if len(self.text) < STAMP_LENGTH:
            self.scanned = _is_picture(page)
        else:
            self.scanned = bool(samples) and self._invisible(samples[len(samples) // 2])

    def page(self) -> Page:
        lines = [line for run in _RUN.finditer(self.text) for line in self._lines(*run.span())]
        return Page(self.number, *self.frame.size, lines, scanned=self.scanned)

    def _char(self, at: int) -> int:
        return at if self.aligned else api.FPDFText_GetCharIndexFromTextIndex(self.handle, at)

    def _invisible(self, at: int) -> bool:
        drawn = api.FPDFText_GetTextObject(self.handle, self._char(at))
        return bool(api.FPDFTextObj_GetTextRenderMode(drawn) == api.FPDF_TEXTRENDERMODE_INVISIBLE)

    def _origin(self, at: int) -> tuple[float, float]:
        api.FPDFText_GetCharOrigin(self.handle, self._char(at), self.pointers[0], self.pointers[1])
        return self.frame.point(self.doubles[0].value, self.doubles[1].value)

    def _type(self, at: int) -> tuple[float, int]:
        """A character's size and direction."""
        char, matrix = self._char(at), self.matrix
        api.FPDFText_GetMatrix(self.handle, char, matrix)
        size = api.FPDFText_GetFontSize(self.handle, char)
        return abs(size) * hypot(matrix.c, matrix.d), quarter_turns(
            matrix.a * size, matrix.b * size
        )

    def _bold(self, at: int) -> bool:
        api.FPDFText_GetFontInfo(self.handle, self._char(at), self.font, len(self.font), None)
        return BOLD_FONT.search(self.font.value.decode("latin-1")) is not None

    def _raised(self, at: int, baseline: float, size: float) -> bool:
        """By its ink, since a font's own superior figures keep the line's size and baseline."""
        api.FPDFText_GetCharBox(self.handle, self._char(at), *self.pointers)
        left, right, bottom, top = (double.value for double in self.doubles)
        heights = self.frame.point(left, bottom)[1], self.frame.point(right, top)[1]
        rise, height = baseline - max(heights), abs(heights[0] - heights[1])
        return RAISED * size < rise < size and 0 < height < SUPERSCRIPT_HEIGHT * size

    def _space_before(self, at: int) -> float:
        box = api.FS_RECTF()
        api.FPDFText_GetLooseCharBox(self.handle, self._char(at - 1), box)
        return self._origin(at)[0] - self.frame.span(box.left, box.bottom, box.right, box.top)[1]

    def _spans(self, start: int, end: int) -> list[tuple[float, float]]:
        """The extent of each separately drawn piece of a run."""
        first = self._char(start)
        left, top, right, bottom = self.doubles
        spans = []
        for n in range(
            api.FPDFText_CountRects(self.handle, first, self._char(end - 1) - first + 1)
        ):
            api.FPDFText_GetRect(self.handle, n, *self.pointers)
            spans.append(self.frame.span(left.value, bottom.value, right.value, top.value))
        return spans

    def _lines(self, start: int, end: int) -> Iterator[Line]:
        """A run as one line, or as several where it leaps a gap that may be a gutter."""
        spans = self._spans(start, end)
        if not spans:
            return
        left, right = spans[0]
        if len(spans) > 1:
            size = 0.0
            for span_left, span_right in spans[1:]:
                gap = span_left - right
                if gap > NARROWEST_GUTTER and not size:
                    size = self._type(self._sample(start, end))[0]
                if gap > max(NARROWEST_GUTTER, WIDE_GAP * size):
                    middle = (span_left + right) / 2
                    cut = bisect_left(range(end), middle, start, key=lambda at: self._origin(at)[0])
                    yield from self._line(start, cut, left, right, mixed=True)
                    start, left = cut, span_left
                left, right = min(left, span_left), max(right, span_right)
        yield from self._line(start, end, left, right, mixed=len(spans) > 1)

    def _sample(self, start: int, end: int) -> int:
        """A letter that stands for the line: not its label, note mark or initial."""
        middle = _LETTERS.search(self.text, (start + end) // 2, end)
        found = middle or _LETTERS.search(self.text, start, end)
        if found:
            return found.start() + 1
        return start + max(len(self.text[start:end].rstrip()) - 1, 0)

    def _line(self, start: int, end: int, left: float, right: float, mixed: bool) -> Iterator[Line]:
        text = self.text[start:end]
        at = self._sample(start, end)
        size, turns = self._type(at)
        baseline = self._origin(at)[1]
        if mixed and (first := _LETTERS.search(self.text, start, end)):
            other = self._type(first.start())[0]  # `at` may be a small capital or an index
            if size < other < 1.6 * size:
                size, baseline = other, self._origin(first.start())[1]
        for number in _NUMBER.finditer(text):
            if self._raised(start + number.start(), baseline, size):
                text = text[: number.start()] + number[0].translate(RAISE) + text[number.end() :]
        for joint in reversed([m.start() for m in _JOINT.finditer(text)]):
            if self._space_before(start + joint) > TIGHT_SPACE * size:
                text = f"{text[:joint]} {text[joint:]}"
        if text := mend(text):
            line = Line(text, self.number, left, right, baseline, size)
            line.bold = 3 < len(text) <= HEADING_LENGTH and self._bold(at)
            if turns != self.frame.turns:
                line.zone = "furniture"
            yield line


def _samples(text: str) -> list[re.Match[str]]:
    """Letters spread evenly over a page."""
    found = (_LETTERS.search(text, len(text) * n // 8) for n in range(1, 8))
    return [match for match in found if match]


def _is_picture(page: pypdfium2.PdfPage) -> bool:
    images = page.get_objects([api.FPDF_PAGEOBJ_IMAGE], max_depth=3)
    boxes = (image.get_bounds() for image in images)
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > 0.7 * page.get_width() * page.get_height())


def read(data: bytes, settings: Settings) -> Document:
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            check_page_count(len(pdf))
            pages = []
            for number in filter(settings.wants_page, range(1, len(pdf) + 1)):
                with closing(pdf[number - 1]) as page:
                    pages.append(_PageReader(page, number).page())
            return Document(pages, pdf.get_metadata_dict(skip_empty=True))
    except (pypdfium2.PdfiumError, UnicodeDecodeError) as error:
        if getattr(error, "err_code", None) == api.FPDF_ERR_PASSWORD:
            raise UnreadableError("the PDF is password-protected") from error
        raise UnreadableError("the PDF is damaged or truncated") from error
