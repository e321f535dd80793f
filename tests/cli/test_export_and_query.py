import csv
import json
import webbrowser

import pytest
from click.testing import CliRunner

from bibgraph.cli import main
from bibgraph.graph.store import Target, open_store
from tests.export.debate import load_debate


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("debate")
    with open_store(Target(path=path), create=True) as store:
        load_debate(store)
    return path


@pytest.fixture
def run(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(
            main, [*arguments, "--store", str(folder)], catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    return invoke


def test_export_takes_the_choices(run, tmp_path):
    choices = "--years 1940- --weight binary --no-self-citations --top 1"
    result = run("export", "gephi", "out", *choices.split())
    assert "Wrote 3 nodes and 2 edges" in result.stderr
    assert (tmp_path / "out" / "edges.csv").read_text().splitlines()[1:] == [
        "Brook 2005,Zeno 1955,Directed,1",
        "Cole & Brook 2010,Zeno 1955,Directed,1",
    ]


def test_choices_that_leave_nothing_say_so(run):
    assert "no edges" in run("export", "gexf", "out.gexf", "--years", "-1500").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("jsonl out --top 5", "always written in full"),
        ("bibtex out --network authors", "lists works"),
        ("gexf out --years 1990-50", "ends before it begins"),
    ],
)
def test_choices_that_make_no_sense_write_nothing(run, tmp_path, arguments, message):
    assert message in run("export", *arguments.split(), status=2).stderr
    assert not list(tmp_path.iterdir())


def test_view_opens_the_page(run, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    result = run("view")
    page = tmp_path.resolve() / "bibgraph-map.html"
    assert opened == [page.as_uri()]
    assert "Gödel 1931" in page.read_text("utf-8")
    assert "No browser could be started" in result.stderr


def test_query_lists_the_saved_ones_and_shows_their_text(run):
    assert "read-next" in run("query").stdout
    assert run("query", "Read_Next", "--show").stdout.startswith("// What to read next")


def test_query_prints_a_table_csv_or_json(run):
    arguments = ("query", "who-cites", "--param", "key=tarski 1936")
    assert run(*arguments).stdout.splitlines() == [
        "citing      cited        mentions  title",
        "----------  -----------  --------  ----------------------",
        "Adler 2000  Tarski 1936         2  Minds are not machines",
    ]
    (row,) = json.loads(run(*arguments, "--format", "json").stdout)
    assert row["mentions"] == 2
    rows = csv.DictReader(run(*arguments, "--format", "csv").stdout.splitlines())
    assert list(rows) == [row | {"mentions": "2"}]


def test_cypher_takes_typed_parameters_and_gives_no_formulas(run):
    cypher = (
        "MATCH (p:Publication) WHERE p.year = $year RETURN p.key AS key, $text AS text, -1 AS n"
    )
    result = run("query", cypher, "-p", "year=1936", "-p", "text==1+1", "--format", "csv")
    assert result.stdout == "key,text,n\nTarski 1936,'=1+1,-1\n"


def test_a_node_in_a_table_is_its_key(run):
    assert run("query", "MATCH (p:Publication {year: 1936}) RETURN p").stdout.endswith(
        "Tarski 1936\n"
    )


def test_cypher_that_writes_is_refused(run):
    delete = "MATCH (p:Publication) DETACH DELETE p"
    assert "--write" in run("query", delete, status=1).stderr
    run("query", f"COMMIT; {delete}", status=1)
    assert "Gödel 1931" in run("query", "most-cited").stdout


def test_report(run, tmp_path):
    run("report", "methods.md")
    assert (tmp_path / "methods.md").read_text("utf-8") == run("report").stdout
