"""Real workers, a real Neo4j, redis-server and moto's SQS."""

import base64
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
import redis
from celery.signals import task_received

from bibgraph import Graph
from bibgraph.graph.store import open_store
from bibgraph.pipeline.extraction import Options
from bibgraph.pipeline.workers import Workers
from bibgraph.queue.broker import Broker
from bibgraph.queue.jobs import Job, Method
from bibgraph.queue.leases import Leases
from bibgraph.queue.sender import enqueue_and_wait
from bibgraph.queue.worker import ATTEMPTS, Reader
from bibgraph.settings import Settings
from bibgraph.sources.location import Location
from tests.aws import moto_server
from tests.pipeline.corpus import edges, graph_at, many_papers, paper, run, start, weights


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def redis_url(tmp_path):
    if not shutil.which("redis-server"):
        (pytest.fail if os.environ.get("BIBGRAPH_REQUIRE_REDIS") else pytest.skip)(
            "no redis-server"
        )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        assert any("Ready to accept" in line for line in server.stdout)
        yield f"redis://127.0.0.1:{port}/0"
        server.kill()


@pytest.fixture
def start_worker(neo4j_target, tmp_path):
    started = []

    def start_one(broker):
        log = tmp_path / f"worker{len(started)}.log"
        with log.open("w") as file:
            arguments = ["--broker", broker, "--uri", neo4j_target.uri, "--jobs", 1, "--lease", 2]
            started.append(start("worker", *arguments, stderr=file))
        return started[-1], log

    yield start_one
    for worker in started:
        worker.kill()
        worker.wait()


def test_two_workers_of_which_one_is_killed(redis_url, neo4j_target, start_worker, tmp_path):
    corpus = many_papers(tmp_path / "corpus", 20)
    (corpus / "empty.pdf").touch()
    arguments = ["--broker", redis_url, "--uri", neo4j_target.uri, "--wait"]
    with start("enqueue", corpus, *arguments, "--failed-list", tmp_path / "failed") as sender:
        try:
            victim, log = start_worker(redis_url)
            survivor, _ = start_worker(redis_url)
            until(lambda: "1 read" in log.read_text())
            victim.kill()
            said = sender.communicate(timeout=120)[1]
        finally:
            sender.kill()
    assert (sender.returncode, "Read 20 documents" in said) == (3, True), said
    assert "empty.pdf\tthe file is empty" in (tmp_path / "failed").read_text()
    survivor.terminate()
    assert survivor.wait(timeout=60) == 0

    local, shared = Graph(tmp_path / "store"), graph_at(neo4j_target)
    local.ingest(corpus, jobs=1)
    assert edges(shared) == edges(local)
    assert shared.counts() == local.counts()
    assert shared.ingest(corpus).files["unchanged"] == 20


def test_only_locations_are_sent(redis_url, tmp_path):
    file = paper(tmp_path / "a.md", "Rawls 1971")
    assert "Sent 1 file" in run("enqueue", file, "--broker", redis_url).stderr
    with redis.from_url(redis_url) as client:
        (message,) = client.lrange("bibgraph", 0, -1)
    body = base64.b64decode(json.loads(message)["body"]).decode()
    assert ("a.md" in body, "Rawls" in body) == (True, False)


def test_a_lease_is_renewed_and_a_lost_acknowledgement_given_back(redis_url, tmp_path):
    run("enqueue", paper(tmp_path / "a.md", "Rawls 1971"), "--broker", redis_url)
    broker = Broker(redis_url, lease=1)
    with broker.connect() as app, app.connection_for_write() as connection:
        channel = connection.default_channel
        message = channel.basic_get("bibgraph")
        time.sleep(1.1)
        broker.renew(channel, [message])
        channel.qos.restore_visible(interval=1)
        assert channel.basic_get("bibgraph") is None
        with closing(Leases(app, broker)):
            task_received.send(None, request=SimpleNamespace(message=message))
            until(lambda: message.acknowledged)
        assert channel.basic_get("bibgraph").body == message.body


def test_sqs(neo4j_target, start_worker, tmp_path):
    paper(tmp_path / "corpus/a.md", "Rawls 1971", "Rawls 1971")
    (tmp_path / "corpus/empty.pdf").touch()
    with moto_server() as address:
        broker = Broker(f"sqs://{address}")
        worker, _ = start_worker(broker.url)
        summary = enqueue_and_wait(
            broker, neo4j_target, [str(tmp_path / "corpus")], Options(), alive(worker)
        )
        worker.kill()
    assert (summary.documents, list(summary.failures.values())) == (1, ["the file is empty"])
    assert weights(graph_at(neo4j_target)) == [("Rawls 1971", 2)]


def alive(worker):
    deadline = time.monotonic() + 90

    def check(*_):
        assert worker.poll() is None and time.monotonic() < deadline

    return check


def test_a_file_that_kills_its_workers_is_set_aside(neo4j_target, tmp_path):
    file = paper(tmp_path / "a.md", "Rawls 1971")
    job = Job("run", Location(str(file)), Method(Settings(), None, None, None, 1, None), False)
    with open_store(neo4j_target, create=True) as store, closing(Workers(1)) as workers:
        for _ in range(ATTEMPTS):
            store.transact(lambda: store.each("queue/claim", [{"id": job.id}]))
        assert Reader(store, workers, 1).handle(job)
        (failure,) = store.run_text("MATCH (f:File) RETURN f.failure").rows
        assert "3 workers stopped" in failure[0]
        assert store.run_text("MATCH (d:Delivery) RETURN d").rows == []


def test_mistakes_are_named_without_secrets(redis_url, tmp_path, monkeypatch):
    def said(*arguments):
        result = run(*arguments)
        assert result.exit_code in (1, 2) and "hunter2" not in result.stderr
        return result.stderr

    assert "--uri or NEO4J_URI" in said("worker", "--broker", redis_url)
    assert "write the broker as" in said("enqueue", tmp_path, "--broker", "localhost")
    wrong = redis_url.replace("//", "//nobody:hunter2@")
    assert "cannot use queue bibgraph at redis://127" in said(
        "enqueue", tmp_path, "--broker", wrong
    )
    assert "secret would stay" in said("enqueue", "memory://me:hunter2@a", "--broker", redis_url)
    monkeypatch.setitem(sys.modules, "celery", None)
    assert 'pip install ".[queue]"' in said("enqueue", tmp_path, "--broker", redis_url)


def test_identities_given_to_workers_hold_for_later_runs(
    redis_url, neo4j_target, start_worker, tmp_path
):
    for year, key in (2006, "Rawls 1971"), (2010, "Sen 2009"):
        paper(tmp_path / f"corpus/{year}/paper.md", key, topic=f"Tolls {year}")
    (tmp_path / "m.csv").write_text("file,author,year\n2006/paper.md,Marsh,1999\n")
    start_worker(redis_url)
    options = Options(metadata=str(tmp_path / "m.csv"))
    enqueue_and_wait(Broker(redis_url), neo4j_target, [str(tmp_path / "corpus")], options)
    graph = graph_at(neo4j_target)
    assert graph.ingest(tmp_path / "corpus").files["unchanged"] == 2
    assert [cited for citing, cited, _ in edges(graph) if "Marsh" in citing] == ["Rawls 1971"]
