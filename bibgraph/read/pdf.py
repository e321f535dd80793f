"""A PDF's bytes to a laid-out Document."""

from bibgraph.errors import LimitError, UnreadableError
from bibgraph.read import pdfium_engine
from bibgraph.read.document import Document, Page
from bibgraph.read.layout import lay_out
from bibgraph.read.ocr import IN_A_LINE, Pace, is_garbled, needs_ocr, recognise
from bibgraph.settings import Settings

GARBLED_LINES = 15  # more unreadable lines than this are text, not the labels of a figure


def read_pdf(data: bytes, settings: Settings, pace: Pace | None = None) -> Document:
    document = _read_text_layer(data, settings)
    if not document.pages:
        raise UnreadableError("none of the pages asked for is in the PDF")
    layered = [page for page in document.pages if page.scanned and page.lines]
    _read_scans(document, data, settings, pace)
    if layered and settings.ocr == "auto":
        _mend_layers(document, layered, data, settings, pace)
    lay_out(document, settings)
    return document


def _read_scans(document: Document, data: bytes, settings: Settings, pace: Pace | None) -> None:
    """Replace the pages that have no usable text layer with what OCR finds on them."""
    pages = document.pages
    lacking = [page for page in pages if settings.ocr == "always" or needs_ocr(page)]
    mostly = len(lacking) > len(pages) / 2
    if not mostly:  # among readable pages, one without text is blank or a figure, unless scanned
        lacking = [page for page in lacking if page.scanned or len(page.lines) > GARBLED_LINES]
    if not lacking:
        return
    try:
        if settings.ocr == "never":
            raise UnreadableError("there is no readable text layer, and OCR is turned off")
        read, warnings = recognise(data, [page.number for page in lacking], settings, pace)
    except UnreadableError as error:
        if mostly:
            raise
        if lacking != pages[:1]:  # which is a book's cover
            document.warnings.append(f"{len(lacking)} of its pages could not be read: {error}")
        for page in lacking:
            page.lines = [line for line in page.lines if not is_garbled(line.text, IN_A_LINE)]
        return
    document.warnings += warnings
    found = {page.number: page for page in read}
    document.pages = [found.get(page.number, page) for page in pages]
    if not any(page.lines for page in document.pages):
        raise UnreadableError("no text was found on its pages, even by OCR")


def _mend_layers(
    document: Document, layered: list[Page], data: bytes, settings: Settings, pace: Pace | None
) -> None:
    """Read again the pages whose text layer has lost lines, and keep whichever has more."""
    from bibgraph.read.lost_lines import with_lost_lines  # NumPy is slow to import

    kept = {id(page) for page in document.pages}
    damaged = with_lost_lines(data, [page for page in layered if id(page) in kept])
    if not damaged:
        return
    try:
        read, _ = recognise(data, [page.number for page in damaged], settings, pace)
    except UnreadableError as error:
        document.warnings.append(f"the text of {len(damaged)} of its pages lacks lines: {error}")
        return
    better = {
        new.number: new
        for old, new in zip(damaged, read, strict=True)
        if _letters(new) > _letters(old)
    }
    document.pages = [better.get(page.number, page) for page in document.pages]


def _letters(page: Page) -> int:
    return sum(sum(map(str.isalnum, line.text)) for line in page.lines)


def _read_text_layer(data: bytes, settings: Settings) -> Document:
    if settings.pdf_engine == "pdfium":
        try:
            return pdfium_engine.read(data, settings)
        except LimitError:
            raise
        except UnreadableError:
            pass
    from bibgraph.read import pdfminer_engine  # slow to import, and seldom needed

    return pdfminer_engine.read(data, settings)
