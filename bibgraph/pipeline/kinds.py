"""What kind of file is this? Its first bytes decide, and its name or folder where they cannot."""

import re

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.files.own import is_report
from bibgraph.sources.folders import DOCUMENTS

HEAD_BYTES = formats.HEAD_BYTES
GROBID = "grobid_pdf"
EDGE_LIST = "edge_list"
REPORT = "report"  # bibgraph's own, which is no paper
DOCUMENT_KINDS = ("pdf", "text", "docx", "odt", "epub", "html")
PARSERS = (*DOCUMENT_KINDS, *formats.PARSERS, GROBID)

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_TABLE_PARSERS = (EDGE_LIST, "wos", "scopus_csv")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_HTML = re.compile(rb"(?i)<(!doctype html|html|head|body|script)\b")
_PDF = re.compile(rb"%PDF-\d")
_PDF_HEADER_WITHIN = 1024
_ZIPPED = {
    "docx": b"word/document",
    "odt": b"mimetypeapplication/vnd.oasis.opendocument.textPK",
    "epub": b"mimetypeapplication/epub+zip",
}
_FOLDER_NAMES = {*formats.PARSERS, GROBID} - {"wos"}  # people give that name to any project


def _folder_parser(path: str) -> str | None:
    folders = reversed(re.split(r"[\\/]", path.lower())[:-1])
    return next((f for f in folders if f in _FOLDER_NAMES), None)


def _refuse_impostor(head: bytes, name: str) -> None:
    if name.endswith(DOCUMENTS) and not head:
        raise UnreadableError("the file is empty")
    if name.endswith(".pdf"):
        if _HTML.search(head):
            raise UnreadableError("it is a web page, not a PDF; download it again")
        raise UnreadableError("it is not a PDF, despite its name")
    if name.endswith(DOCUMENTS):
        kind = name.rpartition(".")[2].upper()
        raise UnreadableError(f"it is password-protected, or no {kind} file despite its name")


def _text_kind(opening: str, name: str, named: bool) -> str | None:
    from bibgraph.formats.edges import is_edge_list

    if is_report(opening):
        return REPORT
    if name.endswith(".txt") and is_edge_list(opening):
        return EDGE_LIST if named else None
    return "text"


def recognise(head: bytes, path: str, named: bool = False, parser: str | None = None) -> str | None:
    """One of ``PARSERS``, ``REPORT``, "warc", "library", or None for a file of no known kind.

    Tables and web pages are read only when ``named`` by the user, not when met in a folder.
    """
    name = path.lower()
    if parser and named:
        return parser
    folder = _folder_parser(path)
    if _PDF.match(head) or (name.endswith(".pdf") and _PDF.search(head, 0, _PDF_HEADER_WITHIN)):
        return GROBID if GROBID in (parser, folder) else "pdf"
    if head.startswith(b"PK\x03\x04"):
        for zipped, marker in _ZIPPED.items():
            if name.endswith(f".{zipped}") or marker in head:
                return zipped
    forced = parser or folder
    if forced in formats.PARSERS and name.endswith(
        _TABLE_SUFFIXES if forced in _TABLE_PARSERS else formats.SUFFIXES
    ):
        return forced
    if kind := formats.detect(head, name):
        return kind
    _refuse_impostor(head, name)
    if name.endswith(_TEXT_SUFFIXES):
        return _text_kind(formats.markers(head), name, named)
    if name.endswith(_HTML_SUFFIXES) and (named or parser == "html"):
        return "html"
    return EDGE_LIST if named and name.endswith(_TABLE_SUFFIXES) else None
