import json

from click.testing import CliRunner

from bibgraph.cli import main

REFERENCE = "Gödel, K. (1931). On tides. Oslo: Kai."


def test_one_object_for_each_line():
    typed = f"\ufeff{REFERENCE}\r\n\r\n{REFERENCE}".encode()
    result = CliRunner().invoke(main, ["parse"], input=typed)
    first, empty, last = map(json.loads, result.stdout.splitlines())
    assert (empty["authors"], empty["raw"]) == ([], "")
    assert first == last
    assert (first["key"], first["title"], first["raw"]) == ("Gödel 1931", "On tides", REFERENCE)


def test_a_list_as_windows_saves_it(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(REFERENCE, "latin-1")
    result = CliRunner().invoke(main, ["parse", str(path)])
    assert json.loads(result.stdout)["key"] == "Gödel 1931"
