from bibgraph.export.choices import Choices
from bibgraph.export.fetch import read_graph
from bibgraph.export.uses import passages, reception
from bibgraph.graph.queries import run_query
from tests.export.debate import KEYS, load_debate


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
