"""What the commands that read files say, and how they end."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bibgraph.files import write_whole
from bibgraph.pipeline.failures import failure_lines
from bibgraph.pipeline.scans import Progress

if TYPE_CHECKING:
    from rich.progress import Progress as Bars

SOME_FAILED = 3
LOG_SECONDS = 20  # between two lines on the progress of OCR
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
def _bars() -> Iterator["Bars"]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, SpinnerColumn
    from rich.progress import Progress as Bars

    columns = SpinnerColumn(), *Bars.get_default_columns(), MofNCompleteColumn()
    with Bars(*columns, console=Console(stderr=True), transient=True) as bars:
        yield bars


def _bar(bars: "Bars", label: str) -> Progress:
    task = bars.add_task(label, total=None)
    return lambda done, total: bars.update(
        task, completed=done, total=total, description=label if done < total else "Deduplicating"
    )


@contextmanager
def progress_bar(label: str) -> Iterator[Progress | None]:
    """Gives a function to tell (done, total), or None where no one watches."""
    if not sys.stderr.isatty():
        yield None
        return
    with _bars() as bars:
        yield _bar(bars, label)


@contextmanager
def reading_progress() -> Iterator[tuple[Progress | None, Progress]]:
    """For files, and for the pages of scans. Those take so long that a log gets lines too."""
    if not sys.stderr.isatty():
        yield None, _PageLog()
        return
    with _bars() as bars:
        show_files = _bar(bars, "Reading")
        files, pages = bars.task_ids[0], bars.add_task("Pages by OCR", total=None, visible=False)

        def show_pages(done: int, total: int) -> None:
            bars.update(pages, completed=done, total=total, visible=done < total)
            bars.update(files, visible=done >= total)  # its estimate knows nothing of pages

        yield show_files, show_pages


class _PageLog:
    def __init__(self) -> None:
        self._start = self._logged = 0.0

    def _text(self, done: int, total: int) -> str:
        self._start = self._start or time.monotonic()
        if not done:
            return f"OCR: {count(total, 'page')} to read"
        seconds = (time.monotonic() - self._start) / done * (total - done)
        left = f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:,.0f} min"
        return f"OCR: {done:,} of {total:,} pages, about {left} left"

    def __call__(self, done: int, total: int) -> None:
        if done < total and (not self._logged or time.monotonic() - self._logged > LOG_SECONDS):
            self._logged = time.monotonic()
            say(self._text(done, total))


def finish(
    failures: Mapping[str, str], failed_list: str | None = None, force: bool = False
) -> None:
    """Writes the list, even an empty one, and exits with status 3 if any file failed."""
    if failed_list:
        with write_whole(failed_list, force=force) as file:
            file.writelines(failure_lines({short(path): cause for path, cause in failures.items()}))
    if failures:
        raise click.exceptions.Exit(SOME_FAILED)
