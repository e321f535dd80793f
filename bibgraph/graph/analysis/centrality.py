"""PageRank and betweenness, from rustworkx."""

import numpy as np
import rustworkx
from numpy.typing import NDArray
from scipy import sparse

from bibgraph.graph.analysis.camps import Matrix

Floats = NDArray[np.float64]

MAX_STEPS = 60_000_000  # nodes times links, which the time for betweenness grows with
DECIMALS = 8
PARTLY_MEASURED = "Betweenness is measured among the {:,} best-connected of {:,} nodes."


def pagerank(links: Matrix, directed: bool) -> Floats:
    """Weighted, with the usual damping of 0.85. The values add up to 1."""
    size = links.shape[0]
    pairs = (links if directed else links + links.T).tocoo()
    graph: rustworkx.PyDiGraph[int, float] = rustworkx.PyDiGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(
        zip(pairs.row.tolist(), pairs.col.tolist(), pairs.data.tolist(), strict=True)
    )
    found = rustworkx.pagerank(graph, weight_fn=float, tol=1e-10 / max(size, 1), max_iter=500)
    return np.fromiter(found.values(), dtype=float, count=size).round(DECIMALS)


def betweenness(links: Matrix) -> Floats:
    """The share of shortest paths through each node, whatever a link's direction or weight.

    Of a graph too large for that, the best-connected nodes are measured among themselves, and the
    others get NaN.
    """
    ties = sparse.triu(links + links.T, k=1).tocoo()
    size = links.shape[0]
    degree = np.bincount(np.concatenate([ties.row, ties.col]), minlength=size)
    order = np.argsort(-degree, kind="stable")
    rank = np.argsort(order)
    joins = np.maximum(rank[ties.row], rank[ties.col])  # the rank from which a link is included
    steps = np.cumsum(np.bincount(joins, minlength=size)) * np.arange(1, size + 1)
    count = int((steps <= MAX_STEPS).sum())
    kept = joins < count
    graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    ends = rank[ties.row[kept]].tolist(), rank[ties.col[kept]].tolist()
    graph.add_edges_from_no_data(list(zip(*ends, strict=True)))
    found = np.full(size, np.nan)
    found[order[:count]] = list(rustworkx.betweenness_centrality(graph).values())
    return found.round(DECIMALS)
