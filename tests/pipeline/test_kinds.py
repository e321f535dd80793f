import pytest

from bibgraph.errors import UnreadableError
from bibgraph.pipeline.kinds import recognise
from bibgraph.pipeline.reader import read_document
from bibgraph.settings import Settings

PDF, JATS, CSV = b"%PDF-1.7\n", b"<article><front>", b"Source,Target,Weight\n"
UNICODE_TEXT = "Source\tTarget\r\nVale 2010\tGödel 1931\r\n".encode("utf-16")


@pytest.mark.parametrize(
    ("head", "path", "options", "kind"),
    [
        (PDF, "download", {}, "pdf"),
        (b"\r\n" + PDF, "A.PDF", {}, "pdf"),
        (b"PDFs begin with %PDF-1.7", "notes.md", {}, "text"),
        (JATS, "paper.txt", {}, "jats_xml"),
        (b"<odd/>", "c/TEI_XML/a/b.xml", {}, "tei_xml"),
        (b"\x89PNG", "c/tei_xml/figure.png", {}, None),
        (PDF, "c/tei_xml/a.pdf", {}, "pdf"),
        (PDF, "c/grobid_pdf/a.pdf", {}, "grobid_pdf"),
        (b"<odd/>", "a.xml", {"parser": "jats_xml"}, "jats_xml"),
        (b"words", "a.dat", {"parser": "text", "named": True}, "text"),
        (b'{"name": 1}', "package.json", {"named": True}, None),
        (CSV, "gephi/edges.csv", {}, None),
        (CSV, "gephi/edges.csv", {"named": True}, "edge_list"),
        (UNICODE_TEXT, "edges.txt", {"named": True}, "edge_list"),
        (UNICODE_TEXT, "edges.txt", {}, None),
        (b"Lewis 1973, Quine 1960\nare cited\nin this prose.", "a.txt", {"named": True}, "text"),
        (b'"Key","Title","File Attachments"', "zotero.csv", {"named": True}, "library"),
        (b"<!doctype html>", "map.html", {}, None),
    ],
)
def test_kinds(head, path, options, kind):
    assert recognise(head, path, **options) == kind


@pytest.mark.parametrize(
    ("head", "cause"), [(b"", "empty"), (b"<!DOCTYPE html>", "web page"), (b"GIF89a", "not a PDF")]
)
def test_what_only_calls_itself_a_pdf(head, cause):
    with pytest.raises(UnreadableError, match=cause):
        recognise(head, "a.pdf")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_as_people_save_it(encoding):
    text = "As Gödel (1931) and Lévi-Strauss’s readers know."
    document = read_document(text.encode(encoding), "a.txt", Settings())
    assert [line.text for line in document.lines()] == [text]


def test_start_and_end_apply_to_text_and_pages_do_not():
    settings = Settings(start="^Two", end="^Four", pages=((2, 2),))
    document = read_document(b"One\n\nTwo\n\nThree\n\nFour\n", "a.md", settings)
    assert [line.text for line in document.lines()] == ["Two", "Three"]
    assert "has no pages" in document.warnings[0]
