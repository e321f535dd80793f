"""Loading, deduplicating, adding one paper, exports and queries at two sizes; Neo4j's plans.

python -m benchmarks.scale [--documents 2000] [--store embedded|neo4j]

The larger graph has ten times `--documents`. Each size is built in a process of its own.
"""

import argparse
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

import psutil

from benchmarks._exports import COMMANDS, clock, command_cost, query_seconds
from benchmarks._records import REFERENCES, record, records
from bibgraph.graph import schema
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import load_records
from bibgraph.graph.rebuild import reset
from bibgraph.graph.store import Target, open_store
from bibgraph.graph.store.statements import CYPHER, sections, statement, with_hints
from bibgraph.model import Record
from scripts.neo4j_server import Server, missing_tool

T = TypeVar("T")
Cost = tuple[float, float | None]  # seconds, as by `clock`, and peak megabytes

NEO4J_MEGABYTES = 3000
WARM_UP_DOCUMENTS = 200
SLOW_PLANS = (
    "AllNodesScan",
    "NodeByLabelScan",
    "CartesianProduct",
    "RelationshipTypeScan",
    "IndexScan",
)
ONE_REFERENCE = """
MERGE (a:Baseline {key: $citing}) MERGE (b:Baseline {key: $cited}) SET b.title = $title
MERGE (a)-[c:BASELINE]->(b) SET c.weight = $weight"""


def build(target: Target, documents: int) -> dict[str, Cost]:
    """Loading includes inventing the records, and deduplicating includes closing the store."""
    with open_store(target, create=True) as store:
        reset(store)
        start = clock(target)
        load_records(store, records(documents))
        loading, start = _cost_since(start, target), clock(target)
        dedupe(store)
    return {"load": loading, "dedupe": _cost_since(start, target)}


def add_paper(target: Target, paper: Record) -> Cost:
    start = clock(target)
    with open_store(target) as store:
        load_records(store, [paper])
        dedupe(store)
    return _cost_since(start, target)


def _cost_since(start: float, target: Target) -> Cost:
    seconds = clock(target) - start
    if sys.platform == "win32":
        return seconds, psutil.Process().memory_info().peak_wset / 2**20
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if psutil.MACOS else 2**10)


def _apart(work: Callable[..., T], *arguments: object) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def measure(target: Target, documents: int) -> dict[str, Cost]:
    steps = _apart(build, target, documents)
    additions = [_apart(add_paper, target, record(documents + n, documents)) for n in range(3)]
    steps["one paper"] = sorted(additions)[1]
    steps |= {command: command_cost(command, target) for command in COMMANDS}
    queries = _apart(query_seconds, target)
    return steps | {f"query {name}": (seconds, None) for name, seconds in queries.items()}


def compare(target: Target, documents: int) -> None:
    small, large = measure(target, documents), measure(target, 10 * documents)
    print(f"  {'documents':46}{documents:9,}{10 * documents:9,}{'ratio':>7}{'peak':>9}")
    for step, (seconds, megabytes) in large.items():
        before, peak = small[step][0], f"{megabytes:6.0f} MB" if megabytes else ""
        print(f"  {step:46}{before:7.2f} s{seconds:7.2f} s{seconds / before:7.1f}{peak}")
    load, deduplication, addition = (large[step][0] for step in ("load", "dedupe", "one paper"))
    print(f"  one paper: 1/{(load + deduplication) / addition:.0f} of the build", flush=True)


def in_batches(target: Target, documents: int) -> float:
    """References a second, as bibgraph loads them."""
    made = list(records(documents))
    with open_store(target) as store:
        reset(store)
        start = time.perf_counter()
        load_records(store, made)
        return documents * REFERENCES / (time.perf_counter() - start)


def one_by_one(driver: Any) -> float:
    """References a second, with one MERGE transaction for each."""
    driver.execute_query("CREATE CONSTRAINT FOR (n:Baseline) REQUIRE n.key IS UNIQUE")
    rows = [
        {"citing": r.publication.key, "cited": x.work.key, "title": x.work.title, "weight": x.count}
        for r in records(60)
        for x in r.references
    ]
    warm = len(rows) // 3
    with driver.session() as session:
        for number, row in enumerate(rows):
            if number == warm:
                start = time.perf_counter()
            session.execute_write(lambda tx, row=row: tx.run(ONE_REFERENCE, row).consume())
    return (len(rows) - warm) / (time.perf_counter() - start)


def slow_plans(driver: Any) -> Iterator[str]:
    """The statements about given nodes whose plans read more than those."""
    files = [
        str(f.relative_to(CYPHER).with_suffix("").as_posix()) for f in CYPHER.glob("*/*.cypher")
    ]
    ours = [
        f for f in files if f.startswith(("load/", "derive/", "correct/", "store/", "notes/places"))
    ]
    named = [f"{file}:{name}" for file in ours for name in sections(file)]
    named = [name for name in named if re.search(r"UNWIND \$|IN \$(rows|block)", statement(name))]
    texts = {name: statement(name) for name in named}
    texts |= {f"adding {kind}": schema.add_edges(kind) for kind in schema.ENDS}
    for name, text in sorted(texts.items()):
        plans = [driver.execute_query(f"EXPLAIN {with_hints(text)}").summary.plan]
        for plan in plans:
            plans += plan.get("children", [])
            # The product of two look-ups by id is one row.
            seeks = [
                "UniqueIndexSeek" in child["operatorType"] for child in plan.get("children", [])
            ]
            if any(slow in plan["operatorType"] for slow in SLOW_PLANS) and seeks != [True, True]:
                yield f"{name}: {plan['operatorType']}"


@contextmanager
def neo4j(folder: Path) -> Iterator[Server]:
    server = Server(folder, megabytes=NEO4J_MEGABYTES)
    server.start()
    try:
        yield server
    finally:
        server.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--documents", type=int, default=200, help="the smaller size")
    parser.add_argument("--store", choices=["embedded", "neo4j"], help="only this one")
    parser.add_argument("--keep", metavar="FOLDER", help="build the stores here, and leave them")
    given = parser.parse_args()
    with nullcontext(given.keep) if given.keep else tempfile.TemporaryDirectory() as folder:
        if given.store != "neo4j":
            print("embedded")
            compare(Target(path=Path(folder, "embedded")), given.documents)
        if given.store == "embedded":
            return
        print(missing_tool() or "Neo4j")
        if missing_tool():
            return
        from neo4j import GraphDatabase

        with neo4j(Path(folder, "neo4j")) as server:
            build(Target(server.uri), WARM_UP_DOCUMENTS)
            with GraphDatabase.driver(server.uri, notifications_min_severity="OFF") as driver:
                rate = _apart(in_batches, Target(server.uri), given.documents)
                baseline = one_by_one(driver)
                print(
                    f"  load: {rate:,.0f} references a second, {rate / baseline:.1f} times the"
                    f" {baseline:,.0f} of one transaction each",
                    flush=True,
                )
                compare(Target(server.uri), given.documents)
                print(f"  plans with scans or products: {', '.join(slow_plans(driver)) or 'none'}")


if __name__ == "__main__":
    main()
