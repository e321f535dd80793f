"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from bibgraph.errors import BibgraphError


@contextmanager
def write_whole(path: Path | str, mode: str = "w") -> Iterator[IO[Any]]:
    """A file that takes the place of ``path`` only once the block has ended without an error.

    Text is UTF-8, with line ends left as written. Missing folders are made.
    """
    text: dict[str, Any] = {} if "b" in mode else {"encoding": "utf-8", "newline": ""}
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
            with open(path, mode, **text) as file:
                yield file
            return
        final = Path(path).resolve()
        final.parent.mkdir(parents=True, exist_ok=True)
        draft = final.with_name(f".bibgraph-{secrets.token_hex(4)}.part")
        try:
            with draft.open(mode, **text) as file:
                if final.exists():
                    shutil.copymode(final, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BibgraphError(f"cannot write {path}: {error.strerror or error}") from error
