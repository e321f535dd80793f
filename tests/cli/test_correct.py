"""explain, review, dedupe, the corrections and db, as the user types them."""

import csv
import shlex
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bibgraph.cli import main
from bibgraph.graph.evidence.load import remove
from bibgraph.graph.store import open_store
from tests.graph import build
from tests.graph.build import record, work

OKAFOR = record(
    "/corpus/okafor.pdf",
    work("Okafor, Marta", 2006, "Limits"),
    (work("Kant, I.", 1781, "Kritik der Vernunft"), 2),
    work("Kripke, S.", 1972, "Naming", container="Semantics"),
    work("Barcan, Ruth", 1946, "A calculus"),
    work("Gödel, K.", 1931, "Sätze: Erster Versuch"),
    work("June", 2004),
)
SCAN = record(
    "/corpus/scan.pdf",
    None,
    (work("Kant, I.", 1929, "Critique of Reason"), 3),
    work("Kripke, S.", 1980, "Naming", publisher="Meadow"),
    work("Marcus, Ruth", 1961, "Modalities"),
    work("Marcus, Ruth", 1990, "Gardening"),
    work("Goedel, K.", 1931, "Saetze: Ein Nachtrag"),
    work("June", 2004),
)


class Session:
    def __init__(self, target, arguments):
        self.target, self.arguments = target, arguments
        self.ingest(OKAFOR, SCAN)

    def __call__(self, line, status=0, typed=None):
        result = CliRunner().invoke(main, [*shlex.split(line), *self.arguments], input=typed)
        assert result.exit_code == status, result.output
        assert isinstance(result.exception, SystemExit | None)
        return result.output

    def all_keys(self):
        return self.keys()

    def __getattr__(self, name):
        """The functions of tests/graph/build.py, on this store."""

        def on_store(*arguments):
            with open_store(self.target, create=True) as store:
                return getattr(build, name)(store, *arguments)

        return on_store


@pytest.fixture
def run(target, target_args):
    return Session(target, target_args)


def read_better(paper):
    """As a newer extractor might: other spellings, and slightly other text."""
    references = [
        replace(r, raw=r.raw.upper() + " p", work=replace(r.work, place="Oxford", doi=None))
        for r in paper.references
    ]
    return replace(paper, references=tuple(reversed(references)))


def test_explain_shows_spellings_files_and_rules(run):
    shown = run("explain 'kripke 1972'")
    for expected in ("okafor.pdf, 1 citation", "scan.pdf", "(1980). Naming", "joined by: edition"):
        assert expected in shown
    assert "Goedel 1931a (other subtitle or words)" in run("explain 'godel 1931b'")
    assert "did you mean 'Kripke 1972'" in run("explain 'Kripke 1973'", status=1)


def test_corrections_take_effect_survive_and_are_undone(run):
    before = run.snapshot()
    assert "Kant 1929 -> Kant 1781" in run("merge 'Kant 1781' 'Kant 1929'")
    run("split 'Kripke 1972' 2")
    run("edit --file scan.pdf --author 'Vane, T.' --year 2010 --title Reply")
    run("edit 'Barcan 1946' --year 1947 --key Calculus")
    run("cite 'Vane 2010' 'Okafor 2006' --count 4")
    run("cite okafor.pdf 'Kant 1781' --count 7")
    run("cite okafor.pdf --new 'Goodman, N. (1955). Fact and fiction. London: Meadow.'")
    run("ignore 'June 2004' --file scan.pdf")
    run("merge --people 'Ruth Barcan' 'Marcus, Ruth'")
    run("split --person 'Ruth Marcus' 'Marcus 1990'")
    weights, people = run.weights(), run.people()
    assert {cited: n for (citing, cited), n in weights.items() if citing == "Okafor 2006"} == {
        "Kant 1781": 7,
        "Kripke 1972": 1,
        "Calculus": 1,
        "Gödel 1931b": 1,
        "June 2004": 1,
        "Goodman 1955": 1,
    }
    assert {cited: n for (citing, cited), n in weights.items() if citing == "Vane 2010"} == {
        "Kant 1781": 3,
        "Kripke 1980": 1,
        "Marcus 1961": 1,
        "Marcus 1990": 1,
        "Goedel 1931a": 1,
        "Okafor 2006": 4,
    }
    ruths = [works for name, works in people if name.startswith("Ruth")]
    assert sorted(ruths) == [["Calculus", "Marcus 1961"], ["Marcus 1990"]]

    run.ingest(read_better(OKAFOR), read_better(SCAN))
    assert (run.weights(), run.people()) == (weights, people)
    assert "no longer" not in run("corrections")
    assert "10 corrections" in run("db reset", status=1, typed="n\n")
    run.ingest(OKAFOR, SCAN)
    run("corrections " + " ".join(f"--undo {n}" for n in (9, 1, 2, 3, 4, 5, 6, 7, 8, 10)))
    assert run.snapshot() == before


def test_a_merge_holds_for_later_documents_until_a_later_split(run):
    run("merge 'Kant 1781' 'Kant 1929'")
    run.ingest(record("new.pdf", None, work("Kant, Immanuel", 1998, "The Critique of Reason")))
    assert run.weights()["new n.d.", "Kant 1781"] == 1
    run("split 'Kant 1781' --file okafor.pdf")
    assert run.weights()["new n.d.", "Kant 1929"] == 1


def test_a_correction_whose_document_has_gone_is_reported(run, target):
    run("ignore 'Barcan 1946'")
    with open_store(target) as store:
        remove(store, [OKAFOR.path])
    assert "no longer applies" in run("corrections")
    assert "1 no longer apply" in run("status")
    run.ingest(OKAFOR)
    assert "Barcan 1946" not in run.all_keys()


def test_requests_that_make_no_sense_are_refused(run):
    run("edit 'Kant 1781' --key K")
    for line, words in {
        "merge K k": "one work",
        "split K 1": "not all of them",
        "split K 5": "no spelling 5",
        "edit 'Kant 1929' --key K": "given to another",
        "edit --file none.pdf --year 1": "no file",
        "cite K 'Kant 1929'": "not a document",
        "cite okafor.pdf 'Okafor 2006'": "cannot cite itself",
        "ignore K --file scan.pdf": "does not mention",
        "corrections --undo 7": "no correction 7",
    }.items():
        assert words in run(line, status=1)


def test_review_at_the_terminal(run):
    assert "1 of 1" in run("review", typed="n\n")
    assert "Nothing is in doubt" in run("review")
    run("corrections --undo 1")
    run("review", typed="y\n")
    assert [key for key in run.all_keys() if "del 1931" in key] == ["Gödel 1931a"]


def test_review_as_a_sheet(run, tmp_path):
    sheet = tmp_path / "pairs.csv"
    run(f"review --csv {sheet.as_posix()}")
    sheet.write_bytes(sheet.read_bytes().replace(b"\n,", b"\nsame,"))
    assert "has changed since" in run(f"review --csv {sheet.as_posix()}", status=1)
    header, row = csv.reader(sheet.read_text("utf-8-sig").splitlines())

    def hand_back(decision, status=0):
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=";").writerows([["Pairs"], header, [], [decision, *row[1:]]])
        return run(f"review --apply {sheet.as_posix()}", status)

    assert "line 4" in hand_back("perhaps so", status=1)
    for unclear in ("-1", "same?", "-"):
        assert 'write "same"' in hand_back(unclear, status=1)
    assert "Recorded 0 decisions" in hand_back("?")
    assert "Recorded 1 decision" in hand_back("≠")
    assert "Recorded 0 decisions" in hand_back("different")
    assert "Recorded 1 decision" in hand_back(" Same ")
    assert "Recorded 0 decisions" in hand_back("✔️")
    assert "one work by now" in hand_back("no", status=1)
    assert [key for key in run.all_keys() if "del 1931" in key] == ["Gödel 1931a"]


def test_a_dry_run_changes_nothing(run):
    before = run.snapshot()
    assert "Kripke 1980" in run("dedupe --keep-editions --dry-run")
    assert run.snapshot() == before
    run("dedupe --keep-editions")
    run("dedupe")
    assert {"Kripke 1972", "Kripke 1980"} <= set(run.all_keys())


def test_reset_and_drop_ask_first(run):
    run("db drop", status=1, typed="\n")
    assert run.all_keys()
    run("db reset", typed="y\n")
    assert "documents               0" in run("status")
    run("db drop --yes")
    assert "no graph yet" in run("status", status=1)
    run("db init")
    run("status")
