"""The redo log, by which a small change leaves the embedded store's cache as it is."""

import sys

import pytest

from bibgraph import Graph
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.store import Target, cache, open_store
from bibgraph.graph.store.settings import put_setting
from tests.graph.build import ingest, record, snapshot, work


def paper(n):
    cited = work("Lewis, D." if n else "Lewis, David", 1973, "Causation")
    return record(f"{n}.pdf", work("Vale, Iris", 2000 + n, f"Study {n}"), cited)


def add(folder, n):
    with open_store(Target(path=folder), create=True) as store:
        ingest(store, paper(n))
        return snapshot(store)


def seen(folder, rebuilt=False):
    with open_graph(Target(path=folder)) as store:
        assert store._unsaved == rebuilt
        return snapshot(store)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LOG_SHARE", 100)
    add(tmp_path, 0)
    return tmp_path


def test_small_changes_are_redone_until_the_log_is_long(folder, monkeypatch):
    saved = (folder / "graph.cache").read_bytes()
    for n in (1, 2):  # the second changes the id of the cited work
        assert add(folder, n) == seen(folder)
    assert (folder / "graph.cache").read_bytes() == saved
    Graph(folder).query("MATCH (p:Person) SET p.met = rand()", write=True)
    assert not (folder / "graph.cache.log").exists()
    monkeypatch.setattr(cache, "LOG_SHARE", 0.01)
    assert add(folder, 3) == seen(folder)
    assert not (folder / "graph.cache.log").exists()


@pytest.mark.parametrize("harm", ["lost", "damaged", "old", "for another cache"])
def test_a_log_that_does_not_fit_is_not_believed(folder, harm):
    log, file = folder / "graph.cache.log", folder / "graph.cache"
    first = file.read_bytes()
    Graph(folder).query("MATCH (p:Person) SET p.met = true", write=True)
    add(folder, 1)
    old = log.read_bytes()
    before = add(folder, 2)
    if harm == "lost":
        log.unlink()
    elif harm == "for another cache":
        file.write_bytes(first)
    else:
        log.write_bytes(old if harm == "old" else log.read_bytes().replace(b"Study", b"Stud1"))
    assert seen(folder, rebuilt=True) == seen(folder) == before


def test_what_was_rolled_back_is_not_redone(folder):
    with open_store(Target(path=folder)) as store:
        before = snapshot(store)
        store.transact(lambda: ingest(store, paper(1)), commit=False)
        put_setting(store, "_later", 1)
    assert (folder / "graph.cache.log").exists()
    assert seen(folder) == before


def test_a_note_follows_a_change_that_would_be_logged(folder):
    Graph(folder).query("MATCH ()-[c:CITES]->() SET c.note = 'mine'", write=True)
    for n in (1, 2):
        assert add(folder, n) == seen(folder)
    noted = Graph(folder).query("MATCH (a)-[:CITES {note: 'mine'}]->() RETURN a.key AS key")
    assert list(noted["key"]) == ["Vale 2000"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_folder_whose_name_is_not_utf_8_does_without_the_cache(tmp_path, caplog):
    caplog.set_level("ERROR")  # pytest-xdist cannot pass on the warning, which names the folder
    folder = tmp_path / "th\udce8se"
    assert add(folder, 0) == seen(folder, rebuilt=True)
