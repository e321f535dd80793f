"""Web of Science's references among fuller ones."""

import pytest

from bibgraph.formats.indexes.wos_references import cited_work
from bibgraph.works.abbreviations import abbreviates
from bibgraph.works.titles import title_and_numbers
from tests.formats.test_indexes import scopus
from tests.formats.test_into_the_graph import TYPST
from tests.graph.build import ingest, record, rows, work
from tests.pipeline.corpus import edges, graph_at
from tests.typeset import typeset

WORKS = "MATCH (p:Publication {in_corpus: false}) RETURN p.key, p.title, p.doi"


@pytest.mark.parametrize(
    ("source", "title", "expected"),
    [
        ("THEORY JUSTICE", "A Theory of Justice", True),
        ("PHILOS INVEST", "Philosophical Investigations: A Commentary", True),
        ("HDB NATL ACCOUNTS", "Handbook of National Accounts", True),
        ("ASPECTS HARBOUR LI", "Aspects of harbour life in the north", True),
        ("THEORY JUSTICE", "A Theory of Justice Revisited", False),
        ("THEORY JUSTICE", "A Theory of Criminal Justice", False),
        ("SALT 1900", "Salt 1901", False),
    ],
)
def test_what_a_source_abbreviates(source, title, expected):
    assert abbreviates(*(title_and_numbers(text)[0] for text in (source, title))) is expected


def test_they_join_the_right_work_and_never_replace_its_description(store):
    cited = [
        work("Dorn, Dan; Wills, Dee", 1986, "Salience: Speech and thought", publisher="Ebor"),
        work("Dorn, Dan", 1986, "Tolls", container="Journal of Political Economy", volume="7"),
        work("Ernst, Sara", 1990, "Ink", container="Handbook of Harbours", pages="5-9"),
        work("Falk, Uta", 1970, "Salt", container="Tides", volume="1", pages="1-5"),
        work("Falk, Uta", 1970, "Pepper", container="Tides", volume="1", pages="9-12"),
    ]
    abridged = [
        *["DORN D, 1986, SALIENCE SPEECH THOU, P12"] * 3,
        "Dorn Dan, 1995, SALIENCE",
        "Dorn D, 1986, J POLIT ECON, V7, P1, DOI 10.5555/tolls",
        "ERNST S, 1990, HDB HARBOURS, P5",
        "Ernst S, 1990, OTHER BOOK",
        "Ernst Sara, 1990, OTHER BOOK, P77",
        "Falk U, 1970, TIDES, V1, P9",
        "Falk U, 1970, TIDES",
    ]
    works = [*cited, *map(cited_work, abridged)]
    ingest(store, *(record(f"{n}.txt", None, one) for n, one in enumerate(works)))
    found = {title: (key, doi) for key, title, doi in rows(store, WORKS)}
    assert len(rows(store, WORKS)) == len(found)
    assert found.keys() == {*(one.title for one in cited), "OTHER BOOK", "TIDES"}
    assert found["Salience: Speech and thought"] == ("Dorn & Wills 1986", None)
    assert found["Tolls"] == ("Dorn 1986", "10.5555/tolls")


def test_a_pdf_and_both_indexes_end_on_one_node(target, tmp_path):
    article = "Justice as fairness. Philosophy and Public Affairs 14: 223-251."
    book = "A Theory of Justice. Cambridge, MA: Belknap Press."
    (tmp_path / "c").mkdir()
    (tmp_path / "c/a.pdf").write_bytes(
        typeset(TYPST.replace(article, book).replace("1985", "1971"))
    )
    entry = "PT J\nAU {}\nTI {}\nSO TIDES\nCR RAWLS J, 1971, THEORY JUSTICE\nPY {}\nER\n\n"
    (tmp_path / "c/savedrecs.txt").write_text(
        entry.format("Okafor, M", "FAIRNESS AMONG STRANGERS", 2006)
        + entry.format("Lind, P", "Salt and ink", 1999)
    )
    row = ["Vale I.", "On veils", "2010", "Tides", "", "Rawls J., A Theory of Justice, (1971)", ""]
    (tmp_path / "c/scopus.csv").write_bytes(scopus(row))
    graph = graph_at(target)
    assert graph.ingest(tmp_path / "c", jobs=1).graph.publications == 4
    assert edges(graph) == [
        ("Lind 1999", "Rawls 1971", 1),
        ("Okafor 2006", "Rawls 1971", 2),
        ("Vale 2010", "Rawls 1971", 1),
    ]
    assert graph.query(WORKS)["p.title"].tolist() == ["A Theory of Justice"]
