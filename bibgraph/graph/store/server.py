"""The Neo4j store, through the official driver."""

import logging
import re
import ssl
import uuid
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions, graph
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from bibgraph.errors import BibgraphError
from bibgraph.graph import schema
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.store import FORMAT, Store, T, Target
from bibgraph.graph.store.kept import pack, unpack
from bibgraph.graph.store.statements import statement, with_hints

STARTING_SECONDS = 4
CONNECT_SECONDS = 5
RETRY_SECONDS = 60  # long enough for a server to restart
BEFORE_THE_INDEXES = "store/store:"  # these statements also run where there is no schema yet
DELETE_BATCH = 10_000
BUSY = "busy "  # begins the derivation of a graph that one command is upgrading or rebuilding
_SHOW = re.compile(r"(?is)(?:\s|//[^\n]*\n|/\*.*?\*/|CYPHER \d+|USE \S+\s)*+SHOW\b")

logging.getLogger("neo4j").addHandler(logging.NullHandler())


class _Undo(Exception):
    """Leaves a transaction function so that the driver rolls it back."""


class Neo4jStore(Store):
    embedded = False
    edited = True  # anyone may have, through Neo4j Browser
    rows_at_once = 5000

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._transaction: neo4j.ManagedTransaction | None = None
        self._revision: int | None = None
        self._claim = ""
        self._connect()
        try:
            with self._reporting():
                self._await_server()
        except BaseException:
            self._driver.close()
            raise

    def _connect(self) -> None:
        """The driver opens a connection only when the first statement needs one."""
        target = self.target
        try:
            if not (target.uri or "").startswith(("bolt", "neo4j")):  # as Browser's http address
                raise ValueError(target)
            self._driver = neo4j.GraphDatabase.driver(
                target.uri or "",
                auth=(target.username, target.password) if target.password else None,
                connection_timeout=CONNECT_SECONDS,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise BibgraphError(
                f"{target}: write the address as bolt://HOST:7687 or neo4j+s://HOST, and give"
                " the login in NEO4J_USERNAME and NEO4J_PASSWORD"
            ) from None
        self._session = self._driver.session(database=target.database, fetch_size=-1)

    def _await_server(self) -> None:
        """The driver does not retry this check, so the waits do not multiply."""
        starting = (exceptions.ServiceUnavailable, exceptions.TransientError)
        Retrying(
            retry=retry_if_exception_type(starting),
            stop=stop_after_delay(STARTING_SECONDS),
            wait=wait_fixed(0.5),
            reraise=True,
        )(self._driver.verify_connectivity)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            # It may leave a message half read. Closing the connection rolls its transaction back.
            self._driver.close()
            self._connect()
            raise
        except exceptions.AuthError as error:
            hint = "check NEO4J_USERNAME and NEO4J_PASSWORD"
            raise BibgraphError(f"{self.target} refused the login; {hint}") from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            if refusal := _refused_certificate(error):
                raise BibgraphError(
                    f"{self.target}: its certificate was refused ({refusal.verify_message}). If it"
                    " is self-signed and you trust the network, write +ssc for +s in the address"
                ) from error
            cause = str(error).splitlines()[0].rstrip(":")
            raise BibgraphError(f"cannot reach {self.target}: {cause}") from error
        except exceptions.Neo4jError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise BibgraphError("this statement changes the graph: add --write") from error
            raise BibgraphError(f"{self.target}: {error.message}") from error
        except (exceptions.DriverError, OverflowError) as error:
            raise BibgraphError(f"{self.target}: {error}") from error

    def _execute(
        self, cypher: str, parameters: dict[str, Any], write: bool
    ) -> tuple[list[str], Sequence[Sequence[Any]]]:
        def fetch(tx: neo4j.ManagedTransaction) -> tuple[list[str], Sequence[Sequence[Any]]]:
            result = tx.run(cypher, parameters)
            return list(result.keys()), [tuple(record) for record in result]

        def read(tx: neo4j.ManagedTransaction) -> tuple[list[str], Sequence[Sequence[Any]]]:
            table = fetch(tx)
            if self._revision is not None and self._revision != _revision(tx):
                raise BibgraphError(
                    f"another command changed {self.target} while this one was reading it;"
                    " run it again when the other has finished"
                )
            return table

        if self._transaction:
            return fetch(self._transaction)
        if _SHOW.match(cypher):  # it cannot share a transaction with a look at the revision
            with self._reporting():
                return self._session.execute_read(fetch)
        if write:
            return self.transact(lambda: self._execute(cypher, parameters, write))
        with self._reporting():
            return self._session.execute_read(read)

    def _statement(self, name: str) -> str:
        return statement(name) if name.startswith(BEFORE_THE_INDEXES) else super()._statement(name)

    def _hinted(self, cypher: str) -> str:
        return with_hints(cypher)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, graph.Path):
            return self._plain(list(value.nodes))
        if isinstance(value, dict | graph.Entity):
            return {name: self._plain(member) for name, member in value.items()}
        return [self._plain(member) for member in value] if isinstance(value, list) else value

    def transact(self, work: Callable[[], T], *, commit: bool = True, bulk: bool = False) -> T:
        def attempt(tx: neo4j.ManagedTransaction) -> tuple[T, int | None]:
            self._transaction, self._claim = tx, claim
            try:
                revision, derivation = next(iter(self.rows("store/store:lock")), (None, None))
                self._give_way(derivation or "")
                outcome = work(), revision
            finally:
                self._transaction = None
            if not commit:
                raise _Undo(outcome[0])
            return outcome

        if self._transaction:
            return work()
        claim = self._claim
        try:
            with self._reporting():
                result, revision = self._session.execute_write(attempt)
        except _Undo as undone:
            result, revision = undone.args[0], self._revision
        if self._revision is not None:
            self._revision = revision
        return result

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        with self._reporting():
            self._revision = self._session.execute_read(_revision)
        try:
            yield
        finally:
            self._revision = None

    def _give_way(self, derivation: str) -> None:
        """Only the latest command to begin a rebuild may write, since earlier ones may be dead."""
        if self._claim and derivation and derivation != self._claim:
            raise BibgraphError(
                f"another command is rebuilding the graph in {self.target};"
                " run this one again when the other has finished"
            )

    def kept(self, kind: str, names: Collection[str] | None = None) -> dict[str, str]:
        if names is None:
            rows = self.rows("store/kept:all", kind=kind)
        else:
            rows = self.each("store/kept:named", [digest(kind, name) for name in names])
        return {name: unpack(value) for name, value in rows}

    def kept_names(self, kind: str) -> list[str]:
        return self.column("store/kept:names", kind=kind)

    def kept_kinds(self) -> list[str]:
        return self.column("store/kept:kinds")

    def keep(self, kind: str, values: Mapping[str, str | None]) -> None:
        rows = [
            {"bibgraph_id": digest(kind, name), "kind": kind, "name": name, "value": pack(text)}
            for name, text in values.items()
            if text is not None
        ]
        self.each("store/kept:save", rows)
        self.each("store/kept:delete", [digest(kind, n) for n in values if values[n] is None])

    def stored_format(self) -> int | None:
        return next(iter(self.column("store/store:format")), None)

    def _change_schema(self, statements: Sequence[str]) -> None:
        with self._reporting():
            self._session.execute_write(lambda tx: [tx.run(text).consume() for text in statements])

    def create_schema(self) -> None:
        self._change_schema(list(schema.create_statements()))
        self.rows("store/store:await_indexes")
        marks = {"format": FORMAT, "derivation": schema.derivation()}
        self.transact(lambda: self.rows("store/store:create", **marks))

    def drop_schema(self) -> None:
        """Drop the constraints and indexes of any version of bibgraph."""
        for kind, listing in (("CONSTRAINT", "constraints"), ("INDEX", "indexes")):
            names = self.column(f"store/store:{listing}")
            self._change_schema([f"DROP {kind} {name} IF EXISTS" for name in names])

    def derivation(self) -> str | None:
        found: str = self.column("store/store:derivation")[0] or BUSY
        if found.startswith(BUSY):
            return None
        self._claim = found
        return found

    def set_derivation(self, value: str | None) -> None:
        self._claim = value or BUSY + uuid.uuid4().hex
        self.rows("store/store:set_derivation", derivation=self._claim)

    def delete_nodes(self, labels: Collection[str]) -> None:
        """Delete bibgraph's nodes with these labels, a batch at a time."""
        for label in labels:
            values = {"label": label, "batch": DELETE_BATCH}
            while self.run_text(statement("store/store:erase"), values, write=True).rows[0][0]:
                pass

    def clear_graph(self) -> None:
        self.delete_nodes([*schema.NODES, "Task"])

    def drop(self) -> None:
        self.delete_nodes(list(reversed(schema.BOOKKEEPING)))
        self.drop_schema()

    def close(self) -> None:
        with self._reporting():
            try:
                self._session.close()
            finally:
                self._driver.close()


def _refused_certificate(error: BaseException | None) -> ssl.SSLCertVerificationError | None:
    """The driver's own message names only the routing; the reason is among its causes."""
    if error is None or isinstance(error, ssl.SSLCertVerificationError):
        return error
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    causes = (*members, error.__cause__ or error.__context__)
    return next(filter(None, map(_refused_certificate, causes)), None)


def _revision(tx: neo4j.ManagedTransaction) -> int | None:
    return next(iter(tx.run(statement("store/store:revision")).value()), None)
