import re

import pytest

from bibgraph.model import Name
from bibgraph.works.namesakes import same_person, surname_key
from bibgraph.works.titles import main_title, same_title
from bibgraph.works.years import YEAR_DIGITS, YEARS


def test_the_pattern_for_a_year_is_its_range():
    assert [n for n in range(1000, 3000) if re.fullmatch(YEAR_DIGITS, str(n))] == list(YEARS)


@pytest.mark.parametrize(
    "spellings", [("Gödel", "GOEDEL"), ("van der Torre", "Torre"), ("O’Neill", "ONeill")]
)
def test_spellings_of_a_surname_have_one_key(spellings):
    assert len(set(map(surname_key, spellings))) == 1


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (Name("Ruiz Soler", "W."), True),
        (Name("Soler", "William Ruiz"), True),
        (Name("Ruiz Soler", "Bill"), True),
        (Name("Ruiz Soler", "Walter"), False),
        (Name("Oler", "William"), False),
    ],
)
def test_same_person(other, expected):
    assert same_person(Name("Ruiz Soler", "William"), other) is expected


@pytest.mark.parametrize("mark", [": ", ". ", " – ", "—", " - ", "? "])
def test_a_subtitle_is_cut_at_any_mark(mark):
    assert main_title(f"Salt and Ink{mark}A History") == "Salt and Ink"
    assert same_title(f"Salt and Ink{mark}A History", "SALT & INK")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "Definite Descriptions in Modal and Temporal Logic of the Later Middle Ages",
            "Indefinite Descriptions in Modal and Temporal Logic of the Later Middle Ages",
        ),
        ("Salt and Ink: A History", "Salt and Ink: A Reader"),
        ("Salt and Ink", "Salt and Ink: Reply to Okafor"),
        ("Salt and Ink, Part I", "Salt and Ink, Part II"),
        ("", ""),
    ],
)
def test_titles_of_two_works(one, other):
    assert not same_title(one, other)
