"""The graph's commands and API calls on both stores, and its speed against another checkout.

python -m benchmarks.graph [--documents 200] [--store embedded|neo4j] [--against CHECKOUT]

`--against` names a checkout with its own .venv, and compares with it instead.
"""

import argparse
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks._pdfs import BIBGRAPH, cost
from benchmarks.scale import build
from bibgraph import Graph
from scripts.neo4j_server import Server, missing_tool

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples" / "corpus"
NEO4J_MEGABYTES = 1024  # as `make neo4j` gives it

# Every checkout has these names. Inventing the records is not counted.
BUILD = """
import pathlib, sys, time
from benchmarks._records import records
from benchmarks.scale import Target, dedupe, load_records, open_store
made = list(records(int(sys.argv[2])))
start = time.process_time()
with open_store(Target(path=pathlib.Path(sys.argv[1])), create=True) as store:
    load_records(store, made)
    dedupe(store)
print(time.process_time() - start)
"""


def calls(graph: Graph, scratch: str) -> dict[str, Callable[[], object]]:
    """Each command line, with the API call that does the same. They run in this order."""
    one, other = graph.query("most-cited")["key"][:2]
    a, b, sheet = shlex.quote(one), shlex.quote(other), f"{scratch}/sheet.csv"
    note = "MATCH (p:Publication) WHERE p.cited_by > 20 SET p.note = 'read'"
    return {
        "status": graph.counts,
        "query most-cited": lambda: graph.query("most-cited"),
        "query central": lambda: graph.query("central"),
        f"query passages --param key={a}": lambda: graph.query("passages", key=one),
        f"explain {a}": lambda: graph.explain(one),
        f"documents --force --csv {sheet}": lambda: graph.documents(sheet, force=True),
        f"review --force --csv {sheet}": lambda: graph.review(sheet, force=True),
        f"audit --force --csv {sheet}": lambda: graph.audit(sheet, force=True),
        f"merge {a} {b}": lambda: graph.merge(one, other),
        "corrections --undo 1": lambda: graph.undo(1),
        f"query --write {shlex.quote(note)}": lambda: graph.query(note, write=True),
        f"export jsonl {scratch}/all.jsonl": lambda: graph.export("jsonl", f"{scratch}/all.jsonl"),
        "dedupe": graph.dedupe,
    }


def commands(graph: Graph, documents: int, server: Server | None = None) -> None:
    """CPU seconds, with the server's. A first round, unmeasured, lets it plan the statements."""
    build(graph.target, documents)
    store = ("--uri", server.uri) if server else ("--store", graph.target.path)

    def seconds(call: Callable[[], object]) -> float:
        start = _cpu(psutil.Process()) + _server_cpu(server)
        call()
        return _cpu(psutil.Process()) + _server_cpu(server) - start

    with TemporaryDirectory() as scratch:
        pairs = calls(graph, scratch)
        for call in pairs.values():
            call()
        api = [seconds(call) for call in pairs.values()]
        print(f"  {f'{documents:,} documents':30}{'command':>9}{'API':>9}")
        for line, in_python in zip(pairs, api, strict=True):
            words = shlex.split(line)
            whole = seconds(lambda words=words: cost(*BIBGRAPH, *words, *store))
            print(f"  {' '.join(words[:2])[:29]:30}{whole:7.2f} s{in_python:7.2f} s", flush=True)


def _cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:4])  # with its children that have ended


def _server_cpu(server: Server | None) -> float:
    return _cpu(psutil.Process(server.process.pid)) if server and server.process else 0


def _python(checkout: Path) -> str:
    return sys.executable if checkout == ROOT else str(checkout / ".venv" / "bin" / "python")


def building(checkout: Path, store: Path, documents: int) -> float:
    command = [_python(checkout), "-c", BUILD, str(store), str(documents)]
    return float(subprocess.check_output(command, cwd=checkout))


def query_start(store: Path, documents: int, folder: Path) -> None:
    cost(*BIBGRAPH, "ingest", EXAMPLES, "--store", folder / "examples")
    large, small = (
        min(cost(*BIBGRAPH, "query", "most-cited", "--store", path).cpu for _ in range(3))
        for path in (store, folder / "examples")
    )
    print(
        f"a query on {documents:,} documents: {large:.2f} s,"
        f" {large / small:.1f} times the {small:.2f} s on the examples",
        flush=True,
    )


def first_use(checkout: Path, command: str) -> tuple[float, float]:
    """The CPU seconds, with the server's, and the wall seconds, to put the examples into Neo4j."""
    program = (_python(checkout), "-P", "-m", "bibgraph")
    with TemporaryDirectory() as scratch:
        source: tuple[object, ...] = (EXAMPLES, "--jobs", 1)
        if command == "push":
            cost(*program, "ingest", *source, "--store", Path(scratch, "store"))
            source = ("--store", Path(scratch, "store"))
        server = Server(Path(scratch, "neo4j"), megabytes=NEO4J_MEGABYTES)
        server.start()
        try:
            time.sleep(2)  # it is still compiling its start-up code
            start = _server_cpu(server)
            client = cost(*program, command, *source, "--uri", server.uri)
            return client.cpu + _server_cpu(server) - start, client.wall
        finally:
            server.kill()


def against(other: Path, documents: int, store: str | None, folder: Path) -> None:
    if store != "neo4j":
        ours = building(ROOT, folder / "ours", documents)
        theirs = building(other, folder / "theirs", documents)
        print(f"load and dedupe: {ours:.1f} s, {ours / theirs:.2f} times its {theirs:.1f} s")
        query_start(folder / "ours", documents, folder)
    for command in ("push", "ingest") if store != "embedded" else ():
        (cpu, wall), (its_cpu, its_wall) = first_use(ROOT, command), first_use(other, command)
        print(
            f"first {command}: CPU {cpu:.1f} s, {cpu / its_cpu:.2f} times its {its_cpu:.1f} s;"
            f" wall {wall:.1f} s and {its_wall:.1f} s",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--documents", type=int, default=200)
    parser.add_argument("--store", choices=["embedded", "neo4j"], help="only this one")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    given = parser.parse_args()
    if given.store != "embedded" and (reason := missing_tool()):
        print(reason)
        given.store = "embedded"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if given.against:
            against(given.against.resolve(), given.documents, given.store, folder)
            return
        if given.store != "neo4j":
            print("embedded")
            commands(Graph(folder / "store"), given.documents)
            query_start(folder / "store", given.documents, folder)
        if given.store != "embedded":
            print("Neo4j")
            server = Server(folder / "neo4j", megabytes=NEO4J_MEGABYTES)
            server.start()
            try:
                commands(Graph(uri=server.uri), given.documents, server)
            finally:
                server.kill()


if __name__ == "__main__":
    main()
