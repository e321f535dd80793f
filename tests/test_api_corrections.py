"""Corrections and explanations through ``Graph``."""

import pytest

from bibgraph import BibgraphError, Graph
from bibgraph.graph.store import open_store
from tests.cli.test_correct import OKAFOR, SCAN
from tests.graph.build import ingest


@pytest.fixture
def graph(tmp_path):
    with open_store(Graph(tmp_path).target, create=True) as store:
        ingest(store, OKAFOR, SCAN)
    return Graph(tmp_path)


def test_each_correction_says_what_it_changed_and_is_undone(graph):
    before = graph.network().edges
    assert graph.merge("Kant 1781", "kant 1929").changes.renamed == [("Kant 1929", "Kant 1781")]
    second = graph.explain("Kripke 1972").spellings[1]
    assert (second.number, second.rule) == (2, "edition")
    graph.split("Kripke 1972", 2)
    graph.edit(file="scan.pdf", authors="Vane, T.", year=2010, title="Reply", pin="Vane")
    graph.cite("Vane", "Okafor 2006", 4)
    graph.ignore("June 2004", files="scan.pdf")
    graph.merge("Ruth Barcan", "Ruth Marcus", people=True)
    assert len(graph.explain_person("Ruth Marcus").works) == 3
    cited = dict(graph.query("what-it-cites", key="Vane")[["cited", "mentions"]].values)
    assert (cited["Okafor 2006"], cited["Kant 1781"], "June 2004" in cited) == (4, 3, False)
    assert graph.dedupe(keep_editions=True, dry_run=True).after.corrections == 6
    for correction in graph.corrections():
        assert correction.applies
        assert graph.undo(correction.number).summary == correction.summary
    assert graph.network().edges.equals(before)


def test_what_makes_no_correction_is_an_error(graph):
    for wrong in (
        lambda: graph.merge("Kant 1781"),
        lambda: graph.edit("Kant 1781"),
        lambda: graph.edit("Kant 1781", year="soon"),
        lambda: graph.cite("scan.pdf", "Kant 1781", -1),
        lambda: graph.undo(1),
    ):
        with pytest.raises(BibgraphError):
            wrong()
    assert graph.corrections() == []


def test_editions_that_the_rules_have_joined_can_be_merged_once(graph):
    with pytest.raises(BibgraphError, match="an edition of 'Kripke 1972'"):
        graph.ignore("Kripke 1980")
    assert "had joined" in graph.merge("Kripke 1972", "kripke 1980").summary
    with pytest.raises(BibgraphError, match="one work"):
        graph.merge("Kripke 1972", "Kripke 1980")
    graph.dedupe(keep_editions=True)
    assert len(graph.explain("Kripke 1972").spellings) == 2
    assert graph.corrections()[0].applies
