"""Each graph format, read back by a parser that is not ours."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import pytest

from bibgraph.errors import BibgraphError
from bibgraph.export.gephi import write_gephi
from bibgraph.export.vosviewer import write_vosviewer
from bibgraph.export.xml import write_gexf, write_graphml
from tests.export.graphs import AWKWARD, edges, network

GEPHI_TOOLKIT = "org.gephi:gephi-toolkit:0.10.1:jar:all"
GODEL = "Gödel & O'Neil 1931"

every_kind = pytest.mark.parametrize(
    "choices", [{}, {"weight": "fractional"}, {"network": "co-citation"}]
)


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, escapechar="\\"))


def in_csv(key):
    return f"'{key}" if key.startswith("=") else key


def ends(source, target, directed):
    return (source, target) if directed else tuple(sorted((source, target)))


@every_kind
def test_gephi_csv(tmp_path, choices):
    written = network(AWKWARD, **choices)
    node_rows, edge_rows = map(rows, write_gephi(written, tmp_path))
    assert sorted(row["Id"] for row in node_rows) == sorted(map(in_csv, written.nodes["key"]))
    assert {
        ends(row["Source"], row["Target"], row["Type"] == "Directed"): float(row["Weight"])
        for row in edge_rows
    } == {(in_csv(a), in_csv(b)): weight for (a, b), weight in edges(written).items()}


def test_no_cell_is_a_formula(tmp_path):
    cells = [
        c for p in write_gephi(network(AWKWARD), tmp_path) for r in rows(p) for c in r.values()
    ]
    assert "'@SUM(A1:A9)" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_neither_csv_file_is_replaced_if_one_cannot_be(tmp_path):
    (tmp_path / "nodes.csv").write_text("earlier")
    (tmp_path / "edges.csv").mkdir()
    with pytest.raises(BibgraphError, match=r"edges\.csv"):
        write_gephi(network(AWKWARD), tmp_path, force=True)
    assert (tmp_path / "nodes.csv").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 2


@every_kind
@pytest.mark.parametrize(
    ("write", "read"), [(write_gexf, nx.read_gexf), (write_graphml, nx.read_graphml)]
)
def test_xml(tmp_path, write, read, choices):
    written = network(AWKWARD, **choices)
    found = read(*write(written, tmp_path / "graph.xml"))
    assert list(found) == written.nodes["key"].tolist()
    assert {
        ends(source, target, found.is_directed()): weight
        for source, target, weight in found.edges(data="weight")
    } == edges(written)
    node = found.nodes[GODEL]
    assert node["Title"].split() == ["Two", "lines;", '"quoted"', "&", "<i>more</i>"]
    assert [node[name] for name in ("label", "Year", "CiteScore")] == [GODEL, 1931, 2.5]
    assert node["InCorpus"] is True


def test_vosviewer_adds_up_two_works_that_cite_each_other(tmp_path):
    written = network(AWKWARD)
    (path,) = write_vosviewer(written, tmp_path / "map.json")
    found = json.loads(path.read_bytes())["network"]
    labels = {item["id"]: item["label"] for item in found["items"]}
    assert list(labels.values()) == written.nodes["key"].tolist()
    expected = {}
    for (source, target), weight in edges(written).items():
        pair = ends(source, target, False)
        expected[pair] = expected.get(pair, 0) + weight
    assert len(found["links"]) == len(expected)
    assert {
        ends(labels[link["source_id"]], labels[link["target_id"]], False): link["strength"]
        for link in found["links"]
    } == expected
    item = next(item for item in found["items"] if item["label"] == GODEL)
    assert item["scores"] == {"Year": 1931, "CiteScore": 2.5}
    assert "<i>" not in item["description"]


@pytest.fixture(scope="module")
def in_gephi(tmp_path_factory):
    """What Gephi's own importers make of each format: its lines, split at tabs."""
    for program in ("javac", "mvn"):
        if not shutil.which(program):
            pytest.skip(f"Gephi's importer needs {program}, which is not installed")
    folder = tmp_path_factory.mktemp("gephi")
    copy = ["dependency:copy", f"-Dartifact={GEPHI_TOOLKIT}", f"-DoutputDirectory={folder}"]
    subprocess.run([shutil.which("mvn"), "-q", "-B", *copy], cwd=folder, check=True)
    written = network(AWKWARD)
    files = {
        "csv": write_gephi(written, folder),
        "gexf": write_gexf(written, folder / "map.gexf"),
        "graphml": write_graphml(written, folder / "map.graphml"),
    }
    program = ["-cp", next(folder.glob("*.jar")), Path(__file__).with_name("GephiImport.java")]
    options = ["-Djava.awt.headless=true", f"-Duser.home={folder}", "-XX:TieredStopAtLevel=1"]
    graphs = ("|".join(map(str, paths)) for paths in files.values())
    output = subprocess.check_output(["java", *options, *program, *graphs], encoding="utf-8")
    return {
        name: [line.split("\t") for line in text.splitlines()]
        for name, text in zip(files, output.split("graph\n")[1:], strict=True)
    }


def gephi_nodes(lines):
    return {line[1]: dict(c.split("=", 1) for c in line[2:]) for line in lines if line[0] == "node"}


@pytest.mark.parametrize("format", ["csv", "gexf", "graphml"])
def test_gephi_itself_reads_the_same_graph(in_gephi, format):
    written, lines = network(AWKWARD), in_gephi[format]
    name = in_csv if format == "csv" else str
    assert not [line for line in lines if line[0] == "issue" and line[1] != "INFO"]
    nodes = gephi_nodes(lines)
    assert nodes.keys() == set(map(name, written.nodes["key"]))
    assert {tuple(line[1:]) for line in lines if line[0] == "edge"} == {
        (name(a), name(b), f"{weight:.1f}", "true") for (a, b), weight in edges(written).items()
    }
    assert nodes["<b>Tag</b> 1984"]["title"] == "C:\\new\\table\\"
    types = {line[1]: line[2] for line in lines if line[0] == "column"}
    wanted = {"title": "String", "year": "Integer", "incorpus": "Boolean", "citescore": "Double"}
    assert wanted.items() <= types.items()


def test_gexf_opens_in_gephi_as_a_finished_map(in_gephi):
    nodes = gephi_nodes(in_gephi["gexf"])
    for look in ("x", "size", "colour"):
        assert nodes[GODEL][look] != nodes["Filler01 n.d."][look]
    assert nodes[GODEL]["interval"] == "<[1931.0, Infinity]>"
