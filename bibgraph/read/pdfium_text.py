"""Questions to PDFium about one page's text, asked by position in that text.

These run hundreds of times a page, so they reuse their buffers and skip ctypes' argument checks,
which cost more than the calls themselves.
"""

import ctypes
import re
from ctypes import byref, c_double, c_int, c_void_p
from math import hypot
from typing import Any

import pypdfium2.raw as api

from bibgraph.read.frame import Frame, quarter_turns

FONT_NAME_LENGTH = 128
ITALIC_FLAG = 1 << 6  # in a font descriptor
LINE_END_HYPHEN = "\ufffe"  # or U+0002; PDFium puts no line break after it

_RUN = re.compile(r"\S.*")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def _unchecked(function: Any, result: Any = c_int) -> Any:
    """The same function, for arguments that are already ints and pointers. It keeps the GIL."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, c_void_p).value or 0)


_char_box = _unchecked(api.FPDFText_GetCharBox)
_char_index = _unchecked(api.FPDFText_GetCharIndexFromTextIndex)
_count_rects = _unchecked(api.FPDFText_CountRects)
_font_info = _unchecked(api.FPDFText_GetFontInfo, ctypes.c_ulong)
_font_size = _unchecked(api.FPDFText_GetFontSize, c_double)
_loose_box = _unchecked(api.FPDFText_GetLooseCharBox)
_matrix = _unchecked(api.FPDFText_GetMatrix)
_origin = _unchecked(api.FPDFText_GetCharOrigin)
_rect = _unchecked(api.FPDFText_GetRect)


class PageText:
    """Positions and lengths come back in ``frame``, which the caller may turn."""

    def __init__(self, handle: Any, frame: Frame) -> None:
        self.frame = frame
        self._page, self._handle = handle, byref(handle.contents)
        self._doubles = [c_double() for _ in range(4)]
        self._pointers = [byref(double) for double in self._doubles]
        self._matrix = api.FS_MATRIX()
        self._matrix_pointer = byref(self._matrix)
        self._font = ctypes.create_string_buffer(FONT_NAME_LENGTH)
        self._flags = c_int()
        self._flags_pointer = byref(self._flags)
        self._box = api.FS_RECTF()

        count = max(api.FPDFText_CountChars(handle), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        length = max(api.FPDFText_GetText(handle, 0, count, buffer) - 1, 0)
        text = ctypes.string_at(buffer, 2 * length).decode("utf-16-le", "replace")
        # PDFium counts in UTF-16 units, and leaves unmapped glyphs out of the text.
        text = text if len(text) == length else _ASTRAL.sub("\\g<0>\0", text)
        self._char = int if length == count else lambda at: _char_index(handle, at)
        marked = text.replace("\x02", LINE_END_HYPHEN)
        self.text = marked.replace(LINE_END_HYPHEN, "-")
        broken = marked.replace("\r", "\n").replace(LINE_END_HYPHEN, "\n")
        # The start and end of what PDFium takes for each line.
        self.runs = [
            (start, end + marked.startswith(LINE_END_HYPHEN, end))
            for start, end in map(re.Match.span, _RUN.finditer(broken))
        ]

    def origin(self, at: int) -> tuple[float, float]:
        pointers, doubles = self._pointers, self._doubles
        _origin(self._handle, self._char(at), pointers[0], pointers[1])
        return self.frame.point(doubles[0].value, doubles[1].value)

    def type_of(self, at: int) -> tuple[float, int]:
        """A character's size, and its direction in quarter turns."""
        char, matrix = self._char(at), self._matrix
        _matrix(self._handle, char, self._matrix_pointer)
        size = _font_size(self._handle, char)
        dx, dy = matrix.a * size, matrix.b * size
        turns = quarter_turns(dx, dy) if dy or dx < 0 else 0
        return abs(size) * hypot(matrix.c, matrix.d), turns

    def font(self, at: int) -> tuple[bytes, bool]:
        """Its name, and whether it says that it is italic."""
        _font_info(self._handle, self._char(at), self._font, FONT_NAME_LENGTH, self._flags_pointer)
        return self._font.value, bool(self._flags.value & ITALIC_FLAG)

    def invisible(self, at: int) -> bool:
        drawn = api.FPDFText_GetTextObject(self._page, self._char(at))
        return bool(api.FPDFTextObj_GetTextRenderMode(drawn) == api.FPDF_TEXTRENDERMODE_INVISIBLE)

    def ink(self, at: int) -> tuple[float, float]:
        """The top and bottom of a character's shape."""
        _char_box(self._handle, self._char(at), *self._pointers)
        left, right, bottom, top = self._doubles
        one = self.frame.point(left.value, bottom.value)[1]
        other = self.frame.point(right.value, top.value)[1]
        return (one, other) if one < other else (other, one)

    def gap(self, before: int, after: int) -> float:
        """From the end of one character's advance to the start of another."""
        box = self._box
        _loose_box(self._handle, self._char(before), byref(box))
        return self.origin(after)[0] - self.frame.span(box.left, box.bottom, box.right, box.top)[1]

    def spans(self, start: int, end: int) -> list[tuple[float, float]]:
        """The extent of each separately drawn piece of ``text[start:end]``."""
        handle, first = self._handle, self._char(start)
        left, top, right, bottom = self._doubles
        to_left, to_top, to_right, to_bottom = self._pointers
        frame, found = self.frame, []
        turned, edge = frame.turns, frame.box[0]
        for n in range(_count_rects(handle, first, self._char(end - 1) - first + 1)):
            _rect(handle, n, to_left, to_top, to_right, to_bottom)
            if turned:
                found.append(frame.span(left.value, bottom.value, right.value, top.value))
            else:
                found.append((left.value - edge, right.value - edge))
        return found
