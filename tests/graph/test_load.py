from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.journals import save_journals, title_key
from bibgraph.graph.evidence.load import FileResult, FileState, known_files, load, remove
from bibgraph.graph.evidence.records import counts, stored_records
from bibgraph.model import Reference
from tests.graph.build import ingest, keys, record, rows, weights, work

OWN = work("Okafor, Marta", 2006, "The limits of similarity")
RAWLS, LEWIS = work("Rawls, J.", 1971, "Justice"), work("Lewis, D.", 1973, "Causation")


def put(store, path, content, *cited, own=OWN):
    load(store, [FileResult(path, content, (record(path, own, *cited),), "v1", "t1")])
    dedupe(store)


def paths(store):
    return [found["path"] for found in stored_records(store)]


def test_weights(store):
    edition, listed = work("Rawls, J.", 1999, "Justice"), work("Quine, W.", 1960, "Word")
    statute = work("", 1998, "Human Rights Act", kind="statute")
    put(store, "print.pdf", "1", (RAWLS, 2), (edition, 3), (LEWIS, 1), (listed, 0), OWN, statute)
    put(store, "preprint.pdf", "2", (RAWLS, 4), (LEWIS, 2))
    assert rows(
        store, "MATCH (a)-[c:CITES]->(b) RETURN b.key, c.weight, c.count, b.times_cited"
    ) == [
        ("Lewis 1973", 2, 2, 2),
        ("Quine 1960", 1, 0, 0),
        ("Rawls 1971", 5, 5, 5),
    ]
    assert keys(store) == ["Lewis 1973", "Okafor 2006", "Quine 1960", "Rawls 1971"]


def test_a_crawled_edge_never_changes_a_counted_one(store):
    crawled = [Reference(cited, count=1, origin="external") for cited in (RAWLS, LEWIS)]
    ingest(store, record("openalex:W1", OWN, *crawled, source="openalex"))
    assert counts(store).in_corpus == 0
    put(store, "a.pdf", "1", (RAWLS, 3))
    assert rows(
        store, "MATCH (a)-[c:CITES]->(b) RETURN a.in_corpus, b.key, c.weight, c.origin"
    ) == [
        (True, "Lewis 1973", 1, "openalex"),
        (True, "Rawls 1971", 3, "counted"),
    ]


def test_a_changed_file_replaces_its_evidence_and_a_failure_does_not(store):
    put(store, "a.pdf", "1", RAWLS)
    put(store, "a.pdf", "2", LEWIS)
    load(store, [FileResult("a.pdf", failure="truncated"), FileResult("b.pdf", failure="empty")])
    dedupe(store)
    assert weights(store) == {("Okafor 2006", "Lewis 1973"): 1}
    assert known_files(store) == {
        "a.pdf": FileState("a.pdf", "2", "v1", "", "truncated"),
        "b.pdf": FileState("b.pdf", failure="empty"),
    }


def test_a_document_stays_while_any_path_has_it_and_then_leaves_no_trace(store):
    put(store, "b.pdf", "1", RAWLS, own=None)
    load(store, [FileResult("a.pdf", "1"), FileResult("never read.pdf", "9")])
    assert dedupe(store).renamed == [("b n.d.", "a n.d.")]
    assert (paths(store), sorted(known_files(store))) == (["a.pdf"], ["a.pdf", "b.pdf"])
    assert remove(store, ["a.pdf"]) == 0
    assert paths(store) == ["b.pdf"]
    assert remove(store, ["b.pdf", "unknown.pdf"]) == 1
    dedupe(store)
    assert rows(store, "MATCH (n) WHERE NOT n:Bibgraph AND NOT n:Kept RETURN n") == []
    assert store.kept_kinds() == ["keys"]


def test_rereading_a_file_of_many_articles_drops_those_it_no_longer_gives(store):
    articles = [record("all.xml", cited, item=n) for n, cited in enumerate((RAWLS, LEWIS))]
    ingest(store, *articles)
    ingest(store, articles[0])
    assert keys(store) == ["Rawls 1971"]


def test_journals_are_linked_before_and_after_an_ingest(store):
    put(store, "a.pdf", "1", work("Lewis", 1973, "Causation", container="The Journal of Ideas"))
    ideas = {"bibgraph_id": "j1", "name": "Ideas", "title_key": title_key("Journal of Ideas")}
    save_journals(
        store, [ideas, {"bibgraph_id": "j2", "name": "Mind", "eissn": "1234567X", "sjr": 2}]
    )
    put(store, "b.pdf", "2", work("Ayer", 1950, "Truth", container="M.", issn="1234-567x"))
    found = rows(store, "MATCH (p)-[:PUBLISHED_IN]->(j) RETURN p.key, j.name, j.sjr")
    assert found == [("Ayer 1950", "Mind", 2.0), ("Lewis 1973", "Ideas", None)]
