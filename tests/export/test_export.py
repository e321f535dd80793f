"""Exports from a real store."""

import csv
import json
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import bibtexparser
import networkx as nx
import pandas as pd

from bibgraph.export import FORMATS, export
from bibgraph.export.choices import Choices
from bibgraph.export.graphs import read_network
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.journals import save_journals
from bibgraph.graph.queries import run_query, saved_queries
from bibgraph.graph.store import open_store
from bibgraph.lexicon import fold
from bibgraph.model import Name, Record, Reference, Work
from tests.export.debate import EDGES, KEYS, RECORDS, load_debate
from tests.export.graphs import edges


def everything(store, folder):
    """The content of every file of every format."""
    files = [file for name in FORMATS for file in export(store, name, folder / name).files]
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_every_export_holds_the_graph(store, tmp_path):
    load_debate(store)
    everything(store, tmp_path)
    nodes, links = (pd.read_csv(tmp_path / "gephi" / f"{name}.csv") for name in ("nodes", "edges"))
    assert set(nodes["Id"]) == KEYS
    assert nodes.iloc[0, :10].tolist() == [
        *("Gödel 1931", "Gödel 1931", "On undecidable propositions", "Kurt Gödel"),
        *(1931, False, 3, 9, "Monatshefte", "10.1000/undecidable"),
    ]
    assert links.set_index(["Source", "Target"])["Weight"].to_dict() == EDGES
    for found in (nx.read_gexf(tmp_path / "gexf"), nx.read_graphml(tmp_path / "graphml")):
        assert nx.get_edge_attributes(found, "weight") == EDGES
    items = json.loads((tmp_path / "vosviewer").read_bytes())["network"]["items"]
    assert {item["label"] for item in items} == KEYS
    entries = bibtexparser.parse_file(str(tmp_path / "bibtex")).entries
    assert {fold(entry.key) for entry in entries} == set(map(fold, KEYS))
    works = json.loads((tmp_path / "csl-json").read_bytes())
    assert {work["citation-label"] for work in works} == KEYS
    evidence = pd.read_csv(tmp_path / "csv").set_index(["citing_key", "key"])
    assert evidence["count"].clip(lower=1).to_dict() == EDGES


def test_both_stores_write_the_same_bytes(embedded_store, neo4j_target, tmp_path):
    load_debate(embedded_store)
    with open_store(neo4j_target, create=True) as neo4j:
        load_debate(neo4j, RECORDS[::-1])
        assert everything(neo4j, tmp_path / "a") == everything(embedded_store, tmp_path / "b")


def test_an_empty_graph_exports(embedded_store, tmp_path):
    everything(embedded_store, tmp_path)
    assert pd.read_csv(tmp_path / "gephi" / "nodes.csv").empty
    assert len(nx.read_gexf(tmp_path / "gexf")) == 0
    for network in ("co-citation", "coupling", "authors"):
        choices = Choices(network, self_citations=False, years=(1900, None), top=5)
        assert read_network(embedded_store, choices).edges.empty


def test_other_peoples_nodes_are_in_no_export_or_answer(neo4j_target, tmp_path):
    def outcome(folder):
        answers = {name: run_query(store, name) for name in saved_queries()}
        files = everything(store, tmp_path / folder)
        del files[Path("jsonl")]  # a backup holds what is linked to bibgraph's nodes
        return files, answers

    with open_store(neo4j_target, create=True) as store:
        load_debate(store)
        before = outcome("before")
        store.run_text(
            """MATCH (ours:Publication {key: 'Gödel 1931'}), (paper:Publication {key: 'Adler 2000'})
            CREATE (theirs:Publication {key: 'Gödel 1931', cited_by: 99, in_corpus: true})
            CREATE (theirs)-[:CITES {weight: 5}]->(ours), (paper)-[:CITES {weight: 5}]->(theirs)
            CREATE (stranger:Person {name: 'Stranger'})-[:AUTHORED]->(theirs)
            CREATE (stranger)-[:AUTHORED]->(ours), (stranger)-[:AUTHORED]->(paper)""",
            write=True,
        )
        assert outcome("after") == before


def test_people_and_journal_scores(store, tmp_path):
    load_debate(store)
    own_work = ("Cole & Brook 2010", "Brook 2005")
    assert edges(read_network(store, Choices(self_citations=False))).keys() == EDGES.keys() - {
        own_work
    }
    assert edges(read_network(store, Choices("authors")))["Bo Brook", "Zed Zeno"] == 8

    journal = {"bibgraph_id": "j", "name": "Monatshefte", "issn": "00269255", "citescore": 1.5}
    save_journals(store, [journal])
    dedupe(store)
    nodes = pd.read_csv(export(store, "gephi", tmp_path).files[0], index_col="Id")
    assert nodes["CiteScore"].dropna().to_dict() == {"Gödel 1931": 1.5}


def test_the_evidence_table(embedded_store, tmp_path):
    formula = Reference(Work((Name("Dee"),), 1990, "Sums"), "=SUM(A1)\nand more", 2, page=4)
    statute = Reference(Work(title="Rivers Act", kind="statute"), "Rivers Act 1876", 1, "note")
    record = replace(RECORDS[0], references=(formula,), other_sources=(statute,))
    load_debate(embedded_store, [record, Record("/corpus/blank.pdf")])
    (path,) = export(embedded_store, "csv", tmp_path / "evidence.csv").files
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert [row[:5] for row in csv.reader(file)] == [
            ["file", "page", "raw", "key", "count"],
            ["/corpus/adler.pdf", "4", "'=SUM(A1) and more", "Dee 1990", "2"],
            ["/corpus/adler.pdf", "", "Rivers Act 1876", "", "1"],
        ]


def test_browser_files(embedded_store, tmp_path):
    favourites, style = export(embedded_store, "browser", tmp_path).files
    with ZipFile(favourites) as archive:
        texts = [archive.read(name).decode() for name in archive.namelist()]
    assert [text.splitlines()[0] for text in texts] == [
        f"// {saved.title}" for saved in saved_queries().values()
    ]
    assert "caption: '{key}'" in style.read_text("utf-8")
