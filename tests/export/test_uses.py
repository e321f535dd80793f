from bibgraph.export.choices import Choices
from bibgraph.export.fetch import read_graph
from bibgraph.export.uses import passages, reception
from bibgraph.graph.queries import run_query
from bibgraph.model import Mention, Reference
from tests.export.debate import KEYS, load_debate
from tests.graph.build import ingest, record, work


def test_the_map_is_given_what_the_queries_answer(store):
    load_debate(store)
    graph, keys = read_graph(store, Choices()), sorted(KEYS)
    places, years = passages(store, graph, keys), reception(graph, keys)
    assert places
    assert years
    for key in keys:
        rows = run_query(store, "passages", {"key": key}).rows
        assert places.get(key, []) == [(row[1], row[3], row[4]) for row in rows]
        rows = run_query(store, "reception", {"key": key}).rows
        assert years.get(key, []) == [(*row[1:4], row[5]) for row in rows if row[2]]


def test_the_pages_of_two_editions_are_counted_apart(store):
    def paper(author, year, *locators):
        book = work("Rawls, John", year, "A Theory of Justice")
        mentions = tuple(Mention("Rawls", locator=locator) for locator in locators)
        cited = Reference(book, f"Rawls {year}", len(mentions), mentions=mentions)
        return record(f"{author}.pdf", work(author, 2010, f"{author} on fairness"), cited)

    ingest(store, paper("Berg", 1999, "12", "§ 3"), paper("Lind", 1971, "12", "xii", "§ 3"))
    expected = [("xii (1971)", 1), ("12 (1971)", 1), ("12 (1999)", 1), ("§3", 2)]
    rows = run_query(store, "passages", {"key": "Rawls 1971"}).rows
    assert [(row[1], row[3]) for row in rows] == expected
    charted = passages(store, read_graph(store, Choices()), ["Rawls 1971"])["Rawls 1971"]
    assert [place[:2] for place in charted] == expected
