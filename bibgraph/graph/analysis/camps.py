"""Camps: communities of papers, found by bibliographic coupling.

Two papers are alike by the cosine of their reference lists under tf-idf weights, so that what
everyone cites counts for nothing and a long bibliography for no more than a short one. Leiden's
algorithm partitions the papers, and each cited work joins the camp that cites it most readily.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import graspologic_native
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix = sparse.csr_array
Indices = NDArray[np.intp]

COMMON_GROUND = 0  # the community of the works that most camps cite
COMMON_GROUND_NAME = "Common ground"
COMMON_SHARE = 0.5  # of a camp's papers, and of the camps
NEIGHBOURS = 20  # the likest papers that each is tied to
MAX_PAIRS = 10_000_000  # of papers that share a work; the commonest works go until it holds
NAMING_WORKS = 3
SEED = 1


@dataclass(frozen=True, slots=True)
class Camps:
    community: Indices  # of each node, from 1 for the camp with the most papers
    telling: dict[int, list[int]]  # for each community, the nodes that set it apart

    def names(self, keys: Sequence[str]) -> list[str]:
        """For each node, the name of its community."""
        named = {n: " · ".join(keys[at] for at in nodes) for n, nodes in self.telling.items()}
        named[COMMON_GROUND] = COMMON_GROUND_NAME
        return [named[n] for n in self.community.tolist()]


def camps_of_works(cites: Matrix) -> Camps:
    """`cites` is square: citing work by cited work, with the weights."""
    papers = np.flatnonzero(np.diff(cites.indptr))
    own = Matrix((np.ones(len(papers)), (papers, papers)), shape=cites.shape)
    return camps(cites, cites, own)


def camps(cites: Matrix, received: Matrix, own: Matrix) -> Camps:
    """The camps of any nodes, such as people.

    Each matrix has a row for each citing work: `cites` has the works that it cites, `received` the
    nodes that it cites, and `own` the nodes that stand for it.
    """
    papers = np.flatnonzero(np.diff(cites.indptr))
    nodes = received.shape[1]
    camp = _by_size(_partition(_likeness(cites[papers]))) if len(papers) else papers
    sizes = np.bincount(camp)
    members = Matrix((np.ones(len(camp)), (camp, np.arange(len(camp)))), (len(sizes), len(camp)))
    cited = received[papers].sign()
    citers = Matrix(members @ cited)  # camp by node
    lengths = np.maximum(np.diff(cited.indptr), 1)
    votes = _scaled(Matrix(members @ _scaled(cited, 1 / np.sqrt(lengths))), 1 / (sizes + 1))

    community = _best_rows(votes) + 1
    common = _is_common(citers, sizes)
    community[common] = COMMON_GROUND
    written = _best_rows(Matrix(members @ own[papers]))
    community = np.where(written >= 0, written + 1, community)
    unplaced = (written < 0) & ~common & (community == 0)
    community[unplaced] = len(sizes) + 1 + np.arange(unplaced.sum())

    score = np.zeros(nodes)
    inside = np.flatnonzero((community > 0) & ~unplaced)
    if len(inside):
        within, size = citers[community[inside] - 1, inside], sizes[community[inside] - 1]
        without = citers.sum(axis=0)[inside] - within
        # The share of the camp that cites it, less the share of the other papers.
        score[inside] = within / size - without / np.maximum(len(papers) - size, 1)
        score[inside] += (written[inside] >= 0) & (size == 1)  # a lone paper names its camp
    return Camps(community, _telling(community, score, received.sum(axis=0)))


def _scaled(matrix: Matrix, factors: NDArray[np.floating]) -> Matrix:
    """Each row times its factor."""
    scaled = Matrix(matrix.astype(float))
    scaled.data *= np.repeat(factors, np.diff(matrix.indptr))
    return scaled


def _likeness(cites: Matrix) -> Matrix:
    """Each paper's cosine with its nearest neighbours."""
    citers = np.bincount(cites.indices, minlength=cites.shape[1])
    order = np.argsort(citers, kind="stable")
    kept = np.zeros(len(citers), dtype=bool)
    kept[order[np.cumsum(citers[order] ** 2) <= MAX_PAIRS]] = True
    rarity = np.log((cites.shape[0] + 0.5) / np.maximum(citers, 1)) * (kept & (citers > 1))
    vectors = cites.astype(float)
    vectors.data = (1 + np.log(np.maximum(vectors.data, 1))) * rarity[vectors.indices]
    vectors.eliminate_zeros()
    norms = np.sqrt(vectors.power(2).sum(axis=1))
    vectors = _scaled(vectors, 1 / np.maximum(norms, 1e-12))
    pairs = Matrix(vectors @ vectors.T)
    pairs.sort_indices()
    pairs.data = pairs.data.round(9)
    for paper in range(pairs.shape[0]):
        span = slice(pairs.indptr[paper], pairs.indptr[paper + 1])
        row = pairs.data[span]
        row[pairs.indices[span] == paper] = 0
        if len(row) > NEIGHBOURS:
            row[row < np.partition(row, -NEIGHBOURS)[-NEIGHBOURS]] = 0
    pairs.eliminate_zeros()
    return Matrix(pairs.maximum(pairs.T))


def _partition(ties: Matrix) -> Indices:
    """Leiden's, by modularity; a paper without ties is a community of its own."""
    community = np.arange(ties.shape[0]) + ties.shape[0]
    pairs = sparse.triu(ties).tocoo()
    if pairs.nnz:
        names = (map(str, ends.tolist()) for ends in (pairs.row, pairs.col))
        edges = list(zip(*names, pairs.data.tolist(), strict=True))
        _, found = graspologic_native.leiden(edges, iterations=2, trials=3, seed=SEED)
        community[[int(name) for name in found]] = list(found.values())
    return community


def _by_size(labels: Indices) -> Indices:
    return numbered_by_size(labels, np.ones(len(labels)))


def numbered_by_size(labels: NDArray[np.integer], sizes: NDArray[np.float64]) -> Indices:
    """The same groups, numbered from the one whose members' sizes add up to most."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.lexsort((first, -np.bincount(inverse, sizes))))[inverse]


def _best_rows(matrix: Matrix) -> Indices:
    """For each column the first row with its largest value, or -1 if it is empty."""
    cells = matrix.tocoo()
    order = np.lexsort((cells.row, -cells.data.round(9), cells.col))
    columns, first = np.unique(cells.col[order], return_index=True)
    best = np.full(matrix.shape[1], -1, dtype=np.intp)
    best[columns] = cells.row[order][first]
    return best


def _is_common(citers: Matrix, sizes: Indices) -> NDArray[np.bool_]:
    """The common ground: most papers cite it in most camps, or in camps that hold most papers."""
    real = np.flatnonzero(sizes > 1)  # a lone paper is no camp
    citing = _scaled(citers[real], 1 / sizes[real]) > COMMON_SHARE
    count, papers = np.ones(len(real)) @ citing, sizes[real] @ citing
    most = (count > COMMON_SHARE * len(real)) | (papers > COMMON_SHARE * sizes.sum())
    return np.asarray((count > 1) & most)


def _telling(
    community: Indices, score: NDArray[np.float64], mentions: NDArray[np.float64]
) -> dict[int, list[int]]:
    order = np.lexsort((-mentions, -score.round(9), community))
    groups = community[order]
    first = np.arange(len(order)) - np.searchsorted(groups, groups) < NAMING_WORKS
    telling: dict[int, list[int]] = {}
    for group, node in zip(groups[first].tolist(), order[first].tolist(), strict=True):
        telling.setdefault(group, []).append(node)
    return telling
