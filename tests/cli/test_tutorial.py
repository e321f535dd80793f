"""The tutorial's commands, in its order."""

import re
import shlex
import shutil
import webbrowser
from pathlib import Path

from click.testing import CliRunner

from bibgraph.cli import main

ROOT = Path(__file__).parents[2]


def test_every_command_works_and_prints_what_is_shown(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples" / "corpus", tmp_path / "examples" / "corpus")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    tutorial = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    printed = []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", tutorial, re.DOTALL):
        if language == "text":
            assert printed[-1] == block
            continue
        for line in block.splitlines():
            result = CliRunner().invoke(main, shlex.split(line)[1:], catch_exceptions=False)
            assert result.exit_code == 0, (line, result.output)
            printed.append(result.stdout)
    assert "{Thrale1874," in (tmp_path / "debate.bib").read_text("utf-8")
    assert (tmp_path / "backup.jsonl").exists()
