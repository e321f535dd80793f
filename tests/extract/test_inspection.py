"""The inspect page, in headless Chromium."""

import base64
import io
import re

import numpy as np
import pypdfium2
import pytest

from bibgraph.extract.inspection.findings import findings_in
from bibgraph.extract.inspection.html import drawn
from bibgraph.extract.inspection.marks import edges
from bibgraph.read.pdf import read_pdf
from bibgraph.read.pictures import picture_of
from bibgraph.read.text import read_text
from bibgraph.settings import Settings
from tests.chromium import chromium, watched_page
from tests.extract.test_parts import listing, volume
from tests.scanned import scanned
from tests.typeset import read, typeset

LISTED = """#set page(numbering: "1")
#counter(page).update(41)
Tides \\<b\\> rise (Abel 1973a), and fall (Abel 1973b); so Cole (1985) and (Abel 1999: 4).
#pagebreak()
= References
Abel, Nora (1973a). Tides. Oxford: Harbour Press.

Abel, Nora (1973b). Ebbs. Oxford: Harbour Press.

Dorn, Kai (1980). Waves. Oxford: Harbour Press.
"""
NOTED = """Salt was taxed.#footnote[Ines Varga, _Salt Taxes_ (Oxford: Harbour Press, 1999), 4.]
In 1896, the tax rose to 0.1979167 of the price, under Jo Ward (1830–1889).
It was fought.#footnote[Marbury v. Madison, 5 U.S. 137 (1803).]
Some doubt it.#footnote[But see the later report (2004: 96).]
#pagebreak()
It fell.#footnote[Varga, _Salt Taxes_, 9.]
"""
NUMBERED = """Tides rise \\[1, 3\\] and fall \\[2\\].
= References
\\[1\\] N. Abel, Tides, Coast. Res. 4 (1980) 12.

\\[2\\] T. Dorn, Waves, Mar. Geol. 2 (1964) 8.

\\[3\\] I. Holm, Ebbs, Mar. Geol. 9 (1971) 3.
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    def open_page(document):
        path = tmp_path / "page.html"
        path.write_text(drawn(document, findings_in(document, "p.pdf", Settings()), b""), "utf-8")
        page.goto(path.as_uri())
        return page

    with watched_page(browser) as page:
        yield open_page


def findings(source):
    return findings_in(read(source), "paper.pdf", Settings())[0]


def test_a_citation_leads_to_its_entry_and_back(show):
    page = show(read(LISTED))
    assert page.locator("figcaption").all_inner_texts() == [
        "Page 1 · printed 41",
        "Page 2 · printed 42",
    ]
    page.locator("rect.cited").nth(1).click()
    assert page.inner_text("#cards h3") == "Abel 1973b"
    page.click("#cards a:has-text('entry, page 2')")
    assert page.locator("#page-2 .here").count() == 1
    assert page.evaluate("document.querySelector('main').scrollTop") > 0
    page.go_back()
    assert page.locator("#page-1 .here").count() == 1
    page.locator("rect.entry").first.click()
    page.click("#cards .places a")
    assert page.text_content("#page-1 .here title") == "Abel 1973a"


def test_a_highlight_lies_under_its_words(show):
    page = show(read(LISTED))
    boxes = page.evaluate(
        """[document.querySelector('rect.cited'),
            [...document.querySelectorAll('text')].find((t) => t.textContent === 'Abel 1973a')]
           .map((part) => part.getBBox()).map(({x, width}) => [x, width])"""
    )
    assert boxes[0] == pytest.approx(boxes[1], abs=1)


def test_each_kind_has_its_own_look(show):
    look = "(rect) => getComputedStyle(rect).fill"
    page = show(read(LISTED))
    kinds = ("cited", "unlisted", "uncited", "unresolved")
    fills = {page.locator(f"rect.{kind}").first.evaluate(look) for kind in kinds}
    page = show(read(NOTED))
    fills |= {page.locator(f"rect.{kind}").first.evaluate(look) for kind in ("other", "missed")}
    assert len(fills) == 6


def test_a_short_note_leads_to_the_first_full_one(show):
    page = show(read(NOTED))
    page.click("#page-2 rect.cited")
    assert "Harbour Press, 1999" in page.inner_text("#cards")
    page.click("#cards a:has-text('first cited: page 1, note 1')")
    assert page.locator("#page-1 .here").count() == 1


def test_a_citation_of_several_numbers_shows_them_all(show):
    page = show(read(NUMBERED))
    page.locator("rect.cited").first.click()
    assert page.locator("#cards h3").all_inner_texts() == ["Abel 1980 [1]", "Holm 1971 [3]"]


def test_a_file_without_pages(show):
    text = "Tides <b> rise (Abel 1973).\n\n# References\n\nAbel, Nora (1973). Tides. Oslo: Tiden."
    page = show(read_text(text))
    page.click("main .cited")
    assert page.inner_text("#cards h3") == "Abel 1973"
    assert "Tides <b> rise" in page.inner_text("main")


def test_each_chapter_of_a_volume_has_its_report(show):
    page = show(read(volume(listing("Aker"), listing("Dahl"))))
    assert page.locator("h1").count() == 3
    targets = "[...document.querySelectorAll('aside a[href]')].map((a) => a.hash.slice(1))"
    assert {page.locator(f"#{name}").count() for name in page.evaluate(targets)} == {1}


def test_only_years_that_may_cite_are_reported_as_missed():
    (missed,) = findings(NOTED).places_that_are("missed")
    assert (missed.text, missed.where) == ("But see the later report (2004", "page 1, note 3")


def test_works_of_one_author_and_year_are_told_apart():
    notes = (
        f"So.#footnote[Ines Varga, _{title}_ (Oslo: Tiden, 1999).]" for title in ("Salt", "Tolls")
    )
    assert [found.label for found in findings(" ".join(notes)).works] == [
        "Varga 1999, Salt",
        "Varga 1999, Tolls",
    ]


def test_a_scan_shows_its_picture_with_highlights_on_its_words():
    data = typeset('#set text(font: "DejaVu Sans Mono")\nIt is ill, if little, says Abel (1973).')
    document, scan = read_pdf(data, Settings()), scanned(data, dpi=130)
    (page,) = document.pages
    page.scanned = True
    html = drawn(document, findings_in(document, "p.pdf", Settings()), scan)
    assert base64.b64decode(re.search(r'png;base64,([^"]+)', html)[1])[1:4] == b"PNG"
    line = page.lines[0]
    at = line.text.index("Abel")
    printed = pypdfium2.PdfDocument(data)[0].get_textpage().get_charbox(at)[0]
    assert edges(line, picture_of(scan, page))[at] == pytest.approx(printed, abs=2)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_picture_is_turned_as_its_lines_were(degrees):
    data = typeset("#lorem(30)")
    (upright,) = read_pdf(data, Settings()).pages
    with pypdfium2.PdfDocument(data) as pdf:
        pdf[0].set_rotation(degrees)
        pdf.save(saved := io.BytesIO())
    (page,) = read_pdf(saved.getvalue(), Settings()).pages
    difference = picture_of(saved.getvalue(), page).pixels != picture_of(data, upright).pixels
    assert np.mean(difference) < 0.001


def test_a_scan_whose_picture_is_blank_shows_its_text():
    (page,) = read("Tides").pages
    assert picture_of(typeset("#v(1pt)"), page) is None
