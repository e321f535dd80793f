"""The Neo4j store, through the official driver."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions, graph
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from bibgraph.errors import BibgraphError
from bibgraph.graph.annotations import release_all
from bibgraph.graph.store import ERASING, FORMAT, Store, T, Target
from bibgraph.graph.store.statements import script, statement, with_hints

STARTING_SECONDS = 4
CONNECT_SECONDS = 5
RETRY_SECONDS = 60  # long enough for a server to restart
BEFORE_THE_INDEXES = "store/store:"  # these statements also run where there is no schema yet
DELETE_BATCH = 10_000

logging.getLogger("neo4j").addHandler(logging.NullHandler())


class _Undo(Exception):
    """Leaves a transaction function so that the driver rolls it back."""


class Neo4jStore(Store):
    embedded = False

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._transaction: neo4j.ManagedTransaction | None = None
        self._revision: int | None = None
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
        try:
            with self._reporting():
                self._await_server()
        except BaseException:
            self._driver.close()
            raise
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
        except exceptions.AuthError as error:
            hint = "check NEO4J_USERNAME and NEO4J_PASSWORD"
            raise BibgraphError(f"{self.target} refused the login; {hint}") from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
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
        if write:
            return self.transact(lambda: self._execute(cypher, parameters, write))
        with self._reporting():
            return self._session.execute_read(read)

    def _statement(self, name: str) -> str:
        return (
            statement(name) if name.startswith(BEFORE_THE_INDEXES) else with_hints(statement(name))
        )

    def _plain(self, value: Any) -> Any:
        if isinstance(value, graph.Path):
            return self._plain(list(value.nodes))
        if isinstance(value, dict | graph.Entity):
            return {name: self._plain(member) for name, member in value.items()}
        return [self._plain(member) for member in value] if isinstance(value, list) else value

    def transact(self, work: Callable[[], T], *, commit: bool = True) -> T:
        def attempt(tx: neo4j.ManagedTransaction) -> tuple[T, int | None]:
            self._transaction = tx
            try:
                revisions = self.column("store/store:lock")
                outcome = work(), next(iter(revisions), None)
            finally:
                self._transaction = None
            if not commit:
                raise _Undo(outcome[0])
            return outcome

        if self._transaction:
            return work()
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

    def stored_format(self) -> int | None:
        return next(iter(self.column("store/store:format")), None)

    def _change_schema(self, statements: Sequence[str]) -> None:
        with self._reporting():
            self._session.execute_write(lambda tx: [tx.run(text).consume() for text in statements])

    def create_schema(self) -> None:
        self._change_schema(script("schema/neo4j"))
        self.rows("store/store:await_indexes")
        self.transact(lambda: self.rows("store/store:create", format=FORMAT))

    def erase(self, *, keep_schema: bool) -> None:
        def begin() -> None:
            release_all(self)
            self.rows("store/store:set_format", format=ERASING)

        self.transact(begin)
        for text in script("store/erase"):
            while self.run_text(text, {"batch": DELETE_BATCH}, write=True).rows[0][0]:
                pass
        if keep_schema:
            self.transact(lambda: self.rows("store/store:set_format", format=FORMAT))
        else:
            self.transact(lambda: self.rows("store/store:delete"))
            self._change_schema(script("schema/neo4j_drop"))

    def close(self) -> None:
        with self._reporting():
            try:
                self._session.close()
            finally:
                self._driver.close()


def _revision(tx: neo4j.ManagedTransaction) -> int | None:
    return next(iter(tx.run(statement("store/store:revision")).value()), None)
