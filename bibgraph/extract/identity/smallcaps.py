"""Mends names set in small capitals, which a text layer gives in lower case or in pieces."""

import re

from bibgraph.extract.identity.clues import Clues
from bibgraph.works.person import PARTICLES, WEAK_CONJUNCTIONS
from bibgraph.works.vocabulary import is_given, listed, roles

PIECE = 3  # letters; a letter-spaced name falls into pieces no longer than this
FEWEST_PIECES = 2
LONGEST_NAME = 45  # characters

_SMALL = PARTICLES | listed("names", "conjunctions") - WEAK_CONJUNCTIONS
_WORDS = {word for word in listed("cues", "small") | listed("cues", "in") if len(word) > 1}
_PEOPLE = re.compile(r"(,| & | a ?n ?d (?=\S+ \S)| AND )")
_LARGE_INITIAL = re.compile(r"(?<![^\s.])([B-DF-HJ-NP-XZ]) (?=[A-Z]{3,}\b)")  # "B URNYEAT"
_TAIL = re.compile(r"[^\w.]*[\d⁰¹²³⁴-⁹]*$")


def capitalised(text: str) -> str:
    """A line that is all in lower case, with the capitals that names have."""
    return " ".join(word if word in _SMALL else word.title() for word in text.split())


def rejoined(text: str, clues: Clues) -> str:
    """Removes the letter-spacing in names: "LU C Y A LLA I S"."""
    return "".join(_name(part, clues) for part in _PEOPLE.split(text))


def _name(text: str, clues: Clues) -> str:
    if text.count(" ") < 2:
        return text
    name = _TAIL.sub("", text)
    pieces = name.split()
    short = [p for p in pieces if len(p) <= PIECE and p.isalpha() and p.lower() not in _SMALL]
    if len(pieces) < 3 or all(piece.lower() in _WORDS for piece in short):
        return text
    tail = text[len(name) :]
    elsewhere = clues.spelling(name) if len(name) <= LONGEST_NAME else name
    if len(elsewhere.split()) < len(pieces):
        return f" {elsewhere}{tail}"
    broken = [piece for piece in short if len(piece) == 1 or not roles(piece)]
    if (
        len(broken) < FEWEST_PIECES
        or len(pieces) < 4
        or (any(map(clues.is_word, pieces[-1:])) and len(short) < 3)
    ):
        return _LARGE_INITIAL.sub(r"\1", text) if "." in name else text
    return f" {_divided(pieces) or name}{tail}"


def _divided(pieces: list[str]) -> str | None:
    """The pieces as a given name and a surname, parted at an initial or after a known name."""
    initials = [n for n, piece in enumerate(pieces[:-1]) if len(piece) == 2 and piece[1] == "."]
    if initials:
        start, end = initials[0], initials[-1] + 1
    else:
        cuts = [n for n in range(1, len(pieces)) if is_given("".join(pieces[:n]))]
        if not cuts:
            return None
        start = end = cuts[-1]
    return (
        " ".join(["".join(pieces[:start]), *pieces[start:end], "".join(pieces[end:])])
        .strip()
        .title()
    )
