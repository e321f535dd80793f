"""Scans of bound books: two pages to a picture, shadows, and text layers with holes."""

import io
import shutil

import numpy as np
import pypdfium2 as pdfium
import pytest

from bibgraph.read import furniture, pdfium_engine
from bibgraph.read.document import Line, Page
from bibgraph.read.ocr import recognise
from bibgraph.read.page_image import INK, evened, fold_of, is_sideways, rendered
from bibgraph.read.pdf import read_pdf
from bibgraph.settings import Settings
from tests.scanned import scanned
from tests.typeset import typeset

with_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

PROSE = "The trade in salt was older than the towns that grew up along its roads. "
ENTRIES = [f"Ward, Ann. {1980 + n}. Salt and the towns, part {n}. Leeds." for n in range(12)]


def picture(source):
    with pdfium.PdfDocument(typeset(source)) as pdf:
        return rendered(pdf[0])[0]


def test_an_open_book_is_parted_at_its_fold_and_a_wide_page_is_not():
    wide = "#set page(width: 20cm, height: 8cm, margin: 1cm, columns: {})\n" + PROSE * 16
    book = picture(wide.format(2))
    assert fold_of(book) == pytest.approx(book.shape[1] / 2, rel=0.04)
    assert fold_of(picture(wide.format(1))) is None
    assert (is_sideways(book), is_sideways(np.rot90(book))) == (False, True)


def test_a_shadow_goes_and_faint_print_darkens():
    clean = picture(f"#set page(width: 12cm, height: 3cm, margin: 0.5cm)\n{PROSE * 3}")
    across = np.linspace(0, 1, clean.shape[1])
    paper, contrast = np.clip(0.45 + 2 * across, 0, 1), np.clip(2 - 1.6 * across, 0, 1)
    poor = (paper * (255 - contrast * (255 - clean))).astype(np.uint8)
    wrong = [((image < INK) != (clean < INK)).mean() for image in (poor, evened(poor))]
    assert wrong[1] < wrong[0] / 10


def test_the_heads_of_an_open_book_may_be_level_or_not():
    def page(number, drop):
        heads = [("Ann Ward", 100, 50), ("Salt Roads", 500, 50 + drop)]
        text = [(f"{PROSE}{'x' * (number + left)}", left, 90) for left in (60, 430)]
        lines = [Line(t, number, left, left + 250, y, 10) for t, left, y in heads + text]
        return Page(number, 790, 600, lines, scanned=True)

    pages = [page(1, 8), page(2, 0), page(3, 9)]
    furniture.mark_running_heads(pages)
    assert {tuple(line.zone for line in p.lines) for p in pages} == {
        ("furniture", "furniture", "body", "body")
    }


@with_tesseract
def test_a_drawn_dash_is_read():
    dash = "#box(line(length: 3em, stroke: 0.5pt), baseline: -0.3em)"
    source = f"{ENTRIES[0]} \\ {dash}. 1990. Pans and kilns of the north. York. \\ {ENTRIES[1]}"
    data = scanned(typeset(f"#set page(width: 12cm, height: 4cm, margin: 1cm)\n{source}"))
    (page,), _ = recognise(data, [1], Settings())
    assert [line.text[0] for line in page.lines] == ["W", "—", "W"]


def with_layer(lines, printed):
    """A picture of the `printed` lines under an invisible layer of `lines`."""
    head = "#set page(width: 12cm, height: 9cm, margin: 1cm)\n"
    with (
        pdfium.PdfDocument(typeset(head + " \\ ".join(lines))) as pdf,
        pdfium.PdfDocument(typeset(head + " \\ ".join(printed))) as other,
    ):
        page, image = pdf[0], pdfium.PdfImage.new(pdf)
        for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
            pdfium.raw.FPDFTextObj_SetTextRenderMode(text, pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        image.set_bitmap(other[0].render(scale=4, grayscale=True))
        image.set_matrix(pdfium.PdfMatrix().scale(*page.get_size()))
        page.insert_obj(image)
        page.gen_content()
        pdf.save(saved := io.BytesIO())
    return saved.getvalue()


@with_tesseract
def test_a_line_that_the_text_layer_lost_is_read_from_the_picture():
    holed = [*ENTRIES[:5], "#hide[Ward]", *ENTRIES[6:]]

    def text(data, **settings):
        return " ".join(line.text for line in read_pdf(data, Settings(**settings)).lines())

    data = with_layer(holed, ENTRIES)
    assert pdfium_engine.read(data, Settings()).pages[0].scanned
    assert "1985" not in text(data, ocr="never")
    assert "1985" in text(data)
    # A blank line needs no OCR, which would fail for want of this language.
    assert not read_pdf(with_layer(holed, holed), Settings(ocr_language="zzz")).warnings
    assert "lacks lines" in read_pdf(data, Settings(ocr_language="zzz")).warnings[0]
