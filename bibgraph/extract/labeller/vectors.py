"""Pretrained vectors for words and their pieces, which tell the labeller of words it never met."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from bibgraph.lexicon import DATA

VECTORS_FILE = DATA / "labeller-vectors.npz"
SCALE = 32  # the vectors are stored as small integers, so many to a standard deviation
INNER = "##"  # before a piece that does not begin a word, as in WordPiece
NO_PIECE = 0
LONGEST_PIECE = 14  # letters


@cache
def load() -> tuple[dict[str, int], NDArray[np.int8]]:
    """Each piece's row, and the rows."""
    with np.load(VECTORS_FILE) as stored:
        pieces = stored["pieces"].tobytes().decode().split("\n")
        return dict(zip(pieces, range(len(pieces)), strict=True)), stored["vectors"]


def pieces_of(word: str) -> tuple[int, int]:
    """The rows of the word's longest known beginning and ending. A known word has no ending."""
    row = load()[0].get
    if word.isupper():
        word = word.title()
    if whole := row(word) or row(word.lower()):
        return whole, NO_PIECE
    first = last = None
    for length in range(min(len(word) - 1, LONGEST_PIECE), 0, -1):
        if first := row(word[:length]):
            break
    for start in range(max(len(word) - 6, 1), len(word)):
        if last := row(INNER + word[start:]):
            break
    return first or NO_PIECE, last or NO_PIECE
