"""``bibgraph query``."""

import csv
import io
import json
import shutil
import sys
import textwrap
from itertools import zip_longest
from typing import Any

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, say, show_json
from bibgraph.export.spreadsheet import one_line, text_cell
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.queries import find_saved, run_query, saved_queries
from bibgraph.graph.store import Table, Target

NARROWEST_COLUMN = 20


def _pairs(context: click.Context, option: click.Parameter, texts: list[str]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(f"write NAME=VALUE, such as key='Lewis 1973', not {text!r}")
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}


@click.command()
@click.argument("query", required=False, metavar="[NAME_OR_CYPHER]")
@click.option(
    "--param",
    "-p",
    "params",
    multiple=True,
    callback=_pairs,
    metavar="NAME=VALUE",
    help="Set a parameter. In your own Cypher, a value that is JSON is read as JSON.",
)
@click.option(
    "--format",
    type=click.Choice(["table", "csv", "json"], case_sensitive=False),
    default="table",
    show_default=True,
)
@click.option("--write", is_flag=True, help="Let the Cypher change the graph.")
@click.option("--show", is_flag=True, help="Print a saved query's Cypher instead of running it.")
@store_options
def query_command(
    query: str | None, params: dict[str, str], format: str, write: bool, show: bool, target: Target
) -> None:
    """Run a saved query or any Cypher. Without one, list the saved queries."""
    if not query:
        _PRINTERS[format](_listing())
        say("Run one with: bibgraph query who-cites --param key='Lewis 1973'")
        return
    saved = find_saved(query)
    if show:
        click.echo(saved.text if saved else query)
        return
    values = params if saved else {name: _typed(text) for name, text in params.items()}
    with open_graph(target) as store:
        table = run_query(store, query, values, write)
    _PRINTERS[format](table)
    if format == "table":
        top = saved and saved.parameters.get("top")
        full = top and len(table.rows) == int(params.get("top", top.default))
        say(count(len(table.rows), "row") + ("; --param top=N sets the limit." if full else "."))


def _listing() -> Table:
    rows = [[q.name, q.title, " ".join(q.parameters)] for q in saved_queries().values()]
    return Table(["name", "title", "parameters"], rows)


def _typed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False, default=str)


def _brief(value: Any) -> str:
    """For reading, one of our nodes is its name."""
    if isinstance(value, dict) and "bibgraph_id" in value and "name" in value:
        return str(value["name"])
    return "; ".join(map(_brief, value)) if isinstance(value, list) else _text(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _print_table(table: Table) -> None:
    """Aligned columns. On a terminal the widest wrap; in a pipe a row stays one line."""
    if not table.columns:
        return
    rows = [[one_line(_brief(value)) for value in row] for row in [table.columns, *table.rows]]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * len(widths)
        while sum(widths) > room and max(widths) > NARROWEST_COLUMN:
            widths[widths.index(max(widths))] -= 1
    pads = [
        str.rjust if any(_is_number(row[column]) for row in table.rows) else str.ljust
        for column in range(len(widths))
    ]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        cells = [
            textwrap.wrap(text, width) if len(text) > width else [text]
            for text, width in zip(row, widths, strict=True)
        ]
        for parts in zip_longest(*cells, fillvalue=""):
            line = (pad(part, w) for pad, part, w in zip(pads, parts, widths, strict=True))
            click.echo("  ".join(line).rstrip())


def _print_csv(table: Table) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in [table.columns, *table.rows]:
        writer.writerow(value if _is_number(value) else text_cell(_text(value)) for value in row)
    click.echo(text.getvalue().encode(), nl=False)  # UTF-8, whatever the console's code page


def _print_json(table: Table) -> None:
    rows = (_text(dict(zip(table.columns, row, strict=True))) for row in table.rows)
    show_json("[" + ",\n ".join(rows) + "]")


_PRINTERS = {"table": _print_table, "csv": _print_csv, "json": _print_json}
