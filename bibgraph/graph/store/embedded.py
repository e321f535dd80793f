"""The embedded store: a folder with the evidence in SQLite, and the graph as a cache of it."""

import logging
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bibgraph.errors import BibgraphError
from bibgraph.graph import schema
from bibgraph.graph.store import Store, T, Table, Target, engine, evidence_file, no_graph
from bibgraph.graph.store.engine import Engine
from bibgraph.graph.store.evidence_file import DamagedError, EvidenceFile

CACHE = "graph.cache"
FORMAT_1 = "graph.lbdb"
LOCK_SECONDS = 3600

log = logging.getLogger(__name__)


class EmbeddedStore(Store):
    embedded = True
    rows_at_once = engine.ROWS_AT_ONCE
    built_in = engine.BUILT_IN

    def __init__(self, target: Target, create: bool) -> None:
        super().__init__(target)
        self.edited = False
        self._file = target.path / evidence_file.NAME
        self._opened: EvidenceFile | None = None
        self._engine = Engine.empty()
        self._derivation: str | None = None
        self._revision = ""  # of the evidence that the graph follows from
        self._unsaved = self._in_transaction = self._spoiled = False
        self._exits = ExitStack()
        with self._reporting(), ExitStack() as exits:
            if not create and not any((target.path / n).exists() for n in _FILES):
                raise no_graph(target)
            target.path.mkdir(parents=True, exist_ok=True)
            self.writable = _is_writable(self._file)
            if self.writable:
                exits.enter_context(_locked(target))
            if self._file.exists():
                self.adopt(EvidenceFile(self._file, writable=self.writable), target.path / CACHE)
            elif (target.path / CACHE).exists():
                raise DamagedError(self._file, "it is missing")
            self._exits = exits.pop_all()

    def adopt(self, evidence: EvidenceFile, cache: Path) -> None:
        """Use this evidence, and the cache if it was made from it."""
        self._opened, self._revision = evidence, evidence.revision
        cached = Engine.load(cache, self._stamp())
        self._engine = cached or self._engine
        self._derivation = schema.derivation() if cached else None

    def _stamp(self) -> str:
        return f"derivation {schema.derivation()}, revision {self._revision}"

    @property
    def _evidence(self) -> EvidenceFile:
        if self._opened is None:
            raise no_graph(self.target)
        return self._opened

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BibgraphError(f"{self.target}: {error}") from error

    def run_text(
        self, cypher: str, params: Mapping[str, Any] | None = None, write: bool = False
    ) -> Table:
        engine.check_statement(cypher, write)
        return super().run_text(cypher, params, write)

    def _execute(
        self, cypher: str, parameters: dict[str, Any], write: bool
    ) -> tuple[list[str], Sequence[Sequence[Any]]]:
        if write:
            self._engine.stop_logging()
            return self.transact(lambda: self._engine.execute(cypher, parameters))
        self._mend()
        return self._engine.execute(cypher, parameters)

    def _plain(self, value: Any) -> Any:
        return engine.plain(value)

    def transact(self, work: Callable[[], T], *, commit: bool = True, bulk: bool = False) -> T:
        if self._in_transaction:
            return work()
        if self.frozen and commit:
            raise BibgraphError(f"{self.target} is read-only; work on a copy of the folder")
        self._mend()
        evidence, edited = self._evidence, self.edited
        # kglite copies the whole graph for a transaction of many changes. That doubles its memory,
        # and makes a build quadratic.
        in_place = bulk and commit and not edited and self._engine.is_large()
        with self._engine.in_place() if in_place else self._engine.transaction() as commit_graph:
            try:
                self._in_transaction, self._spoiled = True, in_place
                result = work()
                if commit:
                    self._spoiled = True
                    evidence.commit()
                    commit_graph()
                    self._revision, self._unsaved, edited = evidence.revision, True, self.edited
                    self._spoiled = False
            finally:
                self._in_transaction, self.edited = False, edited
                evidence.roll_back()
        return result

    def _mend(self) -> None:
        """Rebuild a graph that a failed transaction has left out of step with the evidence."""
        if self._spoiled and not self._in_transaction:
            from bibgraph.graph.rebuild import rebuild

            self._spoiled, self._derivation = False, None
            rebuild(self)

    def unchanging(self) -> AbstractContextManager[None]:
        return nullcontext()

    def kept(self, kind: str, names: Collection[str] | None = None) -> dict[str, str]:
        return self._evidence.read(kind, names)

    def kept_names(self, kind: str) -> list[str]:
        return self._evidence.names(kind)

    def kept_kinds(self) -> list[str]:
        return self._evidence.kinds()

    def keep(self, kind: str, values: Mapping[str, str | None]) -> None:
        assert self._in_transaction
        if values:
            self._evidence.write(kind, values)

    def stored_format(self) -> int | None:
        if self._opened:
            return self._opened.format
        return 1 if (self.target.path / FORMAT_1).exists() else None

    def create_schema(self) -> None:
        with self._reporting():
            EvidenceFile.create(self._file)
            self.adopt(EvidenceFile(self._file, writable=True), self.target.path / CACHE)
        self._derivation, self._unsaved = schema.derivation(), True

    def derivation(self) -> str | None:
        return self._derivation

    def set_derivation(self, value: str | None) -> None:
        self._derivation = value

    def clear_graph(self) -> None:
        self._engine = Engine.empty()

    def drop(self) -> None:
        self._evidence.close()
        self._opened = None
        with self._reporting():
            # The evidence goes last, or what is left after a kill would pass for a store.
            for name in _FILES:
                for file in (*self.target.path.glob(f"{name}[.-]*"), self.target.path / name):
                    if "damaged" not in file.name and file.is_file():
                        file.unlink()

    def close(self) -> None:
        with self._exits:
            if evidence := self._opened:
                self._opened = None
                evidence.close()
                if self._derivation and self._unsaved and self.writable and not self._spoiled:
                    self._engine.save(self.target.path / CACHE, self._stamp())
            del self._engine  # a traceback that keeps this store must not keep the graph


_FILES = (FORMAT_1, CACHE, evidence_file.NAME)


def _is_writable(file: Path) -> bool:
    """Opens the file, since `os.access` is unreliable on Windows."""
    try:
        if file.exists():
            file.open("r+b").close()
    except OSError:
        return False
    return os.access(file.parent, os.W_OK)


@contextmanager
def _locked(target: Target) -> Iterator[None]:
    lock = FileLock(target.path / "lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.warning("Waiting for another bibgraph command that is using %s.", target)
        lock.acquire(timeout=LOCK_SECONDS)
    try:
        yield
    finally:
        lock.release()


def set_aside(target: Target, damaged: Path) -> Path | None:
    """Start an empty store in place of a damaged one. Returns what became of the damaged file."""
    names = (damaged.with_name(f"{damaged.name}.damaged-{n}") for n in count(1))
    aside = next(name for name in names if not name.exists()) if damaged.exists() else None
    try:
        with _locked(target):
            if aside:
                shutil.move(damaged, aside)
            EvidenceFile.create(target.path / evidence_file.NAME)
    except OSError as error:
        raise BibgraphError(f"{target}: {error}") from error
    return aside
