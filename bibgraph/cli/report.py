"""``bibgraph report``."""

from pathlib import Path

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import force_option, say
from bibgraph.export.report import report
from bibgraph.files import write_whole
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.store import Target


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@force_option
@store_options
def report_command(file: Path | None, force: bool, target: Target) -> None:
    """Write what a methods section must state, as Markdown, to FILE or standard output."""
    with open_graph(target) as store:
        text = report(store)
    if file is None:
        click.echo(text.encode(), nl=False)
        return
    with write_whole(file, force=force) as written:
        written.write(text)
    say(f"Wrote the report to {file}.")
