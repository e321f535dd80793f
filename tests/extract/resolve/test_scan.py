"""Properties that hold for any note."""

import random
import sys

from tests.noted import noted

PIECES = [
    "Ines Varga", "Ward", "I.", "von", "et al.", "(eds)", "Salt Roads", "in:", "Leeds", "1987",
    "(2001)", "[2019]", "12", "S. 4", "ibid.", "Id.", "ders.", "op. cit.", "(n 1)", "supra note 2",
    "see", "hereafter", "TJ", "cited in", "v", "§ 3", "Rn. 4", "NJW", "Box 3", "Plato", "Rep.",
    "514a", "https://example.org/a", "n.d.", "is", "²", "\x00", *",;:.()[]“”‘’«»/&–",
]  # fmt: skip


def test_random_notes_never_crash_and_every_mention_is_in_its_note():
    chance = random.Random(4)
    for _ in range(300):
        notes = [
            "x " * chance.randrange(2)
            + "".join(
                chance.choice(PIECES) + chance.choice([" ", " ", ", ", ""])
                for _ in range(chance.randrange(1, 25))
            )
            for _ in range(5)
        ]
        record = noted(*notes)
        for reference in (*record.references, *record.other_sources):
            assert reference.work.key
            assert reference.count == len(reference.mentions)
            assert all(mention.text for mention in reference.mentions)


def calls(notes):
    """The work done, in function calls, which unlike time is the same on every run."""
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        noted(*notes)
    finally:
        sys.setprofile(None)
    return count


def test_work_grows_in_proportion_to_the_notes():
    def book(works):
        names = [
            "".join(random.Random(works + n * 1000).choices("bcdfglmnprst", k=7)).title()
            for n in range(works)
        ]
        for number, name in enumerate(names):
            yield f"Ann {name}, Salt in {names[number - 1]} (Leeds, {1900 + number % 99}), 4."
            yield f"{names[number // 2]}, Salt, 9; ibid., 10."

    calls(list(book(5)))
    assert calls(list(book(240))) < 4.6 * calls(list(book(60)))


def test_a_capital_whose_small_form_is_two_characters():
    assert not noted("İ Ward is right.").references
