"""The embedded store under harm, and where its engine differs from Neo4j."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date

import pytest
from click.testing import CliRunner

from bibgraph import BibgraphError, Graph
from bibgraph.cli import main
from bibgraph.graph import schema
from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence.load import load_records
from bibgraph.graph.queries import run_query
from bibgraph.graph.store import Target, engine, evidence_file, open_store
from bibgraph.graph.store.settings import get_setting, put_setting
from tests.graph.build import ingest, record, rows, snapshot, work

KANT = [work("Kant, I.", 1781, "Kritik"), work("Kant, I.", 1929, "Critique of reason")]
PAPER = record("a.pdf", work("Vale, Iris", 2010, "On Worlds"), *KANT, work("Lewis", 1973))
LATER = record("b.pdf", work("Okafor, M.", 2006, "Limits"), work("Lewis, D.", 1973, "Causation"))


@pytest.fixture
def folder(tmp_path):
    with open_store(Target(path=tmp_path / "store"), create=True) as store:
        ingest(store, PAPER)
    graph = Graph(tmp_path / "store")
    graph.merge("Kant 1781", "Kant 1929")
    graph.query("MATCH (p:Publication {key: 'Lewis 1973'}) SET p.note = 'hard'", write=True)
    return tmp_path / "store"


def seen(folder, **options):
    with open_graph(Target(path=folder, **options)) as store:
        return snapshot(store)


def flip(data):
    return data[:-500] + bytes([data[-500] ^ 1]) + data[-499:]


@pytest.mark.parametrize("harm", [None, flip, lambda data: data[:999], lambda data: b""])
def test_a_missing_or_damaged_cache_is_rebuilt_with_a_progress_bar(folder, harm):
    before, cache, shown = seen(folder), folder / "graph.cache", []

    @contextmanager
    def watch(label):
        yield lambda done, total: shown.append((label, done, total))

    cache.write_bytes(harm(cache.read_bytes())) if harm else cache.unlink()
    assert seen(folder, watch=watch) == seen(folder, watch=watch) == before
    assert shown == [("Rebuilding the graph", 1, 1)]


@pytest.mark.parametrize(
    "pattern", ["(n:Person)", "(n:Document)", "()-[n:CITES]->()", "()-[n:MENTIONS]->()"]
)
def test_each_way_of_writing_a_note_outlasts_the_cache(folder, pattern):
    graph, written = Graph(folder), {"a": 1, "type": "x", "title": "Dr", "label": "y"}
    for change in ("n += {type: 'x'}", "n.title = 'Dr'", "n.a = 1", "n.label = 'y'"):
        graph.query(f"MATCH {pattern} SET {change}", write=True)
        (folder / "graph.cache").unlink()
    found = graph.query(f"MATCH {pattern} RETURN n")["n"]
    assert len(found) and all(written.items() <= properties.items() for properties in found)


def test_a_graph_that_missed_a_commit_is_not_saved(folder, monkeypatch):
    commit = evidence_file.EvidenceFile.commit

    def interrupted(file):
        commit(file)
        monkeypatch.undo()
        raise KeyboardInterrupt

    with open_store(Target(path=folder)) as store:
        monkeypatch.setattr(evidence_file.EvidenceFile, "commit", interrupted)
        with pytest.raises(KeyboardInterrupt):
            load_records(store, [LATER])
        put_setting(store, "after", "Ctrl-C")
    assert Graph(folder).counts().documents == 2


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_large_graph_is_rebuilt_if_a_batch_fails_half_way(folder, monkeypatch, goes_on):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = seen(folder)
    monkeypatch.setattr(engine, "LARGE_NODES", 0)
    with open_store(Target(path=folder)) as store:
        store.transact(lambda: None)  # so that there is something to save
        with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
            patched.setattr("bibgraph.graph.evidence.load._tidy", interrupt)
            load_records(store, [LATER])
        assert not goes_on or snapshot(store) == before
    assert seen(folder) == before
    with open_store(Target(path=folder)) as store:
        ingest(store, LATER)
    assert Graph(folder).counts().documents == 2


def test_a_stale_cache_is_not_believed(folder):
    stale = (folder / "graph.cache").read_bytes()
    with open_store(Target(path=folder)) as store:
        ingest(store, LATER)
    before = seen(folder)
    (folder / "graph.cache").write_bytes(stale)
    assert seen(folder) == before


def test_a_graph_that_other_code_derived_is_derived_again(target, monkeypatch):
    with open_store(target, create=True) as store:
        ingest(store, PAPER)
        run_query(store, "MATCH ()-[c:CITES]->({key: 'Kant 1781'}) SET c.note = 'x'", write=True)
        before = snapshot(store)
        store.run_text("MATCH (p:Publication) SET p.year = 0", write=True)
    monkeypatch.setattr(schema, "DERIVATION", 0)
    with open_store(target) as store:
        assert snapshot(store) == before


def test_the_measures_that_an_earlier_release_stored_are_no_notes(target, monkeypatch):
    with open_store(target, create=True) as store:
        ingest(store, PAPER, LATER)
        change = "MATCH ()-[r:RESEMBLES]->() SET r.author = 100, r.same_year = true, r.mine = 1"
        run_query(store, change, write=True)
    monkeypatch.setattr(schema, "DERIVATION", 0)
    with open_store(target) as store:
        ((edge,),) = rows(store, "MATCH ()-[r:RESEMBLES]->() RETURN r")
    assert edge.keys() == {"verdict", "rule", "title", "mine"}


def test_a_stale_journal_from_a_sync_client_is_not_rolled_back(folder, monkeypatch):
    journal, caught = folder / "evidence.sqlite-journal", []
    commit = evidence_file.EvidenceFile.commit

    def copy_the_journal(evidence):
        if journal.exists():
            caught.append(journal.read_bytes())
        commit(evidence)

    monkeypatch.setattr(evidence_file.EvidenceFile, "commit", copy_the_journal)
    with open_store(Target(path=folder)) as store:
        store._evidence._db.execute("PRAGMA synchronous = OFF")  # the journal is hot at once
        ingest(store, LATER)
    monkeypatch.undo()
    before = seen(folder)
    assert caught
    for old in caught:
        journal.write_bytes(old)
        assert seen(folder) == before


def test_the_journal_of_a_killed_writer_is_rolled_back(folder):
    before = seen(folder)
    script = """if True:
        import os, sys, pathlib
        from bibgraph.graph.store.evidence_file import EvidenceFile
        evidence = EvidenceFile(pathlib.Path(sys.argv[1]), writable=True)
        evidence.write("correction", {str(n): os.urandom(9000).hex() for n in range(900)})
        os._exit(0)"""
    subprocess.run([sys.executable, "-c", script, folder / "evidence.sqlite"], check=True)
    assert (folder / "evidence.sqlite").stat().st_size > 1 << 20
    assert seen(folder) == before


@pytest.mark.parametrize(
    "harm",
    [
        None,
        lambda data: data[:5000],
        lambda data: b"",
        lambda data: b"?" * len(data),
        lambda data: data[:8192] + bytes(4096) + data[12288:],
    ],
)
def test_damaged_evidence_is_called_that_and_reset_sets_it_aside(folder, harm):
    file = folder / "evidence.sqlite"
    file.write_bytes(harm(file.read_bytes())) if harm else file.unlink()
    with pytest.raises(BibgraphError, match=r"evidence\.sqlite is damaged"):
        Graph(folder).ingest([])
    reset = ["db", "reset", "--store", str(folder)]
    assert CliRunner().invoke(main, reset, input="n\n").exit_code == 1
    assert CliRunner().invoke(main, [*reset, "--yes"]).exit_code == 0
    assert Graph(folder).counts().documents == 0
    assert (folder / "evidence.sqlite.damaged-1").exists() == bool(harm)


@pytest.mark.parametrize("state", ["whole", "no cache", "unfinished"])
def test_a_read_only_store_answers_and_is_left_as_it_is(folder, monkeypatch, state):
    if state == "no cache":
        (folder / "graph.cache").unlink()
    if state == "unfinished":
        with open_store(Target(path=folder)) as store:
            load_records(store, [LATER])
    files = {file: file.read_bytes() for file in folder.iterdir()}
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # even for root
    graph = Graph(folder)
    assert set(graph.query("most-cited")["key"]) == {"Kant 1781", "Lewis 1973"}
    assert graph.query("MATCH (p {note: 'hard'}) RETURN p.key").values.tolist() == [["Lewis 1973"]]
    with pytest.raises(BibgraphError, match="read-only"):
        graph.ignore("Lewis 1973")
    assert {file: file.read_bytes() for file in folder.iterdir()} == files


@pytest.mark.skipif(sys.platform != "linux", reason="the limit works on Linux")
def test_it_opens_in_little_address_space(folder):
    command = 'ulimit -v 4000000; exec "$0" -m bibgraph dedupe --store "$1"'
    subprocess.run(["sh", "-c", command, sys.executable, folder], check=True)


def test_a_full_disk_is_an_error_that_loses_nothing(folder):
    before = seen(folder)
    long = replace(LATER, warnings=(os.urandom(99_000).hex(),))
    with open_store(Target(path=folder)) as store:
        store._evidence._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(BibgraphError, match="full"):
            ingest(store, long)
    assert seen(folder) == before


def test_a_failed_transaction_leaves_both_parts_as_they_were(store):
    ingest(store, PAPER)
    before = snapshot(store)

    def fail():
        put_setting(store, "a", 1)
        ingest(store, LATER)
        requests.record(store, [requests.ignore(store, "Kant 1781", [])])
        dedupe(store)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.transact(fail)
    assert (snapshot(store), get_setting(store, "a")) == (before, None)


def test_documents_that_are_deleted_with_cypher_are_not_lost(target, tmp_path):
    with open_store(target, create=True) as store:
        ingest(store, PAPER, LATER)
        before = snapshot(store)
    graph = Graph(uri=target.uri) if target.uri else Graph(target.path)
    graph.query("MATCH (d:Document {path: 'a.pdf'}) DETACH DELETE d", write=True)
    graph.export("jsonl", tmp_path / "backup.jsonl")
    assert Graph(tmp_path / "restored").ingest(tmp_path / "backup.jsonl").graph.documents == 2
    graph.dedupe()
    with open_store(target) as store:
        assert snapshot(store) == before


def test_the_evidence_is_plain_sqlite(folder):
    with closing(sqlite3.connect(folder / "evidence.sqlite")) as db:
        ((value,),) = db.execute("SELECT value FROM kept WHERE kind = 'correction'")
    assert "merge Kant 1781 and Kant 1929" in value


def test_a_users_query_means_the_same_on_both_stores(store):
    ingest(store, PAPER, LATER, record("c.pdf", None, work("Abel", 1900)))
    ingest(
        store,
        record(
            "d.pdf", None, work("Lewis, David", 1973, "Zebras"), work("Kant, Im", 1781, "Kritik")
        ),
    )
    for cypher in (
        "CREATE (:Topic {name: 'a'})",
        "CREATE (:Topic {name: 'b', id: 7, type: 'wide', since: date('2020-02-03')})",
    ):
        run_query(store, cypher, write=True)
    topics = [{"name": "a"}, {"name": "b", "id": 7, "type": "wide", "since": date(2020, 2, 3)}]
    for cypher, answer in {
        "MATCH (p:Publication) WHERE p.title IS NULL AND p.year = 1900 RETURN p.name": [
            ["Abel 1900"]
        ],
        "MATCH (p:Publication {key: 'Lewis 1973b'}) RETURN p.title": [["Zebras"]],
        "MATCH (p:Person {family: 'Kant'}) RETURN p.name, p.title": [["Im Kant", None]],
        "MATCH (d:Document {path: 'a.pdf'}) RETURN d.name, d.title": [[None, None]],
        "MATCH (p:InCorpus {year: 2010}) RETURN p.authors[0], labels(p)": [
            ["Iris Vale", ["Publication", "InCorpus"]]
        ],
        "MATCH (p:Publication {unheard_of: 1}) RETURN p": [],
        "MATCH (t:Topic) RETURN t ORDER BY t.name": [[topic] for topic in topics],
        "RETURN 7 / 2, [n IN range(1, 3) WHERE n > 1 | n * 2], ';'; // ;": [[3, [4, 6], ";"]],
    }.items():
        assert store.run_text(cypher).rows == answer, cypher


def test_a_query_reads_no_file_unless_it_may_write(embedded_store, tmp_path):
    (tmp_path / "notes.csv").write_text("a,b\n")
    cypher = f"LOAD CSV FROM '{(tmp_path / 'notes.csv').as_uri()}' AS row RETURN row"
    with pytest.raises(BibgraphError, match="reads a file"):
        rows(embedded_store, cypher)
    assert embedded_store.run_text(cypher, write=True).rows == [[["a", "b"]]]
