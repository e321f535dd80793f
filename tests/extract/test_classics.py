import pytest

from bibgraph.settings import Classic
from tests.noted import counts, noted


@pytest.mark.parametrize(
    ("printed", "key", "place"),
    [
        ("Plato, Rep. 514a", "Plato, Republic", "514a"),
        ("Platon, Politeia 514a–517c", "Plato, Republic", "514a–517c"),
        ("Arist. NE 1094a", "Aristotle, Nicomachean Ethics", "1094a"),
        (
            "Aristotle, Nicomachean Ethics I.7, 1098a16",
            "Aristotle, Nicomachean Ethics",
            "I.7, 1098a16",
        ),
        ("Metaph. 1003a21", "Aristotle, Metaphysics", "1003a21"),
        ("Ov. Met. 1.5", "Ovid, Metamorphoses", "1.5"),
        ("Thuc. 2.34", "Thucydides, History of the Peloponnesian War", "2.34"),
        ("Aquinas, ST I, q. 2, a. 3", "Aquinas, Summa Theologiae", "I, q. 2, a. 3"),
        ("Augustine, De civ. D. 19.4", "Augustine, City of God", "19.4"),
    ],
)
def test_classics_in_notes_and_body(printed, key, place):
    (reference,) = noted(
        f"See {printed}.", "Ibid.", body=[f"So it is said ({printed})."]
    ).references
    assert (reference.work.key, reference.work.kind, reference.count) == (key, "classic", 3)
    assert reference.mentions[0].locator == place


def test_ordinary_words_and_numbers_are_no_classics():
    assert counts(body=["Plato is read in Politics 101, and Homer 12 times. See Met. 4."]) == []


def test_an_edition_cited_in_full_is_a_publication():
    (reference,) = noted("Plato, Republic, trans. Ann Ward (Leeds, 1992), 514a.").references
    assert (reference.work.title, reference.work.year) == ("Republic", 1992)


def test_users_extend_the_table():
    extra = Classic("Proclus", "Elements of Theology", ("Procl.",), ("ET",))
    assert counts("Procl. ET 7.", classics=(extra,)) == [("Proclus, Elements of Theology", 1)]
