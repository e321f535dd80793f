"""The labeller's neural network, run with NumPy: a convolution and two bidirectional LSTMs.

Many texts go through at once, since a step costs little more for a hundred than for one.
"""

from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bibgraph.extract.labeller import vectors
from bibgraph.extract.labeller.tokens import FEATURES, PIECES

# "back" points to an earlier citation, "source" is a citation of what is no publication, "person"
# is someone named in commentary, and "other" is commentary.
LABELS = (
    "other", "person", "source", "author", "editor", "translator", "date", "title", "container",
    "volume", "pages", "edition", "publisher", "place", "note", "back",
)  # fmt: skip
OPENS, FAMILY = len(LABELS), len(LABELS) + 1  # the outputs that follow those of the labels
LAYERS = 2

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


def batch_scores(rows: Rows, lengths: NDArray[np.intp], file: Path) -> Matrix:
    """The logits of texts of these lengths, whose rows follow one another.

    The texts come longest first, so that those still running at a step are the first ones.
    """
    weights = _weights(file)
    ends = lengths.cumsum()
    firsts = ends - lengths
    step, text = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
    order = np.stack([firsts[text] + step, ends[text] - 1 - step])
    steps = [0, *accumulate(np.bincount(step).tolist())]
    x = _convolved(_embedded(rows, weights), firsts, weights)
    for layer in range(LAYERS):
        x = _recurrent(x, order, steps, weights, layer)
    logits: Matrix = x @ weights["output"] + weights["output_bias"]
    return logits


def softmax(logits: Matrix) -> Matrix:
    """For each token, the chance of each label."""
    fields = logits[:, :OPENS].T.copy()  # NumPy is slow to reduce short rows
    odds: Matrix = np.exp(fields - fields.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds.T
