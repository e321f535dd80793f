"""Identities and settings hold for later runs, and the summary says what was not used."""

import json
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest

from bibgraph import Graph, extract, extract_records
from bibgraph.pipeline.extraction import digest_of
from tests.pipeline.corpus import edges, paper, run, weights

HEADER = "file,author,year,title\n"
BIB = "@book{{{0}, author={{{0}, A.}}, year=2001, title={{Tides}}, file={{corpus/{1}}}}}\n"


@pytest.fixture
def graph(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paper(Path("corpus/a.md"), "Rawls 1971", "Sen 2009", topic="the Fairness of Harbour Tolls")
    paper(Path("corpus/b.md"), "Okin 1989", topic="Care")
    return Graph("store")


def ingest(graph, source="corpus", **options):
    return graph.ingest(source, jobs=1, **options)


def citing(graph):
    return {key for key, _, _ in edges(graph) if key[-1].isdigit()}


def test_a_tables_identities_outlast_changes_to_the_files_and_to_the_table(graph, monkeypatch):
    table = Path("m.csv").absolute()
    table.write_text(f"{HEADER}a.md,Marsh,1999,\nlater.md,Lind,2005,")
    assert ingest(graph, metadata="m.csv").notes == ["m.csv, line 3: later.md matches no file"]

    monkeypatch.chdir("corpus")
    paper(Path("later.md"), "Nozick 1974")
    Path("a.md").rename("renamed.md")
    summary = ingest(graph, ".")
    assert summary.notes == []
    assert citing(graph) == {"Marsh 1999", "Lind 2005"}

    table.unlink()
    paper(Path("later.md"), "Nozick 1974", "Sen 2009")
    monkeypatch.setattr(extract, "VERSION", extract.VERSION + 1)
    graph.export("jsonl", "../backup.jsonl")
    restored = Graph("../restored")
    ingest(restored, "../backup.jsonl")
    assert ingest(restored, ".").files["read"] == 3
    assert citing(restored) == {"Marsh 1999", "Lind 2005"}
    ingest(restored, ".", afresh=True)
    assert citing(restored) == set()


def test_a_changed_row_has_only_its_file_read_again(graph):
    Path("m.csv").write_text(f"{HEADER}b.md,Marsh,1999,\n")
    ingest(graph, metadata="m.csv")
    Path("m.csv").write_text(f"{HEADER}b.md,Marsh,1999,\n,Bo,2002,On the fairness of harbour tolls")
    assert ingest(graph, metadata="m.csv").files["read"] == 1
    assert citing(graph) == {"Marsh 1999", "Bo 2002"}

    Path("m.csv").write_text(f"{HEADER}b.md,Marsh,1999,\n")
    assert ingest(graph).files["read"] == 0
    assert ingest(graph, metadata="m.csv").notes == ["m.csv no longer describes a.md"]
    assert citing(graph) == {"Marsh 1999"}


def test_a_librarys_identities_hold_and_a_file_that_it_drops_is_named(graph, monkeypatch):
    monkeypatch.setattr("bibgraph.sources.library.DOCUMENTS", (".txt",))
    for path in list(Path("corpus").iterdir()):
        path.rename(path.with_suffix(".txt"))
    Path("l.bib").write_text(BIB.format("Ames", "a.txt") + BIB.format("Bo", "b.txt"))
    ingest(graph, "l.bib")
    assert ingest(graph).files["unchanged"] == 2
    Path("l.bib").write_text(BIB.format("Ames", "a.txt") + "@book{x, title={Unread}}\n@book{y,")
    summary = ingest(graph, "l.bib")
    assert summary.missing == [str(Path("corpus/b.txt").absolute())]
    assert summary.notes == [
        "l.bib, line 3: the entry is broken, and was left out",
        "l.bib: no document is attached to 1 of its entries",
    ]
    assert citing(graph) == {"Ames 2001", "Bo 2001"}


def test_with_no_graph_a_row_that_matches_nothing_is_reported_too(graph):
    Path("m.csv").write_text(f"{HEADER}typo.md,Marsh,1999,")
    assert "typo.md matches no file" in run("extract", "corpus", "--metadata", "m.csv").stderr
    with pytest.warns(UserWarning, match="matches no file"):
        list(extract_records("corpus/a.md", metadata="m.csv"))


@pytest.mark.parametrize("name", ["bibgraph.toml", "named.toml"])
def test_settings_hold_from_any_folder_until_their_file_is_deleted(graph, monkeypatch, name):
    corpus, settings = Path("corpus").absolute(), Path("project", name).absolute()
    settings.parent.mkdir()
    settings.write_text("end = '^References'")
    monkeypatch.chdir("project")
    ingest(graph, corpus, **({"config": name} if name == "named.toml" else {}))
    monkeypatch.chdir(corpus.parent)
    assert ingest(graph).files["unchanged"] == 2
    settings.unlink()
    summary = ingest(graph)
    assert summary.files["read"] == 2
    assert "is gone" in summary.notes[0] and "2 of the files" in summary.notes[1]


def test_our_own_report_is_no_paper(graph):
    ingest(graph)
    before = edges(graph)
    Path("corpus/methods.md").write_text(graph.report().replace("# Methods", "# Appendix B"))
    assert ingest(graph, ["corpus", "corpus/methods.md"]).files["skipped"] == 1
    assert edges(graph) == before


def test_a_paper_that_left_its_archive_or_is_only_in_icloud_is_named(graph):
    def pack(*names):
        with zipfile.ZipFile("p.zip", "w") as archive:
            for name in names:
                archive.write(f"corpus/{name}", name)

    pack("a.md", "b.md")
    ingest(graph, "p.zip")
    assert ingest(graph, "p.zip", match="a.md").missing == []
    pack("a.md")
    assert ingest(graph, "p.zip").missing == [f"{Path('p.zip').absolute()}!/b.md"]

    Path("corpus/.c.pdf.icloud").touch()
    Path("corpus/.photo.png.icloud").touch()
    [(path, cause)] = ingest(graph).failures.items()
    assert path.endswith("c.pdf") and "iCloud" in cause


def test_a_name_as_macos_stores_it_is_found_as_typed(graph):
    Path("corpus/a.md").rename("corpus/Go\u0308del.md")
    ingest(graph, "corpus/Gödel.md")
    assert run("cite", "Gödel.md", "Sen 2009", "--count", 3, "--store", "store").exit_code == 0
    assert ("Sen 2009", 3) in weights(graph)
    assert run("text", "corpus/Gödel.md").exit_code == 0
    assert graph.remove("corpus/Gödel.md").documents == 1


@pytest.mark.parametrize("table", ["m.csv", None])
def test_identities_that_the_first_release_was_given_outlast_the_next_extractor(graph, table):
    lines = [{"bibgraph_backup": 1}]
    method = {"bibgraph": "0.1.0", "extractor": 1, "grobid": False, "settings": []}
    lines.append({"setting": "extraction", "value": method | {"metadata": table}})
    for name, author in ("a.md", "Marsh"), ("b.md", "Guess"):
        path = Path("corpus", name).absolute()
        stated = "the table's hash" if table else author if author == "Marsh" else None
        file = {"name": str(path), "fingerprint": f"0-{digest_of((1, None, False, stated))}"}
        work = {"authors": [{"family": author}], "year": 1999}
        content = sha256(path.read_bytes()).hexdigest()
        lines.append({"path": str(path), "sha256": content, "publication": work, "files": [file]})
    Path("old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    ingest(graph, "old.jsonl")
    assert ingest(graph).files["read"] == 2
    assert citing(graph) == ({"Marsh 1999", "Guess 1999"} if table else {"Marsh 1999"})
    Path("m.csv").write_text(f"{HEADER}a.md,Marsh,1999,")
    ingest(graph, metadata="m.csv")
    assert citing(graph) == {"Marsh 1999"}
