"""Saved queries, and any other Cypher that the user gives.

A saved query's file runs as it stands, so it holds literals. One that ends its
line with a comment, ``LIMIT 20 // top: how many rows``, is a parameter with that default. Running
it here puts ``$top`` in the literal's place, so no value ever enters the text.
"""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING, Any

from bibgraph.errors import BibgraphError
from bibgraph.graph import notes, rebuild
from bibgraph.graph.analysis import ranking
from bibgraph.graph.queries.favourites import as_favourite
from bibgraph.graph.queries.lookup import find_publication
from bibgraph.graph.store import Store, Table
from bibgraph.graph.store.statements import names_in, statement

if TYPE_CHECKING:
    import pandas as pd

_PARAMETER = re.compile(
    r"""(?P<default>''|""|\d+)(?P<rest>( AS \w+)?,? // (?P<name>\w+): (?P<help>.+))"""
)
_KEPT_RANKING = "OPTIONAL MATCH (ranking:Ranking {bibgraph_id: 'ranking'})"
_NAME = re.compile(r"[\w.-]+")  # any Cypher has a space or a bracket

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    default: str | int  # a text is a work's key, and a number a count
    help: str

    def read(self, store: Store, value: Any) -> str | int:
        if isinstance(self.default, str):
            key: str = find_publication(store, str(value))["key"]
            return key
        if not re.fullmatch(r"[1-9]\d{0,8}", str(value).strip()):
            raise BibgraphError(f"{self.name} must be a whole number from 1, not {value!r}")
        return int(value)


@dataclass(frozen=True, slots=True)
class SavedQuery:
    name: str
    title: str
    source: str  # as it stands in the file
    parameters: dict[str, Parameter]

    @property
    def text(self) -> str:
        """For Neo4j Browser, where nothing else looks up a key that is typed loosely."""
        return as_favourite(self.source)

    def run(self, store: Store, given: Mapping[str, Any]) -> Table:
        values = {name: parameter.default for name, parameter in self.parameters.items()}
        for name, value in given.items():
            if name not in self.parameters:
                takes = ", ".join(self.parameters) or "none"
                raise BibgraphError(f"{self.name} has no parameter {name!r}; it takes {takes}")
            values[name] = self.parameters[name].read(store, value)
        text = _PARAMETER.sub(r"$\g<name>\g<rest>", self.source)
        if _KEPT_RANKING in text:
            measured = {**values, "ranking": ranking.ranking(store, int(values["top"]))}
            return store.run_text(text.replace(_KEPT_RANKING, "WITH $ranking AS ranking"), measured)
        return store.run_text(text, values)


@cache
def saved_queries() -> dict[str, SavedQuery]:
    saved = {}
    for file in names_in("queries"):
        name, text = file.removeprefix("queries/"), statement(file)
        parameters = {
            m["name"]: Parameter(m["name"], int(m[1]) if m[1].isdigit() else "", m["help"])
            for m in _PARAMETER.finditer(text)
        }
        saved[name] = SavedQuery(name, text.splitlines()[0].removeprefix("// "), text, parameters)
    return saved


def find_saved(name_or_cypher: str) -> SavedQuery | None:
    """The saved query of this name, or None if the text is Cypher."""
    if not _NAME.fullmatch(name_or_cypher):
        return None
    name = name_or_cypher.lower().replace("_", "-").removesuffix(".cypher")
    if name not in saved_queries():
        near = " or ".join(get_close_matches(name, saved_queries(), n=2))
        hint = f"did you mean {near}?" if near else "`bibgraph query` lists them"
        raise BibgraphError(f"there is no saved query {name_or_cypher!r}; {hint}")
    return saved_queries()[name]


def run_query(
    store: Store, name_or_cypher: str, params: Mapping[str, Any] | None = None, write: bool = False
) -> Table:
    if saved := find_saved(name_or_cypher):
        if write and saved.name == "central" and not store.embedded:
            store.transact(lambda: ranking.save(store, whatever_size=True))
        return saved.run(store, params or {})
    if not (write and store.embedded):
        return store.run_text(name_or_cypher, params, write)

    def change() -> Table:
        """The embedded graph is only a cache, so what the statement adds must be kept with it."""
        table = store.run_text(name_or_cypher, params, write)
        notes.capture(store)
        return table

    table = store.transact(change)
    if rebuild.lacks_evidence(store):
        log.warning("Rebuilding the graph from its evidence; `bibgraph remove` takes a file out.")
        rebuild.rebuild(store)
    return table


def query(
    store: Store, name_or_cypher: str, params: Mapping[str, Any] | None = None, write: bool = False
) -> "pd.DataFrame":
    """Run a saved query or any Cypher. Without ``write``, the store refuses to change."""
    import pandas as pd

    columns, rows = run_query(store, name_or_cypher, params, write)
    return pd.DataFrame(rows, columns=columns)
