"""Citations in prose, and what a citation takes from the text around it."""

import pytest

from tests.noted import counts, noted


@pytest.mark.parametrize(
    ("note", "key"),
    [
        ("Ines Varga, The Price of Salt, 88 Harv. L. Rev. 1667, 1702 (1975).", "Varga 1975"),
        ("Ines Varga, Salt Taxes, 131 Yale L.J. 2020, 2028 (2022).", "Varga 2022"),
        ("IVAN J. VARGA, JR., THE LAW OF SALT § 7.4 (2010).", "Varga 2010"),
        ("INES VARGA, THE LAW OF SALT § 7.4 (5th ed. 2010).", "Varga 2010"),
        ("Ines Varga, The Salt Act 1998 and Its Critics (Leeds, 2003).", "Varga 2003"),
        ("Ines Varga, Salz, Köln 1999², S. 4.", "Varga 1999"),
        ("I. Varga, Il sale, Einaudi, Torino, 19862, p. 145.", "Varga 1986"),
        ("I. Varga, Salt (Chicago, I905), 12.", "Varga 1905"),
        ("Ines Varga: Salz und Zoll, in: Merkur 2/2013, S. 60–65.", "Varga 2013"),
        ("Ramón Gutiérrez Salcedo, La sal, Madrid, Alianza, 1987.", "Gutiérrez Salcedo 1987"),
        ("Sul punto v. C. Ferrante, Il sale, Torino, 1987.", "Ferrante 1987"),
        ("See Peter Marlow’s Hume’s Theory of Salt (Leeds: Harbour, 1987).", "Marlow 1987"),
        ("See Paul Œhlmann, Salt and Ink (York: Minster, 2001).", "Œhlmann 2001"),
        ("Lt Col Ines Varga, USAF, Salt Convoys (Leeds: Harbour, 1987), 2.", "Varga 1987"),
        ("Ines Varga, O.P., Salt and Faith (Leeds: Harbour, 1987), 2.", "Varga 1987"),
        ("ʿUmar Ṭāhir, Kitāb al-Milḥ (Cairo: Dār al-Kutub, 1964), 3.", "Ṭāhir 1964"),
        ("Zustimmend aber Lindner, Salz und Zoll, Tübingen 1972, S. 40.", "Lindner 1972"),
        ("Varga, Ines. Salt. 2 vols. 1888. Reprint, London: Cass, 1967.", "Varga 1888"),
        ("ʿAlī al-Dīn al-Ḥalabī, Kitāb al-Milḥ (Cairo: Dār al-Kutub, 1964), 3.", "al-Ḥalabī 1964"),
        ("Sato Kenji 佐藤健二, Shio no michi (Tokyo: Minato, 1985).", "Sato 1985"),
    ],
)
def test_numbers_and_names_in_their_roles(note, key):
    assert counts(note) == [(key, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Exec. Order No. 13,771, 82 Fed. Reg. 9339 (Feb. 3, 2017).",
        "Films such as Vertigo (1958) and Alien (1979) were made for another audience.",
        "The kilns fell out of use soon afterwards (AD 1479).",
        "The Court said so again in Varga v. Ward (2024), and few were surprised.",
        "“Salt Prices Rise,” Leeds Mercury, 3 April 1987, 2.",
    ],
)
def test_what_has_no_author_is_no_work(text):
    assert counts(text) == counts(body=[text]) == []


def test_a_full_citation_in_running_prose():
    body = [
        "Salt was money, as Ines Varga wrote in The Salt Roads (Leeds: Harbour Press, 1987). Few "
        "agreed (but see Ann Ward, “Pans and Kilns,” Past and Present 4 (2001): 1–20)."
    ]
    references = noted(body=body).references
    assert [(r.work.key, r.origin) for r in references] == [
        ("Varga 1987", "text"),
        ("Ward 2001", "text"),
    ]


def test_an_author_who_is_named_only_in_the_sentence():
    record = noted(
        body=[
            "Ines Varga thinks otherwise.¹",
            "Notes",
            "1. The Salt Roads (Leeds: Harbour, 1987), 12.",
        ]
    )
    assert [r.work.key for r in record.references] == ["Varga 1987"]


@pytest.mark.parametrize("joint", [" and", ", and", " e"])
def test_a_second_citation_after_a_conjunction(joint):
    note = f"Cfr. I. Varga, Il sale, Torino, 1987{joint} A. Ward, Le saline, Roma, 2001."
    assert counts(note) == [("Varga 1987", 1), ("Ward 2001", 1)]


@pytest.mark.parametrize(
    "place", ["in Roux (ed.), supra note 1, at 40", "in Roux, Essays on Salt, 40", "ibid., 40–52"]
)
def test_a_chapter_of_a_volume_cited_before(place):
    volume = "Paul Roux, ed., Essays on Salt (Leeds: Harbour, 1987)."
    assert counts(volume, f"Ann Ward, “Pans and Kilns,” {place}.") == [
        ("Roux 1987", 1),
        ("Ward 1987", 1),
    ]


def test_ibid_for_the_journal_keeps_its_own_year():
    note = "I. Varga, ‘Salt’, Road History, 4 (1961), pp. 1–20; "
    note += "A. Ward, ‘Pans’, ibid., 7 (1964), pp. 3–5."
    assert counts(note) == [("Varga 1961", 1), ("Ward 1964", 1)]


@pytest.mark.parametrize("between", ["Leeds Mercury, 4 May 1871, 3.", "Compl. ¶¶ 4–9."])
def test_ibid_after_what_is_no_work(between):
    assert counts("Ines Varga, Salt (Leeds, 1987), 4.", between, "Ibid., 5.") == [("Varga 1987", 1)]


def test_id_means_the_work_before_the_bracket():
    note = "Ines Varga, Salt Taxes, 88 Harv. L. Rev. 401, 410 (1999) "
    note += "(quoting Ann Ward, Pans 12 (1931))."
    assert counts(note, "Id. at 415.") == [("Varga 1999", 2), ("Ward 1931", 1)]


def test_a_second_paper_with_no_title_has_the_first_ones_author():
    note = "I. C. Varga, J. Coast. Res. 6, 14 (1962); Phys. Rev. 116, 346 (1959)."
    assert counts(note) == [("Varga 1962", 1), ("Varga 1959", 1)]


def test_titles_that_differ_in_a_prefix_are_two_works():
    notes = [
        f"Ines Varga, “{word} Descriptions in Logic,” Mind 4 (1987): 1."
        for word in ("Definite", "Indefinite")
    ]
    assert counts(*notes) == [("Varga 1987", 1), ("Varga 1987", 1)]


@pytest.mark.parametrize(
    ("note", "keys"),
    [
        (
            "See Varga (2010, 2014) and Lindner (1999).",
            ["Varga 2010", "Varga 2014", "Lindner 1999"],
        ),
        ("Varga (1991), p. 108.", ["Varga 1991"]),
        ("See Varga 1963, pp. 156–7; Lindner 1998, p. 2.", ["Varga 1963", "Lindner 1998"]),
        ("Examples include Varga (1929), Lindner (1996).", ["Varga 1929", "Lindner 1996"]),
        ("Thus Varga (1911) 148ff.; Lindner (1916/1929) 161.", ["Varga 1911", "Lindner 1916"]),
        ("Ines Varga (1878-1941) left no papers.", []),
    ],
)
def test_author_date_citations_with_no_list(note, keys):
    assert counts(note) == [(key, 1) for key in keys]


@pytest.mark.parametrize(
    "body", ["U.S. DEP’T OF COM.", "OFF. OF THE U.S. SALT INSPECTOR", "LEEDS LAW SCHOOL"]
)
def test_a_body_as_lawyers_write_it(body):
    (found,) = noted(f"{body}, REPORT ON THE SALT TRADE 23 (1947).").references
    assert found.work.authors[0].corporate


@pytest.mark.parametrize("code", ["N.D. CENT. CODE § 4-5-6", "W. VA. CODE ANN. § 9-3-2"])
def test_a_states_code_is_a_statute(code):
    record = noted(f"{code} (2023).")
    assert not record.references
    assert [source.work.kind for source in record.other_sources] == ["statute"]


def test_a_title_is_not_by_the_person_whom_it_names():
    note = "See P. Marlow’s chapter on Hume in Hume and the Sceptics (Leeds: Harbour, 1984)."
    assert counts(note) == [("Marlow 1984", 1)]


def test_a_citation_far_into_a_long_note():
    note = f"{'The tolls were never paid, and nobody asked why. ' * 30}See Ines Varga, Salt"
    assert counts(f"{note} (Leeds: Harbour, 1987), 4.") == [("Varga 1987", 1)]


def test_a_name_that_is_printed_in_two_ways_gives_one_work():
    rest = "La sal y los caminos. Madrid, Alianza, 2002, p. 5."
    found = counts(f"Ruiz Zafra, Juan Carlos, {rest}", f"Ruiz Zafra Juan Carlos. {rest}")
    assert found == [("Ruiz Zafra 2002", 2)]


@pytest.mark.parametrize(
    ("note", "title"),
    [
        ("I. Varga, “Salt” Is Not “Brine”, 88 Harv. L. Rev. 12 (1975).", "“Salt” Is Not “Brine”"),
        ("I. Varga, \"'Salt': A History,\" Phronesis 4 (1975), 12.", "'Salt': A History"),
        ("I. Varga, The Northern Brineworks2 (Oxford, 1975), 12.", "The Northern Brineworks"),
    ],
)
def test_marks_at_the_ends_of_a_title(note, title):
    assert [reference.work.title for reference in noted(note).references] == [title]


def test_the_name_after_hereinafter_is_no_mention():
    note = f"Ines Varga, Salt Taxes, 88 Harv. L. Rev. 401 (1999) (arguing {'at length ' * 15}so) "
    assert counts(note + "[hereinafter Varga, Salt Taxes].") == [("Varga 1999", 1)]


def test_a_second_title_goes_to_the_person_named_before_it():
    first = "So I. Varga, in “Salt,” Phronesis 4 (1971), 12, "
    note = first + "and A. Ward, in “Pans,” Phronesis 9 (1977), 19."
    assert counts(note) == [("Varga 1971", 1), ("Ward 1977", 1)]


def test_a_name_that_ends_the_sentence_before_is_no_author():
    note = "So said Justice Marlow. Ines J. Varga, Salt Taxes, 94 Harv. L. Rev. 1311 (2021)."
    assert counts(note) == [("Varga 2021", 1)]
