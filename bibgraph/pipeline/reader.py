"""Bytes to Document and to Records: the one place that knows which reader serves which kind."""

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.model import Record
from bibgraph.pipeline.kinds import GROBID, HEAD_BYTES, recognise
from bibgraph.read.document import Document
from bibgraph.settings import Settings
from bibgraph.sources.location import Fetcher, Location, read_rest


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    guess = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if guess is None:
        raise UnreadableError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(guess)


def read_document(data: bytes, path: str, settings: Settings, kind: str | None = None) -> Document:
    """A PDF, DOCX, HTML or text file as positioned lines. Raises ``UnreadableError``."""
    kind = kind or recognise(data[:HEAD_BYTES], path, named=True)
    if not data:
        raise UnreadableError("the file is empty")
    if kind in ("pdf", GROBID):
        from bibgraph.read.pdf import read_pdf

        return read_pdf(data, settings)
    if kind == "docx":
        from bibgraph.read.docx import read_docx

        return read_docx(data)
    if kind == "html":
        from bibgraph.read.html import read_html

        return read_html(_decode(data))
    if kind == "text":
        from bibgraph.read.text import read_text

        return read_text(_decode(data))
    raise UnreadableError("it is not a PDF, DOCX, HTML, Markdown or text file")


def open_document(path: str, settings: Settings) -> Document:
    """``read_document`` for a file or URL."""
    location = Location(path)
    with Fetcher().open(location) as stream:
        data = read_rest(stream, location)
    return read_document(data, location.path, settings)


def read_records(
    data: bytes, path: str, settings: Settings, kind: str | None = None
) -> list[Record]:
    """The records in a file of any kind, without their hash. Raises ``UnreadableError``."""
    kind = kind or recognise(data[:HEAD_BYTES], path, named=True)
    if kind in formats.PARSERS:
        return list(formats.read(kind, data, path, settings))
    from bibgraph.extract.document import extract_record

    return [extract_record(read_document(data, path, settings, kind), path, settings)]
