"""Notes in an OCR layer, whose sizes are rough and whose raised numbers are misread."""

import pytest

from bibgraph.extract.document import extract_record
from bibgraph.extract.regions import find_regions
from bibgraph.extract.regions.marks import anchor
from bibgraph.extract.regions.note import Note
from bibgraph.read.document import Document, Line, Page
from bibgraph.read.flow import Flow
from bibgraph.read.layout import lay_out
from bibgraph.settings import Settings

WORDS = "salt brine pans kilns roads tolls barges wharves carriers ledgers".split()  # noqa: SIM905


def scan(*feet):
    """A page for each list of lines at the foot. Body and notes differ little in size."""
    pages = []
    for number, foot in enumerate(feet, 1):
        body = [
            f"the {WORDS[(number + n) % 10]} of the north were {WORDS[number * n % 10]} for ages"
            for n in range(24)
        ]
        lines = [Line(t, number, 50, 50 + 4.6 * len(t), 60 + 13 * n, 9) for n, t in enumerate(body)]
        lines += [
            Line(t, number, 50, 50 + 3.9 * len(t), 390 + 10 * n, 8.7) for n, t in enumerate(foot)
        ]
        pages.append(Page(number, 420, 640, lines, scanned=True))
    document = Document(pages)
    lay_out(document, Settings())
    return document


def counts(document):
    return [(r.work.key, r.count) for r in extract_record(document, "a.pdf", Settings()).references]


@pytest.mark.parametrize("first", ["' ", "I ", "'", ""])
def test_misread_numbers_are_filled_in(first):
    document = scan(
        [
            f"{first}Cf. Ines Varga, The Salt Roads (Leeds,",
            "I987), 12, who has more to say on this.",
        ],
        [
            "2 Ann Ward, Pans and Kilns (York, 2001), 3 and passim.",
            "? Varga, op. cit., 40, disagrees with her.",
        ],
        ["4 Ward, Pans, 9, is the only other account that we have."],
    )
    assert [note.number for note in find_regions(document, Settings()).notes] == list("1234")
    assert counts(document) == [("Varga 1987", 2), ("Ward 2001", 2)]


def test_a_number_that_only_opens_a_line_is_passed_over():
    document = scan(
        [
            "1 Ines Varga, The Salt Roads (Leeds: Harbour, 1987), pp.",
            "2 And 14, and the map that faces them.",
        ],
        ["2 Ann Ward, Pans and Kilns (York, 2001), 3 and passim."],
    )
    first, second = find_regions(document, Settings()).notes
    assert first.flow.text.endswith("faces them.") and second.number == "2"


def test_a_surname_takes_the_spelling_that_is_read_elsewhere():
    document = scan(
        ["1 Ann Thomley, Pans and Kilns (York, 2001), 3 and passim."],
        ["2 This is also what Thornley says of the kilns in the south."],
    )
    assert counts(document) == [("Thornley 2001", 1)]


def test_finding_the_regions_leaves_the_document_as_it_was():
    document = scan(["1 Ines Varga, The Salt Roads (Leeds: Harbour, 1987), 12."], ["2 Ibid., 14."])
    before = repr(document)
    assert find_regions(document, Settings()).zoned().lines("note")
    assert repr(document) == before


@pytest.mark.parametrize("mark", ["112", " 112", "1 ¹²", "¹ ¹ ²", "'12"])
def test_a_mark_that_ocr_has_not_raised_whole_still_gives_its_note_the_sentence(mark):
    text = f"Tin was cheap in 112 towns. Salt was dear.{mark} Coal was not."
    note = Note("112", Flow([Line("See Varga.", 1, 0, 50, 700, 8)]))
    anchor([note], Flow([Line(text, 1, 0, 300, 100, 10)]))
    assert note.sentence == f"Salt was dear.{mark}"


def test_a_missing_mark_does_not_shift_the_endnotes_of_later_chapters():
    chapters = [("Salt", "²³"), ("Tin", "¹²³")]
    text = " ".join(f"{name} comes here.{mark}" for name, marks in chapters for mark in marks)
    line = Line(text, 1, 0, 300, 100, 10)
    notes = [Note(number, Flow([line]), endnote=True) for number in "123123"]
    anchor(notes, Flow([line]))
    assert [(note.sentence or "")[:3] for note in notes] == ["", "Sal", "Sal", "Tin", "Tin", "Tin"]
