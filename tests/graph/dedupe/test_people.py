from dataclasses import replace

from bibgraph.model import Name
from tests.graph.build import ingest, people, record, rows, work


def test_initials_join_the_one_fuller_name(store):
    cited = [
        work("Lewis, D.", 1969, "Convention"),
        work("Lewis, David K.", 1973, "Causation"),
        work("Lewis, David", 1986, "Plurality"),
        work("Lewis, C. I.", 1946, "Valuation"),
    ]
    ingest(store, record("a", None, *cited))
    assert people(store) == [
        ("C. I. Lewis", ["Lewis 1946"]),
        ("David K. Lewis", ["Lewis 1969", "Lewis 1973", "Lewis 1986"]),
    ]


def test_an_ambiguous_initial_goes_by_shared_works_and_coauthors_or_nowhere(store):
    ingest(
        store, record("a", None, work("Lewis, D.", 2000, "Ants"), work("Lewis, D.", 2001, "Bees"))
    )
    ingest(store, record("b", None, work("Lewis, David", 1990, "Cats")))
    assert people(store) == [("David Lewis", ["Lewis 1990", "Lewis 2000", "Lewis 2001"])]
    cited = [
        work("Lewis, Daniel; Ito, K.", 1991, "Dogs"),
        work("Lewis, D.; Ito, K.", 2002, "Eels"),
        work("Lewis, David", 2001, "Bees"),
    ]
    ingest(store, record("c", None, *cited))
    assert people(store) == [
        ("D. Lewis", ["Lewis 2000"]),
        ("Daniel Lewis", ["Lewis & Ito 1991", "Lewis & Ito 2002"]),
        ("David Lewis", ["Lewis 1990", "Lewis 2001"]),
        ("K. Ito", ["Lewis & Ito 1991", "Lewis & Ito 2002"]),
    ]


def test_middle_names_and_joint_works_tell_people_apart(store):
    cited = [work("Roe, Ann B.", 1990, "X"), work("Roe, Ann C.", 1991, "Y")]
    ingest(store, record("a", None, *cited, work("Webb, S.; Webb, Sid", 1900, "Z")))
    assert [name for name, _ in people(store)] == [
        "Ann B. Roe",
        "Ann C. Roe",
        "S. Webb",
        "Sid Webb",
    ]


def test_editors_and_author_ids(store):
    def by(given, title, **fields):
        return replace(
            work("", 1990, title, **fields), authors=(Name("Roe", given, author_id="7"),)
        )

    ingest(store, record("a", None, by("Bill", "Essays", edited=True), by("H. W.", "Maps")))
    found = rows(store, "MATCH (p:Person)-[r:EDITED]->(w) RETURN p.authorId, r.position, w.title")
    assert found == [("7", 1, "Essays")]
    assert rows(store, "MATCH (p:Person) RETURN count(*)") == [(1,)]
