import io
import zipfile

import pytest

from bibgraph.errors import UnreadableError
from bibgraph.extract.document import extract_record
from bibgraph.read import packed
from bibgraph.read.docx import read_docx
from bibgraph.settings import Settings


def docx(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="w">{content}</w:{name}>')
    return file.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def mark(kind):
    return f'<w:r><w:{kind}Reference w:id="5"/></w:r>'


def test_footnotes_and_endnotes_are_counted_like_a_pdfs():
    full = run("John Rawls, A Theory of Justice (Oxford: Clarendon Press, 1971), 3.")
    short = run("Rawls, Theory of Justice, 9.")
    document = read_docx(
        docx(
            document=f"<w:p>{run('So.')}{mark('footnote')}{run(' And so.')}{mark('endnote')}</w:p>",
            footnotes=f'<w:footnote w:id="5"><w:p>{full}</w:p></w:footnote>',
            endnotes=f'<w:endnote w:id="5"><w:p>{short}</w:p></w:endnote>',
        )
    )
    assert [line.text for line in document.lines()] == ["So.¹ And so.²"]
    record = extract_record(document, "a.docx", Settings())
    assert [(r.work.key, r.count) for r in record.references] == [("Rawls 1971", 2)]


def test_the_text_is_what_word_shows():
    hidden = f"<w:del>{run('gone')}</w:del><w:r><w:instrText>ADDIN ZOTERO_ITEM</w:instrText></w:r>"
    raised = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>1</w:t></w:r>'
    item = '<w:p><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr>' + run("Entry") + "</w:p>"
    numbering = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl><w:numFmt w:val="decimal"/>'
        '<w:lvlText w:val="[%1]"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="3"><w:abstractNumId w:val="0"/></w:num>'
    )
    body = f"<w:p>{run('Ra')}{hidden}<w:ins>{run('wls')}</w:ins>{raised}</w:p>{item * 2}"
    document = read_docx(docx(document=body, numbering=numbering))
    assert [line.text for line in document.lines()] == ["Rawls¹", "[1] Entry", "[2] Entry"]


def test_styles_and_sizes_point_out_the_title():
    styles = '<w:style w:styleId="T"><w:name w:val="Title"/><w:rPr><w:b/><w:sz w:val="44"/></w:rPr>'
    title = f'<w:p><w:pPr><w:pStyle w:val="T"/></w:pPr>{run("Veils")}</w:p>'
    body = f"{title}<w:p>{run('Ordinary text.')}</w:p>"
    document = read_docx(docx(document=body, styles=f"{styles}</w:style>"))
    assert document.metadata == {"Title": "Veils"}
    assert [(line.size, line.bold) for line in document.lines()] == [(20, True), (10, False)]


def test_damaged_and_oversized_files(monkeypatch):
    with pytest.raises(UnreadableError, match="damaged"):
        read_docx(docx(document="")[:-30])
    with pytest.raises(UnreadableError, match="not a Word document"):
        read_docx(docx(other=""))
    monkeypatch.setattr(packed, "MAX_OFFICE_BYTES", 1 << 20)
    with pytest.raises(UnreadableError, match="more than 1 MB"):
        read_docx(docx(document=" " * (2 << 20)))
