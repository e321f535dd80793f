import gc
import socket
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest
from neo4j import GraphDatabase

from benchmarks._records import records
from benchmarks.scale import slow_plans
from bibgraph.errors import BibgraphError
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence.load import load_records
from bibgraph.graph.evidence.records import counts, stored_records
from bibgraph.graph.store import Target, open_store, server
from bibgraph.model import Mention, Reference
from scripts.neo4j_server import Server
from tests.graph.build import ingest, keys, record, rows, snapshot, work


def paper(n):
    return record(
        f"{n}.pdf", work("Ames, A.", 2000 + n, f"Study {n}"), work("Rawls, J.", 1971, "Law")
    )


def test_arguments_come_before_the_environment(monkeypatch):
    assert Target.resolve().uri is None
    monkeypatch.setenv("NEO4J_URI", "bolt://me:secret@127.0.0.1:1")
    monkeypatch.setenv("NEO4J_PASSWORD", "hidden")
    assert Target.resolve(path="here").uri is None
    assert str(Target.resolve()) == "Neo4j at bolt://127.0.0.1:1"
    assert "hidden" not in repr(Target.resolve())


def test_reading_does_not_create_a_store(target):
    with pytest.raises(BibgraphError, match="has no graph yet"), open_store(target):
        pass
    assert target.uri or not target.path.exists()


def test_a_newer_format_is_refused(target):
    with open_store(target, create=True) as store:
        store.run_text("MATCH (s:Bibgraph) SET s.format = 99", write=True)
    if not target.uri:
        with closing(sqlite3.connect(target.path / "evidence.sqlite")) as db, db:
            db.execute("UPDATE store SET format = 99")
    with pytest.raises(BibgraphError, match="format 99"), open_store(target, create=True):
        pass


def test_a_statement_writes_only_when_allowed(store):
    text = "CREATE (:Topic {code: $id, value: '1'})"
    with pytest.raises(BibgraphError, match="--write"):
        store.run_text(text, {"id": "a"})
    store.run_text(text, {"id": "a"}, write=True)
    assert store.run_text("MATCH (s:Topic) RETURN s") == (
        ["s"],
        [[{"code": "a", "value": "1"}]],
    )


def test_a_script_is_refused_before_any_of_it_runs(store):
    ingest(store, paper(1))
    with pytest.raises(BibgraphError):
        store.run_text("RETURN 1; MATCH (p:Person) DETACH DELETE p", write=True)
    assert counts(store).people == 2


def test_any_text_is_stored_as_it_is(store):
    texts = [
        "'\"\\ $rows }) //",
        "[1,  2]",
        '{"a": 1}',
        "a\nb\tc\x1f",
        "null",
        "汉字 😀",
        "x" * 70_000,
    ]
    cited = [
        Reference(work("Ames", 1900 + n, t), t, 1, mentions=(Mention(t, page=3, sentence=t),))
        for n, t in enumerate(texts)
    ]
    ingest(store, record("a\ud800.pdf", work("Zed", 1999, "Lone \ud800"), *cited))
    (found,) = stored_records(store)
    assert (found["path"], found["publication"]["title"]) == ("a?.pdf", "Lone ?")
    assert [reference["raw"] for reference in found["references"]] == texts
    stored = rows(store, "MATCH ()-[m:MENTIONS]->() RETURN m.raw")
    assert stored == sorted(((t,) for t in texts), key=str)
    sentences = rows(store, "MATCH ()-[c:CITES]->() RETURN c.sentences[0]")
    assert sentences == sorted(((" ".join(t[:2000].split()),) for t in texts), key=str)


def test_a_reader_finishes_deduplication_first(target):
    with open_store(target, create=True) as store:
        load_records(store, [paper(1)])
        assert counts(store).pending
    with open_graph(target) as store:
        assert keys(store) == ["Ames 2001", "Rawls 1971"]


def test_a_reader_notices_a_writer(neo4j_target):
    with open_store(neo4j_target, create=True) as writer, open_graph(neo4j_target) as reader:
        assert keys(reader) == []
        load_records(writer, [paper(1)])
        with pytest.raises(BibgraphError, match="another command changed"):
            keys(reader)


def test_writers_at_once_give_the_graph_of_one(target, embedded_store):
    def write(numbers):
        for n in numbers:
            with open_store(target, create=True) as store:
                ingest(store, paper(n))

    threads = [threading.Thread(target=write, args=([n, n + 3, 6],)) for n in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    ingest(embedded_store, *map(paper, range(7)))
    with open_store(target) as store:
        assert snapshot(store) == snapshot(embedded_store)


def test_a_wrong_address_gives_one_line(monkeypatch):
    monkeypatch.setattr(server, "STARTING_SECONDS", 0)
    with socket.socket() as held:  # bound, so that nothing else can listen there
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        for uri, words in ((f"bolt://{address}", "cannot reach"), (f"http://{address}", "bolt://")):
            with pytest.raises(BibgraphError, match=words) as raised, open_store(Target(uri)):
                pass
            assert "\n" not in str(raised.value)


@pytest.mark.usefixtures("neo4j_server")
def test_a_wrong_password_and_a_server_that_restarts(tmp_path, embedded_store):
    neo4j = Server(tmp_path, settings={"dbms.security.auth_enabled": "true"})
    neo4j.start()
    try:
        with GraphDatabase.driver(neo4j.uri, auth=("neo4j", "neo4j")) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO 'for the test'"
            driver.execute_query(change, database_="system")
        target = Target(neo4j.uri, password="for the test")
        wrong = replace(target, password="wrong")
        with pytest.raises(BibgraphError, match="refused the login"), open_store(wrong):
            pass
        with open_store(target, create=True) as store:
            attempts = []

            def load_and_crash():
                load_records(store, [paper(1), paper(2)])
                attempts.append(1)
                if len(attempts) == 1:
                    neo4j.kill()
                    neo4j.start()
                counts(store)

            store.transact(load_and_crash)
            dedupe(store)
            assert len(attempts) == 2
            ingest(embedded_store, paper(1), paper(2))
            assert snapshot(store) == snapshot(embedded_store)
    finally:
        neo4j.kill()


def test_no_statement_scans_if_planned_on_an_empty_database_or_on_stale_samples(
    tmp_path, neo4j_server
):
    neo4j = Server(tmp_path, settings={"db.index_sampling.background_enabled": "false"})
    neo4j.start()
    try:
        with (
            open_store(Target(neo4j.uri), create=True) as store,
            GraphDatabase.driver(neo4j.uri, notifications_min_severity="OFF") as driver,
        ):
            assert list(slow_plans(driver)) == []
            ingest(store, *records(30))
            driver.execute_query("CALL db.clearQueryCaches()")
            assert list(slow_plans(driver)) == []
    finally:
        neo4j.kill()


def test_a_kept_traceback_does_not_keep_the_store_open(tmp_path):
    target, kept = Target(path=tmp_path), []
    with open_store(target, create=True) as store:
        ingest(store, paper(1))
    for typo in ("MATCH (p:Publication RETURN p", "RETURN p.kye"):
        with pytest.raises(BibgraphError) as raised, open_store(target) as store:
            store.run_text(typo)
        kept.append(raised.value)
    with open_store(target) as store:
        ingest(store, paper(2))
    del raised
    kept.clear()
    gc.collect()
    with open_store(target) as store:
        assert keys(store) == ["Ames 2001", "Ames 2002", "Rawls 1971"]
        assert len(list(stored_records(store))) == 2
