"""Files that are structured already, read straight into records."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

from bibgraph.lexicon import fold
from bibgraph.model import Record
from bibgraph.read.packed import GZIP_MAGIC
from bibgraph.settings import Settings

# parser: its module in this package, which defines `records`.
_MODULES = {
    "jats_xml": "jats",
    "xocs_xml": "xocs",
    "pubmed_xml": "pubmed",
    "core_json": "core",
    "tei_xml": "tei",
    "wos": "indexes.wos",
    "scopus_csv": "indexes.scopus",
    "edge_list": "edges",
}
PARSERS = tuple(_MODULES)
SUFFIXES = (".xml", ".nxml", ".tei", ".json", ".jsonl", ".gz")
HEAD_BYTES = 1 << 16

_XML_ROOTS = {
    "jats_xml": ("article", "pmc-articleset"),
    "tei_xml": ("TEI", "teiCorpus"),
    "pubmed_xml": ("PubmedArticleSet", "PubmedArticle", "PubmedBookArticleSet"),
    "xocs_xml": ("full-text-retrieval-response", "abstracts-retrieval-response", "xocs:doc"),
}
_PROLOG = re.compile(r"<\?.*?(?:\?>|$)|<!--.*?(?:-->|$)", re.S)
_ROOT = re.compile(r"<((?:[\w.-]+:)?([A-Za-z][\w.-]*))")
_CORE_KEY = re.compile(r'"(?:coreId|yearPublished|dataProviders|oaiIds|fullText|totalHits)"\s*:')
_CSL_KEY = re.compile(r'"(?:issued|family|container-title|citation-key)"\s*:')
_LIBRARY_LINE = re.compile(
    r"(?:^|\r)\s*(?:TY  - |@\w+\s*\{\s*(?:[^\s,{}]*\s*,\s*)?[\w-]+\s*=)", re.M
)
_WOS = re.compile(
    r"\A\s*(?:FN .*\s+VR 1\.0\s|PT [A-Z] *[\r\n]+[A-Z]{2} )"
    r'|(?:^|\r)[,;\t]*"?(?i:PT"?[,;\t] ?"?AU|Publication Type"?[,;\t] ?"?Authors)"?[,;\t]',
    re.M,
)
_SCOPUS_COLUMNS = {"authors", "title", "year", "references"}
_SCOPUS_OWN_COLUMNS = {"eid", "sourcetitle", "authorsid"}
_HEADER_WITHIN = 4_000  # characters
_ZOTERO_HEADER = re.compile(r'"?Key"?[,;\t].*\bFile Attachments\b')


def detect(head: bytes, name: str) -> str | None:
    """A parser's name, "warc", "library" or None, from a file's first bytes and its name."""
    if head.startswith(GZIP_MAGIC):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD_BYTES)
        except zlib.error:
            return None
    if head.startswith(b"WARC/"):
        return "warc"
    text = markers(head)
    if text.startswith("<"):
        return _xml_parser(_PROLOG.sub("", text))
    if text.startswith(("{", "[")):
        if _CORE_KEY.search(text):
            return "core_json"
        if re.match(r'\[|\{\s*"items"', text) and _CSL_KEY.search(text):
            return "library"
    if _WOS.search(text, 0, _HEADER_WITHIN):
        return "wos"
    name = name.lower()
    if name.endswith((".csv", ".tsv", ".txt")) and _is_scopus(text[:_HEADER_WITHIN]):
        return "scopus_csv"
    if name.endswith((".bib", ".bibtex", ".biblatex", ".ris")):
        return "library"
    return "library" if _LIBRARY_LINE.match(text) or _ZOTERO_HEADER.match(text) else None


def _is_scopus(opening: str) -> bool:
    headers = ({fold(cell) for cell in re.split("[,;\t|]", line)} for line in opening.splitlines())
    return any(header >= _SCOPUS_COLUMNS and header & _SCOPUS_OWN_COLUMNS for header in headers)


def _table_parser(data: bytes) -> str:
    """A workbook's first bytes do not show whether it is an edge list or an index's export."""
    from bibgraph.formats.indexes import scopus, wos
    from bibgraph.formats.table import headers

    for header in headers(data):
        if wos.is_header(header):
            return "wos"
        if scopus.is_header(header) and _SCOPUS_OWN_COLUMNS & set(header):
            return "scopus_csv"
    return "edge_list"


def markers(head: bytes) -> str:
    """The ASCII in a file's first bytes, which is the same in every encoding but for zero bytes."""
    return head.replace(b"\0", b"").decode("ascii", "ignore").lstrip()


def _xml_parser(text: str) -> str | None:
    root = _ROOT.search(text)
    if root is None:
        return None
    names = set(root.groups())
    if "article" in names and "elsevier.com/xml" in text and "article-meta" not in text:
        return "xocs_xml"
    parser = next((parser for parser, roots in _XML_ROOTS.items() if names & set(roots)), None)
    # HTML has an <article> too; and JATS may come wrapped, as in an OAI-PMH answer.
    if parser in (None, "jats_xml"):
        return "jats_xml" if re.search(r"<(?:front|article-meta|ref-list)\b", text) else None
    return parser


def read(parser: str, data: bytes, path: str, settings: Settings | None = None) -> Iterator[Record]:
    """The file's records, numbered. Raises ``UnreadableError``, possibly after some of them."""
    if parser == "edge_list":
        parser = _table_parser(data)
    module = import_module(f"{__name__}.{_MODULES[parser]}")
    for item, record in enumerate(module.records(data, settings or Settings())):
        yield replace(record, path=path, item=item, source=parser)
