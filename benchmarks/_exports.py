"""What each export and saved query costs on a store."""

import subprocess
import sys
import time
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil

from benchmarks._pdfs import BIBGRAPH
from bibgraph.export import FORMATS
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.queries import saved_queries
from bibgraph.graph.store import Target

COMMANDS = [
    *(f"export {name}" for name in FORMATS if name != "browser"),
    "export gephi --network co-citation --top 1000",
    "export gephi --network coupling --top 1000",
    "export gephi --network authors",
    "report",
    *(f"{name} --csv" for name in ("documents", "review", "audit")),
]


def clock(target: Target) -> float:
    """CPU seconds for the embedded store, which does all its work in this process; else wall."""
    return time.perf_counter() if target.uri else time.process_time()


def command_cost(command: str, target: Target) -> tuple[float, float]:
    """The seconds of the whole command, as by ``clock``, and its peak memory in MB."""
    store = ("--uri", target.uri) if target.uri else ("--store", str(target.path))
    with TemporaryDirectory() as scratch:
        arguments = [*BIBGRAPH, *command.split(), f"{scratch}/out", *store]
        start, peak, cpu = time.perf_counter(), 0, 0.0
        process = psutil.Popen(arguments, stderr=subprocess.PIPE, text=True)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
                cpu = sum(process.cpu_times()[:2])
            time.sleep(0.02)
        if process.returncode:
            sys.exit(process.stderr.read())
        return time.perf_counter() - start if target.uri else cpu, peak / 2**20


def query_seconds(target: Target) -> dict[str, float]:
    """The better of two runs. With no key given, a query takes the most cited work."""
    seconds: dict[str, float] = {}
    with open_graph(target) as opened:
        for saved in [*saved_queries().values()] * 2:
            start = clock(target)
            saved.run(opened, {})
            taken = clock(target) - start
            seconds[saved.name] = min(taken, seconds.get(saved.name, taken))
    return seconds
