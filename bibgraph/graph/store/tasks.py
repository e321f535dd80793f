"""The list of what is still to be derived.

A transaction that changes something also notes what must be recomputed because of it. A run that
is cut short anywhere therefore leaves a list from which the next run finishes the job.
"""

import json
import uuid
from collections.abc import Iterable
from typing import Literal, get_args

from bibgraph.graph.store import Store

Stage = Literal[
    "evidence",
    "folder",
    "pairs",
    "works",
    "keys",
    "people",
    "cites",
    "cited",
    "totals",
    "volumes",
    "journals",
    "orphans",
    "notes",
    "ranking",
]
STAGES: tuple[Stage, ...] = get_args(Stage)  # in the order in which they run


def schedule(store: Store, **subjects: Iterable[str]) -> None:
    """Note the subjects that each named stage must look at."""
    lists = {stage: sorted(set(named)) for stage, named in subjects.items()}
    rows = [
        {"id": uuid.uuid4().hex, "stage": stage, "subjects": json.dumps(named)}
        for stage, named in lists.items()
        if named
    ]
    store.each("store/tasks:add", rows)


def pending(store: Store) -> set[Stage]:
    return set(store.column("store/tasks:stages"))


def waiting(store: Store, stage: Stage) -> tuple[list[str], list[str]]:
    """The tasks that are done once a stage has run on these subjects, and the subjects in order."""
    rows = store.rows("store/tasks:read", stage=stage)
    subjects = sorted({subject for row in rows for subject in json.loads(row[1])})
    # Another writer has left work for an earlier stage, after which this one must run again.
    if rows and not pending(store).isdisjoint(STAGES[: STAGES.index(stage)]):
        return [], subjects
    return [row[0] for row in rows], subjects


def clear(store: Store) -> None:
    store.rows("store/tasks:clear")


def finish(store: Store, tasks: list[str]) -> None:
    store.each("store/tasks:delete", tasks)
