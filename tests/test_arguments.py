"""The Python API takes the command line's forms."""

import pytest

from bibgraph import BibgraphError, Graph


@pytest.fixture
def graph(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "e.csv").write_text("Vale 1985,Lewis 1973\nVale 1985,Frege 1892\n")
    graph = Graph("~/store")
    graph.ingest("~/e.csv", since="2020-01-31", jobs="1")
    return graph


def test_text_becomes_years_numbers_and_paths(graph, tmp_path):
    assert graph.target.path == tmp_path / "store"
    for years in ("1950-1990", (1950, 1990), range(1950, 1986)):
        nodes = graph.network(years=years, top="5", network="Citation").nodes
        assert sorted(nodes["key"]) == ["Lewis 1973", "Vale 1985"]
    assert graph.export("CSV", "~/out.csv").files == [tmp_path / "out.csv"]


def test_what_cannot_be_understood_is_named(graph):
    with pytest.raises(BibgraphError, match="since='last week'"):
        graph.ingest("~/e.csv", since="last week")
    with pytest.raises(BibgraphError, match="not a range of years"):
        graph.network(years="the sixties")
    with pytest.raises(BibgraphError, match="no option 'min_citations'"):
        graph.network(min_citations=2)
