"""A record says when it may be misread."""

from dataclasses import replace

import pytest

from bibgraph.extract.checks import NoteCounts, checked
from bibgraph.extract.identity import Identity
from bibgraph.model import Name, Record, Reference, Work
from bibgraph.read.document import Document
from tests.extract.test_identity import PROSE, page

OWN = Work((Name("Okafor", "Marta"),), 2006, "Tolls")
TEXT = Document([page(1, PROSE)])
NO_NOTES = NoteCounts(0, 0, 0)


def check(*cited, own=OWN, notes=NO_NOTES, document=TEXT, basis=()):
    references = tuple(Reference(work) for work in cited or [Work(year=1990)])
    return checked(
        Record("a.pdf", references=references), Identity(own, basis=basis), document, notes
    )


@pytest.mark.parametrize(
    ("notes", "warnings"),
    [
        (NoteCounts(40, 30, 4), ()),
        (NoteCounts(40, 10, 12), ("12 of its 40 notes hold a year but gave no work",)),
        (NoteCounts(40, 2, 0), ("it has 40 notes, but cites only 1 work",)),
    ],
)
def test_notes_that_gave_too_little(notes, warnings):
    assert check(notes=notes).warnings == warnings


def test_impossible_dates():
    later = [Work(year=year) for year in (2007, 2015, 2016, 2017)]
    assert check(*later).warnings == ("it is dated 2006, but cites 3 works from after 2008",)
    assert check(own=replace(OWN, year=2999)).warnings == (
        "it is dated 2999, which is in the future",
    )


def test_a_garbled_scan():
    scan = page(1, [(10, "t hc q u<)sti<)n <)f w h.tt tl1e c l c r k s")] * 20)
    assert check(document=Document([scan])).warnings == ()
    (warning,) = check(document=Document([replace(scan, scanned=True)])).warnings
    assert "garbled" in warning


def test_its_own_references_spell_and_divide_the_authors_name():
    misspelled, named = Work((Name("Okafer"),)), (("author", "file name"),)
    assert check(OWN, own=misspelled, basis=named).publication.key == "Okafor n.d."
    cited = Work((Name("Toft Lund", "K."),), 1990)
    assert check(cited, own=Work((Name("Lund", "Kim Toft"),))).publication.key == "Toft Lund n.d."


def test_a_chapters_book_is_spelled_as_its_author_is():
    own = Work((Name("Okafer"),), 2006)
    identity = Identity(own, replace(own, title="Tolls"), (("author", "file name"),))
    record = checked(Record("a.pdf", references=(Reference(OWN),)), identity, TEXT, NO_NOTES)
    assert record.book.key == "Okafor 2006"
