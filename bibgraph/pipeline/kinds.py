"""What kind of file is this? Its first bytes decide, and its name or folder where they cannot."""

import re

from bibgraph import formats
from bibgraph.errors import UnreadableError
from bibgraph.files.own import is_report

HEAD_BYTES = formats.HEAD_BYTES
GROBID = "grobid_pdf"
EDGE_LIST = "edge_list"
REPORT = "report"  # bibgraph's own, which is no paper
DOCUMENT_KINDS = ("pdf", "text", "docx", "html")
PARSERS = (*DOCUMENT_KINDS, *formats.PARSERS, GROBID)

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_HTML = re.compile(rb"(?i)<(!doctype html|html|head|body|script)\b")
_PDF = re.compile(rb"%PDF-\d")
_PDF_HEADER_WITHIN = 1024


def _folder_parser(path: str) -> str | None:
    folders = reversed(re.split(r"[\\/]", path.lower())[:-1])
    return next((f for f in folders if f in (*formats.PARSERS, GROBID)), None)


def _refuse_impostor(head: bytes, name: str) -> None:
    if name.endswith((".pdf", ".docx")) and not head:
        raise UnreadableError("the file is empty")
    if name.endswith(".pdf"):
        if _HTML.search(head):
            raise UnreadableError("it is a web page, not a PDF; download it again")
        raise UnreadableError("it is not a PDF, despite its name")
    if name.endswith(".docx"):
        raise UnreadableError("it is password-protected, or not a DOCX file despite its name")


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
    if head.startswith(b"PK\x03\x04") and (name.endswith(".docx") or b"word/document" in head):
        return "docx"
    forced = parser or folder
    if forced in formats.PARSERS and name.endswith(
        _TABLE_SUFFIXES if forced == EDGE_LIST else formats.SUFFIXES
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
