"""Upgrades a folder that holds a LadybugDB file, which is only ever copied."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import bibgraph
from bibgraph.errors import BibgraphError, install_advice
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.restore import restore
from bibgraph.graph.store import evidence_file, open_store
from bibgraph.graph.store.embedded import CACHE, FORMAT_1, EmbeddedStore
from bibgraph.graph.store.evidence_file import DamagedError, EvidenceFile
from bibgraph.graph.store.settings import STORE_ID, put_setting

WORKSHOP = "upgrading"  # a folder in the store's
STALE_SECONDS = 60  # a log is written after its store, but copying a folder takes time
BACKUP = "format1.jsonl"

log = logging.getLogger(__name__)


def upgrade_folder(store: EmbeddedStore) -> None:
    """The new store is built aside, and moved into place once it is whole."""
    folder = store.target.path
    if not find_spec("ladybug"):
        raise BibgraphError(
            f"{store.target} has format 1. Upgrading it needs the extra `upgrade`, on Python 3.14"
            f" or earlier: {install_advice('upgrade')}, and then this command again"
        )
    workshop = folder / WORKSHOP if store.writable else Path(tempfile.mkdtemp())
    try:
        shutil.rmtree(workshop, ignore_errors=True)  # what a killed upgrade has left
        workshop.mkdir()
        with store.target.watch("Upgrading the store"):
            _write_backup(folder / FORMAT_1, workshop)
            built = replace(store.target, path=workshop / "new")
            with open_store(built, create=True) as new, (workshop / BACKUP).open("rb") as lines:
                restore(new, lines, str(folder / FORMAT_1))
                put_setting(new, STORE_ID, digest(str(folder.resolve())))  # as pushes knew it
                dedupe(new)
        home = folder if store.writable else built.path
        for name in (evidence_file.NAME, CACHE) if store.writable else ():
            if (built.path / name).exists():
                os.replace(built.path / name, folder / name)
        store.adopt(EvidenceFile(home / evidence_file.NAME, writable=store.writable), home / CACHE)
    except OSError as error:
        raise BibgraphError(f"cannot upgrade {store.target}: {error}") from error
    finally:
        shutil.rmtree(workshop, ignore_errors=True)
    if store.writable:
        log.warning("Upgraded %s to format 2. %s is no longer used.", store.target, FORMAT_1)


def _write_backup(old: Path, workshop: Path) -> None:
    """LadybugDB rewrites a file even to read it, and on Windows needs a path in plain letters."""
    sidecars = [file for file in old.parent.glob(f"{FORMAT_1}.*") if "damaged" not in file.name]
    for stale in [f for f in sidecars if f.stat().st_mtime < old.stat().st_mtime - STALE_SECONDS]:
        log.warning("Left out %s, which is older than the store.", stale)
        sidecars.remove(stale)
    cause = _read_copy([old, *sidecars], workshop)
    if cause and sidecars and not (cause := _read_copy([old], workshop)):
        log.warning("Left out %s, which does not fit the store.", sidecars[0])
    if cause:
        raise DamagedError(old, f"LadybugDB says: {cause}")


def _read_copy(files: list[Path], workshop: Path) -> str | None:
    """Returns the cause, if that failed."""
    for leftover in workshop.glob(f"{FORMAT_1}*"):
        leftover.unlink()
    for file in files:
        shutil.copyfile(file, workshop / file.name)
    size = sum(file.stat().st_size for file in files)
    command = [sys.executable, "-m", f"{__package__}.ladybug_reader", FORMAT_1, str(size), BACKUP]
    path = [str(Path(bibgraph.__file__).parents[1]), *map(os.path.abspath, sys.path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
    done = subprocess.run(command, cwd=workshop, env=environment, capture_output=True)
    said = done.stderr.decode(errors="replace").strip().splitlines()
    return (said[-1] if said else "it crashed") if done.returncode else None
