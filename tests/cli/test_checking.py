"""documents, review, audit and --roll-up, through the command line and the API."""

import csv
import json
from dataclasses import replace

import pytest

from bibgraph import BibgraphError, Graph
from bibgraph.graph.audit import recall, wilson
from bibgraph.graph.store import open_store
from bibgraph.model import Mention, Reference, Work
from tests.graph import build
from tests.graph.build import record, work
from tests.pipeline.corpus import arguments_for, edges, graph_at, paper, run

NETS = work("Aker, Lena", 1991, "Nets")
GOOD = record(
    "/c/good.pdf", work("Pačić, Ana", 2006, "=Limits"), NETS, basis=(("year", "cover sheet"),)
)
BAD = record(
    "/c/scan.pdf", Work(title="Tolls"), NETS, warnings=("no author was found", "no year was found")
)


def graph_of(folder, *records):
    graph = Graph(folder / "store")
    with open_store(graph.target, create=True) as store:
        build.ingest(store, *records)
    return graph


def read(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save(sheet, rows, encoding="utf-8", delimiter=","):
    with sheet.open("w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "sheet.csv"


def test_documents_are_listed_and_corrected(target, sheet):
    with open_store(target, create=True) as store:
        build.ingest(store, GOOD, BAD)
    listing = run("documents", *arguments_for(target)).output
    assert (
        listing.index("scan.pdf")
        < listing.index("! no author")
        < listing.index("year: cover sheet")
    )

    run("documents", "--csv", sheet, *arguments_for(target))
    bad, good = read(sheet)
    assert (good["author"], good["year"], good["title"]) == ("Pačić, Ana", "2006", "'=Limits")
    save(sheet, [bad | {"author": "Roux, Jean; Berg, A.", "year": "1988,0"}, good], "cp1252", ";")
    assert "Made 1 correction" in run("documents", "--apply", sheet, *arguments_for(target)).output
    assert "Made 0 corrections" in run("documents", "--apply", sheet, *arguments_for(target)).output
    graph = graph_at(target)
    assert [citing for citing, _, _ in edges(graph)] == ["Pačić 2006", "Roux & Berg 1988"]
    assert set(graph.documents()["doubts"]) == {""}


def test_each_of_two_identical_files_is_listed_and_exported(tmp_path):
    graph, backup = Graph(tmp_path / "store"), tmp_path / "backup.jsonl"
    graph.ingest([paper(tmp_path / name, "Rawls 1971") for name in ("a.md", "b.md")], jobs=1)
    graph.export("jsonl", backup)
    records = [line for line in map(json.loads, backup.read_bytes().splitlines()) if "path" in line]
    assert [record["path"][-4:] for record in records] == ["a.md", "b.md"]
    assert records[0]["publication"] == records[1]["publication"]
    restored = Graph(tmp_path / "restored")
    assert restored.ingest(backup).documents == 1
    assert [file[-4:] for file in restored.documents()["file"]] == ["a.md", "b.md"]


def test_an_old_sheet_undoes_nothing(tmp_path, sheet):
    graph = graph_of(tmp_path, GOOD, BAD)
    graph.documents(sheet)
    graph.edit(file="good.pdf", year=2007)
    assert graph.apply_documents(sheet).corrections == []


def test_a_sheet_of_ones_own_and_a_row_that_is_only_checked(tmp_path, sheet):
    graph = graph_of(tmp_path, replace(GOOD, warnings=("the year may be 2005, not 2006",)), BAD)
    sheet.write_text(
        "File\tAuthor\tYear\tTitle\tChecked\nscan.pdf\tJean Roux\t1988\t\t\ngood.pdf\t\t\t\tx\n"
    )
    assert len(graph.apply_documents(sheet).corrections) == 2
    assert list(graph.documents()[["key", "doubts"]].itertuples(index=False, name=None)) == [
        ("Pačić 2006", ""),
        ("Roux 1988", ""),
    ]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [("scan.pdf,Roux,soon,", "line 3: 'soon' is not a year"), ("other.pdf,Roux,1988,", "no file")],
)
def test_a_bad_row_changes_nothing(tmp_path, sheet, row, complaint):
    graph = graph_of(tmp_path, GOOD, BAD)
    sheet.write_text(f"file,author,year,title\ngood.pdf,,2001,\n{row}\n")
    with pytest.raises(BibgraphError, match=complaint):
        graph.apply_documents(sheet)
    assert graph.corrections() == []


def test_a_bare_citation_is_one_question_and_people_are_asked_about(tmp_path, sheet):
    graph = graph_of(
        tmp_path,
        record(
            "/c/a.pdf", None, work("Berg, Anna", 2016, "Nets"), work("Berg, Anna", 2016, "Oars")
        ),
        record("/c/b.pdf", None, work("Berg", 2016), work("Halvorsen, Jean", 1990, "Lamps")),
        record(
            "/c/c.pdf",
            None,
            work("Halvarsen, Jean", 1995, "Bells"),
            work("Smith, Mary", 1980, "Fog"),
        ),
        record("/c/d.pdf", None, work("Smyth, Mary", 1985, "Ice")),
    )
    graph.review(sheet)
    rows = {
        row["question"].split()[1 if row["question"][0] == "I" else 0] + row["key_b"][-3:]: row
        for row in read(sheet)
    }
    assert len(rows) == 3
    which = rows.pop(next(name for name in rows if name.startswith("Which")))
    assert "b.pdf" in which["work_b"]
    oars = str(
        which["work_a"]
        .split(" | ")
        .index(next(w for w in which["work_a"].split(" | ") if "Oars" in w))
        + 1
    )
    people = [
        row | {"decision": "same" if "Jean" in row["key_b"] else "no"} for row in rows.values()
    ]

    save(sheet, [which | {"decision": "same"}])
    with pytest.raises(BibgraphError, match="a number from 1 to 2"):
        graph.apply_review(sheet)
    save(sheet, [which | {"decision": oars}, *people])
    assert len(graph.apply_review(sheet).corrections) == 3
    assert graph.apply_review(sheet).corrections == []
    assert graph.review().empty
    assert graph.query("MATCH (p:Publication {title: 'Oars'}) RETURN p.cited_by").iloc[0, 0] == 2
    assert graph.query("MATCH (p:Person) RETURN count(p)").iloc[0, 0] == 4


def audited(folder):
    works = [
        work(f"Author{letter}", 1950 + n, f"On {letter}") for n, letter in enumerate("bcdfghjklm")
    ]
    cited = [
        Reference(
            w, f"{w.key}. {w.title}.", 1, "note", 1 + n // 2, (Mention(w.key, page=1 + n // 2),)
        )
        for n, w in enumerate(works)
    ]
    return graph_of(folder, record("/c/a.pdf", GOOD.publication, *cited, page_count=5))


def test_a_sample_depends_only_on_its_seed(tmp_path):
    graph = audited(tmp_path)
    first, again, other, larger = (
        list(graph.audit(references=n, pages=0, seed=seed)["id"])
        for n, seed in ((4, 1), (4, 1), (4, 2), (6, 1))
    )
    assert first == again == larger[:4] != other


def test_an_audit_gives_the_report_its_figures(tmp_path, sheet):
    graph = audited(tmp_path)
    assert "Not measured" in graph.report()
    run("audit", "--csv", sheet, "--store", graph.target.path)
    rows = read(sheet)
    assert [row["kind"] for row in rows] == ["reference"] * 10 + ["page"] * 5
    rows[0]["verdict"], rows[10]["missed"] = "Wrong", "Lewis 1973, Quine 1960; Okin 1989"
    save(sheet, rows)
    with pytest.raises(BibgraphError, match="only faults are marked"):
        graph.apply_audit(sheet)
    run("audit", "--apply", sheet, "--all-checked", "--store", graph.target.path)

    graph.ignore(" ".join(rows[0]["read_as"].split()[:2]))  # a correction does not flatter them
    rates = graph.accuracy()
    assert (rates.precision.value, rates.recall.value) == (0.9, 0.75)
    assert "90.0% (95% confidence interval 59.6% to 98.2%)" in graph.report()

    graph.export("jsonl", tmp_path / "backup.jsonl")
    restored = Graph(tmp_path / "restored")
    restored.ingest(tmp_path / "backup.jsonl")
    assert restored.accuracy() == rates


def test_marks_follow_a_file_that_is_saved_again(tmp_path, sheet):
    graph, file = Graph(tmp_path / "store"), paper(tmp_path / "a.md", "Rawls 1971", "Sen 2009")

    def save_again():
        file.write_text(file.read_text("utf-8") + "\n", "utf-8")
        graph.ingest(file, jobs=1)

    save_again()
    graph.audit(sheet)
    save_again()
    rates = graph.apply_audit(sheet, all_checked=True)
    save_again()
    assert (rates.references, graph.accuracy()) == (2, rates)


def test_misses_that_cluster_on_a_page_widen_the_interval():
    even, clustered = (
        recall([(9, 1)] * 9 + [(8, 2), (10, 0)], 1),
        recall([(10, 0)] * 9 + [(9, 1), (0, 10)], 1),
    )
    assert even == wilson(0.9, 110)
    assert clustered.value == 0.9
    assert clustered.low < even.low - 0.1


def test_rolling_up_counts_chapters_for_their_volume(tmp_path):
    volume = work("Berg, Anna", 2012, "Northern Ports", edited=True)
    one, two = (
        work(name, 2012, title, container=volume.title, editors=volume.authors)
        for name, title in (("Roux, J.", "Lamps"), ("Holm, P.", "Bells"))
    )
    graph = graph_of(
        tmp_path,
        record("/c/v.pdf", volume),
        record("/c/v.pdf", one, (NETS, 2), two, item=1, book=volume),
        record("/c/v.pdf", two, (NETS, 3), item=2, book=volume),
        record("/c/good.pdf", GOOD.publication, one, two),
    )
    rolled = graph.network(roll_up=True).edges
    assert sorted(rolled.itertuples(index=False, name=None)) == [
        ("Berg 2012", "Aker 1991", 5),
        ("Pačić 2006", "Berg 2012", 2),
    ]
    page = tmp_path / "map.html"
    assert (
        "3 nodes and 2 edges"
        in run("export", "html", page, "--roll-up", "--store", graph.target.path).output
    )


def test_a_chapter_that_is_given_its_books_title_joins_that_book(tmp_path, sheet):
    book = work("Berg, Anna", 1999, "Salt Music", publisher="Kai")
    own = work("Berg", None, "Dawn", container="Part Two")
    graph = graph_of(
        tmp_path,
        record("/c/dawn.pdf", own, NETS, book=Work(own.authors, title="Part Two")),
        record("/c/citer.pdf", work("Roux", 2010, "Lamps"), book),
    )
    sheet.write_text("file,author,year,title\n/c/dawn.pdf,Berg,2004,Salt Music\n", "utf-8")
    graph.apply_documents(sheet)
    assert len(graph.query("MATCH (p:Publication {title: 'Salt Music'}) RETURN p.key")) == 1
