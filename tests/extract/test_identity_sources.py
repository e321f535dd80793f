"""Cover sheets, books, file names and doubts. A line is written as in test_identity.py."""

import pytest

from bibgraph.extract.identity import identify
from bibgraph.read.document import Document
from bibgraph.read.text import read_text
from tests.extract.test_identity import HEAD, PROSE, TITLE, families, identity, page

STAMP = (8, "This content downloaded from 10.0.0.1 on Tue, 04 Sep 2018 18:35:51 UTC", "f")
COPYRIGHT = [(8, "All rights reserved"), (8, "ISBN 978-0-00-000000-2"), (8, "Printed in Norway")]


def whole(*pages, path="x.pdf", first=None):
    made = [page(n, rows) for n, rows in enumerate(pages, 1)]
    for n, one in enumerate(made):
        one.label = first and str(first + n)
    return identify(Document(made), path)


def sheet(*texts):
    return [*((10, text, "f") for text in texts), STAMP]


def test_a_cover_sheet_outweighs_a_misread_first_page():
    cover = [
        (20, "Harbour Society", "f"),
        *sheet(
            TITLE,
            "Author(s): marta okafor",
            "Source: Ports 1900, Vol. 7, No. 1 (May,",
            "2004), pp. 3-9",
        ),
    ]
    found = whole(cover, [(8, "Ports (1975)"), (17, "The Harbonr"), (12, "Marta Okafer"), *PROSE])
    assert (found.work.key, found.work.title, found.work.volume) == ("Okafor 2004", TITLE, "7")
    assert (dict(found.basis)["author"], found.doubts) == ("cover sheet", ())


def test_a_chapter_on_a_cover_sheet():
    cover = sheet(
        f"Chapter Title: {TITLE}",
        "Chapter Author(s): Marta Okafor",
        "Book Title: Northern Ports",
        "Book Editor(s): Jean Roux",
        "Published by: Kai Press. (2011)",
    )
    found = whole(cover, PROSE)
    assert (found.work.key, found.work.container) == ("Okafor 2011", "Northern Ports")
    assert (found.book.key, found.book.edited) == ("Roux 2011", True)


def test_a_sheet_of_citations_in_many_styles():
    cover = [
        (8, "DATE DOWNLOADED: Sat Sep 6 15:23:30 2025"),
        (8, "SOURCE: Content Downloaded from HeinOnline"),
        (8, "Chicago 17th ed."),
        (8, f'Marta Okafor, "{TITLE}," Port Law Review 12, no. 4 (Fall 1964): 7-68'),
    ]
    work = identity(cover, PROSE)
    assert (work.key, work.title) == ("Okafor 1964", TITLE)


def test_a_cover_in_a_garbled_font_gives_its_year_and_the_next_page_the_rest():
    cover = [
        (16, "7KH+DUERXUDQG,WV6RQJV2I7KH1RUWK", "b"),
        (12, "Port Studies, Volume 53, Number 1, January 2015, pp. 79-110 (Article)"),
        (12, "For additional information about this article"),
        (10, "Access provided by Kiel (3 Feb 2019 13:31 GMT)"),
    ]
    work = identity(cover, [*HEAD, *PROSE])
    assert (work.key, work.title) == ("Okafor 2015", TITLE)


def test_a_loan_slip_does_not_name_the_borrower():
    slip = [
        "ILLiad TN: 1234",
        "Month/Year: 2012",
        "Article Author: Okafor",
        f"Article Title: {TITLE}",
    ]
    work = identity([(18, "Smith, Peter", "b"), *((11, text) for text in slip)], PROSE)
    assert (work.key, work.title) == ("Okafor 2012", TITLE)


def test_a_suggested_citations_title_is_no_coauthor():
    cover = [
        (16, "Tides and Trust in Oslo"),
        (11, "Marta Okafor"),
        (10, "To cite this version:"),
        (10, "Marta Okafor. Tides and Trust in Oslo. Port Studies, 2016, 41, pp.1-22."),
        (10, "HAL Id: hal-0123"),
    ]
    assert identity(cover, PROSE).key == "Okafor 2016"


@pytest.mark.parametrize(
    ("byline", "family"),
    [
        ("MA R T A O KA F OR", "Okafor"),
        ("ma rt a j. ok af or", "Okafor"),
        ("marta okafor", "Okafor"),
        ("by maRTa okafoR", "Okafor"),
        ("by Marta McOkafor", "McOkafor"),
        ("M. F. T OVRIN", "Tovrin"),
        ("Marta OKAFOR2", "Okafor"),
        ("Oluwafunmilayo Adeyinka", "Adeyinka"),
        ("Thanawat Srisuwanchai", "Srisuwanchai"),
        ("Wu Li An", "An"),
    ],
)
def test_small_capitals_and_names_that_no_list_knows(byline, family):
    assert families(identity([HEAD[0], (11, byline), *PROSE])) == [family]


@pytest.mark.parametrize("line", ["Quite Open", "— Anna Berg", "Anna Berg (1755-1826)"])
def test_a_subtitle_or_an_epigraph_is_no_byline(line):
    assert identity([HEAD[0], (12, line), *PROSE]).authors == ()


@pytest.mark.parametrize(
    ("byline", "affiliation", "family"),
    [
        ("Marta Okafor Ruiz", "Universidad de Vigo", "Okafor Ruiz"),
        ("Ana María Ruiz", "Universidad de Vigo", "Ruiz"),
        ("Marta Okafor Ruiz", "University of Leeds", "Ruiz"),
    ],
)
def test_two_surnames(byline, affiliation, family):
    assert families(identity([HEAD[0], (12, byline), (10, affiliation), *PROSE])) == [family]


def test_a_scan_whose_sizes_are_rough():
    first = page(1, [(19, "The Harbour and"), (17, "Its Songs"), (7, "MARTA OKAFOR"), *PROSE])
    first.scanned = True
    work = identify(Document([first]), "x.pdf").work
    assert (families(work), work.title) == (["Okafor"], TITLE)


def test_a_thesis_is_not_by_its_jury():
    rows = ["THÈSE DE DOCTORAT", "présentée et soutenue par", "Marta OKAFOR", "le 3 juin 2009"]
    jury = ["Sous la direction de Jean ROUX", "Jury", "Anna Berg, Peter Smith"]
    work = identity([*((12, t) for t in rows), (18, TITLE, "b"), *((11, t) for t in jury)], PROSE)
    assert (work.key, work.title) == ("Okafor 2009", TITLE)


def test_a_books_title_and_copyright_pages():
    series = [(14, "Studies in Ports"), (12, "Series Editors"), (12, "Peter Smith")]
    verso = [(8, "First published in French © Seuil, 2001"), (8, "© Kai Press 2007"), *COPYRIGHT]
    work = identity([], series, [(14, TITLE)], HEAD, verso, PROSE)
    assert (work.key, work.title, work.isbn) == ("Okafor 2007", TITLE, "9780000000002")


def test_one_chapter_behind_its_books_title_page():
    found = whole(
        HEAD, [(8, "© Kai Press 2007"), *COPYRIGHT], PROSE, [(16, "Winter Tolls"), *PROSE]
    )
    assert (found.work.key, found.work.title, found.book.title) == (
        "Okafor 2007",
        "Winter Tolls",
        TITLE,
    )


def test_an_offprint_behind_its_journals_cover():
    cover = [(30, "PORTI"), (12, "Anna Berg"), (9, "ISSN 1128-0000")]
    assert families(identity(cover, [(9, "Abbonamenti")], [*HEAD, *PROSE])) == ["Okafor"]


def test_a_chapter_names_its_book_at_its_foot():
    foot = (
        7,
        "Northern Ports. Marta Okafor, Oxford University Press. © Oxford University Press 2021.",
    )
    found = whole([(22, "2"), HEAD[0], *PROSE, foot])
    assert (found.work.key, found.work.title) == ("Okafor 2021", TITLE)
    assert (found.book.key, found.book.title) == ("Okafor 2021", "Northern Ports")


def test_a_scanned_chapter_names_its_book_in_its_running_heads():
    right, left = ([(8, text, "f"), *PROSE] for text in (f"{TITLE} 45", "44 NORTHERN PORTS"))
    found = whole([(16, "4"), HEAD[0], *PROSE], left, right, left, path="BergSongs.pdf", first=43)
    assert (families(found.work), found.book.title) == (["Berg"], "NORTHERN PORTS")
    assert found.doubts == ("the author is a guess from the file name", "no year was found")


@pytest.mark.parametrize(
    ("path", "key"),
    [
        ("schmidt_songs.pdf", "Schmidt n.d."),
        ("VanDykeSongs.pdf", "Van Dyke n.d."),
        ("Week 3 - Schmidt 1999.pdf", "Schmidt 1999"),
        (f"{TITLE} - Marta Okafor.pdf", "Okafor n.d."),
        (
            f"[Port Studies] Marta Okafor, Jean Roux - {TITLE} (2017, Kai) - libgen.lc.pdf",
            "Okafor & Roux 2017",
        ),
        ("Marta Okafor - Songs_ A Study-Kai Press (2001).pdf", "Okafor 2001"),
        ("Marta%20Okafor%20-%20Songs.pdf", "Okafor n.d."),
    ],
)
def test_file_names_as_people_and_sites_write_them(path, key):
    assert identity(PROSE, path=path).key == key


def test_a_file_named_for_its_subject():
    rows = [(10, "and so the question of what Schmidt wrote in the margins remains open")] * 20
    assert identity(rows, path="SchmidtMargins.pdf").authors == ()


def test_a_note_on_the_author():
    note = (8, "* Marta Okafor is Professor of History at Kiel.", "n")
    assert families(identity([HEAD[0], *PROSE, note])) == ["Okafor"]


@pytest.mark.parametrize(
    "authors",
    [
        "author:\n  - Marta Okafor\n  - Jean Roux^[Oslo]",
        "authors: [Marta Okafor, Jean Roux]",
        "author:\n  - name: Marta Okafor\n    id: m\n  - name: {given: Jean, family: Roux}",
    ],
)
def test_a_list_of_authors_in_front_matter(authors):
    text = f"---\ntitle: Songs: A Study\n{authors}\ndate: 2020-03-01\n---\nText."
    work = identify(read_text(text), "paper.md").work
    assert (work.key, work.title) == ("Okafor & Roux 2020", "Songs: A Study")
