"""No command replaces the user's file without --force, and each replaces its own."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bibgraph import BibgraphError, Graph
from bibgraph.cli import main
from bibgraph.export import FORMATS

FOLDERS = {"gephi": "edges.csv", "browser": "style.grass"}
EXPORTS = [
    *((f"export {name} out", f"out/{FOLDERS.get(name, '')}") for name in FORMATS),
    ("export gephi out --network authors", "out/nodes.csv"),
    ("view out", "out"),
    ("report out", "out"),
]
OTHERS = [
    ("text paper.md --out out", "out/paper.txt"),
    ("inspect paper.md --html out.html", "out.html"),
    ("extract paper.md --jobs 1 --failed-list out", "out"),
    ("review --csv out", "out"),
]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    (folder / "edges.csv").write_text("Vale 2010,Lewis 1973,2\n")
    Graph(folder / "store").ingest(folder / "edges.csv", jobs=1)
    return folder / "store"


@pytest.fixture(autouse=True)
def project(filled, tmp_path, monkeypatch):
    shutil.copytree(filled, tmp_path / ".bibgraph")
    (tmp_path / "paper.md").write_text("As Lewis (1973) says.\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda url: True)


def run(command):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False)


@pytest.mark.parametrize(("command", "name"), EXPORTS + OTHERS)
def test_the_users_file_needs_force_and_an_earlier_export_does_not(command, name):
    path, mine = Path(name), b"Source,Target,Type,Weight\nten years of notes\n"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(mine)
    refused = run(command)
    assert refused.exit_code == 1 and "--force" in refused.stderr
    assert path.read_bytes() == mine
    assert run(f"{command} --force").exit_code == 0
    assert path.read_bytes() != mine
    assert run(command).exit_code == 0


@pytest.mark.parametrize("command", [command for command, _ in EXPORTS])
def test_an_export_is_known_again_without_a_writable_profile(command, monkeypatch):
    for variable in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, "paper.md")
    assert [run(command).exit_code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("command", ["export bibtex", "report"])
def test_a_copy_of_an_export_is_the_users_once_edited(command):
    run(f"{command} out")
    Path("copy").write_text(Path("out").read_text().replace("Vale", "Vale, Iris"))
    assert run(f"{command} copy").exit_code == 1


def test_the_api_takes_force():
    with pytest.raises(BibgraphError, match="not a file that bibgraph wrote"):
        Graph().export("csv", "paper.md")
    assert Graph().export("csv", "paper.md", force=True).files == [Path("paper.md")]
