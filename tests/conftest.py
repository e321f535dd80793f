"""Real stores for the tests: an embedded one in a temporary folder, and one Neo4j a session."""

import os
from contextlib import closing

import pytest

from bibgraph.graph.store import Target, open_store
from scripts.neo4j_server import Server, missing_tool

EMPTY_THE_DATABASE = "MATCH (n) DETACH DELETE n"


@pytest.fixture(autouse=True)
def _no_store_of_the_users(monkeypatch):
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _no_register_of_the_users(monkeypatch, tmp_path_factory):
    for name in ("XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path_factory.getbasetemp() / "profile"))


@pytest.fixture(autouse=True)
def _no_cache_of_the_users(monkeypatch, tmp_path_factory, request):
    own = tmp_path_factory.getbasetemp() / "caches" / f"{hash(request.node.nodeid):x}"
    monkeypatch.setenv("BIBGRAPH_CACHE", str(own))


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    if reason := missing_tool():
        (pytest.fail if os.environ.get("BIBGRAPH_REQUIRE_NEO4J") else pytest.skip)(reason)
    # Each test empties the database, which would have every statement planned again.
    keep_plans = {"dbms.cypher.min_replan_interval": "1h"}
    server = Server(tmp_path_factory.mktemp("neo4j"), settings=keep_plans)
    server.start()
    yield server
    server.kill()


@pytest.fixture
def neo4j_target(neo4j_server):
    """An empty Neo4j database."""
    from bibgraph.graph.store.server import Neo4jStore

    target = Target(neo4j_server.uri)
    with closing(Neo4jStore(target)) as store:
        store.run_text(EMPTY_THE_DATABASE, write=True)
    return target


@pytest.fixture(params=["embedded", "neo4j"])
def target(request, tmp_path):
    """Each kind of store in turn: empty, and not open."""
    if request.param == "neo4j":
        return request.getfixturevalue("neo4j_target")
    return Target(path=tmp_path / "store")


@pytest.fixture
def target_args(target):
    return ["--uri", target.uri] if target.uri else ["--store", str(target.path)]


@pytest.fixture
def store(target):
    with open_store(target, create=True) as opened:
        yield opened


@pytest.fixture
def embedded_store(tmp_path):
    with open_store(Target(path=tmp_path / "embedded"), create=True) as opened:
        yield opened
