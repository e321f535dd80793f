"""Invented title pages. A line is (size, text), then "b" (bold), "f" (furniture), "n" (note)."""

import random

import pytest

from bibgraph.extract.identity import identify
from bibgraph.model import Work
from bibgraph.read.document import Document, Line, Page
from bibgraph.read.text import from_paragraphs, read_text
from tests.typeset import read

TITLE = "The Harbour and Its Songs"
PROSE = [
    (10, "and so the question of what the clerks wrote in the margins remains quite open")
] * 20
HEAD = [(17, TITLE, "b"), (12, "Marta Okafor")]


def page(number, rows):
    lines, baseline = [], 40.0
    for size, text, *marks in rows:
        baseline += 1.4 * size
        zone = "furniture" if "f" in marks else "note" if "n" in marks else "body"
        lines.append(Line(text, number, 70, 70 + 5 * len(text), baseline, size, "b" in marks, zone))
    return Page(number, 600, 800, lines)


def identity(*pages, path="x.pdf", **metadata):
    return identify(
        Document([page(n, rows) for n, rows in enumerate(pages, 1)], metadata), path
    ).work


def families(work):
    return [name.family for name in work.authors]


def test_a_typeset_article():
    work = identify(
        read(
            "#set page(header: [Port Studies 12 (2006), 45--67. doi:10.1000/PS.12])\n"
            f"#text(17pt)[*{TITLE}*]\n\nMarta Okafor#super[1] and Jan van der Meer\n\n#lorem(900)"
        ),
        "download.pdf",
    ).work
    assert (work.key, work.title, work.doi) == (
        "Okafor & van der Meer 2006",
        TITLE,
        "10.1000/ps.12",
    )


@pytest.mark.parametrize(
    "byline",
    [
        ["Marta Okafor¹,²*, Jean Roux³ & Anna Berg¹"],
        ["Marta Okafor Jean Roux Anna Berg"],
        ["MARTA OKAFOR · JEAN ROUX · ANNA BERG"],
        ["Von Prof. Dr. Marta Okafor (Kiel), Jean Roux, PhD und Anna Berg"],
        ["Marta Okafor, Jean", "Roux and Anna Berg"],
        ["Marta Okafor, University of Oslo", "Jean Roux, Tide Institute", "Anna Berg"],
        ["Marta Okafora, Jean Rouxb & Anna Berga", "aUniversity of Oslo bUniversity of Kiel"],
        ["Marta Okafora,¹,∗, Jean Rouxb,², Anna Berga,b", "aKai Ltd., 1043 Oslo, Norway"],
        ["Marta Okafor a,*, Jean Roux b and Anna Berg a", "a Department of Tides, Oslo"],
        ["Okafor M, Roux J, Berg AB", "Translated by Peter Smith"],
    ],
)
def test_bylines(byline):
    work = identity([HEAD[0], *((12, text) for text in byline), *PROSE])
    assert (families(work), work.title) == (["Okafor", "Roux", "Berg"], TITLE)


@pytest.mark.parametrize(
    "above",
    [(21, "Chapter 12", "b"), (18, "R E S E A R C H  A R T I C L E"), (24, "Ports"), (14, "Essay")],
)
def test_rubrics_and_journal_names_are_no_titles(above):
    assert identity([above, (8, "www.example.org"), *HEAD, *PROSE]).title == TITLE


def test_a_chapter_called_introduction():
    work = identity(
        [(21, "Chapter 1", "b"), (21, "Introduction", "b"), (14, "Marta Okafor"), *PROSE]
    )
    assert (families(work), work.title) == (["Okafor"], "Introduction")


def test_a_review_is_by_its_reviewer():
    work = identity([*HEAD, (10, "Oslo: Kai, 240 pp."), (10, "Reviewed by Anna Berg"), *PROSE])
    assert families(work) == ["Berg"]


def test_editors_and_referees_in_small_print_are_no_authors():
    aside = [(7, "Editor"), (7, "Peter Smith"), (7, "Reviewed by Anna Berg")]
    assert families(identity([HEAD[0], *aside, HEAD[1], *PROSE])) == ["Okafor"]


def test_a_byline_of_which_only_part_is_marked_bold():
    work = identity([*HEAD, (12, "Jean Roux and Anna Berg", "b"), *PROSE])
    assert (families(work), work.title) == (["Okafor", "Roux", "Berg"], TITLE)


def test_a_name_in_the_middle_of_a_sentence_is_no_byline():
    assert identity([HEAD[0], PROSE[0], (10, "by Anna Berg"), *PROSE]).authors == ()


def test_a_word_processors_author_is_only_who_saved_the_file():
    document = from_paragraphs([(text, "body") for _, text in PROSE], "docx")
    document.metadata = {"Author": "Peter Smith", "Title": "Template for papers"}
    assert identify(document, "a.docx").work == Work()


def test_a_file_name_picks_out_the_article_that_begins_further_on():
    work = identity(
        [*HEAD, *PROSE],
        [(17, "Tides at Kiel", "b"), (12, "Peter Smith"), *PROSE],
        path="Smith 1961.pdf",
    )
    assert (work.key, work.title) == ("Smith 1961", "Tides at Kiel")


def test_a_person_in_the_title_is_no_author():
    work = identity([(17, "David Hume"), (17, "and the Sea"), (11, "Marta Okafor"), *PROSE])
    assert (families(work), work.title) == (["Okafor"], "David Hume and the Sea")


def test_author_above_title_and_subtitle():
    work = identity([(11, "Marta Okafor"), (18, "Hafenlieder"), (14, "Eine Spurensuche"), *PROSE])
    assert (families(work), work.title) == (["Okafor"], "Hafenlieder: Eine Spurensuche")


@pytest.mark.parametrize(
    ("rows", "year"),
    [
        ([(8, "Port Studies (2009) 17:71–76", "f"), *HEAD, (8, "© Kai Press 2008")], 2009),
        ([*HEAD, (8, "Received 3 May 2016; Accepted 2 June 2016; Published 9 March 2017")], 2017),
        ([*HEAD, (12, "Draft of March 1, 2021")], 2021),
        ([*HEAD, (12, "2021-10-28")], 2021),
        ([*HEAD, (8, "Received 3 May 2016")], None),
        ([*HEAD, (8, "This content downloaded on Thu, 12 Jul 2018", "f")], None),
        ([*HEAD, (10, "Roux (1973) is the source of all that we say about the songs here")], None),
        ([(17, "The Flood of 1953", "b"), HEAD[1]], None),
    ],
)
def test_years(rows, year):
    assert identity([*rows, *PROSE], CreationDate="D:20240101").year == year


def test_the_year_in_running_heads():
    later = [(8, "Port Studies 2/2001", "f"), *PROSE]
    assert identity([*HEAD, *PROSE], later, later).year == 2001


def test_a_cover_sheet_with_a_citation():
    cover = [
        (18, "www.example.org", "f"),
        (9, "Suggested Citation:", "f"),
        (9, f"Okafor, M. (1983). {TITLE}. Port Studies, 5(2), 11-33.", "f"),
        (9, "Published online: 15 Sep 2006", "f"),
    ]
    work = identity(cover, [*HEAD, *PROSE])
    assert (work.key, work.title, work.container) == ("Okafor 1983", TITLE, "Port Studies")


def test_a_cover_sheet_with_labelled_lines():
    cover = [
        (10, TITLE, "f"),
        (10, "Author(s): Marta Okafor", "f"),
        (10, "Source: Port Studies, Vol. 70, No. 17 (Oct. 11, 1973), pp. 556-567", "f"),
        (10, "Accessed: 12/03/2012", "f"),
    ]
    work = identity(cover, PROSE)
    assert (work.key, work.title) == ("Okafor 1973", TITLE)


def test_a_title_page_after_a_half_title():
    work = identity([(14, "Studies in Port History")], [*HEAD, (10, "Oslo 1987")], PROSE)
    assert (work.key, work.title) == ("Okafor 1987", TITLE)


def test_a_cited_works_doi_is_not_the_documents():
    note = [(8, "¹Jean Roux, Tides (Oslo: Kai, 1999),", "n"), (8, "doi:10.1000/other.", "n")]
    work = identity([*HEAD, *PROSE, *note])
    assert (work.doi, work.year) == (None, None)


def test_junk_metadata_is_ignored():
    work = identity(PROSE, Title="Microsoft Word - final3.doc", Author="Peter Smith")
    assert (work.authors, work.title, work.year) == ((), None, None)


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("corpus/Lewis 1973.pdf", ("Lewis 1973", None)),
        ("Lewis - 1973 - Causation.pdf", ("Lewis 1973", "Causation")),
        ("lewis1973a (1).pdf", ("Lewis 1973", None)),
        ("Okafor_et_al_2002_Tides.PDF", ("Okafor et al. 2002", "Tides")),
        ("Okafor and Roux (1999).pdf", ("Okafor & Roux 1999", None)),
        ("von Berg 2001.pdf", ("von Berg 2001", None)),
    ],
)
def test_file_names(path, expected):
    work = identity(PROSE, path=path)
    assert (work.key, work.title) == expected


@pytest.mark.parametrize(
    "path",
    ["Scan 2019.pdf", "lecture notes 2021.pdf", "IMG_2019-03-04.pdf", "s1999.pdf", "Mind 1973.pdf"],
)
def test_file_names_that_name_nobody(path):
    assert identity(PROSE, path=path).authors == ()


def test_a_file_name_dates_a_reprint_but_does_not_overrule_the_byline():
    rows = [(8, "© 2004 Kai Press"), *HEAD, *PROSE]
    assert identity(rows, path="Okafor 1973.pdf").key == "Okafor 1973"
    assert identity(rows, path="Synthese 1973.pdf").key == "Okafor 2004"


@pytest.mark.parametrize(
    "text",
    [
        f"---\ntitle: {TITLE}\nauthor: Marta Okafor\ndate: 2020-03-01\n---\nText.",
        f"# {TITLE}\n\nMarta Okafor\n\nMarch 2020\n\nText.",
        f"{TITLE}\nMarta Okafor\n2020\n\nText.",
    ],
)
def test_typed_texts(text):
    work = identify(read_text(text), "paper.md").work
    assert (work.key, work.title) == ("Okafor 2020", TITLE)


def test_a_bare_bibliography_is_nobodys():
    work = identify(
        read_text("Note 1\n\nReferences\n\nMarta Okafor. Tides. Oslo, 1999."), "s.txt"
    ).work
    assert (work.authors, work.year) == ((), None)


def test_random_pages():
    rng = random.Random(3)
    texts = [TITLE, "Marta Okafor", "by", "A. B.", "¹", "*", "© 1999", "Citation:", "de la", "x@y"]
    texts += ["Okafor,", "10.1000/x", "Institute", "–", ":", "1999", "References", "山田", "a"]
    for _ in range(600):
        rows = [
            (rng.choice([0, 8, 10, 18]), " ".join(rng.choices(texts, k=rng.randint(1, 3))), mark)
            for mark in rng.choices("  bfn", k=rng.randrange(8))
        ]
        work = identity(rows, [], rows, path=rng.choice(texts) + " 1999.pdf")
        assert all(name.family for name in work.authors)
    assert identify(Document([]), "").work.authors == ()


def test_an_unknown_name_above_a_date():
    rows = [(20, TITLE), (11, "Harbour edition, version 2"), (14, "Tovrin Gaskoux")]
    assert families(identity([*rows, (14, "January 13, 2023"), *PROSE])) == ["Gaskoux"]


def test_an_unknown_name_beside_another():
    rows = [(20, TITLE), (14, "Robert B. Okafor Tov Gaskoux"), *PROSE]
    assert families(identity(rows)) == ["Okafor", "Gaskoux"]
