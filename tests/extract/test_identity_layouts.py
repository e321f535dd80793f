"""Invented pages in the layouts of repositories, books and theses.

A page is written a line at a time: its size, "b" for bold or "f" for furniture, and its text.
"..." stands for running text.
"""

import pytest

from bibgraph.extract.identity import dated_by_references, identify
from bibgraph.read.document import Document
from tests.extract.test_identity import PROSE, TITLE, page

OPENING = f"17b {TITLE}\n12 Marta Okafor\n..."
ARTICLE = f"8f Port Studies 12 (2009)\n{OPENING}"
IMPRINT = "8 © Kai Press 2009\n8 All rights reserved\n8 ISBN 978-0-19-925123-4\n8 Printed in Leeds"


def rows(text):
    for line in text.splitlines():
        style, _, words = line.strip().partition(" ")
        size = style.rstrip("bf")
        yield from PROSE if style == "..." else [(float(size), words, *style[len(size) :])]


def read(*pages, path="x.pdf"):
    return identify(Document([page(n, rows(text)) for n, text in enumerate(pages, 1)]), path)


def described(*pages, path="x.pdf"):
    work = read(*pages, path=path).work
    return work.key, work.title


COVERS = {
    "a journal's name in the largest type": f"""22b Salt, Song & Society
        11b {TITLE}
        10 Marta Okafor
        10 Salt Song Society 2009 26: 45
        10 The online version of this article can be found at:""",
    "a repository named like a citation style": f"""14b Chicago Unbound
        10 Journal Articles Faculty Scholarship
        18 {TITLE}
        12 Marta Okafor
        10 Follow this and additional works at: https://example.org
        10b Recommended Citation
        9 Marta Okafor, "{TITLE}," 76 Port Law Review 45 (2009).""",
    "the surname first, with no comma": f"""16b {TITLE}
        12 Madame Marta Okafor
        10b Citer ce document / Cite this document :
        9 Okafor Marta. {TITLE}. In: Revue des ports, tome 12, 2009. pp. 45-67;""",
    "labels over their values": f"""20b UC Leeds
        12b Title
        11 {TITLE}
        12b Author
        11 Okafor, Marta
        12b Publication Date
        11 2009-03-01
        10 eScholarship.org Powered by a library""",
    "no byline but in the citation": f"""14b Leeds Research Explorer
        14b {TITLE}
        10b Citation for published version:
        10 Okafor, M orcid.org/0000-0002-1825-0097 2009, '{TITLE}', Port Studies, vol. 12.""",
}


@pytest.mark.parametrize("cover", COVERS.values(), ids=COVERS)
def test_cover_sheets(cover):
    assert described(cover, "...") == ("Okafor 2009", TITLE)


def test_project_muse_names_a_chapters_book():
    found = read(
        f"""14 {TITLE}
        11 Marta Okafor
        10 Published by
        10 Roux, Jean and Anna Berg.
        10 Salt Music.
        10 Kai Press, 2009.
        10 Project MUSE. https://example.org/book/1.
        9 For additional information about this book""",
        "...",
    )
    assert (found.work.key, found.work.container) == ("Okafor 2009", "Salt Music")
    assert (found.book.key, found.book.edited) == ("Roux & Berg 2009", True)


FRONTS = {
    "a blurb": ["...", f"22 {TITLE}\n13 MARTA OKAFOR", IMPRINT, "..."],
    "a foreword": [f"22 {TITLE}\n11 Foreword by\n12 Anna Berg\n14 Marta Okafor", IMPRINT, "..."],
    "a library's notice": ["14b WARNING CONCERNING COPYRIGHT RESTRICTIONS\n...", ARTICLE],
    "a Roman year": [f"20 {TITLE}\n9 BY\n13 MARTA OKAFOR\n10 LEEDS\n10 MMIX", "..."],
    "a degree": [
        f"""12b {TITLE}
        12 A dissertation submitted in partial satisfaction of the
        12 requirements for the degree Doctor of Philosophy
        12 by
        12 Marta Okafor
        12 2009""",
        "...",
    ],
    "a volume of two years": [f"8f Port Studies 12 (2009–2010)\n{OPENING}"],
    "an issue at the foot": [
        f"{OPENING}\n8 ¹ See Roux, Salt (1999), 12.\n7 Anno XII (2009), fasc. 3"
    ],
    "a copyright at the end": [OPENING, "...", "...\n8 © 2009 by the Port Society."],
    "a citation at the end": [
        OPENING,
        f"...\n9 Cite as: Okafor, M. 2009. {TITLE}. Ports 2.",
    ],
    "a signature": [
        f"8f Ports 12 (2009)\n14b {TITLE}\n...",
        "...\n10 It ends.¹²\n10 Marta Okafor*",
    ],
    "a page printed by a browser": [
        f"8f 3/12/2021 Ports\n24b {TITLE}\n9 MARTA OKAFOR MARCH 3, 2009\n...\n8f https://x.org 1/7"
    ],
}


@pytest.mark.parametrize("pages", FRONTS.values(), ids=FRONTS)
def test_where_else_a_work_names_itself(pages):
    assert described(*pages) == ("Okafor 2009", TITLE)


@pytest.mark.parametrize(
    ("byline", "key"),
    [
        ("Marta Okafor Æ Jean Roux Æ\n12 Anna Berg", "Okafor et al. 2009"),
        ("Oyèrónkẹ́ Adéwùmí", "Adéwùmí 2009"),
        ("MARTA OKAFORt", "Okafor 2009"),
        ("Marta Okafor’", "Okafor 2009"),
        ("Marta Okafor 0000-0002-1825-0097", "Okafor 2009"),
    ],
)
def test_marks_in_a_byline(byline, key):
    assert described(ARTICLE.replace("Marta Okafor", byline)) == (key, TITLE)


def test_a_title_whose_lines_differ_in_weight():
    first = "The Harbour and Its Songs in the Northern Provinces, from the Late"
    _, title = described(f"10 {first}\n10b Middle Ages\n10 Marta Okafor\n...")
    assert title == f"{first} Middle Ages"


@pytest.mark.parametrize(
    "name",
    [
        "2009 - Okafor - {}",
        "2009_Okafor_{}",
        "Okafor, {} (2009)",
        "Okafor, Marta - {} (2009)",
        "Okafor - {} - 2009",
        "[Okafor, 2009] {}",
        "{} (Okafor 2009)",
        "{} by Marta Okafor (2009) (z-lib.org)",
        "{} -- Marta Okafor -- 2009 -- Kai Press -- ab12cd34 -- An Archive",
        "Port Studies - 2009 - Okafor - {}",
    ],
)
def test_file_names(name):
    assert described("...", path=f"{name.format(TITLE)}.pdf") == ("Okafor 2009", TITLE)


def test_a_note_gives_neither_the_year_nor_the_doi():
    found = read(
        f"{OPENING}\n8 ¹ Roux, Salt, Ports 12 (1999): 4–9,\n8 https://doi.org/10.1000/salt"
    )
    assert (found.work.year, found.work.doi) == (None, None)


def test_the_references_decide_between_two_years():
    found = read(f"12 Papers of the Network 1989, no. 3\n12 Paper 2/2008\n{OPENING}")
    assert found.work.year is None
    settled = dated_by_references(found, [1990, 1999, 2004, 2006, 2007])
    assert (settled.work.year, settled.doubts) == (2008, ())


def test_only_a_published_paper_is_doubted_for_want_of_a_year():
    assert read(OPENING).doubts == ()
    assert read(f"8f Journal of Ports\n{OPENING}").doubts == ("no year was found",)


@pytest.mark.parametrize("name", ["Van Dale 2009", "van_dale_2009", "Van Dale - Tolls (2009)"])
def test_a_particle_in_a_files_name_belongs_to_the_surname(name):
    assert read("...", path=f"{name}.pdf").work.key.lower() == "van dale 2009"


def test_the_byline_spells_out_a_citations_initials():
    found = read(f"{OPENING}\n8 Cite as: Okafor, M. (2009). {TITLE}. Port Studies, 12, 45-67.")
    assert found.work.authors[0].given == "Marta"


def test_an_anonymous_manuscript_is_not_misread():
    assert read(f"17b {TITLE}\n12 Anonymous\n...\n10 (1994).").doubts == ()


def test_a_copyright_of_the_next_year_raises_no_doubt():
    found = read(f"8f Port Review [2009\n{OPENING}\n8 © 2010 Kai Press. Published 2010.")
    assert (found.work.year, found.doubts) == (2009, ())


@pytest.mark.parametrize("head", ["A D H O C", "Clerks TV"])
def test_a_running_head_that_is_no_name(head):
    assert read(*[f"9f {head}\n..."] * 4).work.authors == ()
