"""What users add in Neo4j is never lost, and what they had there is never touched."""

import pytest

from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import remove
from bibgraph.graph.store import open_store
from tests.graph.build import ingest, keys, record, rows, work

OWN = work("Okafor, M.", 2006, "Limits")
GERMAN, ENGLISH = work("Kant, I.", 1781, "Kritik"), work("Kant, I.", 1929, "Critique of reason")
NOTES = "MATCH (:Topic)<-[r:ABOUT]-(p:Read) RETURN p.key, p.note, r.page, p.bibgraph_id IS NOT NULL"


@pytest.fixture
def store(neo4j_target):
    with open_store(neo4j_target, create=True) as opened:
        ingest(opened, record("a.pdf", OWN, GERMAN, (ENGLISH, 2)))
        yield opened


def annotate(store, key, note):
    text = """MATCH (p:Publication {key: $key})<-[c:CITES]-()
              SET p.note = $note, p:Read, c.stance = 'against'
              CREATE (p)-[:ABOUT {page: 7}]->(:Topic)"""
    store.run_text(text, {"key": key, "note": note}, write=True)


def test_additions_follow_merges_and_splits(store):
    annotate(store, "Kant 1781", "hard")
    annotate(store, "Kant 1929", "long")
    both = [requests.publication(store, key) for key in ("Kant 1781", "Kant 1929")]
    requests.record(store, [requests.merge(store, both)])
    dedupe(store)
    ((*notes, topics),) = rows(store, "MATCH (p:Read)-->(:Topic) RETURN p.note, p.note_2, count(*)")
    assert (sorted(notes), topics) == (["hard", "long"], 2)
    assert rows(store, "MATCH ()-[c:CITES]->() RETURN c.weight, c.stance") == [(3, "against")]
    requests.undo(store, 1)
    assert len(rows(store, NOTES)) == 2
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
        store.erase(keep_schema=True)
    else:
        remove(store, ["a.pdf"])
        dedupe(store)
    assert (keys(store), rows(store, NOTES)) == ([], [("Kant 1781", "hard", 7, False)])
    ingest(store, record("b.pdf", OWN, work("Kant, Immanuel", 1781, "Kritik")))
    assert rows(store, NOTES) == [("Kant 1781", "hard", 7, True)]


def test_a_citation_drawn_by_hand_stays(store):
    draw = "MATCH (a {key: 'Kant 1929'}), (b {key: 'Kant 1781'}) CREATE (a)-[:CITES]->(b)"
    store.run_text(draw, write=True)
    dedupe(store, full=True)
    assert rows(store, "MATCH (:Publication {key: 'Kant 1929'})-[:CITES]->(b) RETURN b.key") == [
        ("Kant 1781",)
    ]
    assert rows(store, "MATCH (p:InCorpus) RETURN p.name") == [("Okafor 2006",)]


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
    store.erase(keep_schema=False)
    assert rows(store, everything) == before
    assert rows(store, "MATCH (n) RETURN count(n)") == [(len(before),)]
    assert (
        rows(store, "SHOW INDEXES YIELD name WHERE name STARTS WITH 'bibgraph' RETURN name") == []
    )
