"""Asks the labeller's two networks, which are trained apart and err in different places.

Where the first is unsure, their logits are averaged: a cascaded ensemble.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bibgraph.extract.labeller.network import (
    FAMILY,
    LABELS,
    Matrix,
    Rows,
    batch_scores,
    softmax,
)
from bibgraph.lexicon import DATA

MODEL_FILES = (DATA / "labeller-0.npz", DATA / "labeller-1.npz")
WINDOW, OVERLAP = 128, 16  # tokens; a longer text is read in windows that overlap at each end
BATCH = 4096  # tokens, which bounds the memory
SURE = 0.8  # that each token is, or is not, of an author, a date or a title

_KEY_LABELS = [LABELS.index(label) for label in ("author", "date", "title")]


class _Window(NamedTuple):
    """The tokens from `start` to `end` are read, and those from `first` to `stop` are labelled."""

    start: int
    end: int
    first: int
    stop: int


def _windows(texts: Iterable[range]) -> Iterator[_Window]:
    for text in texts:
        start = first = text.start
        while text.stop - start > WINDOW:
            yield _Window(start, start + WINDOW, first, start + WINDOW - OVERLAP)
            start += WINDOW - 2 * OVERLAP
            first = start + OVERLAP
        yield _Window(start, text.stop, first, text.stop)


def _batches(windows: Iterable[_Window]) -> list[list[_Window]]:
    batches: list[list[_Window]] = []
    room = 0
    for window in sorted(windows, key=lambda window: window.start - window.end):
        if room <= 0:
            batches.append([])
            room = BATCH
        batches[-1].append(window)
        room -= window.end - window.start
    return batches


def _answers(
    file: Path, rows: Rows, windows: Iterable[_Window]
) -> Iterator[tuple[NDArray[np.intp], Matrix]]:
    """Tokens' indices with their logits, a batch at a time."""
    for batch in _batches(windows):
        starts, ends, firsts, stops = np.array(batch).T
        lengths = ends - starts
        at = np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)
        kept = (at >= firsts.repeat(lengths)) & (at < stops.repeat(lengths))
        yield at[kept], batch_scores(rows[at], lengths, file)[kept]


def scores(rows: Rows, texts: Sequence[range]) -> Matrix:
    """For each token, a logit for each label, for opening a citation, and for being part of a
    family name.

    `texts` divide the rows, and none may be empty.
    """
    logits = np.empty((len(rows), FAMILY + 1), np.float32)
    windows = list(_windows(texts))
    for at, answer in _answers(MODEL_FILES[0], rows, windows):
        logits[at] = answer
    unsure = abs(softmax(logits)[:, _KEY_LABELS] - 0.5) < SURE - 0.5
    doubtful = [window for window in windows if unsure[window.first : window.stop].any()]
    for at, answer in _answers(MODEL_FILES[1], rows, doubtful):
        logits[at] = (logits[at] + answer) / 2
    return logits
