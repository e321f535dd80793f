"""The example corpus gives the graph that its sources describe."""

import re
from collections import Counter

from bibgraph import Graph
from tests.pipeline.corpus import EXAMPLES


def plain(title):
    return re.sub(r"\W", "", title.lower())


def test_the_demo_graph_is_right(tmp_path):
    library = (EXAMPLES / "source/works.bib").read_text("utf-8")
    titles = dict(re.findall(r"@\w+\{(\w+),.*?title = \{\{(.*?)\}\}", library, re.S))
    expected = Counter()
    for source in EXAMPLES.glob("source/[!_]*.typ"):
        text = source.read_text("utf-8")
        citing = re.search(r'title: "(.*)"', text)[1]
        expected.update((plain(citing), plain(titles[k])) for k in re.findall(r"[@<](\w+)", text))

    graph = Graph(tmp_path / "store")
    summary = graph.ingest(EXAMPLES / "corpus")
    assert (summary.failures, summary.warnings) == ({}, {})
    assert graph.counts().publications == len(titles)
    rows = graph.query("MATCH (a:Publication)-[c:CITES]->(b) RETURN a.title, b.title, c.weight")
    assert {(plain(a), plain(b)): weight for a, b, weight in rows.to_numpy()} == expected

    assert len(graph.network().edges) == len(expected)
    assert len(graph.query("most-cited", top=3)) == 3
    assert [file.name for file in graph.export("gephi", tmp_path).files] == [
        "nodes.csv",
        "edges.csv",
    ]
    assert "bibgraph" in graph.report()
