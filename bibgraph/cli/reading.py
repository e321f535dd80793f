"""Options that several commands share. Each decorator hands its command one object."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

import click

from bibgraph.cli.talk import force_option
from bibgraph.config import check_values, load_config
from bibgraph.files import check_replaceable
from bibgraph.limits import all_cores
from bibgraph.pipeline.extraction import Options
from bibgraph.pipeline.kinds import GROBID, PARSERS
from bibgraph.sources.selection import Selection

Command = Callable[..., Any]


def _setting(ctx: click.Context, param: click.Parameter, value: Any) -> Any:
    if value:
        try:
            check_values({str(param.name): value})
        except ValueError as error:
            raise click.BadParameter(str(error).partition(": ")[2]) from error
    return value


def _regex(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        return value and re.compile(value).pattern
    except re.error as error:
        raise click.BadParameter(f"{value!r} is not a regular expression: {error}") from error


# setting: (option, what it takes, help)
_SETTINGS = {
    "pdf_engine": ("--pdf-engine", "[pdfium|pdfminer]", "What reads PDFs.  [default: pdfium]"),
    "ocr": ("--ocr", "[auto|never|always]", "When to run Tesseract.  [default: auto]"),
    "ocr_language": ("--ocr-language", "LANG", "Tesseract's languages: deu+eng.  [default: auto]"),
    "pages": ("--pages", "RANGES", "Read only these pages: 3-40,50-"),
    "start": ("--start", "REGEX", "Begin at the line that matches."),
    "end": ("--end", "REGEX", "Stop before the line that matches."),
    "boxes": ("--box", "[PAGE:]L,T,R,B", "Read this box, in points from the top left; repeatable."),
}
_FILE = click.Path(exists=True, dir_okay=False)
_READING = (
    click.option("--recursive/--no-recursive", default=True, help="Look into subfolders."),
    click.option(
        "--match", metavar="REGEX", callback=_regex, help="Only files that match, below PATH."
    ),
    click.option(
        "--since",
        type=click.DateTime(["%Y-%m-%d"]),
        metavar="YYYY-MM-DD",
        help="Only files changed on or after this day.",
    ),
    click.option("--anonymous", is_flag=True, help="Read a public bucket without credentials."),
    click.option(
        "--parser",
        type=click.Choice(PARSERS, case_sensitive=False),
        help="Read files this way, instead of recognising their kind.",
    ),
    click.option("--metadata", type=_FILE, help="Identities from BibTeX, RIS, CSL-JSON or CSV."),
    click.option("--grobid", metavar="URL", help="Send PDFs to your own GROBID server instead."),
    click.option(
        "--grobid-concurrency",
        type=click.IntRange(1),
        default=4,
        show_default=True,
        help="Requests to GROBID at a time.",
    ),
    click.option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        metavar="SECONDS",
        help="Give up on a file after so long.  [default: 120, and 30 more a megabyte]",
    ),
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1), default=all_cores, help="Workers.  [default: all cores]"
)


def failed_list_option(command: Command) -> Command:
    """Adds ``--failed-list`` and ``--force``, and refuses the file before any work is done."""

    @click.option(
        "--failed-list",
        type=click.Path(dir_okay=False, writable=True),
        help="Write each failed file's path and cause here, with a tab between.",
    )
    @force_option
    @wraps(command)
    def checked(failed_list: str | None, force: bool, **arguments: Any) -> Any:
        if failed_list:
            check_replaceable(failed_list, force=force)
        return command(failed_list=failed_list, force=force, **arguments)

    return checked


def settings_options(command: Command) -> Command:
    """Adds the options that match ``bibgraph.toml``, and passes ``config: Config``."""

    @wraps(command)
    def with_config(config: str | None, **arguments: Any) -> Any:
        given = {name: value for name in _SETTINGS if (value := arguments.pop(name))}
        return command(config=load_config(config, **given), **arguments)

    decorated: Command = with_config
    for name, (flag, takes, text) in reversed(_SETTINGS.items()):
        decorated = click.option(
            flag, name, metavar=takes, help=text, multiple=name == "boxes", callback=_setting
        )(decorated)
    return click.option("--config", type=_FILE, help="Use this, not bibgraph.toml.")(decorated)


def reading_options(command: Command) -> Command:
    """Adds all that chooses and reads files, and passes ``options: Options``."""

    @wraps(command)
    def with_options(
        recursive: bool, match: str | None, since: datetime | None, anonymous: bool, **rest: Any
    ) -> Any:
        if rest["parser"] == GROBID and not rest["grobid"]:
            raise click.UsageError(f"--parser {GROBID} needs --grobid URL")
        selection = Selection(recursive, match, since.date() if since else None, anonymous)
        given = {name: rest.pop(name) for name in Options.__annotations__ if name in rest}
        return command(options=Options(selection, **given), **rest)

    decorated = settings_options(with_options)
    for option in reversed(_READING):
        decorated = option(decorated)
    return decorated
