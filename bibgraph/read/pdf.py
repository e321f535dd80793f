"""A PDF's bytes to a laid-out Document."""

from bibgraph.errors import LimitError, UnreadableError
from bibgraph.read import pdfium_engine
from bibgraph.read.document import Document
from bibgraph.read.layout import lay_out
from bibgraph.settings import Settings


def read_pdf(data: bytes, settings: Settings) -> Document:
    document = _read_text_layer(data, settings)
    if not document.pages:
        raise UnreadableError("none of the pages asked for is in the PDF")
    lay_out(document, settings)
    return document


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
