"""Asks the labeller's networks in turn, each only where the one before is unsure.

A small network screens notes and prose, most of which is commentary. The two large ones are trained
apart and err in different places, so their logits are averaged: a cascaded ensemble.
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

FIRST, SECOND, SCREEN = (DATA / f"labeller-{number}.npz" for number in range(3))
WINDOW, OVERLAP = 128, 16  # tokens; a longer text is read in windows that overlap at each end
BATCH = 4096  # tokens, which bounds the memory
MAY_CITE = 0.2  # the screen's chance that a token is no commentary
CONTEXT, EDGE = 7, 2  # tokens that are read round those; the screen's labels stay on the outermost
# How sure a network must be that each token is, or is not, of an author, a date or a title.
SCREEN_SURE, FIRST_SURE = 0.9, 0.8

_KEY_LABELS = [LABELS.index(label) for label in ("author", "date", "title")]
_COMMENTARY = [LABELS.index(label) for label in ("other", "person")]


class _Window(NamedTuple):
    """The tokens from `start` to `end` are read, and those from `first` to `stop` are labelled."""

    start: int
    end: int
    first: int
    stop: int


def _cut(windows: Iterable[_Window]) -> Iterator[_Window]:
    for start, end, first, stop in windows:
        while end - start > WINDOW:
            yield _Window(start, start + WINDOW, first, start + WINDOW - OVERLAP)
            start += WINDOW - 2 * OVERLAP
            first = start + OVERLAP
        yield _Window(start, end, first, stop)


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


def _doubtful(windows: Iterable[_Window], chances: Matrix, sure: float) -> list[_Window]:
    unsure = (abs(chances[:, _KEY_LABELS] - 0.5) < sure - 0.5).any(axis=1).tobytes()
    return [window for window in windows if any(unsure[window.first : window.stop])]


def _citing(texts: Iterable[range], chances: Matrix) -> Iterator[_Window]:
    """The runs of tokens that may be of a citation, with their context."""
    cites = chances[:, _COMMENTARY].sum(axis=1) < 1 - MAY_CITE
    for text in texts:
        runs: list[list[int]] = []
        for at in (cites[text.start : text.stop].nonzero()[0] + text.start).tolist():
            if not runs or at - CONTEXT > runs[-1][1]:
                runs.append([at - CONTEXT, 0])
            runs[-1][1] = at + CONTEXT + 1
        for start, end in runs:
            start, first = (start, start + EDGE) if start > text.start else (text.start,) * 2
            end, stop = (end, end - EDGE) if end < text.stop else (text.stop,) * 2
            yield _Window(start, end, first, stop)


def scores(rows: Rows, texts: Sequence[range], entries: bool) -> Matrix:
    """For each token, a logit for each label, for opening a citation, and for being part of a
    family name.

    `texts` divide the rows, and none may be empty. `entries` says that each is one reference.
    """
    logits = np.empty((len(rows), FAMILY + 1), np.float32)
    windows = list(_cut(_Window(text.start, text.stop, text.start, text.stop) for text in texts))
    if not entries:
        for at, answer in _answers(SCREEN, rows, windows):
            logits[at] = answer
        chances = softmax(logits)
        windows = _doubtful(_cut(_citing(texts, chances)), chances, SCREEN_SURE)
    for at, answer in _answers(FIRST, rows, windows):
        logits[at] = answer
    for at, answer in _answers(SECOND, rows, _doubtful(windows, softmax(logits), FIRST_SURE)):
        logits[at] = (logits[at] + answer) / 2
    return logits
