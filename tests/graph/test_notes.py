"""What users add to the graph is never lost, and what they had in Neo4j is never touched."""

import pytest

from bibgraph import Graph
from bibgraph.graph import notes, rebuild
from bibgraph.graph.backup import backup_lines
from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import remove
from bibgraph.graph.queries import run_query
from bibgraph.graph.restore import restore
from bibgraph.graph.store import Target, open_store
from tests.graph.build import ingest, keys, record, reletter, rows, work

OWN = work("Okafor, M.", 2006, "Limits")
GERMAN, ENGLISH = work("Kant, I.", 1781, "Kritik"), work("Kant, I.", 1929, "Critique of reason")
NOTES = "MATCH (:Topic)<-[r:ABOUT]-(p:Read) RETURN p.key, p.note, r.page, p.bibgraph_id IS NOT NULL"
ON_EDGES = "MATCH ()-[c:CITES]->(p) WHERE c.why IS NOT NULL RETURN p.key, c.why, c.why_2"


@pytest.fixture
def store(target):
    with open_store(target, create=True) as opened:
        ingest(opened, record("a.pdf", OWN, GERMAN, (ENGLISH, 2)))
        yield opened


def annotate(store, key, note):
    text = """MATCH (p:Publication {key: $key})<-[c:CITES]-()
              SET p.note = $note, p:Read, c.stance = 'against', c.why = $note
              CREATE (p)-[:ABOUT {page: 7}]->(:Topic)"""
    run_query(store, text, {"key": key, "note": note}, write=True)


def test_additions_follow_merges_and_splits(store):
    annotate(store, "Kant 1781", "hard")
    annotate(store, "Kant 1929", "long")
    both = [requests.publication(store, key) for key in ("Kant 1781", "Kant 1929")]
    requests.record(store, [requests.merge(store, both)])
    dedupe(store)
    ((*notes, topics),) = rows(store, "MATCH (p:Read)-->(:Topic) RETURN p.note, p.note_2, count(*)")
    assert (sorted(notes), topics) == (["hard", "long"], 2)
    assert rows(store, "MATCH ()-[c:CITES]->() RETURN c.weight, c.stance") == [(3, "against")]
    assert rows(store, ON_EDGES) == [("Kant 1781", "hard", "long")]
    requests.undo(store, 1)
    assert rows(store, NOTES) == [("Kant 1781", "hard", 7, True), ("Kant 1929", "long", 7, True)]
    assert rows(store, ON_EDGES) == [("Kant 1781", "hard", None), ("Kant 1929", "long", None)]
    assert keys(store) == ["Kant 1781", "Kant 1929", "Okafor 2006"]


def test_additions_follow_a_better_reading(store):
    annotate(store, "Kant 1929", "long")
    ingest(store, record("a.pdf", OWN, work("Kant, Immanuel", 1929, "Critique of reason: Part")))
    assert rows(store, NOTES) == [("Kant 1929", "long", 7, True)]
    assert rows(store, "MATCH ()-[c:CITES]->() RETURN c.weight, c.stance") == [(1, "against")]


@pytest.mark.parametrize("reset", [False, True])
def test_an_annotated_work_outlives_its_evidence_and_returns(store, reset):
    annotate(store, "Kant 1781", "hard")
    if reset:
        rebuild.reset(store)
    else:
        remove(store, ["a.pdf"])
        dedupe(store)
    assert (keys(store), rows(store, NOTES)) == ([], [("Kant 1781", "hard", 7, False)])
    ingest(store, record("b.pdf", OWN, work("Kant, Immanuel", 1781, "Kritik")))
    assert rows(store, NOTES) == [("Kant 1781", "hard", 7, True)]
    assert rows(store, ON_EDGES) == [("Kant 1781", "hard", None)]


def test_a_citation_drawn_by_hand_stays(store):
    draw = "MATCH (a {key: 'Kant 1929'}), (b {key: 'Kant 1781'}) CREATE (a)-[:CITES]->(b)"
    run_query(store, draw, write=True)
    dedupe(store, full=True)
    assert rows(store, "MATCH (:Publication {key: 'Kant 1929'})-[:CITES]->(b) RETURN b.key") == [
        ("Kant 1781",)
    ]
    assert rows(store, "MATCH (p:InCorpus) RETURN p.name") == [("Okafor 2006",)]


def test_notes_travel_in_a_backup_and_come_back_after_a_reset(store, tmp_path):
    annotate(store, "Kant 1781", "hard")
    more = """MATCH (p:Person {family: 'Kant'}), (t:Topic), (d:Document)
              SET p.born = date('1724-04-22'), d.shelf = [1, 2]
              CREATE (t)-[:UNDER]->(:Field:Old {name: 'Logic'})"""
    run_query(store, more, write=True)
    everything = """MATCH (p:Person)-->(w:Read)-->(:Topic)-->(f:Old), (d:Document),
                          ()-[c:CITES]->(w)
                    RETURN toString(p.born), w.note, f.name, d.shelf, c.why"""
    expected, backup = [("1724-04-22", "hard", "Logic", [1, 2], "hard")], list(backup_lines(store))
    rebuild.reset(store)
    with open_store(Target(path=tmp_path / "other"), create=True) as other:
        for receiver in (store, other, other):
            restore(receiver, backup)
            dedupe(receiver)
            assert rows(receiver, everything) == expected
            assert rows(receiver, "MATCH (n:Person|Topic) RETURN count(n)") == [(3,)]


def test_a_note_that_is_changed_or_deleted_after_a_merge_stays_so(store):
    annotate(store, "Kant 1781", "hard")
    annotate(store, "Kant 1929", "long")
    both = [requests.publication(store, key) for key in ("Kant 1781", "Kant 1929")]
    requests.record(store, [requests.merge(store, both)])
    dedupe(store)
    run_query(store, "MATCH (p:Read) SET p.note_2 = 'short' REMOVE p.note", write=True)
    requests.undo(store, 1)
    rebuild.rebuild(store)
    assert rows(store, NOTES) == [("Kant 1781", None, 7, True), ("Kant 1929", "short", 7, True)]


def test_notes_stay_with_their_work_through_relettering_and_a_fuller_name(store):
    annotate(store, "Kant 1781", "hard")
    run_query(store, "MATCH (p:Person {family: 'Kant'}) SET p.note = 'born early'", write=True)
    ingest(store, record("b.pdf", None, work("Kant, Immanuel", 1781, "Anzeige")))
    reletter(store)
    assert rows(store, NOTES) == [("Kant 1781b", "hard", 7, True)]
    people = "MATCH (p:Person {family: 'Kant'}) RETURN p.name, p.note"
    assert rows(store, people) == [("Immanuel Kant", "born early")]


def test_the_note_on_an_ignored_citation_returns_with_it(store):
    annotate(store, "Kant 1781", "hard")
    requests.record(store, [requests.ignore(store, "Kant 1781", [])])
    dedupe(store)
    assert (rows(store, ON_EDGES), notes.waiting(store)) == ([], 2)
    requests.undo(store, 1)
    assert (rows(store, ON_EDGES), notes.waiting(store)) == ([("Kant 1781", "hard", None)], 0)


@pytest.mark.parametrize("target", ["neo4j"], indirect=True)
def test_other_peoples_nodes_are_left_alone(store):
    theirs = """CREATE (:Person {name: 'Kant', block: 'kant'})-[:AUTHORED]->
                (:Publication {key: 'Kant 1781'})-[:CITES]->(:Publication {key: 'Hume 1739'}),
                (:Document {path: 'a.pdf'}), (:Task {stage: 'works'}),
                (:File), (:Variant), (:Journal)"""
    store.run_text(theirs, write=True)
    everything = "MATCH (n) WHERE n.bibgraph_id IS NULL RETURN n, COUNT { (n)--() }"
    before = rows(store, everything)
    ingest(store, record("b.pdf", None, GERMAN))
    dedupe(store, full=True)
    rebuild.drop(store)
    assert rows(store, everything) == before
    assert rows(store, "MATCH (n) RETURN count(n)") == [(len(before),)]
    assert (
        rows(store, "SHOW INDEXES YIELD name WHERE name STARTS WITH 'bibgraph' RETURN name") == []
    )


def test_nodes_that_are_alike_keep_their_own_links_through_a_rebuild_and_a_merge(tmp_path):
    graph = Graph(tmp_path)
    cited = [work(f"Abel{letter}", 1990, f"Tides {letter}") for letter in "abcdefghijkl"]
    with open_store(graph.target, create=True) as store:
        ingest(store, record("a.pdf", work("Vale", 2010, "Worlds"), *cited))
    pair = "MATCH (a {key: $a}), (b {key: $b}) CREATE (a)-[:WITH_IT]->(:Pair)<-[:WITH_IT]-(b)"
    for one, other in zip(cited[::2], cited[1::2], strict=True):
        graph.query(pair, write=True, a=one.key, b=other.key)
    pairs = "MATCH (a)-->(:Pair)<--(b) WHERE a.key < b.key RETURN a.key, b.key ORDER BY a.key"
    before = graph.query(pairs)
    (tmp_path / "graph.cache").unlink()
    graph.undo(graph.merge(*(each.key for each in cited[::2])).number)
    assert len(before) == 6 and graph.query(pairs).equals(before)
