from xml.etree import ElementTree

import pytest

from bibgraph.read.flow import Flow
from bibgraph.read.glyphs import mend, mend_years
from bibgraph.read.render import as_html, as_text, as_xml
from bibgraph.read.text import read_text
from tests.typeset import read, zoned


def flow(text):
    return Flow(read_text(text).lines())


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("e\ufb03cient \x1crst", "efficient first"),
        ("G¨odel, Garc´ıa, ˇZiˇzek", "Gödel, García, Žižek"),
        ("Go¨ del", "Gödel"),
        ("Kant´s `maxim'", "Kant´s `maxim'"),
        ("A\uf762\uf765\uf76c \uf731\uf739", "Abel 19"),
        ("ABEL, K„ and", "ABEL, K., and"),
        ("two\u00a0 spaces\u00ad", "two spaces-"),
    ],
)
def test_glyphs_are_mended(printed, meant):
    assert mend(printed) == meant


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Ander-\nsen said", "Andersen said"),
        ("Meyer-\nAbich said", "Meyer-Abich said"),
        ("ANDER-\nSEN said", "ANDERSEN said"),
        ("Vor-\nund Nachteile", "Vor- und Nachteile"),
        ("pages 12–\n15", "pages 12–15"),
        ("at https://example.\norg/a. Then", "at https://example.org/a. Then"),
        ("at https://example.org/a-\nb. Then", "at https://example.org/a-b. Then"),
        ("doi 10.1000/x.\nOxford", "doi 10.1000/x. Oxford"),
    ],
)
def test_line_ends_are_mended(broken, whole):
    assert flow(broken).text == whole


def test_a_sentence_is_not_ended_by_initials_or_abbreviations():
    text = flow("It began. Cf. D. K. Abel et al. (1990, p. 3) for more. It ended.")
    at = text.text.index("1990")
    assert text.sentence(at, at + 4) == "Cf. D. K. Abel et al. (1990, p. 3) for more."


def test_markdown():
    document = read_text(
        '---\ntitle: "On Tides"\n---\n# Tides\n\nThe *moon* [pulls](https://x.de).[^a]\n\n[^a]: So.'
    )
    assert document.metadata == {"Title": "On Tides"}
    assert [line.text for line in document.lines()] == ["Tides", "The moon pulls.¹"]
    assert [line.text for line in document.lines("note")] == ["¹ So."]


def test_renderings_keep_paragraphs_and_escape_markup():
    document = zoned("#lorem(40)\n\nIf \\<b\\> & c.#footnote[A note.]")
    assert as_text(document).split("\n\n")[1:] == ["If <b> & c.¹", "¹A note.\n"]
    page = ElementTree.fromstring(as_xml(document))[0]
    assert [(part.tag, part.text) for part in page][1] == ("p", "If <b> & c.¹")
    assert page[2].tag == "note"
    assert "If &lt;b&gt; &amp; c." in as_html(document)


def test_a_sentence_leaves_out_the_heading_above_it():
    text = Flow(
        read("#lorem(40)\n= A romantic reading\nAbel (1990) revived it. #lorem(30)").lines()
    )
    at = text.text.index("1990")
    assert text.sentence(at, at + 4) == "Abel (1990) revived it."


@pytest.mark.parametrize(
    ("broken", "ending"),
    [
        ("It is well-\nknown", "well-known"),
        ("A nineteenth-\ncentury", "nineteenth-century"),
        ("Her self-\nishness", "selfishness"),
        ("It was re-\ncalled", "recalled"),
        ("One salt-pan and a salt-\npan", "a salt-pan"),
        ("One pro-duct, a product, a Product and a pro-\nduct", "a product"),
    ],
)
def test_a_compound_keeps_its_hyphen_at_a_line_end(broken, ending):
    assert Flow(read_text(broken).lines()).text.endswith(ending)


def test_a_scans_old_style_years_are_mended():
    assert mend_years("Door (r98o), Poor (2oo6), I9I2") == "Door (1980), Poor (2006), 1912"
