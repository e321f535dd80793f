"""What bibgraph 0.1.0 stored opens whole. format1/make.py wrote these stores with that version."""

import json
import os
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from neo4j import GraphDatabase

from bibgraph import BibgraphError, Graph
from bibgraph.cli import main
from bibgraph.graph.store import Target, open_store
from bibgraph.graph.store.server import Neo4jStore
from bibgraph.graph.upgrade import embedded
from tests.graph.build import keys, rows, snapshot
from tests.graph.killing import killed_at

STORES = Path(__file__).parent / "format1"


def old_folder(folder, name="ladybug-022"):
    with zipfile.ZipFile(STORES / f"{name}.zip") as archive:
        archive.extractall(folder)
    return Target(path=folder)


def old_database(target):
    held = json.loads((STORES / "neo4j.json").read_text())
    store = Neo4jStore(target)
    store.drop_schema()
    store.close()
    with GraphDatabase.driver(target.uri) as driver, driver.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
        session.execute_write(lambda tx: [tx.run(text).consume() for text in held["schema"]])
        create = """UNWIND $rows AS row CREATE (n:$(row[1])) SET n = row[2]
                    RETURN row[0], elementId(n)"""
        new = dict(session.run(create, rows=held["nodes"]).values())
        link = """UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0]
                  MATCH (b) WHERE elementId(b) = row[1]
                  CREATE (a)-[r:$(row[2])]->(b) SET r = row[3]"""
        session.run(link, rows=[[new[a], new[b], *rest] for a, b, *rest in held["edges"]]).consume()
        session.run("MATCH (t:Topic) SET t.since = date(t.since)").consume()
    return target


def run(target, *arguments):
    store = ["--uri", target.uri] if target.uri else ["--store", str(target.path)]
    result = CliRunner().invoke(main, [*arguments, *store])
    assert result.exit_code == 0, result.output
    return result.stdout


def assert_whole(target, name, questions=slice(None)):
    expected = json.loads((STORES / f"{name}.expected.json").read_text("utf-8"))
    assert run(target, "corrections") == expected["corrections"]
    for cypher, answer in list(expected["answers"].items())[questions]:
        found = json.loads(run(target, "query", cypher, "--format", "json"))
        assert sorted((list(row.values()) for row in found), key=str) == sorted(answer, key=str)


@pytest.mark.parametrize("name", ["ladybug-022", "ladybug-017"])
def test_an_embedded_store_opens_whole_and_its_file_stays(tmp_path, name):
    target = old_folder(tmp_path / "Łukasz", name)
    before = (target.path / "graph.lbdb").read_bytes()
    assert_whole(target, name)
    assert (target.path / "graph.lbdb").read_bytes() == before
    (target.path / "graph.cache").unlink()
    assert_whole(target, name)
    with open_store(target) as store:  # a property of the user's makes way for one of bibgraph's
        mine = "MATCH (p:Publication {key: 'Lewis 1973b'}) RETURN p.publisher, p.publisher_2"
        assert rows(store, mine) == [("Blackwell", "mine")]
    run(target, "corrections", "--undo", "2")
    with open_store(target) as store:
        assert {"Rawls 1971", "Rawls 1999"} & set(keys(store)) == {"Rawls 1999"}


def test_the_upgrade_names_the_keys_that_todays_rules_change(tmp_path, monkeypatch, caplog):
    def read_without_the_merge(old, workshop):
        lines = (STORES / "ladybug-022.jsonl").read_text("utf-8").splitlines(keepends=True)
        text = "".join(line for line in lines if "merge Kant" not in line)
        (workshop / embedded.BACKUP).write_text(text.replace("Kant 1781", "Kant 1787"), "utf-8")

    monkeypatch.setattr(embedded, "_write_backup", read_without_the_merge)
    graph = Graph(old_folder(tmp_path).path)
    assert graph.explain("Kant 1787").work.title == "Critique of Pure Reason"
    assert "still find their works: Kant 1787 is now Kant 1781." in caplog.text


def test_a_neo4j_database_opens_whole_even_after_kills(neo4j_target):
    target = old_database(neo4j_target)
    for moment in (5, 14):  # before its contents are set aside, and when its graph is half gone
        assert killed_at(moment, "status", "--uri", target.uri)
    assert_whole(target, "neo4j")
    with open_store(target) as store:
        assert rows(store, "MATCH (n:Correction|Setting) RETURN n") == []
        assert rows(store, "MATCH (p:Read) RETURN p.key") == [("Mill 1843",)]


def test_a_backup_opens_with_its_keys_and_corrections(target, tmp_path):
    graph = Graph(uri=target.uri) if target.uri else Graph(target.path)
    assert graph.ingest(STORES / "ladybug-022.jsonl").files["read"] == 1
    assert_whole(target, "ladybug-022", slice(1))


def test_keys_of_format_1_stay_even_where_a_new_store_would_choose_others(tmp_path):
    swapped = tmp_path / "swapped.jsonl"
    text = (STORES / "ladybug-022.jsonl").read_text("utf-8")
    swapped.write_text(text.replace('"key":"Lewis 1973a"', '"key":"Lewis 1973x"'), "utf-8")
    graph = Graph(tmp_path / "store")
    graph.ingest(swapped)
    assert graph.explain("Lewis 1973x").work.title == "Causation"


def test_a_killed_upgrade_is_begun_again(tmp_path):
    with open_store(old_folder(tmp_path / "calm")) as store:
        expected = snapshot(store)
    target = old_folder(tmp_path / "killed")
    for moment in (4, 20):
        assert killed_at(moment, "status", "--store", target.path)
        assert not (target.path / "evidence.sqlite").exists()
    with open_store(target) as store:
        assert snapshot(store) == expected
    assert not (target.path / "upgrading").exists()


def test_a_read_only_old_store_is_upgraded_in_memory(tmp_path, monkeypatch):
    target = old_folder(tmp_path)
    monkeypatch.setattr(os, "access", lambda *asked: asked != (tmp_path, os.W_OK))  # even for root
    assert_whole(target, "ladybug-022", slice(0))
    assert [file.name for file in tmp_path.iterdir()] == ["graph.lbdb"]


def test_without_the_extra_the_error_names_it(tmp_path, monkeypatch):
    monkeypatch.setattr(embedded, "find_spec", lambda name: None)
    with pytest.raises(BibgraphError, match=r"\[upgrade\]"), open_store(old_folder(tmp_path)):
        pass
    assert not (tmp_path / "evidence.sqlite").exists()


def test_an_old_file_that_was_cut_short_is_called_damaged_and_can_be_reset(tmp_path):
    target = old_folder(tmp_path)
    (tmp_path / "graph.lbdb").write_bytes((tmp_path / "graph.lbdb").read_bytes()[:9000])
    with pytest.raises(BibgraphError, match=r"graph\.lbdb is damaged"), open_store(target):
        pass
    run(target, "db", "reset", "--yes")
    assert (tmp_path / "graph.lbdb.damaged-1").stat().st_size == 9000
    assert Graph(tmp_path).counts().documents == 0
