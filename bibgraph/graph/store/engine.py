"""kglite, the embedded store's Cypher engine, made to answer as Neo4j does."""

import copy
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import kglite

from bibgraph.errors import BibgraphError
from bibgraph.graph import schema
from bibgraph.graph.store import cache

# kglite gives each node an `id`. They are kept in this range, which tells them from a user's own.
IDS = range(4_000_000_000, 4_200_000_000)
LARGE_NODES = 5000  # about 100 documents
ROWS_AT_ONCE = 400  # to a statement; more would not fit in the processor's cache
BUILT_IN = ("id", "type", "title")

_FILE_ERRORS = (OSError, kglite.KgError, UnicodeError)  # kglite takes only paths in UTF-8
_UNKNOWN_PROPERTY = re.compile(r"Unknown property '(.+?)' on (.+?)\.(?:\s|$)")
_QUOTED = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n]*|/\*.*?\*/""", re.S)

log = logging.getLogger(__name__)
kglite.set_query_warning_policy("silent")  # they remark on labels that no node has yet


class Engine:
    """A graph in memory."""

    def __init__(self, graph: kglite.KnowledgeGraph) -> None:
        self._graph = graph
        self._transaction: kglite.Transaction | kglite.KnowledgeGraph | None = None
        self._log: cache.RedoLog | None = None  # None if the whole graph must be saved
        graph.set_default_timeout(0)
        # kglite's id counter is not saved, so a throwaway node with the next id restores it.
        highest = "MATCH (n) WHERE n.id >= $start AND n.id < $stop RETURN max(n.id)"
        last = graph.cypher(highest, params={"start": IDS.start, "stop": IDS.stop})
        assert isinstance(last, kglite.ResultView)
        next_id = (last.scalar() or IDS.start) + 1
        graph.cypher("CREATE (n:Task {id: $id}) DELETE n", params={"id": next_id})

    @classmethod
    def empty(cls) -> Self:
        graph = kglite.KnowledgeGraph()
        for text in schema.create_statements(embedded=True):
            graph.cypher(text)
        return cls(graph)

    @classmethod
    def load(cls, file: Path, stamp: str) -> Self | None:
        """The graph that was saved with this stamp; None if it is missing, stale or damaged."""
        with suppress(*_FILE_ERRORS, BibgraphError):
            if found := cache.load(file, stamp):
                engine = cls(found[0])
                with engine.in_place():
                    for change in found[1].decoded():
                        engine.execute(*change)
                engine._log = found[1]
                return engine
        return None

    def save(self, file: Path, stamp: str) -> None:
        """A failure costs the next command a rebuild, and nothing more."""
        try:
            cache.save(file, stamp, self._graph, self._log)
        except _FILE_ERRORS as error:
            log.warning("Could not save %s, so it will be rebuilt: %s", file, error)

    def stop_logging(self) -> None:
        """Before a change that might come out otherwise if it were redone."""
        self._log = None

    def is_large(self) -> bool:
        return sum(self._graph.node_type_counts().values()) > LARGE_NODES

    @contextmanager
    def in_place(self) -> Iterator[Callable[[], None]]:
        """Like ``transaction``, but nothing can be rolled back."""
        self._transaction = self._graph
        try:
            yield lambda: None
        finally:
            self._transaction = None

    @contextmanager
    def transaction(self) -> Iterator[Callable[[], None]]:
        """It is rolled back unless the block calls the function that commits it."""
        transaction = self._transaction = self._graph.begin()
        before, self._log = self._log, copy.deepcopy(self._log)

        def commit() -> None:
            nonlocal before
            transaction.commit()
            before = self._log

        try:
            yield commit
        finally:
            self._transaction, self._log = None, before
            with suppress(kglite.KgError, RuntimeError):  # it has ended already
                transaction.rollback()

    def execute(
        self, cypher: str, parameters: dict[str, Any]
    ) -> tuple[list[str], Sequence[Sequence[Any]]]:
        """Outside a transaction, the graph refuses to change."""
        # Neo4j writes a label from a parameter as $($label), and kglite as $(label).
        cypher = re.sub(r"(?<=:)\$\(\$", "$(", cypher)
        try:
            result = self._run(cypher, parameters)
        except kglite.ReadOnlyError as error:
            raise BibgraphError("this statement changes the graph: add --write") from error
        except (kglite.KgError, OverflowError, TypeError, ValueError) as error:
            raise BibgraphError(str(error)) from error
        if not isinstance(result, kglite.ResultView):
            raise BibgraphError("leave out FORMAT CSV, and use --format csv")
        if self._log and result.stats is not None:  # the statement may have changed the graph
            if "elementId(" in cypher:  # element ids do not outlast a save
                self.stop_logging()
            else:
                self._log.add((cypher, parameters))
        return result.columns, list(zip(*map(result.column, result.columns), strict=True))

    def _run(self, cypher: str, parameters: dict[str, Any]) -> object:
        introduced = set()
        while True:
            try:
                if self._transaction is not None:
                    return self._transaction.cypher(cypher, params=parameters)
                self._graph.read_only(True)
                try:
                    return self._graph.cypher(cypher, params=parameters)
                finally:
                    self._graph.read_only(False)
            except kglite.SchemaError as error:
                unknown = _UNKNOWN_PROPERTY.search(str(error))
                if not unknown or unknown[0] in introduced:
                    raise
                introduced.add(unknown[0])
                self._introduce(*unknown.groups())

    def _introduce(self, name: str, label: str) -> None:
        """kglite refuses a pattern with a property that no node of that label has ever had."""
        (self._graph if self._transaction is None else self._transaction).cypher(
            "CREATE (n:$(label)) SET n += $properties DELETE n",
            params={"label": label, "properties": {name: None}},
        )


def evaluate(cypher: str, **parameters: Any) -> list[Any]:
    """The one column of a statement that reads no graph."""
    result = kglite.KnowledgeGraph().cypher(cypher, params=parameters)
    assert isinstance(result, kglite.ResultView)
    return result.column(result.columns[0])


def check_statement(cypher: str, write: bool) -> None:
    """Refuse what kglite would run and Neo4j would not."""
    bare = _QUOTED.sub(" ", cypher)
    if ";" in bare.rstrip("; \t\r\n"):
        raise BibgraphError("give one Cypher statement at a time")
    if not write and re.search(r"\bLOAD\s+CSV\b", bare, re.I):
        raise BibgraphError("this statement reads a file: add --write")


def plain(value: Any) -> Any:
    """A node or a relationship as the dict of its properties, and a path as its nodes."""
    if isinstance(value, list):
        return [plain(member) for member in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"nodes", "relationships"}:
        return plain(value["nodes"])
    if value.keys() == {"id", "labels", "properties"}:
        return _stored(value["properties"], value["labels"][0])
    if value.keys() == {"id", "start", "end", "type", "properties"}:
        return value["properties"]
    if "bibgraph_id" in value and "type" in value:  # from properties(n)
        return _stored(value, value["type"])
    return {name: plain(member) for name, member in value.items()}


def _stored(properties: dict[str, Any], label: str) -> dict[str, Any]:
    """Without what kglite makes up: an id, the label again, and a name or title from the other."""

    def made_up(name: str, value: Any) -> bool:
        if name == "id":
            return type(value) is int and value in IDS
        if name in ("type", "label", "node_type"):
            return bool(value == label)
        if name not in ("title", "name"):
            return False
        if value == f"{label}_{properties.get('id')}":
            return True
        own = schema.NODES[label].properties if label in schema.NODES else ()
        echo = "name" if "title" in own else "title"
        return (
            name == echo and name not in own and properties.get("name") == properties.get("title")
        )

    return {k: v for k, v in properties.items() if v is not None and not made_up(k, v)}
