"""kglite, the embedded store's Cypher engine, made to answer as Neo4j does."""

import logging
import os
import re
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import kglite

from bibgraph.errors import BibgraphError
from bibgraph.graph import schema

# kglite gives each node an `id`. They are kept in this range, which tells them from a user's own.
IDS = range(4_000_000_000, 4_200_000_000)
LARGE_NODES = 5000  # about 100 documents
ROWS_AT_ONCE = 400  # to a statement; more would not fit in the processor's cache
CHECKSUM_BYTES = 4
CHUNK_BYTES = 1 << 20
BUILT_IN = ("id", "type", "title")

_UNKNOWN_PROPERTY = re.compile(r"Unknown property '(.+?)' on (.+?)\.(?:\s|$)")
_QUOTED = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|//[^\n]*|/\*.*?\*/""", re.S)

log = logging.getLogger(__name__)
kglite.set_query_warning_policy("silent")  # they remark on labels that no node has yet


class Engine:
    """A graph in memory."""

    def __init__(self, graph: kglite.KnowledgeGraph) -> None:
        self._graph = graph
        self._transaction: kglite.Transaction | kglite.KnowledgeGraph | None = None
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
        for text in schema.create_statements():
            graph.cypher(text)
        return cls(graph)

    @classmethod
    def load(cls, file: Path, stamp: str) -> Self | None:
        """The graph that was saved with this stamp; None if it is missing, stale or damaged."""
        with suppress(OSError, kglite.KgError):
            if _is_sound(file, stamp):
                # Unmapped, its columns would be copied to a temporary folder that all can read.
                return cls(kglite.load(str(file), columns="mapped"))
        return None

    def save(self, file: Path, stamp: str) -> None:
        """A failure costs the next command a rebuild, and nothing more."""
        draft = file.with_name(f"{file.name}.part")
        try:
            with warnings.catch_warnings(action="ignore"):  # of storage modes that are not used
                data = self._graph.to_bytes()
            with draft.open("wb") as target:
                target.writelines(
                    (data, zlib.crc32(data).to_bytes(CHECKSUM_BYTES), _trailer(stamp))
                )
            os.replace(draft, file)
        except (OSError, kglite.KgError) as error:
            log.warning("Could not save %s, so it will be rebuilt: %s", file, error)
        finally:
            with suppress(OSError):
                draft.unlink()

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
        try:
            yield transaction.commit
        finally:
            self._transaction = None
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


def _trailer(stamp: str) -> bytes:
    return f"bibgraph cache, kglite {kglite.__version__}, {stamp}\n".encode()


def _is_sound(file: Path, stamp: str) -> bool:
    """The file is kglite's, followed by a checksum and the stamp, which kglite ignores."""
    trailer, checksum = _trailer(stamp), 0
    with file.open("rb") as source:
        left = source.seek(-CHECKSUM_BYTES - len(trailer), os.SEEK_END)
        expected = int.from_bytes(source.read(CHECKSUM_BYTES))
        if source.read() != trailer:
            return False
        source.seek(0)
        while chunk := source.read(min(left, CHUNK_BYTES)):
            checksum, left = zlib.crc32(chunk, checksum), left - len(chunk)
    return checksum == expected
