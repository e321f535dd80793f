"""Positions, sizes and colours for a map.

Only the core is laid out by forces: the best-connected nodes, up to a fixed number. Every other
node circles the core node that it is closest to, so that time grows in line with the graph.
Unconnected parts are laid out one by one, around the largest.
"""

import numpy as np
import pandas as pd
import rustworkx
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph
from scipy.spatial import KDTree

from bibgraph.export.measures import with_camps
from bibgraph.export.network import Matrix, Network
from bibgraph.graph.analysis.camps import COMMON_GROUND, numbered_by_size

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# For the largest communities, in order; the rest are grey.
PALETTE = (
    *("#2f6fb3", "#e07b28", "#2f9a6a", "#cc4455", "#8460b8", "#b8961c"),
    *("#1f9fb5", "#d466a8", "#8a6244", "#7a9a2c", "#4b4fa0", "#a33a76"),
)
GREY = "#8b9198"
COMMON = "#555b63"  # for the works that most camps cite

SEED = 1
CORE_SIZE = 1_200
SMALL_GRAPH = 120  # nodes; up to here, all of them are core
SMALLEST, LARGEST = 3.0, 24.0  # radius of a node
SATELLITE_GAP = 1.5  # around a node that circles another
LABEL_ROOM = 14.0  # around a core node
COMMUNITY_GAP = 40.0
FILL = 0.4  # share of a part's area that its nodes take up before they are gathered
PULL_WITHIN_COMMUNITY = 6.0
GATHER_STEPS, GRAVITY = 300, 0.004
ASPECT = 1.2  # the map is stretched sideways, as labels and screens are
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def colour(community: int) -> str:
    if community == COMMON_GROUND:
        return COMMON
    return PALETTE[community - 1] if community <= len(PALETTE) else GREY


def draw(network: Network) -> pd.DataFrame:
    """The nodes with x, y (downwards), r (radius), community and camp; never random."""
    if network.nodes.empty:
        return network.nodes
    network = with_camps(network)
    ties = _ties(network)
    radius = _radii(network)
    parts = csgraph.connected_components(ties, directed=False)[1]
    core = _core(network, ties, parts)
    host = _hosts(ties, core)
    offsets, room = _orbits(host, core, radius)

    core_ties = _between_hosts(ties, host, len(core))
    community = network.nodes["community"].to_numpy()[core]
    centres = _place(core_ties, community, room, numbered_by_size(parts[core], room))
    x, y = (centres[host] + offsets).round(1).T
    return network.nodes.assign(x=x, y=y, r=radius.round(1))


def _ties(network: Network) -> Matrix:
    """Undirected and without loops. Weights are damped, or one "ibid." habit would rule the map."""
    links = sparse.triu(network.links + network.links.T, k=1, format="csr")
    if links.nnz:
        links.data = 1 + np.log1p(links.data / np.median(links.data))
    return Matrix(links + links.T)


def _radii(network: Network) -> Floats:
    """Area grows with the citing documents; a corpus paper is never a mere dot."""
    cited = network.nodes["cited_by"].to_numpy(dtype=float)
    scale = min(4.5, (LARGEST - SMALLEST) / np.sqrt(max(cited.max(), 1)))
    radius = SMALLEST + scale * np.sqrt(np.maximum(cited - 1, 0))
    floor = np.where(network.nodes["in_corpus"], 2 * SMALLEST, SMALLEST)
    return np.asarray(np.maximum(radius, floor))


def _core(network: Network, ties: Matrix, parts: NDArray[np.int32]) -> Indices:
    """The best-connected nodes, less those merely cited once, and the best one of every part."""
    nodes, degree = network.nodes, np.diff(ties.indptr)
    citing = network.directed & (np.diff(network.links.indptr) > 0)
    minor = ~(citing | nodes["in_corpus"] | (nodes["cited_by"] != 1)).to_numpy(dtype=bool)
    ranked = np.lexsort((-degree, minor))
    best = ranked if len(nodes) <= SMALL_GRAPH else ranked[~minor[ranked]][:CORE_SIZE]
    return np.union1d(best, ranked[np.unique(parts[ranked], return_index=True)[1]])


def _hosts(ties: Matrix, core: Indices) -> Indices:
    """For each node, the position in `core` of the nearest core node.

    A tie's length grows with the log of the degree, or a much-cited work would host every paper.
    """
    lengths = ties.copy()
    degree = np.diff(ties.indptr)
    lengths.data = np.log(2 + np.repeat(degree, degree)) / lengths.data
    nearest = csgraph.dijkstra(lengths, indices=core, min_only=True, return_predecessors=True)[2]
    return np.searchsorted(core, nearest)


def _spirals(group: Indices, room: Floats, hole: Floats) -> Floats:
    """Set discs in order on sunflower spirals, one a group, each around a hole of that radius."""
    first = np.searchsorted(group, group)
    area = 1.45 * room**2  # discs on such a spiral cover about two thirds of it
    before = np.cumsum(area) - area
    distance = np.sqrt((hole[group] + room[first]) ** 2 + before - before[first])
    angle = (np.arange(len(group)) - first + group) * GOLDEN_ANGLE
    return np.column_stack([distance * np.cos(angle), distance * np.sin(angle)])


def _orbits(host: Indices, core: Indices, radius: Floats) -> tuple[Floats, Floats]:
    """Each node's offset from its host, and the room that each host needs with its satellites."""
    order = np.setdiff1d(np.arange(len(host)), core)
    order = order[np.argsort(host[order], kind="stable")]
    offsets = np.zeros((len(host), 2))
    offsets[order] = _spirals(host[order], radius[order] + SATELLITE_GAP, radius[core] + SMALLEST)
    room = np.zeros(len(core))
    np.maximum.at(room, host, np.hypot(*offsets.T) + radius)
    return offsets, np.maximum(room + SMALLEST, LABEL_ROOM + 2 * radius[core])


def _between_hosts(ties: Matrix, host: Indices, size: int) -> Matrix:
    """The ties among core nodes, each with those of its satellites."""
    pairs = ties.tocoo()
    rows, columns = host[pairs.row], host[pairs.col]
    apart = rows != columns
    return Matrix((pairs.data[apart], (rows[apart], columns[apart])), shape=(size, size))


def _place(ties: Matrix, community: Indices, room: Floats, parts: Indices) -> Floats:
    """The largest part in the middle, and the others around it. Parts are numbered by size."""
    xy = np.zeros((len(room), 2))
    reach = np.sqrt(np.bincount(parts, weights=room**2) / FILL)
    for part in np.flatnonzero(np.bincount(parts) > 1):
        members = np.flatnonzero(parts == part)
        xy[members] = reach[part] * _springs(ties[members][:, members], community[members])
    centres = _spirals(np.zeros(len(reach) - 1, dtype=np.intp), reach[1:], reach[:1])
    xy += np.vstack([(0, 0), centres])[parts]
    inner = np.argsort(parts, kind="stable")[: 2 * CORE_SIZE]
    xy[inner] = _gather(xy[inner], room[inner], community[inner])
    return xy * (ASPECT, 1)


def _springs(ties: Matrix, community: Indices) -> Floats:
    """Fruchterman and Reingold's layout, in the unit disc, starting from one of the communities."""
    pairs = sparse.triu(ties).tocoo()
    group = np.unique(community, return_inverse=True)[1]
    between = sparse.triu(_between_hosts(ties, group, group.max() + 1)).tocoo()
    start = _spring_layout(between, np.sqrt(between.data), None)[group]
    start += np.random.default_rng(SEED).normal(scale=0.1, size=start.shape)

    strength = ties.sum(axis=1)
    pull = pairs.data / np.sqrt(strength[pairs.row] * strength[pairs.col])
    pull *= np.where(group[pairs.row] == group[pairs.col], PULL_WITHIN_COMMUNITY, 1)
    return _rounded(_spring_layout(pairs, pull * len(group) / pull.sum(), start))


def _spring_layout(pairs: sparse.coo_array, pull: Floats, start: Floats | None) -> Floats:
    size = pairs.shape[0]
    if size == 1:
        return np.zeros((1, 2))
    graph: rustworkx.PyGraph[int, float] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(zip(pairs.row.tolist(), pairs.col.tolist(), pull.tolist(), strict=True))
    found = rustworkx.spring_layout(
        graph,
        pos=None if start is None else {n: (x, y) for n, (x, y) in enumerate(start.tolist())},
        num_iter=150,
        adaptive_cooling=False,
        weight_fn=float,
        seed=SEED,
    )
    return np.array([found[node] for node in range(size)])


def _rounded(xy: Floats) -> Floats:
    """Lay the long axis flat, and make the short one about as long."""
    xy = xy - xy.mean(axis=0)
    xy = xy @ np.linalg.eigh(xy.T @ xy)[1][:, ::-1]
    xy *= np.where(xy[0] > 0, -1, 1)  # an eigenvector's sign is arbitrary
    return np.asarray(xy / (2 * np.maximum(xy.std(axis=0), xy.std() / 4)))


def _gather(xy: Floats, room: Floats, community: Indices) -> Floats:
    """Draw the nodes to the middle while pushing apart those that overlap.

    This spreads crowds and closes empty space, which leaves room for labels everywhere. A gap
    stays between communities.
    """
    for step in range(GATHER_STEPS):
        out = np.hypot(*xy.T)
        pull = GRAVITY * np.minimum(out / max(out.mean(), 1), 3)  # hardest on stragglers
        xy *= 1 - pull[:, None] * max(1 - step / (0.8 * GATHER_STEPS), 0)
        if step % 10 == 0:
            reach = 2 * (room + COMMUNITY_GAP) * 1.3
            near = KDTree(xy).query_ball_point(xy, reach, return_sorted=True)
            a = np.repeat(np.arange(len(xy)), [len(found) for found in near])
            b = np.concatenate(near).astype(np.intp)
            once = (room[a] > room[b]) | ((room[a] == room[b]) & (a < b))
            a, b = a[once], b[once]
            wanted = room[a] + room[b] + COMMUNITY_GAP * (community[a] != community[b])
            share = room[b] / (room[a] + room[b])  # the smaller one gives way
        apart = xy[a] - xy[b]
        distance = np.maximum(np.hypot(*apart.T), 1e-9)
        push = 0.7 * apart.T * np.maximum(wanted / distance - 1, 0)
        for axis in (0, 1):
            xy[:, axis] += np.bincount(a, push[axis] * share, len(xy))
            xy[:, axis] -= np.bincount(b, push[axis] * (1 - share), len(xy))
    return xy
