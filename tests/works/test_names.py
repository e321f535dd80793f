import pytest

from bibgraph.model import Name
from bibgraph.works.names import parse_name, parse_names


def spelled(text):
    return " | ".join(f"{name.family}, {name.given}".rstrip(", ") for name in parse_names(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Okafor, Marta.", "Okafor, Marta"),
        ("M. Okafor, P. Das, and J.-P. Roux,", "Okafor, M. | Das, P. | Roux, J.-P."),
        ("Okafor, M., Roux, J., & Berg, A. B.", "Okafor, M. | Roux, J. | Berg, A. B."),
        ("Vogt, Ram, Anna I. Berg & Omar Roux", "Vogt, Ram | Berg, Anna I. | Roux, Omar"),
        ("Vogt, A. Lynn, Anna Berg", "Vogt, A. Lynn | Berg, Anna"),
        ("Vogt,Hans/Roth,Eva/Meier, K.", "Vogt, Hans | Roth, Eva | Meier, K."),
        ("Vogt, Hans; Roth, Eva (Hrsg.):", "Vogt, Hans | Roth, Eva"),
        ("Vogt SR, De Martino L, Berg DJ Jr", "Vogt, SR | De Martino, L | Berg, DJ"),
        ("Vogt, Roth & Meier", "Vogt | Roth | Meier"),
        ("Vogt/Roth", "Vogt | Roth"),
        ("VOGT, H. a. McROTH, E.", "Vogt, H. | McRoth, E."),
        ("VOGT, 0. I ROTH, E.", "Vogt, O. | Roth, E."),
        ("LE BRUN Jacques et Anne ROUX", "le Brun, Jacques | Roux, Anne"),
        ("A. Rossi-F. Neri", "Rossi, A. | Neri, F."),
        ("Rossi A. e Neri F.", "Rossi, A. | Neri, F."),
        ("Roux (J.) et Blanc (A.)", "Roux, J. | Blanc, A."),
        ("Berg, Kai von", "von Berg, Kai"),
        ("Jan van der Meer and Ana de la Cruz", "van der Meer, Jan | de la Cruz, Ana"),
        ("Di Wang and Anna Berg", "Wang, Di | Berg, Anna"),
        ("José Ortega y Gasset", "Ortega y Gasset, José"),
        ("Vaz Ferreira, Carlos", "Vaz Ferreira, Carlos"),
        ("Meyer-Roth, Hans-Peter u.a.", "Meyer-Roth, Hans-Peter"),
        ("D[avid] Okafor et al.", "Okafor, David"),
        ("In: edited by Ed Berg", "Berg, Ed"),
        ("Kit Fine and Christelle O’Roux", "Fine, Kit | O’Roux, Christelle"),
        ("Berg W-D van, Pouw D van der.", "van Berg, W-D | van der Pouw, D"),
        ("Bank, Roland", "Bank, Roland"),
        ("Иванов, И. И., Петрова, А.", "Иванов, И. И. | Петрова, А."),
        ("Παπαδόπουλος, Γ.", "Παπαδόπουλος, Γ."),
        ("山田太郎、鈴木花子", "山田太郎 | 鈴木花子"),
        ("Ring Open Source, Berg, M., & Roux, R.", "Ring Open Source | Berg, M. | Roux, R."),
        ("", ""),
    ],
)
def test_lists(text, expected):
    assert spelled(text) == expected


@pytest.mark.parametrize(
    "body",
    [
        "World Health Organization",
        "Bundesministerium für Familie, Senioren, Frauen und Jugend",
        "Centers for Tides and Currents",
        "The parser development team",
        "Nordlicht Industries A/S",
        "OECD",
    ],
)
def test_a_body_is_one_whole_name(body):
    assert parse_names(f"{body}.") == (Name(body, corporate=True),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("von Berg, Kai", Name("von Berg", "Kai")),
        ("Kai von Berg", Name("von Berg", "Kai")),
        ("King, Jr., M. L.", Name("King", "M. L.", "Jr.")),
        ("Martin Luther King, Jr.", Name("King", "Martin Luther", "Jr.")),
        ("Smith JA", Name("Smith", "JA")),
        ("Lloyd Morgan, Conwy", Name("Lloyd Morgan", "Conwy")),
        ("Plato", Name("Plato")),
        ("World Bank", Name("World Bank", corporate=True)),
    ],
)
def test_one_name(text, expected):
    assert parse_name(text) == expected


@pytest.mark.parametrize("text", ["Ada K. Brookbank", "A. Brookbank", "Brookbank, Ada"])
def test_a_surname_that_ends_like_a_bodys_name(text):
    (name,) = parse_names(text)
    assert (name.family, name.corporate) == ("Brookbank", False)


def test_a_body_may_be_named_for_two_things():
    assert (
        spelled("Equality and Harbour Rights Commission")
        == "Equality and Harbour Rights Commission"
    )
