"""Cases and statutes in exports."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from bibgraph.errors import BibgraphError
from bibgraph.export import export
from bibgraph.export.choices import choices_of
from bibgraph.export.fetch import read_graph
from bibgraph.export.graphs import read_network
from bibgraph.export.uses import passages
from bibgraph.model import Mention, Reference, Work
from tests.export.graphs import edges
from tests.graph.build import ingest, record, work
from tests.noted import noted

AMES = "Ames v. Bly Salt Co. (1950)"


def paper(name, *printed):
    def source(raw):
        kind = "statute" if "§" in raw else "case"
        mention = Mention(raw, kind, 3, sentence="So held the Court in Ott v. Pym.")
        return Reference(Work(title=raw, kind=kind), raw, 1, "note", 3, (mention,))

    found = record(f"{name}.pdf", work(f"{name}, A.", 2020, f"On {name}"))
    return replace(found, other_sources=tuple(map(source, printed)))


PAPERS = [
    paper(
        "Marsh",
        "Ames v. Bly Salt Co., 12 U.S. 340, 351 (1950)",
        "12 U.S. 400 (1950)",
        "Ames, 12 U.S. at 345",
        "12 U.S. at 402",
        "5 U.S.C. § 553(b)",
    ),
    paper(
        "Young",
        "Ames v. Bly Salt Company, 70 S. Ct. 10 (1950)",
        "Bly Salt, 12 U.S. at 351",
        "Ames v. Bly Salt Co., 9 F.2d 7 (2d Cir. 1949)",
        "5 U.S.C. § 553(c) (2018)",
    ),
]


def test_one_node_for_each_case(store):
    ingest(store, *PAPERS)
    assert not edges(read_network(store, choices_of({})))
    assert edges(read_network(store, choices_of({"include": "cases"}))) == {
        ("Marsh 2020", AMES): 2,
        ("Marsh 2020", "Ott v. Pym (1950)"): 2,
        ("Young 2020", AMES): 2,
        ("Young 2020", "Ames v. Bly Salt Co. (1949)"): 1,
    }
    graph = read_graph(store, choices_of({"include": "cases"}))
    assert [p[:2] for p in passages(store, graph, [AMES])[AMES]] == [("345", 1), ("351", 2)]


def test_short_forms_and_bare_reports_are_read_as_cases():
    found = noted("9 F.3d 7 (2d Cir. 1999).", "Ames, 9 F.3d at 12; 70 S. Ct. at 11.")
    assert [source.work.kind for source in found.other_sources] == ["case"] * 3


def test_every_format_takes_them(embedded_store, tmp_path):
    ingest(embedded_store, *PAPERS)
    choices = choices_of({"include": "Cases, statute", "min_cited": 2, "roll_up": True})
    for name in ("gephi", "csl-json", "html"):
        export(embedded_store, name, tmp_path / name, choices)
    nodes = pd.read_csv(tmp_path / "gephi" / "nodes.csv").dropna(subset="Kind")
    assert dict(zip(nodes["Id"], nodes["Kind"], strict=True)) == {
        AMES: "case",
        "5 U.S.C. § 553": "statute",
    }
    items = json.loads((tmp_path / "csl-json").read_bytes())
    assert {"legal_case", "legislation"} <= {item["type"] for item in items}
    page = (tmp_path / "html").read_text("utf-8")
    assert "12 U.S. 340" in page
    assert "So held the Court" in page


@pytest.mark.parametrize(
    "given", [{"include": "films"}, {"include": "cases", "network": "authors"}]
)
def test_what_cannot_be_included_is_refused(given):
    with pytest.raises(BibgraphError, match="cases"):
        choices_of(given)
