"""Derives publications, keys, people and citations from the evidence and the corrections.

Each stage works through its list of tasks a slice at a time. A slice is one transaction that
recomputes its subjects from what is stored and leaves tasks for the later stages, so a full run,
an incremental one and the resumption of a broken one are the same algorithm.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bibgraph.errors import BibgraphError
from bibgraph.graph.collector import collector_paused
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.store import Store, Target, open_store, tasks
from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting, put_setting

Step = Callable[[Store, list[str]], object]


def _stages(store: Store, changes: Changes) -> dict[tasks.Stage, tuple[Step, int]]:
    """Each stage's step, and the number of subjects in one of its slices."""
    # Imported here, since most commands find nothing to do.
    from bibgraph.graph.analysis import ranking
    from bibgraph.graph.dedupe import cites, pairs, people, volumes, works
    from bibgraph.graph.evidence import documents as evidence
    from bibgraph.graph.evidence import enrichment, journals
    from bibgraph.graph.folder import placing as folder
    from bibgraph.graph.keys import issuing
    from bibgraph.graph.notes import placing

    # Neo4j holds a transaction in its heap, so slices must be small.
    return {
        "evidence": (evidence.rewrite, 400),
        "folder": (lambda store, _: folder.place(store), sys.maxsize),
        "pairs": (pairs.judge, 50_000),
        "works": (partial(works.regroup, changes=changes), 25_000),
        "keys": (partial(issuing.assign, changes=changes), 50_000),
        "people": (people.regroup, 50_000),
        "cites": (cites.connect, 600),
        "cited": (partial(cites.connect, arriving=True), 500),
        "totals": (cites.add_up, 100_000),
        "volumes": (volumes.link, 50_000),
        "journals": (journals.link, 50_000),
        "orphans": (lambda store, _: enrichment.drop_orphans(store), sys.maxsize),
        "notes": (lambda store, _: placing.put_down(store), sys.maxsize),
        "ranking": (lambda store, _: ranking.save(store), sys.maxsize),
    }


def dedupe(store: Store, full: bool = False) -> Changes:
    """Finish whatever is pending; with ``full``, derive everything again."""
    changes = Changes()
    # Any change may move a note or give it a place again, and may change Neo4j Browser's ranking.
    always = ["notes"] if store.embedded else ["notes", "ranking"]
    if full:
        store.transact(lambda: _schedule_everything(store))
    for _ in range(2):  # dropping orphans leaves work for a second pass
        if pending := tasks.pending(store):
            if missing := {stage: ["all"] for stage in always if stage not in pending}:
                store.transact(partial(tasks.schedule, store, **missing))
            for name, (step, size) in _stages(store, changes).items():
                _run_stage(store, name, step, size)
    return changes


def _run_stage(store: Store, name: tasks.Stage, step: Step, size: int) -> None:
    def run(part: list[str], finished: list[str]) -> None:
        with collector_paused():
            step(store, part)
        tasks.finish(store, finished)

    done, subjects = tasks.waiting(store, name)
    for start in range(0, len(subjects), size):
        last = start + size >= len(subjects)
        part = subjects[start : start + size]
        store.transact(partial(run, part, done if last else []), bulk=True)


def _schedule_everything(store: Store) -> None:
    variants = store.column("derive/pairs:every_variant")
    documents = [row[2] for row in store.rows("load/documents:all")]
    publications = store.rows("derive/works:every_publication")
    nodes = [node for node, _ in publications]
    tasks.schedule(
        store,
        evidence=documents,
        pairs=variants,
        works=variants,
        keys=(key_group for _, key_group in publications),
        people=store.column("derive/people:every_block"),
        cites=(row[1] for row in store.each("load/documents:own_publications", documents)),
        totals=nodes,
        volumes=nodes,
        journals=nodes,
    )


def keep_editions(store: Store, keep: bool) -> None:
    """Store whether each edition is a work of its own. ``dedupe`` comes next."""

    def change() -> None:
        put_setting(store, KEEP_EDITIONS, keep)
        _schedule_everything(store)

    if bool(get_setting(store, KEEP_EDITIONS)) != keep:
        store.transact(change)


@contextmanager
def open_graph(target: Target) -> Iterator[Store]:
    """Open a store for reading a finished graph that does not change meanwhile."""
    with open_store(target) as store:
        dedupe(store)
        with store.unchanging():
            if tasks.pending(store):
                raise BibgraphError(
                    f"another command is still writing to {target}; try again later"
                )
            yield store
