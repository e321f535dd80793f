"""Runs a folder of rules on measured pairs. Each rule is a WHEN clause of one Cypher CASE.

The rules read no graph, so the embedded engine runs them for both stores. Neo4j would take seconds
to plan the statement.
"""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple, TypeVar

from bibgraph.batches import batches
from bibgraph.graph.store.engine import ROWS_AT_ONCE, evaluate
from bibgraph.graph.store.statements import names_in, statement

Case = TypeVar("Case", bound=tuple[Any, ...])  # `r`, and perhaps `a` and `b`, each a NamedTuple

NO_VERDICT = "none"


class Verdict(NamedTuple):
    verdict: str
    rule: str


def verdicts(folder: str, cases: Collection[Case], **parameters: Any) -> dict[Case, Verdict]:
    """The verdict of the first rule that applies. Pairs that measure alike are one case."""
    rules = [name.partition("/")[2] for name in names_in(folder)]
    found = {}
    for some in batches(cases, ROWS_AT_ONCE):
        rows = [[part._asdict() for part in case] for case in some]
        outcomes = evaluate(_statement(folder), rows=rows, **parameters)
        for case, outcome in zip(some, outcomes, strict=True):
            verdict, _, number = (outcome or NO_VERDICT).partition(" ")
            if verdict != NO_VERDICT:
                found[case] = Verdict(verdict, rules[int(number)])
    return found


@cache
def _statement(folder: str) -> str:
    clauses = "".join(f"{statement(name)} + ' {n}'\n" for n, name in enumerate(names_in(folder)))
    return (
        "UNWIND $rows AS pair WITH pair[0] AS r, pair[1] AS a, pair[2] AS b\n"
        f"RETURN CASE\n{clauses}END AS outcome"
    )
