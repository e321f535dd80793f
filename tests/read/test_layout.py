import io

import pypdfium2
import pytest

from bibgraph.errors import UnreadableError
from bibgraph.read.document import Document, Line, Page
from bibgraph.read.flow import Flow
from bibgraph.read.layout import lay_out
from bibgraph.read.pdf import read_pdf
from bibgraph.settings import Settings, TextBox
from tests.typeset import read, typeset

ENGINES = pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
WORDS = [f"w{a}{b}{c}o" for a in "aeiou" for b in "bdklmnrst" for c in "aeiouy"]
PROSE = " ".join(WORDS)
SMALL = "#set page(width: 16cm, height: 12cm, margin: 1.6cm)\n#set text(10pt, hyphenate: false)\n"


def body(document):
    return Flow(document.lines()).text


def saved(pdf):
    buffer = io.BytesIO()
    pdf.save(buffer)
    return buffer.getvalue()


def laid_out(*pieces):
    """A page of (text, left, baseline), in this drawing order."""
    lines = [Line(text, 1, x, x + 4.6 * len(text), y, 10) for text, x, y in pieces]
    document = Document([Page(1, 600, 800, lines)])
    lay_out(document, Settings())
    return document


@ENGINES
@pytest.mark.parametrize("count", [1, 2, 3])
def test_columns_are_read_in_order_under_a_spanning_abstract(engine, count):
    abstract = "This abstract runs across the whole width of the page, above all of the columns."
    source = f"{SMALL}{abstract}\n\n#columns({count})[{PROSE}]"
    assert body(read(source, pdf_engine=engine)) == f"{abstract} {PROSE}"


def test_columns_drawn_row_by_row_are_still_read_one_by_one():
    rows = [
        (f"{side} column has line {name} of its text", x, 300 + 12 * n)
        for n, name in enumerate("abcdef")
        for side, x in (("left", 50), ("right", 300))
    ]
    sides = [line.text.split()[0] for line in laid_out(*rows).lines()]
    assert sides == ["left"] * 6 + ["right"] * 6


def test_a_wide_space_does_not_make_columns():
    document = laid_out(
        ("the first line is long and runs right across the page as lines do", 50, 300),
        ("then one with a formula in it", 50, 312),
        ("and the rest of that same line", 200, 312),
        ("and a short one after that", 50, 324),
        ("and another short one too", 50, 336),
    )
    assert (
        document.lines()[1].text == "then one with a formula in it and the rest of that same line"
    )


def test_a_tilted_scan_has_no_false_indents():
    text = "a line of running text on a page that was scanned askew"
    document = laid_out(*((text, 50 + 0.25 * n, 200 + 12 * n) for n in range(30)))
    assert max(line.indent for line in document.lines()) < 1


@ENGINES
def test_running_heads_and_page_numbers_are_set_aside(engine):
    head = '#set page(header: [Review of Things], numbering: "1")\n#counter(page).update(41)\n'
    document = read(f"{SMALL}{head}{PROSE} {PROSE} {PROSE}", pdf_engine=engine)
    assert body(document) == f"{PROSE} {PROSE} {PROSE}"
    assert [page.label for page in document.pages][:2] == ["41", "42"]


@pytest.mark.parametrize("count", [1, 2])
def test_line_numbers_are_set_aside(count):
    source = f'{SMALL}#set page(columns: {count})\n#set par.line(numbering: "1")\n{PROSE}'
    assert body(read(source)) == PROSE


def test_margin_notes_are_set_aside():
    note = "#place(dx: 100% + 5mm, dy: 2cm, box(width: 3cm, text(7pt)[" + "gloss " * 25 + "]))"
    assert body(read(f"{SMALL}#set page(margin: (right: 4.5cm))\n{note}{PROSE}")) == PROSE


def test_a_cover_sheet_is_set_aside():
    cover = "Recommended Citation: Doe (2001). Terms of use apply.\n#pagebreak()\n"
    assert body(read(SMALL + cover + PROSE)) == PROSE


@ENGINES
@pytest.mark.parametrize("angle", [90, 180, 270])
def test_rotated_pages(engine, angle):
    source = f"{SMALL}#rotate({angle}deg, reflow: true, box(width: 8cm)[{PROSE[:500]}])"
    assert body(read(source, pdf_engine=engine)) == PROSE[:500].strip()


def test_two_page_spreads():
    head = '#set page(header: [Review of Things], numbering: "1")\n'
    single = pypdfium2.PdfDocument(typeset(f"{SMALL}{head}{' '.join([PROSE] * 5)}"))
    width, height = single[0].get_size()
    spread = pypdfium2.PdfDocument(
        pypdfium2.raw.FPDF_ImportNPagesToOne(single, 2 * width, height, 2, 1)
    )
    assert body(read_pdf(saved(spread), Settings())) == " ".join([PROSE] * 5)


@pytest.mark.parametrize("typographic", ["true", "false"])
def test_raised_digits_become_superscripts(typographic):
    source = f"#set super(typographic: {typographic})\nAs shown#super[12] in 12 trials, H#sub[2]O."
    assert body(read(source)).startswith("As shown¹² in 12 trials")


def test_page_ranges_and_start_and_end_patterns():
    source = "\n#pagebreak()\n".join(f"Text of {w} page, long enough." for w in WORDS[:4])
    assert [page.number for page in read(source, pages=((2, 2), (4, None))).pages] == [2, 4]
    assert WORDS[1] in body(document := read(source, start=WORDS[1], end=WORDS[2]))
    assert len(document.lines()) == 1
    assert read(source, start="absent").warnings == ["no line matches 'absent'"]
    with pytest.raises(UnreadableError, match="none of the pages"):
        read(source, pages=((9, 9),))


def test_text_boxes_give_the_reading_order():
    source = f"{SMALL}first words on the left #h(1fr) second on the right"
    boxes = TextBox(227, 0, 454, 340), TextBox(0, 0, 227, 340)
    assert body(read(source, boxes=boxes)) == "second on the right first words on the left"
    assert body(read(source, boxes=(*boxes, TextBox(0, 0, 227, 340, page=1)))).startswith("first")


def test_a_truncated_pdf_names_its_cause():
    with pytest.raises(UnreadableError, match="damaged or truncated"):
        read_pdf(typeset(PROSE)[:600], Settings())


def test_a_pdf_with_no_text_is_no_silent_paper():
    with pytest.raises(UnreadableError, match="no readable text layer"):
        read("#rect(width: 5cm, height: 5cm)", ocr="never")


def test_short_margin_notes_are_not_run_into_the_lines_beside_them():
    note = "#place(dx: -3cm, dy: 7pt, text(7pt)[" + "Received \\ 3 May 2001 \\ " * 3 + "])"
    assert body(read(f"{SMALL}#set page(margin: (left: 4cm))\n{note}{PROSE}")) == PROSE


def test_notes_that_recur_at_the_top_of_pages_are_no_running_head():
    pages = (f"{n}\\. Ibid., 44.\n\n{PROSE[:400]}" for n in (31, 47, 58, 66))
    assert body(read(SMALL + "\n#pagebreak()\n".join(pages))).count("Ibid.") == 4
