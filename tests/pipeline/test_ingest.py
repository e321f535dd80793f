import shutil
import zipfile

import pytest

from bibgraph import BibgraphError, Graph, extract
from tests.pipeline.corpus import arguments_for, edges, graph_at, paper, run, weights


@pytest.fixture
def corpus(tmp_path):
    paper(tmp_path / "corpus/a.md", "Rawls 1971", "Rawls 1971", "Sen 2009")
    paper(tmp_path / "corpus/sub/b.md", "Okin 1989", topic="Care")
    return tmp_path / "corpus"


@pytest.fixture
def graph(tmp_path):
    return Graph(tmp_path / "store")


WEIGHTS = [("Okin 1989", 1), ("Rawls 1971", 2), ("Sen 2009", 1)]


def did(summary):
    return {status: number for status, number in summary.files.items() if number}


def stored_paths(graph, root):
    paths = graph.query("MATCH (f:File) RETURN f.path").iloc[:, 0]
    return sorted(path.removeprefix(str(root)).replace("\\", "/") for path in paths)


def test_the_life_of_a_corpus(target, corpus):
    graph = graph_at(target)
    assert did(graph.ingest(corpus, jobs=1, batch_size=1)) == {"read": 2}
    assert weights(graph) == WEIGHTS
    first = edges(graph)

    assert did(graph.ingest(corpus)) == {"unchanged": 2}
    (corpus / "a.md").touch()
    assert did(graph.ingest(corpus)) == {"unchanged": 2}
    assert edges(graph) == first

    (corpus / "a.md").rename(corpus / "renamed.md")
    shutil.copy(corpus / "sub/b.md", corpus / "twin.md")
    assert did(graph.ingest(corpus)) == {"read": 1, "unchanged": 2}
    assert stored_paths(graph, corpus) == ["/renamed.md", "/sub/b.md", "/twin.md"]
    assert weights(graph) == WEIGHTS

    paper(corpus / "renamed.md", "Nozick 1974")
    assert did(graph.ingest(corpus)) == {"read": 1, "unchanged": 2}
    assert weights(graph) == [("Nozick 1974", 1), ("Okin 1989", 1)]

    kept = graph.remove(corpus / "sub")
    assert (kept.documents, list(kept.warnings)) == (0, [str(corpus / "twin.md")])
    assert graph.remove(corpus).documents == 2
    assert graph.counts().publications == 0


def test_a_newer_extractor_or_other_settings_read_again(graph, corpus, monkeypatch):
    graph.ingest(corpus, jobs=1)
    (corpus / "bibgraph.toml").write_text("[[files]]\nmatch = 'sub'\nstop_names = ['Table']")
    assert did(graph.ingest(corpus)) == {"read": 1, "unchanged": 1, "skipped": 1}
    assert "Table" in graph.report()
    (corpus / "bibgraph.toml").write_text("")
    monkeypatch.setattr(extract, "VERSION", extract.VERSION + 1)
    assert did(graph.ingest(corpus, jobs=1)) == {"read": 2, "skipped": 1}
    assert "Table" not in graph.report()
    assert weights(graph) == WEIGHTS


def test_files_that_swap_names_and_a_folder_that_moves(graph, corpus, tmp_path):
    paper(corpus / "c.md", "Nozick 1974", topic="Liberty")
    graph.ingest(corpus, jobs=1)
    a, b = corpus / "a.md", corpus / "sub/b.md"
    texts = a.read_bytes(), b.read_bytes()
    b.write_bytes(texts[0])
    a.write_bytes(texts[1])
    graph.ingest(corpus, batch_size=1)
    assert weights(graph) == [("Nozick 1974", 1), *WEIGHTS]

    moved = corpus.rename(tmp_path / "moved")
    paper(moved / "c.md", "Nozick 1974", "Nozick 1974", topic="Liberty")
    assert did(graph.ingest(moved)) == {"read": 1, "unchanged": 2}
    assert stored_paths(graph, moved) == ["/a.md", "/c.md", "/sub/b.md"]
    assert weights(graph) == [("Nozick 1974", 2), *WEIGHTS]


def test_a_telling_new_name_identifies_a_document(graph, corpus):
    graph.ingest(corpus, jobs=1)
    (corpus / "sub/b.md").rename(corpus / "sub/Held 2006.md")
    summary = graph.ingest(corpus)
    assert ("Held 2006", "Okin 1989", 1) in edges(graph)
    assert summary.graph.documents == 2


@pytest.mark.parametrize("leaving", ["renamed", "deleted", "removed"])
def test_a_name_that_is_gone_identifies_nothing(graph, corpus, leaving):
    plain, misnamed = corpus / "sub/b.md", corpus / "Held 2006.md"
    shutil.copy(plain, misnamed)
    if leaving == "renamed":
        plain.unlink()
    graph.ingest(corpus, jobs=1)
    assert ("Held 2006", "Okin 1989", 1) in edges(graph)
    if leaving == "removed":
        graph.remove(misnamed)
    misnamed.replace(plain) if leaving == "renamed" else misnamed.unlink()
    graph.ingest(corpus, jobs=1)
    assert ("On Care n.d.", "Okin 1989", 1) in edges(graph)


def test_nothing_is_lost_when_a_file_breaks_or_vanishes(graph, corpus):
    graph.ingest(corpus, jobs=1)
    (corpus / "a.md").write_bytes(b"")
    (corpus / "sub/b.md").unlink()
    for _ in range(2):
        summary = graph.ingest(corpus)
        assert summary.failures == {str(corpus / "a.md"): "the file is empty"}
        assert summary.missing == [str(corpus / "sub/b.md")]
    assert weights(graph) == WEIGHTS


def test_the_command_line_with_all_that_a_folder_holds(target, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (corpus / "README.md").write_text("These are my papers.")
    (corpus / "edges.csv").write_text("Source,Target,Type,Weight\nA 1990,B 1980,Directed,1\n")
    (corpus / "login.pdf").write_text("<html>")
    with zipfile.ZipFile(corpus / "more.zip", "w") as archive:
        archive.write(paper(tmp_path / "c.md", "Nozick 1974"), "c.md")
    result = run("ingest", "corpus", "-j", 1, "--failed-list", "failed.txt", *arguments_for(target))
    assert (result.exit_code, result.stdout) == (3, "")
    assert "Read 3 documents with 4 references; 0 unchanged, 2 skipped" in result.stderr
    assert "7 publications and 4 edges" in result.stderr
    assert ("bibgraph push" in result.stderr) == (target.uri is None)
    assert "login.pdf\tit is a web page" in (tmp_path / "failed.txt").read_text()

    monkeypatch.chdir(corpus)
    assert "Removed 1 document." in run("remove", "more.zip", *arguments_for(target)).stderr
    result = run("remove", "a.md", "b.md", *arguments_for(target))
    assert (result.exit_code, "did you mean" in result.stderr) == (1, True)
    assert weights(graph_at(target)) == WEIGHTS


def test_a_backup_is_read_only_when_named(graph, corpus, tmp_path):
    graph.ingest(corpus, jobs=1)
    graph.export("jsonl", tmp_path / "out/backup.jsonl")
    copy = Graph(tmp_path / "copy")
    assert did(copy.ingest(tmp_path / "out")) == {"skipped": 1}
    assert copy.ingest(tmp_path / "out/backup.jsonl").documents == 2
    assert edges(copy) == edges(graph)
    assert did(copy.ingest(corpus)) == {"unchanged": 2}


def test_a_mistyped_path_makes_no_store(graph, tmp_path):
    with pytest.raises(BibgraphError, match="no such file or folder"):
        graph.ingest(tmp_path / "typo")
    assert not (tmp_path / "store").exists()
