"""What the services have answered, kept on disk item by item."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from bibgraph.errors import BibgraphError

FORMAT = 1
WEEK = 7 * 24 * 3600.0
# Other kinds are kept for ever. An answer of None ("unknown", "withheld") lasts a week too.
LIFETIMES = {"citations": WEEK, "author-papers": WEEK}


class Cache:
    def __init__(self, connection: sqlite3.Connection, service: str, keep_stale: bool) -> None:
        self._db, self._service, self._keep_stale = connection, service, keep_stale

    def get(self, kind: str, keys: Iterable[str]) -> dict[str, Any]:
        found = {}
        for key in keys:
            query = "SELECT value, time FROM answer WHERE service = ? AND kind = ? AND key = ?"
            if row := self._db.execute(query, (self._service, kind, key)).fetchone():
                value = json.loads(row[0])
                lifetime = WEEK if value is None else LIFETIMES.get(kind)
                if lifetime is None or self._keep_stale or time.time() - row[1] < lifetime:
                    found[key] = value
        return found

    def put(self, answers: Mapping[str, Mapping[str, Any]]) -> None:
        """Stores {kind: {key: value}}, all of it or none."""
        rows = (
            (self._service, kind, key, json.dumps(value), time.time())
            for kind, values in answers.items()
            for key, value in values.items()
        )
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO answer VALUES (?, ?, ?, ?, ?)", rows)


@contextmanager
def open_cache(folder: Path, service: str, keep_stale: bool = False) -> Iterator[Cache]:
    path = folder / "answers.sqlite"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BibgraphError(f"cannot make the cache {folder}: {error.strerror}") from error
    try:
        with closing(sqlite3.connect(path, timeout=60)) as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise BibgraphError(f"the cache {path} was written by a newer bibgraph")
            db.executescript(
                f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
                f"PRAGMA user_version = {FORMAT}; CREATE TABLE IF NOT EXISTS "
                "answer (service, kind, key, value, time, PRIMARY KEY (service, kind, key))"
            )
            yield Cache(db, service, keep_stale)
    except sqlite3.Error as error:
        raise BibgraphError(f"cannot use the cache {path}: {error}") from error
