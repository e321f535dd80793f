"""Citing sentences at the foot of a page."""

import pytest

from bibgraph.read.flow import Flow
from tests.typeset import read

FILL = "#lorem(60)\n\n"
IMPRINT = "Ames, Ann. 2017. Tides. In Studies of the Coast, 1–20. DOI:10.5281/coast.4954"


def sentence(source, cited="1990"):
    text = Flow(read(source).lines())
    at = text.text.index(cited)
    return text.sentence(at, at + len(cited))


def foot(text):
    return f"#place(bottom, text(8pt)[{text}])#pagebreak()"


@pytest.mark.parametrize(
    ("before", "after"),
    [("Abel (1990) says that the", "moon pulls."), ("The moon pulls, as says", "Abel (1990).")],
)
def test_a_sentence_runs_past_a_footer(before, after):
    assert sentence(f"{FILL}{before}{foot(IMPRINT)}{after} {FILL}") == f"{before} {after}"


def test_a_word_that_a_footer_parts_is_whole():
    source = f"{FILL}Abel (1990) meas-{foot(IMPRINT)}ured it. {FILL}"
    assert sentence(source) == "Abel (1990) measured it."


def test_a_footer_after_a_full_stop_opens_no_sentence():
    assert sentence(f"{FILL}{foot(IMPRINT)}Abel (1990) agrees. {FILL}") == "Abel (1990) agrees."


def test_a_citation_in_a_footer_keeps_to_it():
    source = f"{FILL}The moon{foot('First printed in Abel 1990')}pulls. {FILL}"
    assert sentence(source) == "First printed in Abel 1990"


def test_a_quotation_at_the_foot_stays_with_its_sentence():
    source = f"{FILL}#pagebreak(){FILL}Abel (1990) writes:{foot('the moon pulls.')}It does."
    assert sentence(source) == "Abel (1990) writes: the moon pulls."


def test_a_caption_on_the_next_page_is_no_part_of_a_sentence():
    source = f"{FILL}Abel (1990) saw the#pagebreak()#text(8pt)[Table 2: Tides]\n\n{FILL}"
    assert sentence(source) == "Abel (1990) saw the"


def test_a_source_after_the_full_stop_belongs_to_the_quotation():
    assert sentence("So. The moon pulls. (Abel 1990) He was right.") == (
        "The moon pulls. (Abel 1990)"
    )


def test_a_very_long_sentence_is_cut_at_whole_words():
    words = "waterline " * 60
    assert set(sentence(f"The {words} in 1990 {words}.").split()) == {
        "…",
        "waterline",
        "in",
        "1990",
    }
