"""Faults of PDFs' text layers, and italics."""

from bibgraph.read import pdf, pdfium_engine
from bibgraph.read.document import Document, Line, Page
from bibgraph.read.flow import Flow
from bibgraph.read.glyphs import mend, restore_digits
from bibgraph.settings import Settings
from tests.typeset import read


def drawn(content):
    """The lines that PDFium finds on a page with this content stream."""
    data = (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 500]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>>>>>>>endobj\n"
        f"4 0 obj<</Length {len(content)}>>stream\n{content}\nendstream endobj\n"
        "trailer<</Root 1 0 R>>\n"
    )
    return [line.text for line in pdfium_engine.read(data.encode(), Settings()).pages[0].lines]


def test_spaces_of_no_width_are_dropped_and_real_ones_kept():
    shown = "[(Sal ) 250 (ti ) 250 (er seas of a ti ) 250 (dal coast ) 250 (, 1987 ) 250 (.)]"
    assert drawn(f"BT /F 10 Tf 50 400 Td {shown} TJ ET") == ["Saltier seas of a tidal coast, 1987."]


def test_a_line_that_opens_with_a_raised_number_is_a_line_of_its_own():
    content = (
        "BT /F 8 Tf 50 400 Td (the end of the note before, which is short.) Tj ET "
        "BT /F 5 Tf 60 394 Td (7) Tj ET BT /F 8 Tf 65 390 Td (Another note begins here.) Tj ET"
    )
    assert drawn(content) == [
        "the end of the note before, which is short.",
        "⁷ Another note begins here.",
    ]


def test_digits_in_a_private_range_are_restored_where_they_spell_years():
    private = str.maketrans({str(n): chr(0xE410 + n) for n in range(10)})
    texts = ["Varga 1987, 12", "Ward 2001", "Hill 1954"]
    lines = [Line(text.translate(private), 1, 0, 90, 10, 10) for text in texts]
    restore_digits(lines)
    assert [line.text for line in lines] == texts


def test_letter_spaced_names_are_closed_up():
    assert mend("V a r g a , I., 1987.") == "Varga, I., 1987."
    assert mend("Vitamin D a day") == "Vitamin D a day"


def test_a_garbled_page_among_clean_ones_gives_no_text(monkeypatch):
    def page(number, text):
        return Page(
            number, 400, 600, [Line(text, number, 40, 360, 60 + 14 * n, 10) for n in range(30)]
        )

    pages = [
        page(1, "The salt roads were hidden."),
        page(2, "Wkh vdow wrdgv ri wkh qrwwk zhwh klghq"),
        page(3, "The kilns stood in the open."),
    ]
    monkeypatch.setattr(pdf, "_read_text_layer", lambda *_: Document(pages))
    document = pdf.read_pdf(b"", Settings(ocr="never"))
    assert {line.page for line in document.lines()} == {1, 3}
    assert "1 of its pages could not be read" in document.warnings[0]


def test_italics_near_a_year_are_kept():
    flow = Flow(read("#lorem(30) See Ines Varga, _The Salt Roads_ (Leeds, 1987).").lines())
    runs = flow.runs(0, len(flow.text))
    assert [(flow.text[start:end], face) for start, end, face in runs] == [
        ("The Salt Roads", "italic")
    ]


def test_a_typesetters_letter_in_the_margin_is_set_aside():
    source = "#set par(justify: true)\n#place(right, dx: 30pt, dy: 14pt)[R] #lorem(120)"
    assert "R" not in Flow(read(source).lines()).text.split()
