import os
import subprocess
import sys
from pathlib import Path

import numpy as np
from scipy.spatial.distance import pdist

from bibgraph.export import layout
from bibgraph.export.layout import draw
from tests.export.graphs import camps, graph, network


def camp_of(nodes):
    return nodes["key"].str.extract(r"Camp(\d)")[0]


def test_each_camp_is_a_community_and_lies_together():
    nodes = draw(network(camps(3, papers=5, shared=6, own=4)))
    nodes = nodes.assign(camp=camp_of(nodes)).dropna(subset="camp")
    assert len(set(zip(nodes["camp"], nodes["community"], strict=True))) == 3
    assert set(nodes["community"]) == {1, 2, 3}
    centres = nodes.groupby("camp")[["x", "y"]].mean().to_numpy()
    nearest = np.linalg.norm(nodes[["x", "y"]].to_numpy()[:, None] - centres, axis=2).argmin(axis=1)
    assert (nearest == nodes["camp"].astype(int)).mean() > 0.95


def test_no_two_nodes_overlap_and_size_follows_citing_documents():
    nodes = draw(network(camps(4, papers=8, shared=10, own=25)))
    first, second = np.triu_indices(len(nodes), k=1)
    radius = nodes["r"].to_numpy()
    assert (pdist(nodes[["x", "y"]]) >= radius[first] + radius[second]).all()
    assert nodes[~nodes["in_corpus"]]["r"].is_monotonic_decreasing
    assert radius[0] > 3 * radius.min()


def test_nodes_beyond_the_core_and_unconnected_parts_all_get_a_place(monkeypatch):
    monkeypatch.setattr(layout, "CORE_SIZE", 5)
    chain = {f"Link{n} 2000": {f"Link{n + 1} 2000": 1} for n in range(20)}
    nodes = draw(network(graph(chain | {f"Alone{n} 2000": {} for n in range(30)})))
    assert len(nodes) == 51
    assert pdist(nodes[["x", "y"]]).min() > 2 * layout.SMALLEST


def test_the_smallest_graphs():
    assert np.isfinite(draw(network(graph({"A 2000": {}})))[["x", "y"]].to_numpy()).all()
    assert pdist(draw(network(graph({"A 2000": {"B 2001": 1}, "B 2001": {}})))[["x", "y"]]) > 12


def test_another_process_draws_the_same_map():
    code = (
        "from tests.export.graphs import camps, network; from bibgraph.export.layout import draw;"
        "print(draw(network(camps(4, 6, 8, 3))).to_json())"
    )
    other = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        text=True,
    )
    assert other.strip() == draw(network(camps(4, 6, 8, 3))).to_json()
