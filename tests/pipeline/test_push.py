"""A push never deletes or reverts what was done at the other end.

Its logic is the same for any store, so most of these push into a second embedded one.
"""

import shutil
from dataclasses import replace

import pytest

from bibgraph import BibgraphError, Graph
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.journals import save_journals
from bibgraph.graph.evidence.load import FileResult, load
from bibgraph.graph.store import open_store
from bibgraph.pipeline.push import push
from tests.graph import build
from tests.graph.build import record, work
from tests.graph.killing import kill_at

KANT = [work("Kant, I.", 1781, "Kritik"), work("Kant, I.", 1929, "Critique of reason")]
VALE = record(
    "/a.pdf", work("Vale", 2010, "Worlds"), *KANT, work("Quine", 1960, "Word"), sha256="a"
)
WU = record("/b.pdf", work("Wu", 2020, "Rivers"), work("Quine", 1960, "Object"), sha256="b")
NOTE = "MATCH (p:Publication {key: $key}) SET p.note = $note"


def ingest(graph, *records):
    with open_store(graph.target, create=True) as store:
        load(store, [FileResult(r.path, r.sha256, (r,), "method", "stamp") for r in records])
        dedupe(store)


def pushed(source, destination):
    with open_store(source.target) as here, open_store(destination.target, create=True) as there:
        return push(here, there)


def look(graph, what="snapshot"):
    with open_store(graph.target) as store:
        return getattr(build, what)(store)


@pytest.fixture
def here(tmp_path):
    ingest(graph := Graph(tmp_path / "here"), VALE)
    ingest(graph, WU)
    graph.merge("Kant 1781", "Kant 1929")
    graph.query(NOTE, write=True, key="Quine 1960", note="first")
    return graph


@pytest.fixture
def there(here, tmp_path):
    pushed(here, graph := Graph(tmp_path / "there"))
    return graph


def test_a_moved_store_is_known_and_says_what_it_removed(here, neo4j_target, tmp_path):
    here.push(neo4j_target.uri)
    moved = Graph(shutil.move(here.target.path, tmp_path / "thesis"))
    moved.remove(WU.path)
    moved.undo(1)
    moved.query(NOTE, write=True, key="Quine 1960", note="second")
    result = moved.push(neo4j_target.uri)
    assert (result.removed, result.undone) == ([WU.path], ["merge Kant 1781 and Kant 1929"])
    assert look(Graph(uri=neo4j_target.uri)) == look(moved)
    with pytest.raises(BibgraphError, match="embedded store into Neo4j"):
        moved.push()


def test_another_store_in_the_same_folder_removes_nothing(here, there):
    before = look(there, "weights")
    shutil.rmtree(here.target.path)
    ingest(
        here, record("/c.pdf", work("Ito", 1999, "Hills"), work("Quine", 1960, "Ways"), sha256="c")
    )
    pushed(here, there)
    assert look(there, "weights") == before | {("Ito 1999", "Quine 1960c"): 1}


def test_an_older_copy_of_the_store_removes_nothing(here, there, tmp_path):
    copy = Graph(shutil.copytree(here.target.path, tmp_path / "copy"))
    ingest(here, record("/c.pdf", work("Ito", 1999, "Hills"), sha256="c"))
    here.ignore("Quine 1960b")
    pushed(here, there)
    before = look(there)
    pushed(copy, there)
    assert look(there) == before


def test_a_correction_that_is_made_again_prevails_there_too(here, there):
    for count in (3, 5, 3):
        here.cite("a.pdf", "Quine 1960", count)
        pushed(here, there)
        assert look(there) == look(here)


def test_what_was_done_there_stays(here, there):
    there.undo(1)
    there.remove(WU.path)
    ingest(there, replace(VALE, sha256="newer", references=VALE.references[1:]))
    there.cite("a.pdf", "Quine 1960", 7)
    there.query(NOTE, write=True, key="Quine 1960", note="mine")
    before = look(there)
    for _ in range(2):
        assert len(pushed(here, there).left) == 3
        assert look(there) == before


def test_a_file_that_was_also_ingested_there_stays(here, there):
    ingest(there, WU)
    here.remove(WU.path)
    assert pushed(here, there).removed == []
    assert "Wu 2020" in look(there, "keys")


def test_relettering_travels_and_notes_there_stay_with_their_work(here, there):
    there.query(NOTE, write=True, key="Quine 1960b", note="mine")
    here.dedupe(reletter=True)
    pushed(here, there)
    notes = there.query("MATCH (p) WHERE p.note IS NOT NULL RETURN p.key, p.title, p.note")
    assert sorted(notes.values.tolist()) == [
        ["Quine 1960a", "Object", "mine"],
        ["Quine 1960b", "Word", "first"],
    ]


def test_a_first_push_copies_the_graph_that_would_be_derived(here, target):
    book = work("Ito", 1999, "Hills and Dales")
    chapter = work("Ito", 1999, "Moors", container=book.title, pages="1-9")
    article = work("Sen", 1980, "Tides", container="Mind", volume="3")
    ingest(here, record("/c.pdf", None, book, chapter, article, sha256="c"))
    with open_store(here.target) as store:
        save_journals(store, [{"bibgraph_id": "j", "name": "Mind", "title_key": "mind"}])
    here.query("MATCH (p:Person) SET p.title = 'Dr' CREATE (p)-[:LIKES]->(:Topic)", write=True)
    there = Graph(target.path) if target.uri is None else Graph(uri=target.uri)
    pushed(here, there)
    assert look(there) == look(here)
    for cypher in ("MATCH ()-[r]->() RETURN type(r) AS x", "MATCH (p:InCorpus) RETURN p.key AS x"):
        assert sorted(there.query(cypher)["x"]) == sorted(here.query(cypher)["x"])
    assert {"PART_OF", "PUBLISHED_IN"} <= set(there.query("MATCH ()-[r]->() RETURN type(r) AS x").x)
    before = look(there)
    assert there.dedupe().changes.renamed == [] and look(there) == before


def test_a_first_push_may_be_killed_at_any_moment(here, tmp_path):
    expected = look(here)
    for moment in range(1, 42, 5):
        there = Graph(tmp_path / str(moment))
        with kill_at(moment):
            pushed(here, there)
        pushed(here, there)
        assert look(there) == expected, moment
