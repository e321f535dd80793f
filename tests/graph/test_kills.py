"""A command that is killed loses nothing, and running it again ends where one calm run would."""

import shutil

import pytest

from benchmarks._records import records
from bibgraph import Graph
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.store import open_store
from tests.graph.build import ingest, snapshot
from tests.graph.killing import killed_at


def seen(graph):
    with open_graph(graph.target) as store:
        return snapshot(store)


@pytest.fixture
def graph(tmp_path):
    graph = Graph(tmp_path / "store")
    with open_store(graph.target, create=True) as store:
        for paper in records(3):
            ingest(store, paper)
    one, other, third = graph.query("most-cited")["key"][:3]
    graph.merge(one, other)
    graph.query("MATCH (p:Publication {key: $key}) SET p.note = 'x'", write=True, key=third)
    return graph


@pytest.mark.parametrize("moment", [1, 4, 11, 18])
def test_dedupe(graph, tmp_path, moment):
    calm = Graph(shutil.copytree(graph.target.path, tmp_path / "calm"))
    calm.dedupe(reletter=True)
    before = seen(graph)
    assert killed_at(moment, "dedupe", "--reletter", "--store", graph.target.path)
    assert seen(graph) == (before if moment == 1 else seen(calm))


def test_export(graph, tmp_path):
    backup = tmp_path / "backup.jsonl"
    graph.export("jsonl", backup)
    earlier = backup.read_bytes()
    graph.ignore(graph.query("most-cited")["key"][5])
    before = seen(graph)
    assert killed_at(1, "export", "jsonl", backup, "--store", graph.target.path)
    assert (backup.read_bytes(), seen(graph)) == (earlier, before)
    graph.export("jsonl", backup)
    assert backup.read_bytes() != earlier


def test_push(graph, neo4j_target):
    command = ["push", "--store", graph.target.path, "--uri", neo4j_target.uri]
    there = Graph(uri=neo4j_target.uri)
    assert killed_at(10, *command)  # with the documents there, and their keys not yet
    assert there.counts().documents == 3
    for moment in (7, 12):
        assert killed_at(moment, *command)
    graph.push(neo4j_target.uri)
    assert seen(there) == seen(graph)
