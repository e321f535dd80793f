"""``bibgraph extract``: records on standard output."""

import click
import msgspec

from bibgraph.cli.reading import failed_list_option, jobs_option, reading_options
from bibgraph.cli.talk import count, finish, say, say_failed, say_list, show_json
from bibgraph.model import to_json
from bibgraph.pipeline.extraction import Options, extract_all


@click.command("extract")
@click.argument("sources", metavar="PATH...", nargs=-1, required=True)
@click.option("--format", type=click.Choice(["jsonl"]), default="jsonl", expose_value=False)
@jobs_option
@failed_list_option
@reading_options
def extract_command(
    sources: tuple[str, ...], options: Options, failed_list: str | None, force: bool
) -> None:
    """Print each document's record as a line of JSON, with no database.

    A PATH is anything that `bibgraph ingest` takes.
    """
    failures: dict[str, str] = {}
    skipped = 0
    notes: list[str] = []
    for outcome in extract_all(sources, options, notes):
        for record in outcome.records:
            show_json(msgspec.json.encode(to_json(record)).decode())
        skipped += outcome.status != "failed" and not outcome.records
        if outcome.status == "failed":
            failures[outcome.path] = outcome.cause
            say_failed(outcome.path, outcome.cause)
    say_list("Please note:", notes)
    if skipped:
        say(f"Skipped {count(skipped, 'file')} of no known kind.")
    finish(failures, failed_list, force)
