"""What reaches the terminal or a pipe."""

import os
import re
import subprocess

import pytest

from tests.pipeline.corpus import BIBGRAPH, run

CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]")
TRICK = "\x1b]0;title\x07\x9b31m"


@pytest.mark.parametrize("command", ["inspect", "inspect --html", "text", "extract -j1", "parse"])
def test_no_escape_code_gets_through(command, tmp_path):
    path = tmp_path / "a.md"
    path.write_text(f"---\ntitle: Tides {TRICK}\nauthor: Iris Vale\n---\n\nSalt {TRICK}\n", "utf-8")
    name, *options = command.split()
    result = run(name, path, *options)
    assert result.exit_code == 0 and not CONTROL.search(result.output)


def test_nor_through_an_error():
    result = run("text", f"{TRICK}.pdf")
    assert "no such file" in result.stderr and not CONTROL.search(result.stderr)


def test_a_pipe_gets_utf8_whatever_the_code_page(tmp_path):
    (tmp_path / "a.txt").write_text("Łukasiewicz", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [*BIBGRAPH, "text", tmp_path / "a.txt"]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert printed.strip() == "Łukasiewicz".encode()
