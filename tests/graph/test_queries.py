import pytest

from bibgraph.errors import BibgraphError
from bibgraph.graph.analysis import ranking
from bibgraph.graph.queries import query, run_query, saved_queries
from bibgraph.graph.store import open_store
from bibgraph.model import Mention, Reference
from bibgraph.works.classics import library, work_of
from tests.export.debate import load_debate
from tests.graph.build import ingest, record, work

A, B, C = "Adler 2000", "Brook 2005", "Cole & Brook 2010"
G, T, Z = "Gödel 1931", "Tarski 1936", "Zeno 1955"

# name, parameters, and the leading columns of each row
ANSWERS = [
    ("most-cited", {"top": "3"}, [(G, 3, 9), (Z, 2, 7), (B, 1, 4)]),
    ("most-mentioned", {}, [(G, 3, 9), (Z, 2, 7), (B, 1, 4), (A, 1, 3), (T, 1, 2)]),
    ("most-cited-authors", {"top": 2}, [("Kurt Gödel", 3, 9), ("Zed Zeno", 2, 7)]),
    ("most-mentioned-authors", {"top": 3}, [("Kurt Gödel", 9), ("Zed Zeno", 7), ("Bo Brook", 4)]),
    ("who-cites", {"key": "godel 1931"}, [(A, G, 6), (C, G, 2), (B, G, 1)]),
    ("who-cites", {"key": C}, []),
    (
        "citing-sentences",
        {"key": G},
        [
            (A, G, 2, "Gödel showed <b>this</b>."),
            (A, G, 7, "So Gödel was right."),
            (B, G, None, "Gödel never said so."),
        ],
    ),
    ("citing-sentences", {"key": T}, []),
    ("what-it-cites", {"key": B}, [(B, A, 3), (B, G, 1), (B, Z, 0)]),
    ("what-it-cites", {"key": G}, []),
    (
        "passages",
        {"key": G},
        [(G, "9", 1, 1, [B]), (G, "173", 2, 2, [A, B]), (G, "180", 1, 1, [A])],
    ),
    ("passages", {"key": T}, []),
    ("reception", {"key": A}, [(A, 2005, 1, 3, 1, 1.0), (A, 2010, 0, 0, 1, 0.0)]),
    ("central", {"top": 2}, [(G,), (Z,)]),
    ("debate", {}, [(C, B, 4), (B, A, 3)]),
    ("co-cited-with", {"key": G}, [(G, Z, 2), (G, A, 1), (G, B, 1), (G, T, 1)]),
    ("co-citation", {"among": 3}, [(G, Z, 2), (B, G, 1), (B, Z, 1)]),
    ("coupled-with", {"key": B}, [(B, C, 2), (B, A, 1)]),
    ("coupling", {}, [(B, C, 2), (A, B, 1), (A, C, 1)]),
    (
        "author-to-author",
        {"top": 3},
        [("Bo Brook", "Zed Zeno", 7), ("Cy Cole", "Zed Zeno", 7), ("Ada Adler", "Kurt Gödel", 6)],
    ),
    ("path", {"from": C, "to": T}, [(C,), (B,), (A,), (T,)]),
    ("path", {"from": C, "to": G}, [(C,), (G,)]),
    ("path", {"from": T, "to": C}, [(C,), (B,), (A,), (T,)]),
    ("path", {"from": T, "to": Z}, []),
    ("by-decade", {}, [(1930, 2, 4, 11), (1950, 1, 2, 7), (2000, 2, 2, 7)]),
    ("self-citation", {}, [(C, 1, 4, 3, 13)]),
    ("read-next", {}, [(G,), (Z,), (T,)]),
    ("path", {}, [(B,), (G,)]),
    ("path", {"to": T}, [(B,), (A,), (T,)]),
    ("path", {"from": A}, [(A,), (G,)]),
    ("picture-debate", {"works": 1}, [(A, 6, G), (C, 4, B), (B, 3, A), (C, 2, G), (B, 1, G)]),
    ("picture-debate", {"top": 2}, [(C, 7, Z), (A, 6, G)]),
    ("picture-work", {"key": A}, [(A, 6, G), (A, 3, B), (A, 2, T)]),
]


def brief(value):
    return value.get("key", value.get("weight")) if isinstance(value, dict) else value


def answers(store):
    for name, params, expected in ANSWERS:
        width = len(expected[0]) if expected else 1
        rows = run_query(store, name, params).rows
        yield name, params, [tuple(map(brief, row[:width])) for row in rows]


def test_every_saved_query_has_known_answers():
    assert {name for name, _, _ in ANSWERS} == set(saved_queries())


def test_known_answers(store):
    load_debate(store)
    assert list(answers(store)) == ANSWERS


def test_each_runs_as_it_stands_and_finds_something(store):
    load_debate(store)
    for saved in saved_queries().values():
        if saved.name == "central" and store.embedded:  # only Neo4j keeps a ranking, for Browser
            continue
        pasted = store.run_text(saved.text)
        assert pasted.rows, saved.name
        assert pasted == run_query(store, saved.name), saved.name


def test_an_empty_graph_has_empty_answers(store):
    for name in saved_queries():
        assert query(store, name).empty, name


def test_cypher_only_reads_unless_told_to_write(store):
    load_debate(store)
    retitle = "MATCH (p:Publication {key: $key}) SET p.title = 'New' RETURN p.title AS title"
    titles = "MATCH (p:Publication) WHERE p.title IN ['New', 'Refused'] RETURN p.key AS key"
    with pytest.raises(BibgraphError, match="--write"):
        query(store, retitle.replace("New", "Refused"), {"key": G})
    assert query(store, titles).to_dict("list") == {"key": []}
    query(store, retitle, {"key": G}, write=True)
    assert query(store, titles).to_dict("list") == {"key": [G]}


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("who-cites", {"key": "Tarsky 1937"}, T),
        ("most-citd", {}, "did you mean most-cited"),
        ("most-cited", {"limit": 3}, "it takes top"),
        ("most-cited", {"top": "3 UNION"}, "whole number"),
    ],
)
def test_mistakes_are_explained(embedded_store, name, params, message):
    load_debate(embedded_store)
    with pytest.raises(BibgraphError, match=message):
        query(embedded_store, name, params)


def test_a_books_sentences_are_not_held_once_for_each_of_its_references(store):
    def cited(n):
        mention = Mention("x", "narrative", 1 + n, sentence=f"{n} " + "so " * 600)
        return Reference(work(f"Name{n}, A.", 1900, f"Work {n}"), f"{n}", 1, mentions=(mention,))

    ingest(store, record("book.pdf", work("Ames, A.", 2000, "All"), *map(cited, range(1000))))
    (found,) = run_query(store, "citing-sentences", {"key": "Name7 1900"}).rows
    assert (found[2], found[3][:4]) == (8, "7 so")


def test_editions_and_loci_meet_on_one_work(store):
    def paper(name, year, edition, *mentions):
        cited = Reference(edition, "Kant", len(mentions), mentions=mentions)
        return record(f"{name}.pdf", work(f"{name}, A.", year, f"On {name}"), cited)

    def at(locator):
        return Mention(
            locator, locator=locator, sentence="So.", note="1", note_text=f"See {locator}."
        )

    german = work("Kant, I.", 1956, "Kritik der reinen Vernunft", container="Werke", volume="2")
    english = work("Kant, Immanuel", 1998, "Critique of Pure Reason")
    by_locus = work_of(library().text_of(english))
    ingest(
        store,
        paper("Young", 1990, german, at("B 75"), at("B160")),
        paper("Ames", 2000, english, at("A51/B75–6")),
        paper("Marsh", 2000, by_locus, at("A51"), at("Bxvi")),
        record("other.pdf", work("Other, A.", 2000, "On nothing")),
    )
    key = {"key": "Kant 1781"}
    assert [row[1:4] for row in run_query(store, "passages", key).rows] == [
        ["Bxvi", 1, 1],
        ["A51/B75", 3, 3],
        ["B160", 1, 1],
    ]
    assert [row[1:] for row in run_query(store, "reception", key).rows] == [
        [1990, 1, 2, 1, 1.0],
        [2000, 2, 3, 3, 0.667],
    ]
    first = run_query(store, "citing-sentences", key).rows[0]
    assert (first[0], first[3], first[4]) == ("Young 1990", "So.", "See B 75.")


def test_browser_is_told_how_to_rank_a_large_graph(neo4j_target, monkeypatch):
    monkeypatch.setattr(ranking, "MAX_KEPT_EDGES", 1)
    favourite = saved_queries()["central"].text
    with open_store(neo4j_target, create=True) as store:
        load_debate(store)
        ((advice, *_),) = store.run_text(favourite).rows
        assert "query central --write" in advice
        answer = run_query(store, "central", write=True)
        assert answer.rows[0][0] == G
        assert store.run_text(favourite) == answer
