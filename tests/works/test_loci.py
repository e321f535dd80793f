import pytest

from bibgraph.model import Name, Work
from bibgraph.works.classics import as_classic
from bibgraph.works.loci import places


@pytest.mark.parametrize(
    ("locator", "labels"),
    [
        ("171a6–c3", ["171a"]),
        ("171 A", ["171a"]),
        ("I.7, 1098a16", ["1098a"]),
        ("A 51–2/B 75–6", ["A51/B75"]),
        ("AA 4:421–3", ["AA 4:421"]),
        ("II.xxvii.9–11", ["2.27.9"]),
        ("Ia-IIae, q. 94, a. 2", ["I-II.94.2"]),
        ("IIP7s", ["2p7"]),
        ("Purg. XXVI, 117", ["Purg. 26.117"]),
        ("§§ 201, 243", ["§201", "§243"]),
        ("pp. 12–15, 20 and 31ff.", ["12", "20", "31"]),
        ("S. 12 f.", ["12"]),
        ("chap. 3", ["ch. 3"]),
        ("passim", []),
    ],
)
def test_a_place_has_one_spelling(locator, labels):
    assert [place.label for place in places(locator)] == labels


@pytest.mark.parametrize(
    "ordered",
    [
        ["99e", "171a", "171c", "1094a1"],
        ["Avii", "Bxvi", "B1", "A19/B33", "A51", "B160", "A106", "A130/B169", "A800"],
        ["Inf. 34.1", "Purg. 2.5", "Purg. 10.1", "Par. 1.1"],
        ["1p14", "2d3", "2a1", "2p7"],
        ["ix", "xii", "9", "p. 12", "100"],
    ],
)
def test_places_rank_in_the_works_own_order(ordered):
    ranks = [places(locator)[0].rank for locator in ordered]
    assert ranks == sorted(set(ranks))


def test_a_page_of_both_editions_is_one_place():
    assert len({places(locator)[0].rank for locator in ("A51", "B75", "A51/B75")}) == 1


@pytest.mark.parametrize(
    ("name", "title", "key"),
    [
        (Name("Kant", "I."), "Kritik der reinen Vernunft", "Kant 1781"),
        (Name("Hume"), "A Treatise of Human Nature: A Critical Edition", "Hume 1739"),
        (Name("Marx", "Karl"), "Capital: A Critique of Political Economy, vol. III", "Marx 1894"),
        (Name("Platon"), "Theaitetos", "Plato, Theaetetus"),
        (Name("Kant", "Immanuel"), "Practical Philosophy", "Kant 1998"),
        (Name("Locke", "Don"), "Essay", "Locke 1998"),
    ],
)
def test_an_edition_takes_the_key_of_its_text(name, title, key):
    assert as_classic(Work((name,), 1998, title)).key == key
