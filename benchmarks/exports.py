"""Each export and saved query on a generated graph, and on one ten times its size."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks._pdfs import BIBGRAPH
from benchmarks._records import records
from bibgraph.export import FORMATS
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.load import load_records
from bibgraph.graph.queries import saved_queries
from bibgraph.graph.store import Target, open_store

COMMANDS = [
    *(f"export {name}" for name in FORMATS if name != "browser"),
    "export gephi --network co-citation --top 1000",
    "export gephi --network coupling --top 1000",
    "export gephi --network authors",
    "report",
]


def target(store: str) -> Target:
    return Target.resolve(uri=store) if "://" in store else Target(path=Path(store))


def run(command: str, store: str) -> tuple[float, float, float]:
    """The wall and CPU seconds of the whole command, and its peak memory in MB."""
    with TemporaryDirectory() as scratch:
        arguments = [*command.split(), f"{scratch}/out", "--uri" if "://" in store else "--store"]
        start, cpu, peak = time.perf_counter(), 0.0, 0
        process = psutil.Popen([*BIBGRAPH, *arguments, store], stderr=subprocess.PIPE, text=True)
        while process.poll() is None:
            with suppress(psutil.Error):
                cpu, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            sys.exit(process.stderr.read())
        return time.perf_counter() - start, cpu, peak / 1e6


def query_seconds(store: str) -> dict[str, float]:
    """The better of two runs. With no key given, a query takes the most cited work."""
    seconds: dict[str, float] = {}
    with open_graph(target(store)) as opened:
        for saved in [*saved_queries().values()] * 2:
            start = time.perf_counter()
            saved.run(opened, {})
            taken = time.perf_counter() - start
            seconds[saved.name] = min(taken, seconds.get(saved.name, taken))
    return seconds


def compare(small: str, large: str) -> None:
    """Each store is a folder or a Neo4j address."""
    print(f"{'':46}{'small':>8}{'large':>8}{'ratio':>8}{'of CPU':>8}{'peak':>9}")
    for command in COMMANDS:
        (wall, cpu, _), (large_wall, large_cpu, peak) = run(command, small), run(command, large)
        ratios = f"{large_wall / wall:8.1f}{large_cpu / cpu:8.1f}"
        print(f"{command:46}{wall:6.1f} s{large_wall:6.1f} s{ratios}{peak:6.0f} MB", flush=True)
    quick, slow = query_seconds(small), query_seconds(large)
    for name in quick:
        print(f"query {name:40}{quick[name]:6.2f} s{slow[name]:6.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=200, help="in the smaller graph")
    parser.add_argument("--stores", nargs=2, metavar=("SMALL", "LARGE"), help="graphs to use")
    given = parser.parse_args()
    if given.stores:
        return compare(*given.stores)
    with TemporaryDirectory() as scratch:
        stores = {f"{scratch}/{size}": size for size in (given.documents, 10 * given.documents)}
        for folder, size in stores.items():
            with open_store(target(folder), create=True) as store:
                load_records(store, records(size))
                dedupe(store)
        print(f"{given.documents:,} and {10 * given.documents:,} documents, embedded")
        return compare(*stores)


if __name__ == "__main__":
    main()
