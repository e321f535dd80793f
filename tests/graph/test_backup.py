import json

import pytest

from bibgraph import Graph
from bibgraph.errors import BibgraphError
from bibgraph.graph import rebuild
from bibgraph.graph.backup import backup_lines, is_backup
from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import dedupe, keep_editions
from bibgraph.graph.evidence.journals import save_journals
from bibgraph.graph.evidence.load import FileResult, known_files, load, remove
from bibgraph.graph.restore import restore
from bibgraph.graph.store import Target, open_store
from bibgraph.graph.store.kept import Kind
from bibgraph.model import to_json
from bibgraph.pipeline.push import push
from tests.graph.build import ingest, keys, record, snapshot, weights, work

EDITIONS = [work("Rawls, J.", year, "Justice", container="Ideas") for year in (1971, 1999)]
PAPER = record("a.pdf", work("Okafor", 2006, "Limits\u2028"), *EDITIONS, work("June", 2004))
OTHER = record("b.pdf", work("Vane", 2010, "Reply"), work("Okafor", 2006))


@pytest.fixture
def source(embedded_store):
    ingest(embedded_store, PAPER, OTHER)
    load(embedded_store, [FileResult("copy.pdf", known_files(embedded_store)["a.pdf"].sha256)])
    save_journals(embedded_store, [{"bibgraph_id": "j", "title_key": "ideas", "sjr": 1.5}])
    keep_editions(embedded_store, True)
    requests.record(embedded_store, [requests.ignore(embedded_store, "June 2004", [])])
    dedupe(embedded_store)
    return embedded_store


def test_the_summary_counts_a_backup_as_read(source, tmp_path):
    (tmp_path / "backup.jsonl").write_text("".join(backup_lines(source)), "utf-8")
    summary = Graph(tmp_path / "restored").ingest(tmp_path / "backup.jsonl")
    assert (summary.files["read"], summary.files["skipped"]) == (1, 0)
    assert (summary.documents, summary.references) == (2, 4)


def test_a_backup_gives_the_same_graph_with_its_corrections(source, store):
    text = "".join(backup_lines(source))
    assert is_backup(text.encode()[:100])
    for _ in range(2):
        assert restore(store, text.splitlines())[0] == 2
        dedupe(store)
        assert snapshot(store) == snapshot(source)
    requests.undo(store, 1)
    assert "June 2004" in keys(store)


def test_extracted_records_can_be_loaded(embedded_store):
    line = json.dumps(to_json(OTHER)).encode()
    assert is_backup(line)
    assert not is_backup(b'{"path": "/etc", "size": 3}')
    restore(embedded_store, [b"\xef\xbb\xbf" + line + b"\r\n", b"\n"])
    dedupe(embedded_store)
    assert weights(embedded_store) == {("Vane 2010", "Okafor 2006"): 1}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (['{"bibgraph_backup": 99}'], "newer bibgraph"),
        (['{"bibgraph_backup": 1, "documents": 3}'], "holds 0 of its 3"),
        (['{"bibgraph_backup": 1}', '{"path": "a.pdf", "refer'], "line 2"),
        (['{"path": "a.pdf", "references": [{"count": "many"}]}'], "line 1.*count"),
        (['{"journal": {"bibgraph_id": "j", "year": "soon"}}'], "line 1.*year"),
        (["[]"], "line 1"),
        (['{"note": {"what": "label", "on": []}}'], "line 1.*no node"),
    ],
)
def test_a_damaged_backup_is_named_with_the_cause(embedded_store, lines, words):
    with pytest.raises(BibgraphError, match=f"old.jsonl.*{words}"):
        restore(embedded_store, lines, "old.jsonl")


def test_a_new_kind_of_kept_thing_travels_by_itself(source, tmp_path):
    marks, own = Kind("mark", int), Kind("_mark", int)
    for kind in (marks, own):
        kind.put(source, {"a": 1})
    for name, copy in {
        "restored": lambda to: restore(to, list(backup_lines(source))),
        "pushed": lambda to: push(source, to),
    }.items():
        with open_store(Target(path=tmp_path / name), create=True) as other:
            copy(other)
            assert (marks.get(other), own.get(other)) == ({"a": 1}, {})


def test_a_backup_is_not_replaced_by_an_emptier_graph(tmp_path):
    graph, backup = Graph(tmp_path / "store"), tmp_path / "backup.jsonl"
    with open_store(graph.target, create=True) as store:
        ingest(store, PAPER, OTHER)
    for change in (lambda: graph.ignore("June 2004"), lambda: graph.undo(1)) * 2:
        graph.export("jsonl", backup)
        change()
    before = backup.read_bytes()
    for records, loss in (([], "more documents"), ([PAPER, OTHER], "ignore June 2004")):
        with open_store(graph.target) as store:
            rebuild.reset(store)
            ingest(store, *records)
        with pytest.raises(BibgraphError, match=f"{loss}.*--force"):
            graph.export("jsonl", backup)
    assert backup.read_bytes() == before
    graph.export("jsonl", backup, force=True)
    assert backup.read_bytes() != before


def test_push_again_follows_the_source_and_leaves_the_rest(source, neo4j_target):
    with open_store(neo4j_target, create=True) as server:
        assert push(source, server).documents == 2
        assert snapshot(server) == snapshot(source)
        ingest(server, record("direct.pdf", work("Wu", 2020, "Direct")))
        remove(source, ["b.pdf"])
        requests.undo(source, 1)
        push(source, server)
        assert keys(server) == sorted([*keys(source), "Wu 2020"])
        assert "June 2004" in keys(server)
