import pytest

from bibgraph.errors import BibgraphError
from bibgraph.export import network as network_module
from bibgraph.export.choices import Choices, parse_years
from tests.export.graphs import edges, graph, network

A, B, C, X, Y, Z = "A 2000", "B 2005", "C 2010", "X 1950", "Y 1960", "Z n.d."
DEBATE = graph(
    {A: {X: 6, Y: 2}, B: {A: 3, X: 1, Y: 4}, C: {A: 1, X: 2, Z: 1}},
    wrote={"Ada": [A, C], "Bo": [B, C], "Xe": [X, Y]},
)


def keys(**choices):
    return network(DEBATE, **choices).nodes["key"].tolist()


def links(**choices):
    return edges(network(DEBATE, **choices))


def test_nodes_come_most_cited_first_with_their_counts():
    nodes = network(DEBATE).nodes
    assert nodes["key"].tolist() == [X, Y, A, Z, B, C]
    assert nodes["cited_by"].tolist() == [3, 2, 2, 1, 0, 0]
    assert nodes["mentions"].tolist() == [9, 6, 4, 1, 0, 0]


def test_weightings():
    assert links()[A, X] == 6
    assert set(links(weight="binary").values()) == {1}
    assert links(weight="fractional")[A, X] == 0.75


def test_a_fraction_is_of_all_that_the_paper_cites_whatever_the_filter():
    assert links(weight="fractional", corpus_only=True) == {(B, A): 0.375, (C, A): 0.25}


def test_min_weight_drops_works_left_without_an_edge_but_not_corpus_papers():
    assert links(min_weight=4) == {(A, X): 6, (B, Y): 4}
    assert set(keys(min_weight=4)) == {A, B, C, X, Y}


def test_top_and_min_cited_keep_the_citing_papers():
    assert links(top=1) == links(min_cited=3) == {(A, X): 6, (B, X): 1, (C, X): 2}


def test_years_apply_to_both_ends_and_leave_out_the_undated():
    assert links(years=(1955, 2005)) == {(A, Y): 2, (B, A): 3, (B, Y): 4}
    assert Z not in keys(years=(1900, None))


def test_self_citations_are_those_with_any_author_in_common():
    assert links().keys() - links(self_citations=False).keys() == {(C, A)}


def test_co_citation():
    assert links(network="co-citation") == {(X, Y): 2, (A, X): 2, (A, Y): 1, (A, Z): 1, (X, Z): 1}
    assert links(network="co-citation", weight="mentions", top=2) == {(X, Y): 2 + 1}
    assert links(network="co-citation", weight="fractional", min_weight=1.2) == {(X, Y): 1.5}


def test_coupling():
    assert links(network="coupling") == {(A, B): 2, (A, C): 1, (B, C): 2}
    assert links(network="coupling", weight="mentions") == {(A, B): 3, (A, C): 2, (B, C): 2}
    assert links(network="coupling", min_cited=3) == {(A, B): 1, (A, C): 1, (B, C): 1}
    assert links(network="coupling", top=2) == {(A, B): 2}


def test_coupling_over_a_large_graph_leaves_out_what_everyone_cites_and_says_so():
    papers = {f"P{n} 2000": {"Bible 1611": 1, f"W{n // 2} 1900": 1} for n in range(202)}
    coupling = network(graph(papers), network="coupling")
    assert coupling.links.nnz == 101
    assert "Bible 1611" in coupling.notes[0]


def test_authors():
    assert links(network="authors") == {
        ("Ada", "Xe"): 10,
        ("Bo", "Xe"): 7,
        ("Bo", "Ada"): 4,
        ("Ada", "Ada"): 1,
    }
    assert links(network="authors", self_citations=False, corpus_only=True) == {("Bo", "Ada"): 3}
    assert links(network="authors", weight="fractional")["Ada", "Xe"] == 1 + 0.5 / 2
    most_cited = network(DEBATE, network="authors").nodes.iloc[0]
    assert most_cited[["key", "year", "cited_by", "works"]].tolist() == ["Xe", 1950, 3, 2]


def test_authors_cited_together():
    assert links(network="author-co-citation") == {("Ada", "Xe"): 2}
    assert links(network="author-co-citation", weight="mentions") == {("Ada", "Xe"): 3 + 1}


def test_long_bylines_that_cite_each_other_are_refused_until_narrowed():
    wrote = {f"{paper}{n}": [f"{paper} 2000"] for paper in "AB" for n in range(4000)}
    teams = graph({"A 2000": {"B 2000": 1}}, wrote=wrote)
    with pytest.raises(BibgraphError, match=r"16,000,000 links.*--top"):
        network(teams, network="authors")
    assert network(teams, network="authors", top=2).links.nnz == 8000


def test_too_many_pairs_are_refused_with_the_way_out(monkeypatch):
    monkeypatch.setattr(network_module, "MAX_PAIRS", 4)
    with pytest.raises(BibgraphError, match="--top"):
        links(network="co-citation")
    assert len(links(network="co-citation", top=3)) == 3


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("1950-1990", (1950, 1990)),
        (" 1950 – 1990", (1950, 1990)),
        ("1950:1990", (1950, 1990)),
        ("1950-", (1950, None)),
        ("-1990", (None, 1990)),
        ("1973", (1973, 1973)),
    ],
)
def test_years_as_people_type_them(text, years):
    assert parse_years(text) == years


@pytest.mark.parametrize("text", ["", "-", "1950-90", "19501990", "fifties"])
def test_doubtful_years_are_refused(text):
    with pytest.raises(BibgraphError):
        parse_years(text)


def test_an_unknown_network_is_refused():
    with pytest.raises(BibgraphError, match="co-citation"):
        Choices(network="cocitation")
