"""Corrections follow a file that changes, and a reading of it that changes."""

from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner

from bibgraph import Graph
from bibgraph.cli import main
from bibgraph.graph import corrections
from bibgraph.graph.corrections import Edit, requests
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import remove
from bibgraph.model import Name, Reference
from tests.graph.build import ingest, record, weights, work

EXAMPLES = Path(__file__).parents[2] / "examples" / "corpus"
CITED = [
    work(f"{name}, A.", 1950 + n, f"On {name}s") for n, name in enumerate(("Ash", "Elm", "Oak"))
]
SCAN = record("c/scan.pdf", None, *CITED, sha256="1")


@pytest.fixture
def store(embedded_store):
    return embedded_store


def corrected(store, *records):
    ingest(store, *records)
    identity = Edit((Name("Vale", "I."),), 2010, "On Worlds")
    for make in (
        lambda: requests.edit_file(store, "scan.pdf", identity),
        lambda: requests.ignore(store, "Ash 1950", []),
        lambda: requests.cite(store, "scan.pdf", "Elm 1951", 5),
        lambda: requests.cite(store, "scan.pdf", work("Yew", 1999, "Bows"), 2),
    ):
        requests.record(store, [make()])
        dedupe(store)
    return weights(store)


def test_a_highlighted_pdf_keeps_its_corrections(tmp_path):
    file, graph = tmp_path / "paper.pdf", Graph(tmp_path / "store")
    file.write_bytes((EXAMPLES / "two-inks.pdf").read_bytes())
    graph.ingest(file)
    graph.edit(file=file, authors="Vale, Iris", year=2010, title="Worlds")
    graph.ignore(graph.query("most-cited")["key"][0])
    before = graph.network().edges
    with pypdfium2.PdfDocument(file.read_bytes()) as pdf:
        page, raw = pdf[0], pypdfium2.raw
        raw.FPDFPage_CloseAnnot(raw.FPDFPage_CreateAnnot(page.raw, raw.FPDF_ANNOT_HIGHLIGHT))
        pdf.save(file)
    summary = graph.ingest(file)
    assert (summary.documents, summary.lapsed) == (1, {})
    assert graph.network().edges.equals(before)


def test_they_follow_an_extended_file_and_follow_it_back(store):
    before = corrected(store, SCAN)
    longer = record(SCAN.path, None, work("Fir", 1900, "Cones"), *CITED, sha256="2")
    ingest(store, longer)
    assert weights(store) == before | {("Vale 2010", "Fir 1900"): 1}
    requests.record(store, [requests.ignore(store, "Oak 1952", [])])
    ingest(store, SCAN)
    assert weights(store).keys() == before.keys() - {("Vale 2010", "Oak 1952")}


@pytest.mark.parametrize("path", ["elsewhere/scan.pdf", "c/scan (highlighted).pdf"])
def test_they_follow_a_file_that_is_saved_under_another_path(store, path):
    before = corrected(store, SCAN)
    ingest(store, replace(SCAN, path=path, sha256="2"))
    remove(store, [SCAN.path])
    dedupe(store)
    assert weights(store) == before


def test_they_do_not_follow_a_name_to_another_paper(store):
    corrected(store, replace(SCAN, publication=work("Vail", 2010, "Worlds")))
    ingest(store, record(SCAN.path, work("Wu", 2020, "Rivers"), *CITED, sha256="2"))
    assert weights(store) == {("Wu 2020", cited.key): 1 for cited in CITED}
    assert len(corrections.newly_lapsed(store)) == 4
    assert corrections.newly_lapsed(store) == []


def test_they_follow_references_into_the_chapters_of_a_book(store):
    corrected(store, SCAN)
    chapter = record(SCAN.path, work("Wu", 2010, "Trees"), *CITED, sha256="1", item=1)
    ingest(store, replace(SCAN, references=()), chapter)
    assert weights(store) == {
        ("Vale 2010", "Yew 1999"): 2,
        ("Wu 2010", "Elm 1951"): 5,
        ("Wu 2010", "Oak 1952"): 1,
    }


NOTE = "See Ann Ash, Roots and Branches (York: Ebor, 1950), 12; and Ann Ash, Leaves (York, 1950)."
ROOTS, LEAVES = (work("Ash, Ann", 1950, title) for title in ("Roots and Branches", "Leaves"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            Reference(ROOTS, NOTE),
            Reference(ROOTS, "Ann Ash, Roots and Branches (York: Ebor, 1950)"),
        ),
        (Reference(ROOTS, NOTE[4:50]), Reference(work("Ann Ash", 1950, ROOTS.title), NOTE)),
        (Reference(replace(ROOTS, title="Roots and"), NOTE[4:50]), Reference(ROOTS, NOTE[:54])),
        (Reference(work("Ebor", 1950, "York"), NOTE[4:50]), Reference(ROOTS, NOTE[4:50])),
        (Reference(ROOTS, "———. 1950. Roots and Branches."), Reference(ROOTS, NOTE[4:50])),
    ],
)
def test_a_correction_outlasts_another_cut_of_the_text(store, old, new):
    other = Reference(LEAVES, NOTE)
    ingest(store, record("a.pdf", None, old))
    requests.record(store, [requests.ignore(store, old.work.key, [])])
    ingest(store, record("a.pdf", None, other, new))
    assert store.run_text("MATCH ()-[:CITES]->(p) RETURN p.title").rows == [["Leaves"]]


def test_a_correction_does_not_stray_to_a_neighbour_in_its_note(store):
    roots, leaves = Reference(ROOTS, NOTE), Reference(LEAVES, NOTE)
    ingest(store, record("a.pdf", None, roots, leaves))
    requests.record(store, [requests.ignore(store, "Ash 1950b", [])])
    for cited in ([leaves], [leaves, roots]):
        ingest(store, record("a.pdf", None, *cited))
        assert store.run_text("MATCH ()-[:CITES]->(p) RETURN p.title").rows == [["Leaves"]]


def test_a_new_row_of_an_edge_list_keeps_corrections_and_a_lost_one_is_named(tmp_path):
    table, graph = tmp_path / "edges.csv", Graph(tmp_path / "store")
    lines = ["Vale 2010,Kant 1781,2", "Wu 2006,Kant 1929,1", "Wu 2006,Rawls 1999,1"]
    table.write_text("\n".join(lines))
    graph.ingest(table)
    graph.merge("Kant 1781", "Kant 1929")
    graph.edit("Rawls 1999", year=1971)
    table.write_text("\n".join(["Abel 2001,Kant 1929,1", *lines]))
    assert graph.ingest(table).lapsed == {}
    cited = graph.query("most-cited")
    assert dict(zip(cited["key"], cited["documents"], strict=True)) == {
        "Kant 1781": 3,
        "Rawls 1971": 1,
    }
    table.write_text("\n".join(lines[:2]))
    said = CliRunner().invoke(main, ["ingest", str(table), "--store", str(graph.target.path)])
    assert "no longer apply" in said.output
    assert "2: edit Rawls 1999" in said.output
