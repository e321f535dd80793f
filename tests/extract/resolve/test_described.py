import pytest

from bibgraph.extract.document import extract_record
from bibgraph.read.text import from_paragraphs
from bibgraph.settings import Settings
from tests.noted import counts, noted


@pytest.mark.parametrize(
    "note",
    [
        "Ines Varga, The Salt Roads (Leeds: Harbour Press, 1987), 12.",
        "Ines Varga, The Salt Roads (2nd edn, Harbour Press 1987) 12.",
        "I. Varga, The Salt Roads, Paris, Seuil, 1987, p. 12.",
        "Varga (I.), The Salt Roads, Paris, Seuil, 1987.",
        "VARGA Ines, The Salt Roads, Paris, 1987.",
        "Vgl.: Varga, Ines: The Salt Roads. München 1987, S. 12 f.",
        "Varga, Ines (1987): The Salt Roads. Wiesbaden.",
        "Varga, I. (1987). The Salt Roads. Harbour Press.",
        "Varga, The Salt Roads, 1987, S. 12.",
        "Ines Varga, “The Salt Roads,” Past and Present 12, no. 2 (1987): 1–20.",
        "IMK Varga, ‘The Salt Roads’ (1987) 50 Modern Law Review 1850.",
        "Ines Varga, The Salt Roads, 13 YALE L.J. 169, 172 (1987).",
        "I. Varga, « The Salt Roads », dans P. Roux (dir.), Le Sel, Paris, 1987, p. 1901-1920.",
        "Ines Varga, The Salt Roads, in: Paul Roux/Eva Lind (Hrsg.), Salz, Köln 1987, S. 3–9.",
        "It is argued in Ines Varga, The Salt Roads (Leeds, 1987), which I first read in 1999.",
        "“Salt was money,” as she says. See Ines Varga, The Salt Roads (Leeds, 1987).",
    ],
)
def test_one_work_in_many_styles(note):
    (reference,) = noted(note).references
    assert (reference.work.key, reference.work.title) == ("Varga 1987", "The Salt Roads")
    assert reference.count == 1


@pytest.mark.parametrize(
    "note",
    [
        "I owe this point to a conversation in Oxford in 1998.",
        "However, Varga had left for Vienna by March 1938.",
        "Thanks to Maria Smith, who pointed this out in 2004.",
        "Friedrich Lind, geboren am 23. Januar 1890 in Hamburg, war Professor.",
        "Ich danke Eva Lind (Universität Freiburg) für diesen Hinweis, 2.10.2006.",
        "See note 12 above, and chapter 3.",
    ],
)
def test_commentary_cites_nothing(note):
    assert counts(note) == []


def test_several_works_in_one_note():
    assert counts(
        "See Ines Varga, Salt (Leeds, 1987), 3; Paul Roux and Eva Lind, “Brine; or, Pans,” Mind 4 "
        "(1990): 5. The trade ended in 1914. But compare Ann Ward, Pans (London, 2001) and "
        "Tom Hill, Kilns (York, 2002)."
    ) == [("Varga 1987", 1), ("Roux & Lind 1990", 1), ("Ward 2001", 1), ("Hill 2002", 1)]


@pytest.mark.parametrize(
    ("note", "key"),
    [
        ("Ines Varga, Salt and Empire, 1848–1914 (Leeds, 1987).", "Varga 1987"),
        ("Ines Varga, Der Salzkrieg 1923, München 1987, S. 1914.", "Varga 1987"),
        ("Ines Varga, Salt (1950; repr., Leeds: Harbour, 1987).", "Varga 1950"),
        ("Ines Varga, Salt (Leeds: Harbour Press, forthcoming).", "Varga forthcoming"),
        ("Ines Varga et al., Salt (Leeds, 1987).", "Varga et al. 1987"),
        ("Paul Roux and Eva Lind, eds., Salt (Leeds, 1987).", "Roux & Lind 1987"),
        ("A History of Salt, ed. by Paul Roux and Eva Lind (Leeds, 1987).", "Roux & Lind 1987"),
        ("I. Varga-P. Roux, Il sale, Torino 1987.", "Varga & Roux 1987"),
        ("Ines Varga en Paul Roux, Zout (Leiden 1987).", "Varga & Roux 1987"),
        ("Varga, Ines: Salz; in: Merkur 37 (1987), S. 4.", "Varga 1987"),
        ("Ines Varga, Salt, n.p. 1987.", "Varga 1987"),
        ("Kripke, Naming and Necessity (1980).", "Kripke 1980"),
        ("Die Thesen von Ines Varga, Salz, Köln 1987.", "Varga 1987"),
        (
            "Ministerium für Salz, Wasser und Forst (2011): Bericht. Berlin.",
            "Ministerium für Salz, Wasser und Forst 2011",
        ),
    ],
)
def test_keys(note, key):
    assert counts(note) == [(key, 1)]


def test_a_document_that_prints_the_surname_first():
    notes = [
        f"{name}, Le Sel, Paris, 1987."
        for name in ("Zorbu Pierre", "Qwint Anne", "Ulmat Jacques", "Xavo Michel")
    ]
    assert [key for key, _ in counts(*notes)] == [
        "Zorbu 1987",
        "Qwint 1987",
        "Ulmat 1987",
        "Xavo 1987",
    ]


def test_a_mention_keeps_its_note_sentence_and_page():
    (reference,) = noted("Nothing here.", "Ines Varga, Salt (Leeds, 1987), 12.").references
    (mention,) = reference.mentions
    assert (mention.note, mention.locator) == ("2", "12")
    assert mention.sentence == "This is claim number 2 here.²"


@pytest.mark.parametrize("words", ["cited in", "zitiert bei", "quoted in"])
def test_second_hand_citations(words):
    record = noted(f"Ann Ward, Pans (London, 1801), 4, {words} Ines Varga, Salt (Leeds, 1987), 9.")
    assert [(r.work.key, r.mentions[0].second_hand) for r in record.references] == [
        ("Ward 1801", True),
        ("Varga 1987", True),
    ]


@pytest.mark.parametrize(
    "note",
    [
        "As Anne Ward has shown in The Salt Roads (Leeds, 2001), it paid.",
        "For Ward’s later view, see her Salt Roads (Leeds: Harbour Press, 2001).",
        "Anne Ward, Pans (York, 1990), and Salt and Empire (Leeds, 2001).",
    ],
)
def test_the_author_stands_apart_from_the_title(note):
    assert [key for key, _ in counts("Anne Ward, Pans (York, 1990).", note)] == [
        "Ward 1990",
        "Ward 2001",
    ]


def test_stop_names_are_no_authors():
    assert counts("Ines Varga, Salt, Leeds 1987.", stop_names=("Varga",)) == []


def test_a_book_with_an_imprint_but_no_year_is_an_undated_work():
    book = "Ines Varga, A History of the Salt Roads (London: Harbour Press), 12."
    assert counts(book, "Varga, Salt Roads, 20.") == [("Varga n.d.", 2)]


def test_his_means_the_author_before_in_the_note_and_not_one_in_the_body():
    note = "¹ Tom Lind, “Pans,” Mind 4 (1935); cited from his Tin Mines (York, 1962), p. 294."
    paragraphs = [("As Ines Varga has shown, salt was dear.¹", "body"), (note, "note")]
    record = extract_record(from_paragraphs(paragraphs, "docx"), "a.docx", Settings())
    assert [reference.work.key for reference in record.references] == ["Lind 1935", "Lind 1962"]
