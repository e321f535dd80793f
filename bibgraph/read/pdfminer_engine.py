"""Pages of unordered lines from pdfminer.six: slower than PDFium, and tolerant of other faults."""

import io
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import hypot
from operator import itemgetter

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTItem, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from bibgraph.errors import UnreadableError
from bibgraph.read.document import Document, Face, Line, Page, check_page_count
from bibgraph.read.frame import Frame, quarter_turns
from bibgraph.read.glyphs import mend
from bibgraph.read.rows import RAISED, SPACE, WIDE_GAP, face_of, is_bold
from bibgraph.settings import Settings

logging.getLogger("pdfminer").setLevel(logging.ERROR)


class _Device(PDFPageAggregator):
    def handle_undefined_char(self, font: object, cid: int) -> str:
        return chr(cid) if cid < 0x20 else "\ufffd"


def _chars(item: LTItem) -> Iterator[LTChar]:
    if isinstance(item, LTChar):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _chars(child)


def _page(layout: LTPage, number: int) -> Page:
    chars = [(char, quarter_turns(*char.matrix[:2])) for char in _chars(layout)]
    commonest = Counter(turns for _, turns in chars).most_common(1)
    frame = Frame(layout.bbox, commonest[0][0] if commonest else 0)
    lines: list[Line] = []
    faces: defaultdict[Line, list[tuple[Face | None, int, int]]] = defaultdict(list)  # by letter
    for char, turns in chars:
        if turns != frame.turns or not hypot(*char.matrix[:2]):
            continue
        text, font = char.get_text(), str(char.fontname).encode()
        left, right = frame.span(*char.bbox)
        baseline = frame.point(*char.matrix[4:])[1]
        size = char.width if turns % 2 else char.height
        line = lines[-1] if lines else None
        if (
            line
            and abs(baseline - line.baseline) <= RAISED * size
            and -size < left - line.right < WIDE_GAP * size
        ):
            line.text += " " + text if left - line.right > SPACE * size else text
            line.size = max(line.size, size)
            if not text.isspace():
                line.right = right
        elif not text.isspace():
            lines.append(line := Line(text, number, left, right, baseline, size, is_bold(font)))
        if line and not text.isspace():
            faces[line].append((face_of(font), len(line.text) - len(text), len(line.text)))
    for line in lines:
        runs = ((face, list(run)) for face, run in groupby(faces[line], itemgetter(0)))
        line.runs = tuple((mend(line.text[r[0][1] : r[-1][2]]), face) for face, r in runs if face)
        line.text = mend(line.text)
    return Page(number, *frame.size, [line for line in lines if line.text])


def _read(data: bytes, settings: Settings) -> Document:
    pdf = PDFDocument(PDFParser(io.BytesIO(data)))
    sheets = list(PDFPage.create_pages(pdf))
    check_page_count(len(sheets))
    if not sheets:
        raise UnreadableError("the PDF is damaged or truncated")
    resources = PDFResourceManager()
    device = _Device(resources)
    pages = []
    for number in filter(settings.wants_page, range(1, len(sheets) + 1)):
        PDFPageInterpreter(resources, device).process_page(sheets[number - 1])
        pages.append(_page(device.get_result(), number))
    info = {key: resolve1(value) for part in pdf.info for key, value in part.items()}
    return Document(pages, {k: decode_text(v) for k, v in info.items() if v and type(v) is bytes})


def read(data: bytes, settings: Settings) -> Document:
    try:
        return _read(data, settings)
    except (UnreadableError, MemoryError):
        raise
    except PDFEncryptionError as error:
        raise UnreadableError("the PDF is password-protected") from error
    except Exception as error:  # damage surfaces in pdfminer as almost any exception
        raise UnreadableError("the PDF is damaged or truncated") from error
