"""Invented references in the styles that scholars use."""

import pytest

from bibgraph.extract.labeller import parse_reference
from bibgraph.extract.labeller.segments import label_references
from bibgraph.model import Name
from bibgraph.works.identifiers import find_doi, find_isbn, find_url

TITLE = "The harbour and its songs"
TITEL = "Arbeit und Muße im Hafen"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"Okafor, M., & Roux, J. (1999). {TITLE}. Journal of Ports, 12(3), 45–67.", TITLE),
        (f"[12] M. Okafor and J. Roux, “{TITLE},” in Proc. Ports, 1999, pp. 4–9.", TITLE),
        (f"3. Okafor M, Roux J. {TITLE}. Int J Port Res. 1999;12(3):45-67.", TITLE),
        (f"Marta Okafor and Jean Roux. 1999. {TITLE}. In Proceedings of PORTS, pages 1–9.", TITLE),
        (f"Okafor, Marta & Jean Roux. 1999. {TITLE}. Berlin: Mouton.", TITLE),
        (f"Okafor, M., Roux, J.: {TITLE}. In: Ports. pp. 4–9. Springer (1999)", TITLE),
        (f"Okafor M, Roux J (1999). {TITLE}. Tide Foundation for Research, Oslo, Norway.", TITLE),
        (f"Okafor, Marta, and Jean Roux. {TITLE}. Oxford UP, 1999.", TITLE),
        (f"See Marta Okafor and Jean Roux, {TITLE} (Oxford: Blackwell, 1999), 12.", TITLE),
        (f"Marta Okafor and Jean Roux, ‘{TITLE}’ (1999) 12 Port Law Review 45.", TITLE),
        (f"Okafor/Roux 1999 = M. Okafor/J. Roux, {TITEL} (Berlin 1999).", TITEL),
        (
            f"Okafor, Marta/Roux, Jean (1999): {TITEL}. In: Vogt, E. (Hg.): Häfen. Köln, S. 4-9.",
            TITEL,
        ),
        (f"Okafor,M./Roux,J.(1999):{TITEL}.Opladen:Leske+Budrich.", TITEL),
        (f"OKAFOR, M. & ROUX, J. (1999): {TITEL}.- Hafenkunde 12: 45-67.", TITEL),
        (f"Okafor, M.; Roux, J. (l999): {TITEL}. Eine Studie, Bonn.", f"{TITEL}. Eine Studie"),
        (f"Vgl. Marta Okafor/Jean Roux, {TITEL}, 2. Aufl., München 1999, S. 8 ff.", TITEL),
        ("Marta OKAFOR et Jean ROUX, « Le port », Les quais, Paris, Seuil, 1999, p. 3.", "Le port"),
        ("M. Okafor, J. Roux, Il porto (1400-1500), Roma 1999.", "Il porto (1400-1500)"),
        ("Okafor/Roux, NJW 1999, 561 ff.", None),
        ("M. Okafor and J. Roux, Phys. Rev. B 12, 4567 (1999).", None),
    ],
)
def test_styles(text, title):
    work = parse_reference(text)
    assert (work.key, work.title) == ("Okafor & Roux 1999", title)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Saul Okafor, Naming and Belief (Oxford: Kai, 1999).", "Naming and Belief"),
        ("Tim Okafor, Law, Power and the People (Kai, 1999).", "Law, Power and the People"),
        (
            "Okafor B. Armut und Macht. Eine Studie. Bonn: Kai; 1999.",
            "Armut und Macht. Eine Studie",
        ),
        ("Okafor B. Tides of the north. Afr Zool. 1999:1–8.", "Tides of the north"),
        ("Okafor, B. (1999): Wer singt? In: Ders., Lieder. Bonn, S. 7-31.", "Wer singt?"),
    ],
)
def test_a_title_that_could_pass_for_something_else(text, title):
    work = parse_reference(text)
    assert (work.key, work.title) == ("Okafor 1999", title)


def test_every_field_of_a_chapter():
    work = parse_reference(
        "Okafor, M. (1999b). Tides. In J. Roux & A. Berg (Eds.), The harbour book "
        "(pp. 45–67). Oxford: Blackwell. https://doi.org/10.1000/AB.12"
    )
    assert (work.authors, work.year, work.letter) == ((Name("Okafor", "M."),), 1999, "b")
    assert work.editors == (Name("Roux", "J."), Name("Berg", "A."))
    assert (work.title, work.container, work.pages) == ("Tides", "The harbour book", "45-67")
    assert (work.place, work.publisher) == ("Oxford", "Blackwell")
    assert (work.doi, work.url) == ("10.1000/ab.12", None)


def test_translator_edition_and_isbn():
    work = parse_reference(
        "Roux, Jean. 1999. On tides. 2nd edn. Translated by Anna Berg. London: Verso. "
        "ISBN 978-0-306-40615-7."
    )
    assert (work.translators, work.edition) == ((Name("Berg", "Anna"),), "2nd edn")
    assert work.isbn == "9780306406157"


@pytest.mark.parametrize(
    "tail",
    [
        "Port Studies, 12(3), 45–67.",
        "Port Studies 12(3):45-67.",
        "Port Studies, vol. 12, no. 3, pp. 45–67.",
        "In: Zeitschrift für Häfen, Jg. 12, H. 3, S. 45-67.",
    ],
)
def test_volume_issue_and_pages(tail):
    work = parse_reference(f"Okafor, M. (1999). {TITLE}. {tail}")
    assert (work.volume, work.issue, work.pages) == ("12", "3", "45-67")


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("[1781] 1998", (1998, 1781, "", None)),
        ("1998a [1781]", (1998, 1781, "a", None)),
        ("(1781/1998)", (1998, 1781, "", None)),
        ("(1998/1999)", (1998, None, "", None)),
        ("1910–1913", (1910, None, "", None)),
        ("⁶1998 [1967]", (1998, 1967, "", None)),
        ("(21998)", (1998, None, "", None)),
        ("forthcoming", (None, None, "", "forthcoming")),
        ("In press", (None, None, "", "forthcoming")),
        ("(im Erscheinen)", (None, None, "", "forthcoming")),
        ("(n.d.)", (None, None, "", "n.d.")),
        ("(o.J.)", (None, None, "", "n.d.")),
    ],
)
def test_dates(date, expected):
    work = parse_reference(f"Okafor, Marta. {date}. {TITLE}. Oxford: Blackwell.")
    assert (work.year, work.original_year, work.letter, work.status) == expected
    assert work.title == TITLE


def test_an_original_year_in_a_note():
    text = f"Roux, J. (1998). {TITLE}. London: Verso. (Original work published 1781)"
    assert parse_reference(text).key == "Roux 1781"


def test_the_day_a_page_was_read_is_not_its_year():
    work = parse_reference(f"Okafor, M. {TITLE}. http://example.org/a (accessed 3 May 2021).")
    assert (work.year, work.url) == (None, "http://example.org/a")


def test_editors_stand_in_for_authors():
    work = parse_reference(f"Okafor, Marta et al. (eds.). 1999. {TITLE}. London: Verso.")
    assert (work.key, work.edited) == ("Okafor et al. 1999", True)


def test_a_body_before_the_year_is_the_author():
    work = parse_reference(f"KOORDINIERUNGSSTELLE HAFEN 21 IN KIEL (1996): {TITEL}. Kiel.")
    assert (work.authors[0].corporate, work.year, work.title) == (True, 1996, TITEL)


def test_commentary_is_labelled_as_such():
    text = "This is not the only reading of the passage, but we leave that aside."
    assert {part.label for part in label_references([(text, ())])[0]} <= {"other", "person"}


@pytest.mark.parametrize(
    ("text", "doi"),
    [
        ("doi:10.1000/Xy.1.", "10.1000/xy.1"),
        ("(https://doi.org/10.1000/a(99)1).", "10.1000/a(99)1"),
        ("doi: 10.1000/ s12-3- 45. Accessed 2020", "10.1000/s12-3-45"),
        ("doi: 10.1000/j.port. 2008.08.003", "10.1000/j.port.2008.08.003"),
        ("10.1000/abc. 1999.", "10.1000/abc"),
        ("https://doi.org/10.1000%2Fabc URL http://example.org", "10.1000/abc"),
        ("pp. 10.5/11", None),
    ],
)
def test_doi(text, doi):
    assert find_doi(text) == doi


def test_addresses_broken_across_lines():
    assert find_url("at <http://example.org/a/ b.pdf>. Then") == "http://example.org/a/b.pdf"
    assert find_isbn("ISBN 0-306-40615-x") == "030640615X"


def test_a_volume_that_is_spelled_out():
    assert parse_reference("Vane, D. (2011). On Tides, Volume Two. Oxford: OUP.").volume == "2"


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Abel N (2008). Tide Tables with R. Harbour-Verlag, New York.", "Tide Tables with R"),
        ("Abel N (2001). In All Weathers. Oxford University Press.", "In All Weathers"),
        (
            "Abel, Nora (1995). The Tides in Western Europe. A Comparative Analysis, Ann Arbor.",
            "The Tides in Western Europe. A Comparative Analysis",
        ),
    ],
)
def test_where_a_title_ends(text, title):
    assert parse_reference(text).title == title


def test_unknown_names_are_not_the_start_of_a_title():
    text = "Thandeko Shovu Bokor and Sujot K Sohu. tidER: Modelling tides. Sea Notes, 6:1–32, 2015."
    assert parse_reference(text).key == "Bokor & Sohu 2015"


def test_a_company_with_a_slash_in_its_name():
    assert parse_reference("Havn A/S (2009): Årsrapport. Aarhus.").key == "Havn A/S 2009"


def test_an_edition_of_two_digits_before_the_year():
    work = parse_reference("Varga, Ines 171993 [1927]: Salz und Zoll. Köln: Hafen.")
    assert (work.year, work.original_year) == (1993, 1927)


@pytest.mark.parametrize("title", ["Drawing maps with ggplot2", "Aligning reads with Bowtie2"])
def test_a_digit_that_ends_a_name_stays_in_the_title(title):
    assert parse_reference(f"Varga, I. (2016). {title}. Oslo: Kai.").title == title


@pytest.mark.parametrize(
    ("printed", "families"),
    [
        ("Wang Xiaoming", ["Wang"]),
        ("Xiaoming Wang", ["Wang"]),
        ("Zhao Meilin, Li Jian’an and Kim Ho-sung", ["Zhao", "Li", "Kim"]),
        ("Jing Ouyang", ["Ouyang"]),
        ("Wei Zhang", ["Zhang"]),
        ("Kim Lane", ["Lane"]),
    ],
)
def test_a_chinese_or_korean_surname_is_found_in_either_order(printed, families):
    work = parse_reference(f"{printed}, Salt Roads (Leeds: Harbour Press, 1987).")
    assert [name.family for name in work.authors] == families


def test_a_raised_edition_of_two_digits_is_no_part_of_the_title():
    assert parse_reference("Ines Varga, Arbeitsrecht¹⁰, Wien 2018.").title == "Arbeitsrecht"
