"""The labeller's neural network, run with NumPy: a convolution and two bidirectional LSTMs.

Two networks of this shape are trained apart, and err in different places. Where the first is
unsure, their logits are averaged: a cascaded ensemble. Many texts go through at once, since a step
costs little more for a hundred than for one.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bibgraph.extract.labeller import vectors
from bibgraph.extract.labeller.tokens import FEATURES, PIECES
from bibgraph.lexicon import DATA

MODEL_FILES = (DATA / "labeller-0.npz", DATA / "labeller-1.npz")
# "back" points to an earlier citation, "source" is a citation of what is no publication, "person"
# is someone named in commentary, and "other" is commentary.
LABELS = (
    "other", "person", "source", "author", "editor", "translator", "date", "title", "container",
    "volume", "pages", "edition", "publisher", "place", "note", "back",
)  # fmt: skip
OPENS, FAMILY = len(LABELS), len(LABELS) + 1  # the outputs that follow those of the labels
LAYERS = 2
WINDOW, OVERLAP = 128, 16  # tokens; a longer text is read in windows that overlap at each end
BATCH = 4096  # tokens, which bounds the memory
SURE = 0.8  # that each token is, or is not, of an author, a date or a title
_KEY_LABELS = [LABELS.index(label) for label in ("author", "date", "title")]

Rows = NDArray[np.int32]
Matrix = NDArray[np.float32]


@cache
def _weights(file: Path) -> dict[str, Matrix]:
    with np.load(file) as stored:
        weights = {name: stored[name].astype(np.float32) for name in stored.files}
    for layer in range(LAYERS):  # a block for each gate, as NumPy is slower on strided slices
        for name in (f"input{layer}", f"recurrence{layer}", f"bias{layer}"):
            weights[name] = np.stack(np.split(weights[name], 4, axis=2))
    return weights


def _embedded(rows: Rows, weights: dict[str, Matrix]) -> Matrix:
    pieces = vectors.load()[1][rows[:, PIECES]].reshape(len(rows), -1).astype(np.float32)
    found: Matrix = pieces @ weights["pieces"]
    for column in rows[:, FEATURES].T:
        found += weights["features"][column]
    return found


def _convolved(x: Matrix, firsts: NDArray[np.intp], weights: dict[str, Matrix]) -> Matrix:
    before, own, after = x @ weights["convolution"]
    before[firsts - 1] = after[firsts] = 0  # nothing reaches from one text into the next
    own += weights["convolution_bias"]
    own[1:] += before[:-1]
    own[:-1] += after[1:]
    found: Matrix = x + np.maximum(own, 0)
    return found


@np.errstate(over="ignore")  # a gate that is shut
def _recurrent(
    x: Matrix, order: NDArray[np.intp], steps: list[int], weights: dict[str, Matrix], layer: int
) -> Matrix:
    """Both directions at once. `order` lists each direction's tokens step by step.

    The gates are input, forget, output and cell. Their weights are stored negated, and the cell's
    doubled, so that one `exp` serves for the sigmoids and for tanh, which is slower.
    """
    recurrence = weights[f"recurrence{layer}"]
    size = recurrence.shape[-1]
    gates = x[order] @ weights[f"input{layer}"]
    gates += weights[f"bias{layer}"]
    states = np.empty((2, len(x), size), np.float32)
    state: Matrix = np.zeros((2, steps[1], size), np.float32)
    cell: Matrix = state.copy()
    for start, end in pairwise(steps):
        step = state[:, : end - start] @ recurrence
        step += gates[:, :, start:end]
        np.exp(step, out=step)
        step += 1
        entering, forgetting, leaving, new = step  # one over each is that gate's sigmoid
        cell = cell[:, : end - start]
        cell /= forgetting
        cell += (2 / new - 1) / entering
        state = np.divide(np.tanh(cell), leaving, out=states[:, start:end])
    found = np.empty((len(x), 2 * size), np.float32)
    found[order[0], :size], found[order[1], size:] = states
    return found


def batch_scores(texts: Sequence[Rows], file: Path) -> list[Matrix]:
    """The texts come longest first, so that those still running at a step are the first ones."""
    weights = _weights(file)
    lengths = np.array([len(rows) for rows in texts])
    ends = lengths.cumsum()
    firsts = ends - lengths
    step, text = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    order = np.stack([firsts[text] + step, ends[text] - 1 - step])
    steps = [0, *accumulate(np.bincount(step).tolist())]
    x = _convolved(_embedded(np.concatenate(texts), weights), firsts, weights)
    for layer in range(LAYERS):
        x = _recurrent(x, order, steps, weights, layer)
    return np.split(x @ weights["output"] + weights["output_bias"], ends[:-1])


def _windows(length: int) -> Iterator[tuple[slice, slice]]:
    """What each window reads of a text, and what is kept of its result."""
    start = 0
    while length - start > WINDOW:
        yield slice(start, start + WINDOW), slice(OVERLAP if start else 0, -OVERLAP)
        start += WINDOW - 2 * OVERLAP
    yield slice(start, length), slice(OVERLAP if start else 0, None)


def _in_batches(texts: dict[int, Rows], file: Path) -> dict[int, Matrix]:
    batches: list[list[int]] = []
    room = 0
    for index in sorted(texts, key=lambda index: -len(texts[index])):
        if room <= 0:
            batches.append([])
            room = BATCH
        batches[-1].append(index)
        room -= len(texts[index])
    results: dict[int, Matrix] = {}
    for batch in batches:
        results.update(zip(batch, batch_scores([texts[i] for i in batch], file), strict=True))
    return results


def softmax(logits: Matrix) -> Matrix:
    """For each token, the chance of each label."""
    fields = logits[:, :OPENS]
    odds: Matrix = np.exp(fields - fields.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _is_doubtful(logits: Matrix) -> bool:
    return bool((abs(softmax(logits)[:, _KEY_LABELS] - 0.5) < SURE - 0.5).any())


def scores(texts: Sequence[Rows]) -> list[Matrix]:
    """For each token of each text, a logit for each label, for opening a citation, and for
    being part of a family name.

    No text may be empty.
    """
    windows = [
        (n, rows[read], kept) for n, rows in enumerate(texts) for read, kept in _windows(len(rows))
    ]
    every = {index: rows for index, (_, rows, _) in enumerate(windows)}
    results = _in_batches(every, MODEL_FILES[0])
    doubtful = {index: rows for index, rows in every.items() if _is_doubtful(results[index])}
    for index, second in _in_batches(doubtful, MODEL_FILES[1]).items():
        results[index] = (results[index] + second) / 2
    parts: list[list[Matrix]] = [[] for _ in texts]
    for index, (n, _, kept) in enumerate(windows):
        parts[n].append(results[index][kept])
    return [own[0] if len(own) == 1 else np.concatenate(own) for own in parts]
