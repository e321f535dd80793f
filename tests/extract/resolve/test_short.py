import pytest

from tests.noted import counts, noted

SALT = "Ines Varga, A History of the Salt Roads (Leeds: Harbour Press, 1987), 12."
PANS = "Ann Ward, “Pans and Kilns,” Past and Present 4 (2001): 1–20."
TIN = "Ines Varga, Tin Mines (York, 1990)."


@pytest.mark.parametrize(
    "form",
    [
        "Ibid.", "See ibid., p. 7.", "Id. at 7.", "Idem, 7.", "Eadem, p. 7.", "Ebd., S. 7.",
        "Vgl. ebenda.", "Ivi, p. 7.", "Loc. cit.", "A.a.O., S. 7.", "Dies., a.a.O., S. 7.",
        "She says so (ibid., 7) twice.", "Ead., Salt Roads, 7.",
    ],
)  # fmt: skip
def test_the_citation_before(form):
    assert counts(PANS, SALT, form) == [("Ward 2001", 1), ("Varga 1987", 2)]


@pytest.mark.parametrize(
    "form",
    [
        "Varga, Salt Roads, 20.", "Varga, History, 20.", "Varga, 20.", "Varga 20.", "Varga.",
        "Varga, op. cit., 20.", "I. Varga, loc. cit.", "Varga, art. cit., p. 20.",
        "Varga (n 1) 20.",
        "VARGA, supra note 1, at 20.", "Varga (Fn. 1), S. 20.", "Varga: Salt Roads (wie Anm. 1).",
        "Varga, a.a.O., S. 20.", "I. Varga, A History…, cit., p. 20.", "Varga, n. 1 above, p. 20.",
        "History of the Salt Roads, 20.", "Supra note 1, at 20.", "Varga 1987, 20.",
        "As Varga, Salt Roads, 20, shows, it ended in 1914.", SALT,
    ],
)  # fmt: skip
def test_a_short_form_makes_no_second_work(form):
    assert counts(SALT, PANS, form) == [("Varga 1987", 2), ("Ward 2001", 1)]


def test_title_note_number_or_recency_choose_among_an_authors_works():
    assert counts(SALT, TIN, "Varga, op. cit.", "Varga (n 1).", "Varga, Salt Roads, 2.") == [
        ("Varga 1987", 3),
        ("Varga 1990", 2),
    ]


def test_initials_part_two_people_of_one_surname():
    assert counts(SALT, "Paul Varga, Coal (York, 1999).", "I. Varga, op. cit., 4.") == [
        ("Varga 1987", 2),
        ("Varga 1999", 1),
    ]


@pytest.mark.parametrize("word", ["idem", "eadem", "dies.", "Id."])
def test_the_same_author_with_a_new_title(word):
    assert counts(f"{SALT[:-1]}; {word}, Tin Mines, York 1990.") == [
        ("Varga 1987", 1),
        ("Varga 1990", 1),
    ]


def test_another_edition_is_another_entry():
    assert [r.work.year for r in noted(SALT, SALT.replace("1987", "2005")).references] == [
        1987,
        2005,
    ]


def test_a_longer_title_of_the_same_year_is_another_work():
    article = "Ines Varga, “Tin Mines and Their Owners,” Mind 4 (1990): 3."
    assert [count for _, count in counts(TIN, article, "Varga, Tin Mines, 4.")] == [2, 1]


def test_abbreviations_count_in_notes_and_body():
    first = SALT[:-1] + " (hereafter cited as HSR)."
    body = ["Salt was money (HSR, 44)."]
    assert counts(first, PANS, "HSR 20.", "Varga, HSR, 3.", body=body) == [
        ("Varga 1987", 4),
        ("Ward 2001", 1),
    ]


def test_the_name_after_hereinafter_is_no_citation():
    assert counts(SALT[:-1] + " [hereinafter Varga, Roads].") == [("Varga 1987", 1)]


def test_a_short_form_shows_a_double_surname():
    assert counts("Ines Varga Lima, Salt (Leeds, 1987).", "Varga Lima (n 1).") == [
        ("Varga Lima 1987", 2)
    ]


def test_a_lost_short_form_and_its_ibid_are_unresolved():
    record = noted(SALT, "Hill, op. cit., 4.", "Ibid., 5.")
    assert [r.count for r in record.references] == [1]
    assert [mention.text for mention in record.unresolved] == ["Hill, op. cit., 4", "Ibid., 5"]


def test_notes_bibliography_and_author_date_give_each_work_once():
    body = [
        "Others agree (Ward 2001: 3).",
        "Bibliography",
        "Hill, Tom. Kilns of the North. York: Moor Press, 2002.",
        "Varga, Ines. A History of the Salt Roads. Leeds: Harbour Press, 1987.",
        "Ward, Ann. “Pans and Kilns.” Past and Present 4 (2001): 1–20.",
    ]
    assert counts(SALT, "Ward, “Pans,” 3.", "Hill 2002, 4.", "Ibid.", body=body) == [
        ("Hill 2002", 2),
        ("Varga 1987", 1),
        ("Ward 2001", 2),
    ]


@pytest.mark.parametrize("form", ["Varga, Salt Roads, 20.", "See Varga, infra note 4, at 20."])
def test_a_short_form_may_stand_before_its_full_citation(form):
    record = noted(PANS, form, "Ibid., 21.", SALT)
    assert [(r.work.key, r.count) for r in record.references][1] == ("Varga 1987", 3)
    assert not record.unresolved


def test_an_op_cit_does_not_point_forward():
    record = noted("Varga, op. cit., 20.", SALT)
    assert [r.count for r in record.references] == [1]
    assert [mention.text for mention in record.unresolved] == ["Varga, op. cit., 20"]
