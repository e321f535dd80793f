"""Writing files whole or not at all, and never over the user's own."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from bibgraph.errors import BibgraphError
from bibgraph.files import own


def check_replaceable(*paths: Path | str, force: bool = False, backup: bool = False) -> None:
    """Refuses files that may hold the user's work. Writing checks too; this fails sooner.

    Several paths are the files of one export. Only a ``backup`` takes the place of a backup.
    """
    if force:
        return
    first = Path(paths[0])
    for path in map(Path, paths):
        with _writing(path):
            if objection := own.objection(path, backup, beside=first if path != first else None):
                raise BibgraphError(f"{path} {objection}; choose another name, or use --force")


@contextmanager
def write_whole(
    path: Path | str, mode: str = "w", *, force: bool = False, backup: bool = False
) -> Iterator[IO[Any]]:
    """A file that takes the place of ``path`` only once the block has ended without an error.

    Without ``force`` it replaces only what bibgraph wrote. Text is UTF-8, with line ends left as
    written. Missing folders are made.
    """
    with write_together([path], mode, force=force, backup=backup) as (file,):
        yield file


@contextmanager
def write_together(
    paths: Sequence[Path | str], mode: str = "w", *, force: bool = False, backup: bool = False
) -> Iterator[list[IO[Any]]]:
    """``write_whole`` for several files, of which all are replaced or none."""
    check_replaceable(*paths, force=force, backup=backup)
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    drafts: dict[Path, Path] = {}  # by the path that each is to have
    with _writing(" and ".join(map(str, paths))), ExitStack() as cleanup:
        with ExitStack() as opened:
            files, on_disk = [], []
            for path in map(Path, paths):
                if path.exists() and not path.is_file():  # a pipe or a device
                    files.append(opened.enter_context(path.open(mode, **text)))
                    continue
                final = path.resolve()
                final.parent.mkdir(parents=True, exist_ok=True)
                drafts[final] = _temporary(final, cleanup)
                files.append(opened.enter_context(drafts[final].open(mode, **text)))
                on_disk.append(files[-1])
                if final.exists():
                    shutil.copymode(final, drafts[final])
            yield files
            for file in on_disk:
                file.flush()
                os.fsync(file.fileno())
        for final, draft in drafts.items():
            own.remember(final, draft)
        _replace_all(drafts, cleanup)


def _temporary(beside: Path, cleanup: ExitStack) -> Path:
    path = beside.with_name(f".bibgraph-{secrets.token_hex(4)}.part")
    cleanup.callback(path.unlink, missing_ok=True)
    return path


def _replace_all(drafts: dict[Path, Path], cleanup: ExitStack) -> None:
    """Windows refuses to replace a file that Excel has open; the others are then put back."""
    with ExitStack() as undo:
        for number, (final, draft) in enumerate(drafts.items(), 1):
            with _writing(final):
                earlier = None
                if number < len(drafts) and final.exists():
                    earlier = shutil.copy2(final, _temporary(final, cleanup))
                draft.replace(final)
            if earlier:
                undo.callback(os.replace, earlier, final)
            elif number < len(drafts):
                undo.callback(final.unlink)
        undo.pop_all()


@contextmanager
def _writing(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        locked = isinstance(error, PermissionError) and os.name == "nt"
        hint = "; close it if another program has it open" if locked else ""
        raise BibgraphError(f"cannot write {path}: {error.strerror or error}{hint}") from error
