"""Which store to use, and what both stores can do."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from bibgraph.batches import batches
from bibgraph.errors import BibgraphError
from bibgraph.graph import schema
from bibgraph.graph.store.statements import statement

FORMAT = 2
DEFAULT_PATH = Path(".bibgraph")

T = TypeVar("T")
Row = Any  # a tuple of what the store's driver gives
# Given a label, shows a progress bar, and gives a function to tell (done, total) or None.
Watcher = Callable[[str], AbstractContextManager[Callable[[int, int], None] | None]]


def _unwatched(label: str) -> AbstractContextManager[None]:
    return nullcontext()


@dataclass(frozen=True, slots=True)
class Target:
    """A Neo4j server if ``uri`` is set, and otherwise the embedded store in ``path``."""

    uri: str | None = None
    path: Path = DEFAULT_PATH
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    watch: Watcher = field(default=_unwatched, repr=False, compare=False)  # for a rebuild

    @classmethod
    def resolve(cls, uri: str | None = None, path: Path | str | None = None) -> "Target":
        """The store that is named; else the one in ``NEO4J_URI``; else ``./.bibgraph``."""
        return cls(
            uri or (None if path else os.environ.get("NEO4J_URI") or None),
            Path(path) if path else DEFAULT_PATH,
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD") or None,
            os.environ.get("NEO4J_DATABASE") or None,
        )

    def __str__(self) -> str:
        if self.uri is None:
            return f"the embedded store in {self.path}"
        address = re.sub(r"^(\w[\w+]*://)?.*@", r"\1", self.uri)
        return f"Neo4j at {address}" + (f", database {self.database}" if self.database else "")


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]


class Store(ABC):
    """An open store. Outside ``transact`` it only reads, unless told to write.

    It has two parts, which one transaction spans: what is kept since it cannot be made again
    (``kept.Kind`` is the way to that), and the graph, which is derived from it.
    """

    embedded: bool
    edited: bool  # whether the graph may hold notes that are not kept yet
    rows_at_once: int  # to a statement
    writable = True
    frozen = False  # a store that is not writable is changed in memory only, until this is set
    built_in: tuple[str, ...] = ()  # properties that the engine gives every node by itself

    def __init__(self, target: Target) -> None:
        self.target = target

    def run(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Run a statement from ``cypher/``."""
        columns, rows = self._execute(self._statement(name), parameters, False)
        return [dict(zip(columns, map(self._plain, row), strict=True)) for row in rows]

    def run_text(
        self, cypher: str, params: Mapping[str, Any] | None = None, write: bool = False
    ) -> Table:
        """Run any Cypher. The rows hold plain values: a node or a relationship is a dict."""
        self.edited |= write
        columns, rows = self._execute(cypher, dict(params or {}), write)
        return Table(columns, [[self._plain(value) for value in row] for row in rows])

    def rows(self, name: str, /, **parameters: Any) -> Sequence[Row]:
        """Like ``run``, but quicker: the rows are as the store's driver gives them."""
        return self._execute(self._statement(name), parameters, False)[1]

    def each(self, name: str, rows: Iterable[Any], **parameters: Any) -> Sequence[Row]:
        """Run a statement that unwinds ``$rows`` on a batch at a time, and join the results."""
        found: list[Row] = []
        for some in batches(rows, self.rows_at_once):
            found += self.rows(name, rows=some, **parameters)
        return found

    def add_nodes(self, label: str, rows: Iterable[dict[str, Any]]) -> None:
        """Within a transaction. Of each row, the properties that the schema lists are written."""
        self._add(schema.add_nodes(label), rows)

    def add_edges(self, kind: str, rows: Iterable[dict[str, Any]]) -> None:
        """Likewise. A row gives the ids of its start and its end as ``a`` and ``b``."""
        self._add(schema.add_edges(kind), rows)

    def _add(self, cypher: str, rows: Iterable[dict[str, Any]]) -> None:
        for some in batches(rows, self.rows_at_once):
            self._execute(self._hinted(cypher), {"rows": some}, False)

    def _statement(self, name: str) -> str:
        return self._hinted(statement(name))

    def _hinted(self, cypher: str) -> str:
        return cypher

    def column(self, name: str, /, **parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(name, **parameters)]

    @abstractmethod
    def transact(self, work: Callable[[], T], *, commit: bool = True, bulk: bool = False) -> T:
        """Do ``work`` in one transaction, with no other writer at work, or in the one now open.

        After a lost connection ``work`` is done again, so it must change nothing but the store.
        ``bulk`` is for many changes that seldom fail: a large embedded graph then takes them in
        place, and is rebuilt if they do.
        """

    @abstractmethod
    def unchanging(self) -> AbstractContextManager[None]:
        """Within the block, reading fails if someone else has written since it began."""

    @abstractmethod
    def kept(self, kind: str, names: Collection[str] | None = None) -> dict[str, str]:
        """The JSON of what is kept under these names, or of all of this kind."""

    @abstractmethod
    def kept_names(self, kind: str) -> list[str]: ...

    @abstractmethod
    def kept_kinds(self) -> list[str]: ...

    @abstractmethod
    def keep(self, kind: str, values: Mapping[str, str | None]) -> None:
        """Within a transaction. None deletes."""

    @abstractmethod
    def stored_format(self) -> int | None:
        """The format of this store, or None if it has not been set up."""

    @abstractmethod
    def create_schema(self) -> None: ...

    @abstractmethod
    def derivation(self) -> str | None:
        """What derived the graph (see ``schema.derivation``), or None if it is not whole."""

    @abstractmethod
    def set_derivation(self, value: str | None) -> None:
        """Within a transaction. None also keeps other writers out until a value is set."""

    @abstractmethod
    def clear_graph(self) -> None:
        """Delete the graph, and nothing that is kept."""

    @abstractmethod
    def drop(self) -> None:
        """Delete what ``create_schema`` made, and all that is kept."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _execute(
        self, cypher: str, parameters: dict[str, Any], write: bool
    ) -> tuple[list[str], Sequence[Sequence[Any]]]: ...

    @abstractmethod
    def _plain(self, value: Any) -> Any: ...


def no_graph(target: Target) -> BibgraphError:
    return BibgraphError(f"{target} has no graph yet; `bibgraph ingest FOLDER` makes one")


@contextmanager
def open_store(target: Target, create: bool = False) -> Iterator[Store]:
    """Open a store, and upgrade it or derive its graph if need be. ``create`` sets one up."""
    from bibgraph.graph import upgrade
    from bibgraph.graph.rebuild import bring_up_to_date

    store: Store
    if target.uri is None:
        from bibgraph.graph.store.embedded import EmbeddedStore

        store = EmbeddedStore(target, create)
    else:
        from bibgraph.graph.store.server import Neo4jStore

        store = Neo4jStore(target)
    with closing(store):
        found = store.stored_format()
        if found is None and create:
            store.create_schema()
        elif found is None:
            raise no_graph(target)
        elif found > FORMAT:
            raise BibgraphError(
                f"{target} has format {found}, and this bibgraph reads up to {FORMAT};"
                " install a newer bibgraph"
            )
        elif found < FORMAT or upgrade.is_under_way(store):
            upgrade.upgrade(store)
        bring_up_to_date(store)
        yield store
