"""What the commands that read files say, and how they end."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click

from bibgraph.files import write_whole
from bibgraph.pipeline.failures import failure_lines

SOME_FAILED = 3
SHOWN = 10  # lines of each list in a summary
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_CONTROL_IN_TEXT = re.compile(r"[\x00-\x08\x0b\x0d-\x1f\x7f-\x9f]")
_HIGH_CONTROL = re.compile(r"[\x7f-\x9f]")

force_option = click.option(
    "--force", is_flag=True, help="Replace a file even if bibgraph did not write it."
)


def sheet_options(writes: str, reads: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Adds --csv and --apply, with these helps, and passes them as ``sheet`` and ``answers``."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @click.option(
            "--csv", "sheet", type=click.Path(dir_okay=False, path_type=Path), help=writes
        )
        @click.option(
            "--apply",
            "answers",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            help=reads,
        )
        @wraps(command)
        def checked(*args: Any, **kwargs: Any) -> Any:
            if kwargs["sheet"] and kwargs["answers"]:
                raise click.UsageError("give --csv or --apply, not both")
            return command(*args, **kwargs)

        return checked

    return decorate


def _inert(text: str) -> str:
    """File names and documents' text must neither break a line nor steer the terminal."""
    return _CONTROL.sub(" ", text)


def say(text: str) -> None:
    click.echo(_inert(text), err=True)


def show(text: str) -> None:
    """Documents' text on standard output: its lines and tabs stay, and no other control code."""
    click.echo(_CONTROL_IN_TEXT.sub(" ", text), nl=False)


def show_json(text: str) -> None:
    """JSON leaves the controls above ASCII unescaped, and some terminals obey them."""
    click.echo(_HIGH_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def say_list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(heading)
    for line in lines[:SHOWN]:
        say(f"  {line}")
    if len(lines) > SHOWN:
        say(f"  and {len(lines) - SHOWN:,} more")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short(path: str) -> str:
    """A path as seen from the current folder, if it lies below."""
    return path.removeprefix(os.getcwd() + os.sep)


def say_failed(path: str, cause: str) -> None:
    say(f"Failed: {short(path)}: {cause}")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """Gives a function to tell (done, total), or None where no one watches."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn

    columns = SpinnerColumn(), *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(
            task,
            completed=done,
            total=total,
            description=label if done < total else "Deduplicating",
        )


def finish(
    failures: Mapping[str, str], failed_list: str | None = None, force: bool = False
) -> None:
    """Writes the list, even an empty one, and exits with status 3 if any file failed."""
    if failed_list:
        with write_whole(failed_list, force=force) as file:
            file.writelines(failure_lines({short(path): cause for path, cause in failures.items()}))
    if failures:
        raise click.exceptions.Exit(SOME_FAILED)
