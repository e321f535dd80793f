"""Whatever stops an ingest, the store opens, and running again gives the undisturbed graph."""

import random
import signal
import sys
import time

import psutil
import pytest

from bibgraph import Graph
from tests.pipeline.corpus import arguments_for, edges, graph_at, many_papers, start

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return many_papers(tmp_path_factory.mktemp("corpus"), 12)


@pytest.fixture(scope="module")
def undisturbed(corpus, tmp_path_factory):
    graph = Graph(tmp_path_factory.mktemp("store"))
    graph.ingest(corpus, jobs=1)
    assert len(edges(graph)) == 24
    return edges(graph)


def ingesting(corpus, target, **options):
    return start(
        "ingest", corpus, "--jobs", 1, "--batch-size", 3, *arguments_for(target), **options
    )


def test_kill_and_ctrl_c_at_random_moments(target, corpus, undisturbed):
    moments = random.Random(1)
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        process = ingesting(corpus, target)
        while process.poll() is None and not psutil.Process(process.pid).children():
            time.sleep(0.02)
        time.sleep(moments.uniform(0.3, 1.2))
        process.send_signal(stop)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    graph = graph_at(target)
    assert not graph.ingest(corpus, jobs=1).failures
    assert edges(graph) == undisturbed


def test_two_ingests_at_once(target, corpus, undisturbed):
    both = [ingesting(corpus, target), ingesting(corpus, target)]
    said = [process.communicate(timeout=120)[1] for process in both]
    assert [process.returncode for process in both] == [0, 0], said
    assert edges(graph_at(target)) == undisturbed


def test_a_disk_that_fills_up(tmp_path, corpus, undisturbed):
    import resource

    graph = Graph(tmp_path / "store")
    graph.ingest(next(corpus.iterdir()))
    room = (graph.target.path / "evidence.sqlite").stat().st_size
    process = ingesting(
        corpus,
        graph.target,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    said = process.communicate(timeout=60)[1]
    assert process.returncode and "cannot write" in said and "Traceback" not in said
    graph.ingest(corpus, jobs=1)
    assert edges(graph) == undisturbed
