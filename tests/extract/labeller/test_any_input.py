"""No string may crash the parser or make its work grow faster than the string."""

import random
import sys

import pytest

from bibgraph.extract.labeller import parse_reference
from bibgraph.extract.labeller.segments import MAX_LENGTH, label_references
from bibgraph.works.names import parse_name, parse_names

PIECES = (
    "Okafor von de la Marta M. J.-P. JR Jr. and und et al. e y a. (Hrsg.) eds. In: in "
    "1999 (1999a) [1781] l999 12(3):4-5 pp. S. Institute AG The doi:10.1000/x www. ISBN "
    ", ; : . .- / & - – — ( ) [ ] “ ” « » ' … ² ⁶ 山田 Иван ß İ \x00 \ud800 _ 0."
)


def test_random_strings():
    rng = random.Random(7)
    for _ in range(4000):
        pieces = rng.choices(PIECES.split(), k=rng.randrange(12))
        text = "".join(piece + rng.choice(["", " ", " ", "\n"]) for piece in pieces)
        parts = label_references([(text, ())])[0]
        assert all(text[part.start : part.end] == part.text for part in parts)
        assert [part.start for part in parts] == sorted(part.start for part in parts)
        work = parse_reference(text)
        assert all(name.family for name in (*work.authors, *parse_names(text)))
        assert work.year is None or 1400 <= work.year < 2040
        assert isinstance(parse_name(text).family, str)


def calls(text):
    count = 0

    def tick(*_):
        nonlocal count
        count += 1

    sys.setprofile(tick)
    try:
        parse_reference(text)
        parse_names(text)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("unit", ["Roux, J., ", "Roux J. ", "de la ", "(1999) ", "A e B. ", "“a, "])
def test_work_grows_with_the_string(unit):
    calls(unit)
    assert calls(unit * 800) < 5 * calls(unit * 200)


def test_reading_stops_at_the_limit():
    assert label_references([("word " * 100_000, ())])[0][-1].end <= MAX_LENGTH


def test_a_year_before_a_colon_is_the_date():
    work = parse_reference("Abel, Nora 2001: 1914 and after. Studies in History 25. S. 1-20.")
    assert (work.year, work.title) == (2001, "1914 and after")
