"""What is particular to Neo4j: certificates, SHOW, and the size of a push."""

import re
import shutil
import signal
import socket
import ssl
import subprocess
from contextlib import suppress
from threading import Thread

import pytest

from bibgraph import BibgraphError, Graph
from bibgraph.graph.store import open_store
from tests.pipeline.corpus import graph_at, paper, run


@pytest.fixture
def self_signed(tmp_path):
    """The port of a server that only offers such a certificate."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    pem = tmp_path / "server.pem"
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run(
        ["openssl", *request, "-keyout", pem, "-out", pem], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)

    def serve():
        while listener.fileno() >= 0:
            with suppress(OSError), listener.accept()[0] as connection:
                context.wrap_socket(connection, server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(0.1)
        Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1]


@pytest.mark.parametrize("scheme", ["neo4j+s", "bolt+s"])
def test_a_refused_certificate_is_named(self_signed, scheme, monkeypatch):
    monkeypatch.setattr("bibgraph.graph.store.server.STARTING_SECONDS", 0)
    with pytest.raises(BibgraphError, match=r"certificate was refused \(self.signed.*\+ssc"):
        Graph(uri=f"{scheme}://127.0.0.1:{self_signed}").counts()


def test_show_works_in_a_query(target, store_is_filled):
    graph = graph_at(target)
    assert len(graph.query("// all of them\nshow indexes")) > 5
    if target.uri:
        assert "neo4j" in graph.query("SHOW DATABASES")["name"].tolist()


@pytest.fixture
def store_is_filled(target, tmp_path):
    graph_at(target).ingest(paper(tmp_path / "a.md", "Rawls 1971"), jobs=1)


def test_push_says_how_many_nodes_it_will_write(neo4j_target, tmp_path):
    Graph(tmp_path / "s").ingest(paper(tmp_path / "a.md", "Rawls 1971", "Sen 2009"), jobs=1)
    said = run("push", "--store", tmp_path / "s", "--uri", neo4j_target.uri).stderr
    nodes, relationships = map(int, re.search(r"about (\d+) nodes and (\d+)", said).groups())
    there = graph_at(neo4j_target)
    assert nodes == pytest.approx(there.query("MATCH (n) RETURN count(n)").iat[0, 0], abs=3)
    assert relationships == there.query("MATCH ()-[r]->() RETURN count(r)").iat[0, 0]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX signals")
def test_ctrl_c_inside_a_statement_undoes_it_and_leaves_the_store_usable(neo4j_target):
    endless = "CREATE (:Half) WITH 1 AS one UNWIND range(1, 1000000000) AS n RETURN n"
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with open_store(neo4j_target, create=True) as store:
            for seconds in (0.05, 0.3, 0.4):
                signal.setitimer(signal.ITIMER_REAL, seconds)
                with pytest.raises(KeyboardInterrupt):
                    store.run_text(endless, write=True)
                halves = store.run_text("MATCH (h:Half) RETURN count(h)", write=True)
                assert halves.rows[0][0] == 0
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
