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


def test_another_encoding_is_refused_by_name(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(REFERENCE, "latin-1")
    result = CliRunner().invoke(main, ["parse", str(path)])
    assert result.exit_code == 1
    assert "list.txt is not UTF-8" in result.stderr
