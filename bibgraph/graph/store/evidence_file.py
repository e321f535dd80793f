"""``evidence.sqlite``: the part of the embedded store that cannot be made again."""

import logging
import os
import sqlite3
import uuid
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import msgspec

from bibgraph.batches import batches
from bibgraph.errors import BibgraphError
from bibgraph.graph.store import FORMAT
from bibgraph.graph.store.kept import pack, unpack

NAME = "evidence.sqlite"
NAMES_AT_ONCE = 500  # older SQLites take 999 parameters
BUSY_SECONDS = 60  # another program, such as a database browser, may be reading it

_TABLES = """
CREATE TABLE store(format INTEGER NOT NULL, revision TEXT NOT NULL);
CREATE TABLE kept(kind TEXT NOT NULL, name TEXT NOT NULL, value NOT NULL, PRIMARY KEY(kind, name));
"""
# SQLite's `user_version`, at this place in the file's header, is 1 while a command is writing.
_WRITING = slice(60, 64)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")

log = logging.getLogger(__name__)


class DamagedError(BibgraphError):
    """A store's file cannot be read. ``db reset`` sets it aside."""

    def __init__(self, file: Path, cause: object) -> None:
        super().__init__(
            f"{file} is damaged ({cause}). Put back a good copy of it, or run `bibgraph db reset`"
            " and ingest your backup or your files"
        )
        self.file = file


class EvidenceFile:
    def __init__(self, file: Path, *, writable: bool) -> None:
        """A file that cannot be written is copied into memory, where a rebuild can work on it."""
        self.file = file
        self._marked = False
        with self._reporting():
            if writable:
                self._drop_a_stale_journal()
                self._db = _connect(file)
            else:
                self._db = _connect(":memory:")
                mode = "mode=ro" if self._writer_died() else "immutable=1"
                uri = f"file:{quote(os.fsencode(file), safe='')}?{mode}"
                with closing(sqlite3.connect(uri, uri=True)) as db:
                    db.backup(self._db)
        try:
            self.format: int = self._one("SELECT format FROM store")
            self.revision: str = self._one("SELECT revision FROM store")  # new with each change
            if (verdict := self._one("PRAGMA quick_check(1)")) != "ok":
                raise DamagedError(file, " ".join(verdict.split()))
        except BaseException:
            self._db.close()
            raise

    @staticmethod
    def create(file: Path) -> None:
        """The file appears whole or not at all, so an empty one is always damaged."""
        draft = file.with_name(f"{file.name}.part")
        for leftover in (draft, _journal(draft), _journal(file)):
            leftover.unlink(missing_ok=True)
        try:
            with closing(_connect(draft)) as db:
                db.executescript(_TABLES)
                db.execute("INSERT INTO store VALUES (?, ?)", (FORMAT, uuid.uuid4().hex))
        except sqlite3.Error as error:
            raise BibgraphError(f"cannot write {file}: {error}") from error
        os.replace(draft, file)

    def _writer_died(self) -> bool:
        with self.file.open("rb") as file:
            return any(file.read(_WRITING.stop)[_WRITING])

    def _drop_a_stale_journal(self) -> None:
        """SQLite would roll back any journal, even an old one that a sync client has delivered."""
        if _journal(self.file).exists() and not self._writer_died():
            log.info("Deleting %s, which is older than the store.", _journal(self.file))
            _journal(self.file).unlink()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except (zlib.error, UnicodeDecodeError, msgspec.DecodeError) as error:
            raise DamagedError(self.file, error) from error
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", _DAMAGE[0])
            if code.startswith(_DAMAGE):
                raise DamagedError(self.file, error) from error
            if code in _NO_ROOM:
                raise BibgraphError(f"cannot write {self.file}: {error}; is there room?") from error
            raise BibgraphError(f"{self.file}: {error}") from error

    def _rows(self, sql: str, *values: object) -> list[Any]:
        with self._reporting():
            return self._db.execute(sql, values).fetchall()

    def _one(self, sql: str) -> Any:
        if not (rows := self._rows(sql)):
            raise DamagedError(self.file, "a table is empty")
        return rows[0][0]

    def read(self, kind: str, names: Collection[str] | None) -> dict[str, str]:
        sql = "SELECT name, value FROM kept WHERE kind = ?"
        rows = self._rows(sql, kind) if names is None else []
        for some in batches(names or (), NAMES_AT_ONCE):
            rows += self._rows(f"{sql} AND name IN ({','.join('?' * len(some))})", kind, *some)
        with self._reporting():
            for _, value in rows:
                if not isinstance(value, bytes):  # zlib has a checksum, and plain JSON has none
                    msgspec.json.decode(value, type=msgspec.Raw)
            return {name: unpack(value) for name, value in rows}

    def names(self, kind: str) -> list[str]:
        return [name for (name,) in self._rows("SELECT name FROM kept WHERE kind = ?", kind)]

    def kinds(self) -> list[str]:
        return [kind for (kind,) in self._rows("SELECT DISTINCT kind FROM kept")]

    def write(self, kind: str, values: Mapping[str, str | None]) -> None:
        """Begins a transaction, unless one is open."""
        if not self._marked:
            self._rows("PRAGMA user_version = 1")
            self._marked = True
        if not self._db.in_transaction:
            self._rows("BEGIN IMMEDIATE")
        saved = ((kind, name, pack(text)) for name, text in values.items() if text is not None)
        deleted = ((kind, name) for name, text in values.items() if text is None)
        with self._reporting():
            self._db.executemany("REPLACE INTO kept VALUES (?, ?, ?)", saved)
            self._db.executemany("DELETE FROM kept WHERE kind = ? AND name = ?", deleted)

    def commit(self) -> None:
        if self._db.in_transaction:
            # Set first: a graph is then never taken for current after an interrupted commit.
            self.revision = uuid.uuid4().hex
            self._rows("UPDATE store SET revision = ?", self.revision)
            self._rows("COMMIT")

    def roll_back(self) -> None:
        if self._db.in_transaction:
            self._rows("ROLLBACK")

    def close(self) -> None:
        with closing(self._db):
            self.roll_back()
            if self._one("PRAGMA user_version"):
                self._rows("PRAGMA user_version = 0")


def _connect(file: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(
        file, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )


def _journal(file: Path) -> Path:
    return file.with_name(f"{file.name}-journal")
