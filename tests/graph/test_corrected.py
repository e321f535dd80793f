from bibgraph.graph.corrections import Anchor, Correction
from bibgraph.graph.corrections.applying import correct, label
from bibgraph.model import Reference
from tests.graph.build import record, work

ENTRY = (
    "Lewis, D. (1986). On the plurality of worlds. Oxford and New York: Basil Blackwell Limited."
)


def after_ignoring(raw, *references, which=""):
    ignore = Correction("ignore", "", ((Anchor("/0", raw, label=which),),))
    return list(correct(record("a.pdf", None, *references), [ignore]).references.values())


def test_an_anchor_finds_its_reference_when_that_is_read_a_little_differently():
    for raw in (ENTRY.replace("plur", "plu- r"), ENTRY.replace("rld", "rid"), ENTRY + " 12 Notes"):
        assert after_ignoring(ENTRY, Reference(work("Lewis", 1986), raw)) == []


def test_an_anchor_does_not_stray_to_another_reference():
    edition = Reference(work("Lewis", 2001), ENTRY.replace("1986", "2001"))
    assert after_ignoring(ENTRY, edition) == [edition]
    whole = Reference(work("Lewis", 1986), ENTRY)  # its tail was once taken for a reference
    assert after_ignoring(ENTRY[18:], whole) == [whole]


def test_works_that_are_cited_in_one_breath_are_told_apart():
    a, b = (Reference(work("Lewis", 1973, letter=letter), "Lewis 1973a, b") for letter in "ab")
    assert after_ignoring(a.raw, a, b, which=label(b.work)) == [a]
