import shutil

import pytest

from bibgraph.errors import UnreadableError
from bibgraph.extract.document import extract_record
from bibgraph.read import tesseract
from bibgraph.read.document import Line, Page
from bibgraph.read.languages import language_of
from bibgraph.read.ocr import NeedsOcr, Pace, needs_ocr, recognise
from bibgraph.read.pdf import read_pdf
from bibgraph.settings import Settings
from tests.scanned import highlighted, scanned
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
@pytest.mark.parametrize(
    "damage",
    [{}, {"degrees": 1.5, "speckle": 0.002}, {"degrees": 90}, {"degrees": 180}, {"degrees": 270}],
)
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
    (page,), _ = recognise(scanned(typeset(source)), [1], Settings())
    assert {line.left > page.width / 2 for line in page.lines} == {True, False}
    assert not any(line.left < page.width / 2 < line.right for line in page.lines)


@with_tesseract
def test_a_missing_language_names_its_package():
    with pytest.raises(UnreadableError, match="tesseract-ocr-zzz"):
        recognise(scanned(typeset(PAPER), dpi=50), [1], Settings(ocr_language="eng+zzz"))


def test_without_tesseract_a_scan_fails_and_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for remembered in (tesseract._installed, tesseract.edition):
        remembered.cache_clear()
    with pytest.raises(UnreadableError, match="apt install tesseract-ocr"):
        read_pdf(scanned(typeset(PAPER), dpi=50), Settings())


GERMAN = "Der Handel mit Salz ist älter als die Städte, und er wird auch für Kriege besteuert. "
SPANISH = "El comercio de la sal fue muy antiguo, y los pueblos y las villas vivían de sus rutas. "


def small_scan(*pages):
    source = "#set page(width: 13cm, height: 4cm, margin: 0.6cm)\n" + "#pagebreak()".join(pages)
    return scanned(typeset(source), dpi=200)


def texts(pages):
    return [" ".join(line.text for line in page.lines) for page in pages]


@with_tesseract
def test_a_page_is_read_once_whatever_file_it_is_in(monkeypatch, tmp_path):
    monkeypatch.setenv("BIBGRAPH_CACHE", str(tmp_path))
    data, cache_only, told = small_scan(PROSE * 2, PROSE * 3), Pace(threads=0), []
    first, _ = recognise(data, [1, 2], Settings(), Pace(2, told.append))
    assert told == [1, 0]
    again, _ = recognise(highlighted(data), [1, 2], Settings(headings=("Quellen",)), cache_only)
    assert texts(again) == texts(first)[::-1]
    assert [{page.number, *(line.page for line in page.lines)} for page in again] == [{1}, {2}]
    with pytest.raises(NeedsOcr):
        recognise(data, [1, 2], Settings(ocr_language="eng"), cache_only)
    for entry in tmp_path.rglob("*.json"):
        entry.write_bytes(entry.read_bytes()[:50])
    with pytest.raises(NeedsOcr):
        recognise(data, [1, 2], Settings(), cache_only)


@with_tesseract
def test_ocr_works_where_the_cache_cannot_be_written(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("BIBGRAPH_CACHE", str(tmp_path / "file"))
    assert "trade in salt" in texts(recognise(small_scan(PROSE), [1], Settings())[0])[0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (PROSE * 2, "eng"),
        (GERMAN, "deu"),
        (SPANISH, "spa"),
        ("Leeds 1987", None),
        (PROSE * 2 + GERMAN, None),
    ],
)
def test_the_language_of_a_text(text, code):
    assert language_of(text) == code


@with_tesseract
def test_each_page_is_read_in_its_language():
    if "deu" not in tesseract.languages():
        pytest.skip("needs Tesseract's German")
    pages, warnings = recognise(small_scan(GERMAN * 2, PROSE * 3), [1, 2], Settings())
    assert "älter als die Städte" in texts(pages)[0]
    assert "trade in salt" in texts(pages)[1]
    assert not warnings


@with_tesseract
def test_a_missing_language_is_named_and_used_once_it_is_there(monkeypatch):
    data, installed = small_scan(SPANISH * 2), ["eng"]
    monkeypatch.setattr(tesseract, "languages", lambda: installed)
    (warning,) = read_pdf(data, Settings()).warnings
    assert "Spanish" in warning
    assert "tesseract-ocr-spa" in warning
    assert read_pdf(data, Settings(), Pace(threads=0)).warnings == [warning]
    installed.append("spa")
    with pytest.raises(NeedsOcr):
        read_pdf(data, Settings(), Pace(threads=0))
