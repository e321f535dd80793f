"""A first ingest into Neo4j, which is built in an embedded store and copied."""

from pathlib import Path

import pytest

from bibgraph import Graph
from bibgraph.graph import copying
from bibgraph.graph.dedupe import open_graph
from tests.graph.build import rows, snapshot

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "corpus").iterdir())[:3]


def seen(graph):
    with open_graph(graph.target) as store:
        return [
            snapshot(store),
            rows(store, "MATCH (f:File) RETURN f.path, f.sha256, f.bibgraph_name"),
            rows(store, "MATCH (p:InCorpus) RETURN p.key"),
        ]


@pytest.mark.parametrize("interrupted", [False, True])
def test_it_gives_the_same_graph_and_ctrl_c_loses_nothing(
    neo4j_target, tmp_path, monkeypatch, interrupted
):
    here, there = Graph(tmp_path), Graph(uri=neo4j_target.uri)
    copy, copies = copying.copy_graph, []

    def copy_graph(*arguments):
        copies.append(copy(*arguments))
        if interrupted:
            raise KeyboardInterrupt

    monkeypatch.setattr(copying, "copy_graph", copy_graph)
    if interrupted:
        with pytest.raises(KeyboardInterrupt):
            there.ingest(EXAMPLES[:2], jobs=1)
        assert there.counts().documents == 2
    assert there.ingest(EXAMPLES[:2], jobs=1).files["read"] == (0 if interrupted else 2)
    assert there.query("MATCH (r:Ranking) RETURN size(r.works) > 0").values.tolist() == [[True]]
    here.ingest(EXAMPLES[:2], jobs=1)
    assert seen(there) == seen(here)
    for graph in (here, there):
        graph.ingest(EXAMPLES, jobs=1)
    assert (seen(there), len(copies)) == (seen(here), 1)
