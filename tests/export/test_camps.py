"""Camps and centrality."""

import random

import networkx as nx
import pytest

from bibgraph.export.measures import measured, with_camps
from bibgraph.graph.analysis import centrality
from tests.export.graphs import edges, graph, network

SIZES = (14, 9, 5)


def debate(seed):
    """Three camps that share a canon and borrow from each other, and a survey of everything."""
    pick = random.Random(seed)
    canon = [f"Canon {n}" for n in range(12)]
    stock = [[f"Camp{camp} work {n}" for n in range(30)] for camp in range(len(SIZES))]
    everything = [work for works in stock for work in works]
    papers = {}
    for camp, size in enumerate(SIZES):
        for n in range(size):
            papers[f"Camp{camp} paper {n}"] = {
                **{work: pick.randint(1, 3) for work in pick.sample(everything, 4)},
                **{work: pick.randint(1, 5) for work in pick.sample(stock[camp], 12)},
                **{work: pick.randint(5, 60) for work in pick.sample(canon, 11)},
                **{f"Aside {camp} {n} {m}": 1 for m in range(pick.randint(5, 40))},
            }
    papers["Survey"] = dict.fromkeys([*canon, *everything, *(f"Rare {n}" for n in range(800))], 2)
    return graph(papers)


@pytest.mark.parametrize("seed", range(5))
def test_known_camps_are_recovered_despite_a_canon_and_a_survey(seed):
    nodes = with_camps(network(debate(seed))).nodes
    nodes["true"] = nodes["key"].str.extract(r"Camp(\d)")[0]
    papers = nodes[nodes["key"].str.contains("paper")]
    found = dict(zip(papers["true"], papers["community"], strict=True))
    assert sorted(found.values()) == [1, 2, 3]
    assert (papers["true"].map(found) == papers["community"]).all()
    works = nodes[nodes["key"].str.contains("work")]
    assert (works["true"].map(found) == works["community"]).mean() > 0.85
    assert set(nodes[nodes["key"].str.startswith("Canon")]["camp"]) == {"Common ground"}
    for true, name in zip(papers["true"], papers["camp"], strict=True):
        assert name.count(f"Camp{true} work") == 3


def test_a_work_is_in_the_same_camp_on_every_map():
    whole, part = (with_camps(network(debate(0), **c)).nodes for c in ({}, {"top": 30}))
    assert (
        part.set_index("key")["camp"].to_dict().items()
        <= dict(whole[["key", "camp"]].values).items()
    )


def test_centrality_agrees_with_networkx():
    found = measured(network(debate(0), min_cited=3))
    other = nx.DiGraph([(*pair, {"weight": weight}) for pair, weight in edges(found).items()])
    nodes = found.nodes.set_index("key")
    ranks = nx.pagerank(other, tol=1e-12)
    assert nodes["pagerank"].to_dict() == pytest.approx(ranks, abs=1e-7)
    between = nx.betweenness_centrality(other.to_undirected())
    assert nodes["betweenness"].to_dict() == pytest.approx(between, abs=1e-7)


def test_betweenness_of_a_part_is_said_to_be_so(monkeypatch):
    monkeypatch.setattr(centrality, "MAX_STEPS", 10_000)
    found = measured(network(debate(0)))
    among = found.nodes["betweenness"].count()
    assert 0 < among < len(found.nodes)
    assert f"among the {among} best-connected" in found.notes[0]
