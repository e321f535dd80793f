"""Runs a command that is killed, as by a power cut, in its nth transaction.

python -m tests.graph.killing N ARGUMENTS...
"""

import os
import subprocess
import sys
from itertools import count
from pathlib import Path

KILLED = 137
ROOT = Path(__file__).parents[2]


def killed_at(moment, *arguments):
    """False if the command ended before that moment."""
    command = [sys.executable, "-m", __name__, str(moment), *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode in (0, KILLED), done.stderr
    return done.returncode == KILLED


def main(moment, *arguments):
    """The moments are before and after each commit, and before each file is moved into place."""
    from bibgraph.cli import main as command_line
    from bibgraph.graph.store.embedded import EmbeddedStore
    from bibgraph.graph.store.server import Neo4jStore

    moments, depth, replace = count(1), [], os.replace

    def tick():
        if next(moments) == int(moment):
            os._exit(KILLED)

    def fragile(transact):
        def run(store, work, **options):
            if store in depth:
                return transact(store, work, **options)
            depth.append(store)
            result = transact(store, lambda: (work(), tick())[0], **options)
            depth.remove(store)
            tick()
            return result

        return run

    for store in (EmbeddedStore, Neo4jStore):
        store.transact = fragile(store.transact)
    os.replace = lambda *paths: (tick(), replace(*paths))[1]
    command_line(arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
