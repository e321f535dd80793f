"""Bytes to Document and to Records: the one place that knows which reader serves which kind."""

from collections.abc import Iterator
from pathlib import Path

from bibgraph import formats
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.model import Record
from bibgraph.pipeline.kinds import GROBID, HEAD_BYTES, REPORT, recognise
from bibgraph.read.document import Document
from bibgraph.read.ocr import Pace
from bibgraph.read.packed import decode
from bibgraph.settings import Settings
from bibgraph.sources import warc
from bibgraph.sources.folders import as_on_disk
from bibgraph.sources.location import Fetcher, Location, read_rest


def read_document(
    data: bytes, path: str, settings: Settings, kind: str | None = None, pace: Pace | None = None
) -> Document:
    """A PDF, DOCX, ODT, EPUB, HTML or text file as positioned lines. Raises ``UnreadableError``."""
    kind = kind or recognise(data[:HEAD_BYTES], path, named=True)
    if not data:
        raise UnreadableError("the file is empty")
    if kind in ("pdf", GROBID):
        from bibgraph.read.pdf import read_pdf

        return read_pdf(data, settings, pace)
    document = _read_unpaged(data, kind)
    if settings.start or settings.end:
        from bibgraph.read.layout import keep_between

        keep_between(document, settings)
    if settings.pages or settings.boxes:
        document.warnings.append("it has no pages, so the settings pages and boxes do not apply")
    return document


def _read_unpaged(data: bytes, kind: str | None) -> Document:
    if kind == "docx":
        from bibgraph.read.docx import read_docx

        return read_docx(data)
    if kind == "odt":
        from bibgraph.read.odt import read_odt

        return read_odt(data)
    if kind == "epub":
        from bibgraph.read.epub import read_epub

        return read_epub(data)
    if kind == "html":
        from bibgraph.read.html import read_html

        return read_html(decode(data))
    if kind in ("text", REPORT):
        from bibgraph.read.text import read_text

        return read_text(decode(data))
    raise UnreadableError("it is not a PDF, DOCX, ODT, EPUB, HTML, Markdown or text file")


def open_document(path: str, settings: Settings) -> Document:
    """``read_document`` for a file or URL. An error names the file."""
    return open_with_bytes(path, settings)[0]


def open_with_bytes(path: str, settings: Settings) -> tuple[Document, bytes]:
    location = Location(as_on_disk(path))
    try:
        with Fetcher().open(location) as stream:
            data = read_rest(stream, location)
        return read_document(data, location.path, settings), data
    except UnreadableError as error:
        raise BibgraphError(f"{path}: {error}") from error


def open_documents(
    path: str, settings: Settings
) -> Iterator[tuple[str, Document | UnreadableError]]:
    """A file's one document or a WARC file's many, or why not, under names that suit files."""
    if not warc.is_warc(path):
        yield Path(path).stem, open_document(path, settings)
        return
    with Fetcher().open(Location(as_on_disk(path))) as stream:
        for member in warc.members(stream):
            result: Document | UnreadableError
            try:
                result = read_document(member.data, member.url, settings, member.kind)
            except UnreadableError as error:
                result = error
            yield warc.file_stem(member.url), result


def read_records(
    data: bytes, path: str, settings: Settings, kind: str | None = None, pace: Pace | None = None
) -> list[Record]:
    """The records in a file of any kind, without their hash. Raises ``UnreadableError``."""
    kind = kind or recognise(data[:HEAD_BYTES], path, named=True)
    if kind in formats.PARSERS:
        return list(formats.read(kind, data, path, settings))
    from bibgraph.extract.parts import records_of

    return records_of(read_document(data, path, settings, kind, pace), path, settings)
