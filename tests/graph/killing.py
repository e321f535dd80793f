"""Runs a command that is killed, as by a power cut, in its nth transaction.

python -m tests.graph.killing N ARGUMENTS...
"""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from unittest.mock import patch

from bibgraph.graph.store.embedded import EmbeddedStore
from bibgraph.graph.store.engine import Engine

KILLED = 137
ROOT = Path(__file__).parents[2]


class Killed(BaseException):
    pass


@contextmanager
def kill_at(moment):
    """The command ends in or just after its nth transaction, and saves no cache."""
    if moment is None:
        yield
        return
    ticks, transact = count(1), EmbeddedStore.transact

    def tick(result):
        if next(ticks) == moment:
            raise Killed
        return result

    def fragile(store, do, **options):
        if store._in_transaction:
            return do()
        return tick(transact(store, lambda: tick(do()), **options))

    with (
        patch.object(EmbeddedStore, "transact", fragile),
        patch.object(Engine, "save"),
        suppress(Killed),
    ):
        yield


def killed_at(moment, *arguments):
    """False if the command ended before that moment."""
    command = [sys.executable, "-m", __name__, str(moment), *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode in (0, KILLED), done.stderr
    return done.returncode == KILLED


def main(moment, *arguments):
    """The moments are before and after each commit, and before each file is moved into place."""
    from bibgraph.cli import main as command_line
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
