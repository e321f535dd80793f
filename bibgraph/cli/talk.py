"""What the commands that read files say, and how they end."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

import click

from bibgraph.errors import BibgraphError

SOME_FAILED = 3
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _inert(text: str) -> str:
    """File names and documents' text must neither break a line nor steer the terminal."""
    return _CONTROL.sub(" ", text)


def say(text: str) -> None:
    click.echo(_inert(text), err=True)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short(path: str) -> str:
    """A path as seen from the current folder, if it lies below."""
    return path.removeprefix(os.getcwd() + os.sep)


def say_failed(path: str, cause: str) -> None:
    say(f"Failed: {short(path)}: {cause}")


def finish(failures: Mapping[str, str], failed_list: str | None) -> None:
    """Writes the list, even an empty one, and exits with status 3 if any file failed."""
    if failed_list:
        lines = (f"{_inert(short(path))}\t{_inert(failures[path])}\n" for path in sorted(failures))
        try:
            Path(failed_list).parent.mkdir(parents=True, exist_ok=True)
            Path(failed_list).write_text("".join(lines), "utf-8")
        except OSError as error:
            raise BibgraphError(f"{failed_list}: {error.strerror}") from error
    if failures:
        raise click.exceptions.Exit(SOME_FAILED)
