"""``graph.cache``, and its redo log: the statements that have changed the graph since it was saved.

A small change to a large graph is thus kept without writing the whole. Each file ends in a
checksum and a stamp, which says from what evidence it follows.
"""

import os
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import kglite
import msgspec

CHECKSUM_BYTES = 4
CHUNK_BYTES = 1 << 20
LOG_SHARE = 0.01  # of the cache's size; a longer log would slow each command down

Change = tuple[str, dict[str, Any]]  # a statement and its parameters


class RedoLog(msgspec.Struct):
    stamp: str  # the cache's
    checksum: int
    room: int  # bytes left
    changes: list[bytes] = []

    def add(self, change: Change) -> None:
        if self.room >= 0:
            self.changes.append(msgspec.msgpack.encode(change))
            self.room -= len(self.changes[-1])

    def decoded(self) -> list[Change]:
        return [msgspec.msgpack.decode(change, type=Change) for change in self.changes]


def load(file: Path, stamp: str) -> tuple[kglite.KnowledgeGraph, RedoLog] | None:
    """The saved graph and what to redo on it; None if they are missing, stale or damaged."""
    log = _read_log(_log_of(file), stamp)
    if not log or _checksum(file, log.stamp) != log.checksum:
        if (checksum := _checksum(file, stamp)) is None:
            return None
        log = RedoLog(stamp, checksum, int(LOG_SHARE * file.stat().st_size))
    # Unmapped, its columns would be copied to a temporary folder that all can read.
    return kglite.load(str(file), columns="mapped"), log


def save(file: Path, stamp: str, graph: kglite.KnowledgeGraph, log: RedoLog | None) -> None:
    """Only the log, if it holds every change since ``load``."""
    if log and log.room >= 0:
        _write(_log_of(file), stamp, lambda draft: draft.write_bytes(msgspec.msgpack.encode(log)))
        return
    kglite.trim_memory()
    with warnings.catch_warnings(action="ignore"):  # of storage modes that are not used
        _write(file, stamp, lambda draft: graph.save(str(draft), fsync=False))
    _log_of(file).unlink(missing_ok=True)


def _log_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.log")


def _read_log(file: Path, stamp: str) -> RedoLog | None:
    if _checksum(file, stamp) is None:
        return None
    data = file.read_bytes()[: -CHECKSUM_BYTES - len(_trailer(stamp))]
    return msgspec.msgpack.decode(data, type=RedoLog)


def _write(file: Path, stamp: str, fill: Callable[[Path], object]) -> None:
    draft = file.with_name(f"{file.name}.part")
    try:
        fill(draft)
        with draft.open("r+b") as target:
            checksum = _crc(target, target.seek(0, os.SEEK_END))
            target.write(checksum.to_bytes(CHECKSUM_BYTES) + _trailer(stamp))
        os.replace(draft, file)
    finally:
        for leftover in file.parent.glob(f"*{draft.name}*"):  # with kglite's own, after a kill
            with suppress(OSError):
                leftover.unlink()


def _trailer(stamp: str) -> bytes:
    return f"bibgraph cache, kglite {kglite.__version__}, {stamp}\n".encode()


def _checksum(file: Path, stamp: str) -> int | None:
    """That of a sound file with this stamp. kglite ignores what follows its own data."""
    trailer = _trailer(stamp)
    with suppress(OSError), file.open("rb") as source:
        size = source.seek(-CHECKSUM_BYTES - len(trailer), os.SEEK_END)
        expected = int.from_bytes(source.read(CHECKSUM_BYTES))
        if source.read() == trailer and _crc(source, size) == expected:
            return expected
    return None


def _crc(source: BinaryIO, size: int) -> int:
    """Of the first ``size`` bytes."""
    checksum = source.seek(0)
    while chunk := source.read(min(size, CHUNK_BYTES)):
        checksum, size = zlib.crc32(chunk, checksum), size - len(chunk)
    return checksum
