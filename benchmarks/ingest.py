"""Wall time of a whole ``bibgraph ingest`` and of a second one, on both stores."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks._pdfs import BIBGRAPH, add_arguments, cost, pdfs_in
from scripts.neo4j_server import Server, missing_tool


def measure(name: str, store: tuple[object, ...], files: list[Path], baseline: float) -> None:
    first, second = (cost(*BIBGRAPH, "ingest", *store, *files).wall for _ in range(2))
    print(
        f"{name:22} {first:6.1f} s, 1/{baseline / first:.1f} of the baseline;"
        f" unchanged {second:.2f} s, 1/{first / second:.0f} of that",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    given = parser.parse_args()
    with pdfs_in(given.pdfs) as files, TemporaryDirectory() as scratch:
        baseline = cost(sys.executable, given.baseline, *files).wall
        print(f"{len(files)} PDFs\n{'baseline':22} {baseline:6.1f} s", flush=True)
        measure("embedded", ("--store", Path(scratch, "store")), files, baseline)
        if reason := missing_tool():
            print(reason)
            return
        server = Server(Path(scratch, "neo4j"), megabytes=1024)
        server.start()
        try:
            measure("Neo4j, just started", ("--uri", server.uri), files, baseline)
            cost(*BIBGRAPH, "db", "reset", "--yes", "--uri", server.uri)
            measure("Neo4j, used before", ("--uri", server.uri), files, baseline)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
