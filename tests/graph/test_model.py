"""Random sequences of a scholar's actions, and kills, against a simple model of what must last."""

import shutil
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bibgraph import BibgraphError, Graph
from bibgraph.graph import corrections
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.evidence.load import FileResult, known_files, remove
from bibgraph.graph.evidence.records import stored_records
from bibgraph.graph.queries.lookup import find_publication
from bibgraph.graph.store import cache, open_store
from bibgraph.pipeline import ingest
from bibgraph.pipeline.push import push
from tests.graph.build import record, snapshot, weights, work
from tests.graph.killing import kill_at

# Several works have one author and year, so they compete for keys.
WORKS = {
    title: work(author, year, title)
    for author, year, titles in (
        ("Lewis, David", 1973, ("Causation", "Zebras", "Moths")),
        ("Lewis, Helen", 1973, ("Gardens",)),
        ("Kant, I.", 1781, ("Kritik", "Anzeige")),
    )
    for title in titles
}
FILES = {name: work(name.title(), 2000, f"The {name} papers") for name in ("ash", "elm", "oak")}

files, titles = st.sampled_from(list(FILES)), st.sampled_from(list(WORKS))
contents = st.dictionaries(titles, st.integers(1, 3), min_size=1, max_size=4)
moments = st.none() | st.integers(1, 14) | st.integers(15, 40)


class Scholar(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.long_logs = patch.object(cache, "LOG_SHARE", 3)  # as only a large graph has them
        self.long_logs.start()
        self.folder, self.names = Path(tempfile.mkdtemp()), count()
        self.graph, self.copy = Graph(self.folder / "store"), Graph(self.folder / "copy")
        self.files = {}  # name: {title: count}
        self.removed = {}
        self.made = {}  # number: (kind, title, detail)
        self.notes = {}  # title: text
        self.meanings = {}  # key: the titles of the work that first had it
        self.merged_once = set()
        self.keys = {}  # title: key, as last seen

    def teardown(self):
        self.long_logs.stop()
        shutil.rmtree(self.folder)

    def counts(self):
        """The model: how often each file cites each title."""
        found = {(name, t): n for name, cited in self.files.items() for t, n in cited.items()}
        for kind, title, detail in self.made.values():
            if kind == "ignore":
                found = {(f, t): n for (f, t), n in found.items() if t != title or f not in detail}
            elif kind == "cite" and (detail[0], title) in found:
                found[detail[0], title] = detail[1]
        return found

    def together(self, title):
        pairs = ({t, other} for kind, t, other in self.made.values() if kind == "merge")
        return next((pair for pair in pairs if title in pair), {title})

    def is_free(self, title):
        """Whether a work is cited, and is neither merged nor edited."""
        edited = any(kind == "edit" and t == title for kind, t, _ in self.made.values())
        return title in self.keys and len(self.together(title)) == 1 and not edited

    def load(self, name, cited, version, moment):
        paper = record(f"/{name}.pdf", FILES[name], *((WORKS[t], n) for t, n in cited.items()))
        result = FileResult(paper.path, digest(name, version), (paper,), "method", "stamp")
        for kill in dict.fromkeys((moment, None)):  # a killed ingest is run again
            with kill_at(kill), open_store(self.graph.target, create=True) as store:
                ingest._load(store, [result])
                ingest.settle(store, ingest.Summary())
        self.files[name] = cited
        self.versions = getattr(self, "versions", {}) | {name: version}

    def correct(self, moment, entry, make):
        with kill_at(moment):
            make()
        with open_store(self.graph.target) as store:
            new = {c.id for c in corrections.corrections(store)} - self.made.keys()
        assert new or moment
        self.made |= dict.fromkeys(new, entry)

    @initialize(cited=contents)
    def begin(self, cited):
        self.load("ash", cited, next(self.names), None)

    @rule(name=files, cited=contents, moment=moments)
    def ingest_or_change(self, name, cited, moment):
        if name in self.removed:
            self.load(name, *self.removed.pop(name), moment)
        else:
            self.load(name, cited, next(self.names), moment)

    @rule(name=files, moment=moments)
    def remove_file(self, name, moment):
        if name in self.files:
            with kill_at(moment), open_store(self.graph.target) as store:
                remove(store, [f"/{name}.pdf"])
                ingest.settle(store, ingest.Summary())
            with open_store(self.graph.target) as store:
                if f"/{name}.pdf" not in known_files(store):
                    self.removed[name] = self.files.pop(name), self.versions[name]

    @rule(title=titles, moment=moments)
    def ignore(self, title, moment):
        if self.is_free(title):
            entry = "ignore", title, {name for name, t in self.counts() if t == title}
            self.correct(moment, entry, lambda: self.graph.ignore(self.keys[title]))

    @rule(name=files, title=titles, times=st.integers(4, 6), moment=moments)
    def cite(self, name, title, times, moment):
        if self.is_free(title) and (name, title) in self.counts():
            entry = "cite", title, (name, times)
            self.correct(
                moment, entry, lambda: self.graph.cite(f"{name}.pdf", self.keys[title], times)
            )

    @rule(title=titles, moment=moments)
    def edit(self, title, moment):
        if self.is_free(title):
            entry = "edit", title, 1900
            self.correct(moment, entry, lambda: self.graph.edit(self.keys[title], year=1900))

    @rule(one=titles, other=titles, moment=moments)
    def merge(self, one, other, moment):
        if one != other and self.is_free(one) and self.is_free(other):
            self.merged_once |= {one, other}
            both = self.keys[one], self.keys[other]
            self.correct(moment, ("merge", one, other), lambda: self.graph.merge(*both))

    @rule(which=st.integers(0, 9), moment=moments)
    def undo(self, which, moment):
        if self.made:
            number = list(self.made)[which % len(self.made)]
            with kill_at(moment):
                self.graph.undo(number)
            if number not in [correction.number for correction in self.graph.corrections()]:
                del self.made[number]

    @rule(title=titles)
    def take_a_note(self, title):
        if self.is_free(title) and title not in self.merged_once:
            self.notes[title] = f"note {next(self.names)}"
            text = "MATCH (p:Publication {key: $key}) WHERE p.cited_by > 0 SET p.note = $note"
            self.graph.query(text, write=True, key=self.keys[title], note=self.notes[title])

    @rule(moment=moments)
    def move_to_a_restored_backup(self, moment):
        backup = self.folder / "backup.jsonl"
        self.graph.export("jsonl", backup, force=True)
        self.graph, self.copy = (Graph(self.folder / str(next(self.names))) for _ in range(2))
        for kill in dict.fromkeys((moment, None)):
            with kill_at(kill), open_store(self.graph.target, create=True) as store:
                ingest._restore(store, str(backup), summary := ingest.Summary())
                ingest.settle(store, summary)

    @rule(moment=moments)
    def push_a_copy(self, moment):
        for kill in dict.fromkeys((moment, None)):
            with (
                kill_at(kill),
                open_graph(self.graph.target) as here,
                open_store(self.copy.target, create=True) as there,
            ):
                push(here, there)
        with open_graph(self.graph.target) as here, open_graph(self.copy.target) as there:
            assert snapshot(there)[-7:] == snapshot(here)[-7:]

    @rule()
    def lose_the_cache(self):
        (self.graph.target.path / "graph.cache").unlink(missing_ok=True)

    @invariant()
    def nothing_is_lost(self):
        with open_graph(self.graph.target) as store:
            records = list(stored_records(store))
            before = self.keys
            self.keys = {r["title"]: r["key"] for paper in records for r in paper["references"]}
            self.check_edges(store)
            self.check_keys(store, before)
            for title in self.notes.keys() & self.keys.keys():
                text = "MATCH (p:Publication {key: $key}) WHERE p.cited_by > 0 RETURN p"
                ((node,),) = store.run_text(text, {"key": self.keys[title]}).rows
                assert self.notes[title] in node.values()

    def check_edges(self, store):
        expected = Counter()
        for (name, title), times in self.counts().items():
            expected[FILES[name].key, self.keys[title]] += times
        assert weights(store) == expected
        for title, key in self.keys.items():
            sharing = {other for other in self.keys if self.keys[other] == key}
            assert sharing == self.together(title) & self.keys.keys()
        for kind, title, year in self.made.values():
            if kind == "edit" and title in self.keys:
                assert str(year) in self.keys[title]

    def check_keys(self, store, before):
        for title, key in self.keys.items():
            self.meanings.setdefault(key, self.together(title))
            same_year = ("1900" in key) == ("1900" in before.get(title, key))
            if same_year and title not in self.merged_once:
                assert before.get(title, key) == key
        for key, meant in self.meanings.items():
            try:
                found = find_publication(store, key)["key"]
            except BibgraphError:
                assert not meant <= self.keys.keys()
                continue
            now = {title for title in self.keys if self.keys[title] == found}
            assert now & meant or (
                meant | now <= self.merged_once and not meant <= self.keys.keys()
            )


TestScholar = Scholar.TestCase
TestScholar.settings = settings(
    max_examples=12,
    stateful_step_count=25,
    deadline=None,
    derandomize=True,
    phases=[Phase.generate],  # shrinking a failure takes many minutes
    suppress_health_check=list(HealthCheck),
)
