"""The tutorial's commands, in its order."""

import re
import shlex
import shutil
import webbrowser
from pathlib import Path

import networkx as nx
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

    # The camps are those that examples/README.md gives the papers.
    table = (ROOT / "examples" / "README.md").read_text("utf-8")
    stated = re.findall(r"pdf` \| (.+?) \| (songs|school|forgery) \|", table)
    found = nx.get_node_attributes(nx.read_gexf(tmp_path / "debate.gexf"), "Community")
    camps = {(camp, found[key]) for key, camp in stated}
    assert len(stated) == 8
    assert sorted(number for _, number in camps) == [1, 2, 3]
