"""``bibgraph export`` and ``bibgraph view``."""

import webbrowser
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import force_option, say
from bibgraph.errors import BibgraphError
from bibgraph.export import FORMATS, Exported, check, export
from bibgraph.export.browser import write_browser
from bibgraph.export.choices import (
    Choices,
    NetworkKind,
    Weighting,
    Years,
    parse_sources,
    parse_years,
)
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.store import Target

_FORMAT_LIST = "\b\nFORMAT is one of:\n" + "\n".join(f"  {n:<10} {t}" for n, t in FORMATS.items())


def _years(context: click.Context, option: click.Parameter, text: str | None) -> Years | None:
    try:
        return None if text is None else parse_years(text)
    except BibgraphError as error:
        raise click.BadParameter(str(error)) from error


def choice_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options of every graph format, and passes them as ``choices``."""

    @click.option(
        "--network",
        type=click.Choice(get_args(NetworkKind), case_sensitive=False),
        default="citation",
        show_default=True,
        help="What an edge means.",
    )
    @click.option(
        "--weight",
        type=click.Choice(get_args(Weighting), case_sensitive=False),
        help="Count every mention, each citation once, or each paper once in all "
        "[default: mentions; binary for co-citation and coupling].",
    )
    @click.option("--min-weight", type=float, default=0, metavar="X", help="Drop lighter edges.")
    @click.option(
        "--min-cited",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="Keep the works that at least N documents cite, and the papers that cite them.",
    )
    @click.option(
        "--top",
        type=click.IntRange(min=1),
        metavar="N",
        help="Keep the N most cited works, and the papers that cite them.",
    )
    @click.option(
        "--years",
        callback=_years,
        metavar="FROM-TO",
        help="Keep the works of these years: 1950-1990, 1950- or -1990.",
    )
    @click.option("--corpus-only", is_flag=True, help="Keep only the papers of the corpus.")
    @click.option(
        "--no-self-citations",
        is_flag=True,
        help="Drop citations between works that share an author.",
    )
    @click.option("--roll-up", is_flag=True, help="Count chapters for their volumes.")
    @click.option(
        "--with",
        "include",
        multiple=True,
        callback=lambda context, option, given: parse_sources(given),
        metavar="cases|statutes",
        help="Add the cited cases or statutes as nodes; repeat it for both.",
    )
    @wraps(command)
    def with_choices(*args: Any, no_self_citations: bool, **kwargs: Any) -> Any:
        given = {name: kwargs.pop(name) for name in Choices.__slots__ if name in kwargs}
        return command(
            *args, choices=Choices(**given, self_citations=not no_self_citations), **kwargs
        )

    return with_choices


def _tell(exported: Exported) -> None:
    for note in exported.notes:
        say(note)
    say(f"Wrote {exported.summary} to {' and '.join(map(str, exported.files))}.")


@click.command(epilog=_FORMAT_LIST)
@click.argument("format", type=click.Choice(list(FORMATS), case_sensitive=False), metavar="FORMAT")
@click.argument("path", type=click.Path(path_type=Path))
@force_option
@choice_options
@store_options
def export_command(format: str, path: Path, force: bool, choices: Choices, target: Target) -> None:
    """Write the graph to PATH, for Gephi, Zotero and other tools."""
    try:
        check(format, choices)
    except BibgraphError as error:
        raise click.UsageError(str(error)) from error
    if format == "browser":  # the same for every graph, so it needs none
        _tell(write_browser(path, force))
        return
    with open_graph(target) as store:
        exported = export(store, format, path, choices, force)
    _tell(exported)


@click.command()
@click.argument(
    "path", type=click.Path(dir_okay=False, path_type=Path), default="bibgraph-map.html"
)
@force_option
@choice_options
@store_options
def view_command(path: Path, force: bool, choices: Choices, target: Target) -> None:
    """Write the map to PATH (bibgraph-map.html) and open it in your browser."""
    with open_graph(target) as store:
        exported = export(store, "html", path, choices, force)
    _tell(exported)
    if not webbrowser.open(path.resolve().as_uri()):
        say(f"No browser could be started: open {path.resolve()} yourself.")
