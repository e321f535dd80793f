import pytest

from bibgraph.pipeline.reader import read_document
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings
from tests.read.test_docx import docx, run
from tests.read.test_epub_and_odt import odt
from tests.typeset import typeset

SLANTED = '<t:style t:name="T1"><t:text-properties t:font-style="italic"/></t:style>'
WORD_RUNS = "".join(
    f"<w:r><w:rPr><w:i/></w:rPr><w:t>{text}</w:t></w:r>" for text in ("Salt, ", "Tin")
)
FILES = {
    "a.md": b"See **Varga**, *Salt, Tin*, Leeds, 1987.",
    "a.html": b"<html><p>See <b>Varga</b>, <i>Salt, <em>Tin</em></i>, Leeds, 1987.</p></html>",
    "a.docx": docx(document=f"<w:p>{run('See Varga, ')}{WORD_RUNS}{run(', Leeds, 1987.')}</w:p>"),
    "a.odt": odt(
        '<t:p>See Varga, <t:span t:style-name="T1">Salt, Tin</t:span>, Leeds, 1987.</t:p>', SLANTED
    ),
}


def italics(document):
    flow = Flow(document.lines())
    assert flow.text == "See Varga, Salt, Tin, Leeds, 1987."
    return [flow.text[a:b].rstrip(",") for a, b, _ in flow.runs(0, len(flow.text))]


@pytest.mark.parametrize("name", FILES)
def test_a_file_without_pages_keeps_its_italics(name):
    assert italics(read_document(FILES[name], name, Settings())) == ["Salt, Tin"]


@pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
def test_both_pdf_engines_find_italics(engine):
    data = typeset("See Varga, _Salt, Tin_, Leeds, 1987.")
    assert italics(read_document(data, "a.pdf", Settings(pdf_engine=engine))) == ["Salt, Tin"]
