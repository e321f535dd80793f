"""Pages of unordered lines from PDFium.

A call into PDFium costs more than the work behind it, so this asks about whole lines, and about
single characters only where a line changes font.
"""

import re
from bisect import bisect_left
from contextlib import closing
from functools import partial
from statistics import mode

import pypdfium2
import pypdfium2.raw as api

from bibgraph.errors import UnreadableError
from bibgraph.read.document import RAISE, Document, Line, Page, Zone, check_page_count
from bibgraph.read.frame import Frame
from bibgraph.read.glyphs import mend
from bibgraph.read.pdfium_faces import near_years, runs_of
from bibgraph.read.pdfium_spaces import has_false_spaces, without_false_spaces
from bibgraph.read.pdfium_text import PageText
from bibgraph.read.rows import RAISED, WIDE_GAP, is_bold
from bibgraph.settings import Settings

HEADING_LENGTH = 70  # only lines this short are tested for bold type
SUPERSCRIPT_HEIGHT = 0.63  # type sizes
TIGHT_SPACE = 0.09  # type sizes
NARROWEST_GUTTER = 5.0  # points
CARRIAGE_RETURN = 3.0  # points to the left; kerning goes back less far
STAMP_LENGTH = 200  # no more text than a library stamps on a scan

_LETTERS = re.compile(r"[^\W\d_]{3}")
# A number that may be raised, or a capital before which PDFium may have overlooked a tight space
_DOUBTFUL = re.compile(r"[0-9A-Z](?:(?<=[a-z,;][A-Z])|(?<=\d)(?<!\d\d)\d{0,2}(?!\d))")
_NUMBER = re.compile(r"(?<![\d\w])\d")


# A line's start and end in the text, its left and right, and whether it may change font.
_Piece = tuple[int, int, float, float, bool]


def _page(page: pypdfium2.PdfPage, number: int) -> Page:
    handle = api.FPDFText_LoadPage(page)
    if not handle:
        raise pypdfium2.PdfiumError("the page's text cannot be loaded")
    try:
        reader = PageText(handle, Frame(page.get_bbox(), 0))
        text = reader.text
        spread = (_LETTERS.search(text, len(text) * n // 8) for n in range(1, 8))
        if samples := [match.start() for match in spread if match]:
            reader.frame = Frame(reader.frame.box, mode(reader.type_of(at)[1] for at in samples))
        if len(text) < STAMP_LENGTH:
            scanned = _is_picture(page)
        else:
            scanned = bool(samples) and reader.invisible(samples[len(samples) // 2])
        false_spaces = not scanned and has_false_spaces(reader)
        pieces = [piece for start, end in reader.runs for piece in _pieces(reader, start, end)]
        cited = near_years(text, [piece[0] for piece in pieces]) if not scanned else set()
        lines = [
            _line(reader, number, piece, false_spaces, n in cited) for n, piece in enumerate(pieces)
        ]
        turns = reader.frame.turns - page.get_rotation() // 90
        kept = list(filter(None, lines))
        return Page(number, *reader.frame.size, kept, scanned=scanned, turns=turns)
    finally:
        api.FPDFText_ClosePage(handle)


def _sample(text: str, start: int, end: int) -> int:
    """A letter that stands for a line: not its label, note mark or initial."""
    if end - start == 1:
        return start
    found = _LETTERS.search(text, (start + end) // 2, end) or _LETTERS.search(text, start, end)
    return found.start() + 1 if found else start + max(len(text[start:end].rstrip()) - 1, 0)


def _pieces(reader: PageText, start: int, end: int) -> list[_Piece]:
    """A run whole, or cut where it leaps a gap that may be a gutter, or back to a new line."""
    spans = reader.spans(start, end)
    if len(spans) < 2:
        return [(start, end, *spans[0], False)] if spans else []
    pieces = []
    left, right = spans[0]
    size = 0.0
    for span_left, span_right in spans[1:]:
        cut = None
        if span_left - right > NARROWEST_GUTTER:
            size = size or reader.type_of(_sample(reader.text, start, end))[0]
            if span_left - right > WIDE_GAP * size:
                middle = (span_left + right) / 2
                cut = bisect_left(range(end), middle, start, key=lambda at: reader.origin(at)[0])
        elif right - span_left > CARRIAGE_RETURN:
            cut = _new_line(reader, start, end)
        if cut:
            pieces.append((start, cut, left, right, True))
            start, left, right = cut, span_left, span_right
        if span_left < left:
            left = span_left
        if span_right > right:
            right = span_right
    return [*pieces, (start, end, left, right, True)]


def _new_line(reader: PageText, start: int, end: int) -> int | None:
    """PDFium misses the break before a line that opens with a raised number."""
    for number in _NUMBER.finditer(reader.text, start + 1, end):
        before = start + len(reader.text[start : number.start()].rstrip()) - 1
        (x, y), (next_x, next_y) = reader.origin(before), reader.origin(number.start())
        if before >= start and next_x < x and next_y > y + 1:
            return number.start()
    return None


def _line(
    reader: PageText, page: int, piece: _Piece, false_spaces: bool, with_faces: bool
) -> Line | None:
    start, end, left, right, mixed = piece
    text = reader.text[start:end]
    at = _sample(reader.text, start, end)
    size, turns = reader.type_of(at)
    if mixed and (first := _LETTERS.search(text)):
        other = reader.type_of(start + first.start())[0]  # `at` may be a small capital or an index
        if size < other < 1.6 * size:
            size, at = other, start + first.start()
    baseline = reader.origin(at)[1]
    if false_spaces:
        text = without_false_spaces(reader, start, end, size)
    text = _DOUBTFUL.sub(partial(_settled, reader, start, baseline, size), text)
    if not (text := mend(text)):
        return None
    bold = 3 < len(text) <= HEADING_LENGTH and is_bold(reader.font(at)[0])
    zone: Zone = "body" if turns == reader.frame.turns else "furniture"
    runs = runs_of(reader, start, end, mixed) if with_faces else ()
    return Line(text, page, left, right, baseline, size, bold, zone, runs)


def _settled(
    reader: PageText, start: int, baseline: float, size: float, doubt: re.Match[str]
) -> str:
    printed, at = doubt[0], start + doubt.start()
    if printed.isupper():
        return " " + printed if reader.gap(at - 1, at) > TIGHT_SPACE * size else printed
    # By its ink, since a font's own superior figures keep the line's size and baseline.
    top, bottom = reader.ink(at)
    raised = (
        RAISED * size < baseline - bottom < size and 0 < bottom - top < SUPERSCRIPT_HEIGHT * size
    )
    return printed.translate(RAISE) if raised else printed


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
                    pages.append(_page(page, number))
            return Document(pages, pdf.get_metadata_dict(skip_empty=True))
    except (pypdfium2.PdfiumError, UnicodeDecodeError) as error:
        if getattr(error, "err_code", None) == api.FPDF_ERR_PASSWORD:
            raise UnreadableError("the PDF is password-protected") from error
        raise UnreadableError("the PDF is damaged or truncated") from error
