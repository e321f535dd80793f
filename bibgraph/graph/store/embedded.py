"""The embedded store: one LadybugDB file in a folder, behind a lock."""

import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from decimal import Decimal
from typing import Any

from filelock import FileLock, Timeout

from bibgraph.errors import BibgraphError
from bibgraph.graph.store import FORMAT, Store, T, Target, no_graph
from bibgraph.graph.store.packing import pack
from bibgraph.graph.store.statements import script

FILE = "graph.lbdb"
LOCK_SECONDS = 3600
MIN_POOL_BYTES = 768 << 20
SMALL_FILE_BYTES = 64 << 20  # the smallest pool does for such a file, whatever it holds
MIN_LOG_BYTES, MAX_LOG_BYTES = 32 << 20, 192 << 20
MIN_FREE_BYTES = 100 << 20
MAX_FILE_BYTES = 1 << 36  # reserved as address space, so the default of 8 TB will not do

log = logging.getLogger(__name__)


class EmbeddedStore(Store):
    embedded = True

    def __init__(self, target: Target, create: bool) -> None:
        super().__init__(target)
        self._file = target.path / FILE
        self._in_transaction = False
        if not create and not self._file.exists():
            raise no_graph(target)
        # LadybugDB lets a reader in beside a writer, and the reader can then fail.
        self._lock = FileLock(target.path / "lock", thread_local=False)
        with self._reporting():
            target.path.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                log.warning("Waiting for another bibgraph command that is using %s.", target)
                self._lock.acquire(timeout=LOCK_SECONDS)
            try:
                self._open()
            except BaseException:
                self._lock.release()
                raise

    def _open(self) -> None:
        """A checkpoint holds a column thrice, in buffers that double, so the pool grows with it."""
        self._connect(MIN_POOL_BYTES)
        if self._file.stat().st_size < SMALL_FILE_BYTES or self.stored_format() != FORMAT:
            return
        column = int(self.column("store/store:text_bytes")[0] or 0) + MAX_LOG_BYTES // 4
        needed = 2 * MAX_LOG_BYTES + (3 << column.bit_length())
        if needed > MIN_POOL_BYTES:
            self._send("CALL force_checkpoint_on_close=false")  # the old pool may not suffice
            self._shut()
            self._connect(needed)

    def _connect(self, pool_bytes: int) -> None:
        import ladybug

        self._database = ladybug.Database(
            self._file,
            buffer_pool_size=pool_bytes,
            max_db_size=MAX_FILE_BYTES,
            auto_checkpoint=False,
            throw_on_wal_replay_failure=False,  # a log's torn end is a commit that never happened
        )
        self._connection: Any = ladybug.Connection(self._database)

        class Statement(ladybug.PreparedStatement):
            _prepared_statement = None  # its finaliser reads this, even after Ctrl-C in __init__

        self._prepare = Statement

    def _shut(self) -> None:
        self._connection.close()
        self._database.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (RuntimeError, OSError) as error:
            if "read-only transaction" in str(error):
                raise BibgraphError("this statement changes the graph: add --write") from error
            if "multiple statements" in str(error):
                raise BibgraphError("give one Cypher statement at a time") from error
            raise BibgraphError(f"{self.target}: {error}") from error

    @contextmanager
    def _transaction(self, *, write: bool, commit: bool = True) -> Iterator[None]:
        if self._in_transaction:
            yield
            return
        if write:
            self._check_room()
        ended = False
        self._in_transaction = True
        try:
            self._send("BEGIN TRANSACTION" if write else "BEGIN TRANSACTION READ ONLY")
            yield
            self._send("COMMIT" if commit else "ROLLBACK")
            ended = True
        finally:
            self._in_transaction = False
            if not ended:
                with suppress(BibgraphError):  # a statement that fails rolls back by itself
                    self._send("ROLLBACK")

    def _check_room(self) -> None:
        """LadybugDB ends the whole process if it cannot write its log."""
        free = shutil.disk_usage(self.target.path).free
        if free < MIN_FREE_BYTES + self._file.stat().st_size // 2:  # a checkpoint copies columns
            raise BibgraphError(
                f"the disk with {self.target} is nearly full ({free >> 20} MB free); make room"
                " and run the command again"
            )

    def _send(
        self, cypher: str, parameters: dict[str, Any] | None = None
    ) -> tuple[list[str], Sequence[Sequence[Any]]]:
        with self._reporting():
            # Preparing refuses a script, in which a COMMIT could end a read-only transaction. It
            # also avoids the connection's cache, which keeps each statement's last rows.
            prepared = self._prepare(self._connection, cypher, parameters)
            try:
                with self._connection.execute(prepared, parameters) as result:
                    return result.get_column_names(), result.get_all()
            finally:
                # A traceback keeps this frame, and a live statement keeps the file open.
                prepared.close()
                prepared._prepared_statement = None

    def _execute(
        self, cypher: str, parameters: dict[str, Any], write: bool
    ) -> tuple[list[str], Sequence[Sequence[Any]]]:
        with self._transaction(write=write):
            return self._send(cypher, parameters)

    def _bulk(self, cypher: str, rows: list[Any]) -> tuple[str, list[Any]]:
        return pack(cypher, rows) if isinstance(rows[0], dict) else (cypher, rows)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, Decimal):
            return int(value) if value == int(value) else float(value)
        if isinstance(value, list):
            return [self._plain(member) for member in value]
        if not isinstance(value, dict):
            return value
        if "_NODES" in value:
            return self._plain(value["_NODES"])
        if "_LABEL" in value:
            value = {k: v for k, v in value.items() if v is not None and not k.startswith("_")}
        return {name: self._plain(member) for name, member in value.items()}

    def transact(self, work: Callable[[], T], *, commit: bool = True) -> T:
        with self._transaction(write=True, commit=commit):
            result = work()
        if not self._in_transaction and self._log_is_long():
            self._send("CHECKPOINT")
            with self._reporting():
                self._shut()
                self._open()
        return result

    def _log_is_long(self) -> bool:
        """A checkpoint rewrites much of the file, so a large file must have few of them."""
        wal = self._file.with_name(f"{FILE}.wal")
        allowed = min(max(self._file.stat().st_size, MIN_LOG_BYTES), MAX_LOG_BYTES)
        return wal.exists() and wal.stat().st_size > allowed

    def unchanging(self) -> AbstractContextManager[None]:
        return nullcontext()

    def stored_format(self) -> int | None:
        if "Bibgraph" not in self.column("store/store:embedded_tables"):
            return None
        return next(iter(self.column("store/store:format")), None)

    def create_schema(self) -> None:
        with self._transaction(write=True):
            for text in script("schema/embedded"):
                self._send(text)
            self.rows("store/store:create", format=FORMAT)

    def erase(self, *, keep_schema: bool) -> None:
        with self._reporting():
            self._shut()
            for file in [*self.target.path.glob(f"{FILE}.*"), self._file]:
                file.unlink()
            if keep_schema:
                self._open()
                self.create_schema()

    def close(self) -> None:
        try:
            with self._reporting():
                self._shut()
        finally:
            self._lock.release()
