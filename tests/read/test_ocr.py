import shutil

import pytest

from bibgraph.errors import UnreadableError
from bibgraph.extract.document import extract_record
from bibgraph.read import tesseract
from bibgraph.read.document import Line, Page
from bibgraph.read.ocr import needs_ocr, recognise
from bibgraph.read.pdf import read_pdf
from bibgraph.settings import Settings
from tests.scanned import scanned
from tests.typeset import typeset

with_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")

PROSE = "The trade in salt was older than the towns that grew up along its roads. "
PAPER = f"""#set page(width: 13cm, height: 12cm, margin: 1.2cm)
#set par(justify: true)
{PROSE * 3}It paid for wars.#footnote[Ines Varga, _The Salt Roads_ (Leeds: Harbour Press,
1987), 12.]
{PROSE * 2}It was taxed.#footnote[Ibid., 14.] {PROSE * 2}Then it ended.#footnote[Ann Ward,
“Pans and Kilns,” _Past and Present_ 4 (2001): 7.] {PROSE}"""


def page_of(*texts):
    return Page(1, 500, 700, [Line(text, 1, 50, 450, 100, 10) for text in texts])


@pytest.mark.parametrize(
    ("lines", "needed"),
    [
        ([], True),
        (["17"], True),
        (["\ue001\ue002\ue003 \ue004\ue005\ue006\ue007" * 8] * 20, True),
        (["Wkh wudgh lq vdow zdv roghu wkdq wkh wrzqv wkdw juhz dorqj urdgv"] * 20, True),
        (["❚❤❡ tr❛❞❡ ✐♥ s❛❧t ✇❛s ♦❧❞❡r t❤❛♥ t❤❡ t♦✇♥s"] * 20, True),
        (["(cid:12)(cid:7) (cid:31)(cid:4)(cid:9) a"] * 20, True),
        ([PROSE] * 20, False),
        (["Торговля солью была старше городов на её дорогах."] * 20, False),
        (["Strč prst skrz krk, řekl čtvrtý zmrzlý chrt před svým domem."] * 3, False),
    ],
)
def test_needs_ocr(lines, needed):
    assert needs_ocr(page_of(*lines)) is needed


@with_tesseract
@pytest.mark.parametrize("damage", [{}, {"degrees": 1.5, "speckle": 0.002}, {"degrees": 90}])
def test_a_scan_gives_its_notes_and_citations(damage):
    document = read_pdf(scanned(typeset(PAPER), **damage), Settings())
    record = extract_record(document, "scan.pdf", Settings())
    assert [(r.work.key, r.count) for r in record.references] == [
        ("Varga 1987", 2),
        ("Ward 2001", 1),
    ]
    assert record.references[0].mentions[1].sentence == "It was taxed.²"


@with_tesseract
def test_no_line_crosses_the_gutter():
    source = f"#set page(width: 16cm, height: 6cm, margin: 1cm, columns: 2)\n{PROSE * 8}"
    (page,) = recognise(scanned(typeset(source)), [1], Settings())
    assert {line.left > page.width / 2 for line in page.lines} == {True, False}
    assert not any(line.left < page.width / 2 < line.right for line in page.lines)


@with_tesseract
def test_a_missing_language_names_its_package():
    with pytest.raises(UnreadableError, match="tesseract-ocr-zzz"):
        recognise(scanned(typeset(PAPER), dpi=50), [1], Settings(ocr_language="eng+zzz"))


def test_without_tesseract_a_scan_fails_and_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    tesseract.languages.cache_clear()
    with pytest.raises(UnreadableError, match="apt install tesseract-ocr"):
        read_pdf(scanned(typeset(PAPER), dpi=50), Settings())
