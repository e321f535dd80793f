"""``review``: doubtful pairs, at the terminal or as a CSV to fill in."""

import csv
from pathlib import Path

import click

from bibgraph.cli.dedupe import describe, say_changes
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, force_option
from bibgraph.export.spreadsheet import one_line, text_cell
from bibgraph.files import write_whole
from bibgraph.graph.corrections import requests
from bibgraph.graph.corrections.review import Doubt, doubts
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline.review import decision, read_answers


@click.command("review")
@click.option(
    "--csv",
    "sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the pairs to this file instead of asking.",
)
@click.option(
    "--apply",
    "answers",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help='Read that file back, with "same" or "different" in its first column.',
)
@click.option("--limit", type=click.IntRange(1), help="Only this many pairs.")
@force_option
@store_options
def review_command(
    target: Target, sheet: Path | None, answers: Path | None, limit: int | None, force: bool
) -> None:
    """Decide on doubtful pairs of works, those that matter most to the map first.

    Each answer is a correction: `bibgraph corrections` lists and undoes them.
    """
    if sheet and answers:
        raise click.UsageError("give --csv or --apply, not both")
    with open_store(target) as store:
        dedupe(store)
        if sheet:
            _write(sheet, doubts(store)[:limit], force)
            return
        if answers:
            decided = len(requests.record(store, read_answers(store, answers)))
        else:
            decided = _ask(store, doubts(store)[:limit])
        say_changes(f"Recorded {count(decided, 'decision')}.", dedupe(store))


def _ask(store: Store, pairs: list[Doubt]) -> int:
    if not pairs:
        click.echo("No pair is in doubt.", err=True)
    decided = 0
    for number, doubt in enumerate(pairs, 1):
        click.echo(f"\n{number} of {len(pairs)}: {doubt.reason}", err=True)
        for work in (doubt.one, doubt.other):
            standing = f"cited by {work.cited_by}" + ", in the corpus" * work.in_corpus
            click.echo(f"  {one_line(work.key)} ({standing})\n    {describe(work.work)}", err=True)
        try:
            answer = click.prompt(
                "The same work? [y]es, [n]o, [s]kip, [q]uit",
                default="s",
                type=click.Choice(list("ynsq"), case_sensitive=False),
                show_choices=False,
                err=True,
            )
        except click.Abort:
            break
        if answer == "q":
            break
        if answer != "s":
            requests.record(store, [decision(store, doubt.one, doubt.other, answer == "y")])
            decided += 1
    return decided


def _write(sheet: Path, pairs: list[Doubt], force: bool) -> None:
    with write_whole(sheet, force=force) as file:
        file.write("\ufeff")  # without it, Excel misreads accents
        writer = csv.writer(file)
        sides = [f"{name}_{side}" for side in "ab" for name in ("key", "work", "cited_by")]
        writer.writerow(["decision", *sides, "reason", "id_a", "id_b"])
        for doubt in pairs:
            cells = [
                cell
                for work in (doubt.one, doubt.other)
                for cell in (text_cell(work.key), text_cell(describe(work.work)), work.cited_by)
            ]
            writer.writerow(["", *cells, doubt.reason, doubt.one.id, doubt.other.id])
    click.echo(
        f"Wrote {count(len(pairs), 'pair')} to {sheet}."
        ' Put "same" or "different" in the first column,'
        f" then run `bibgraph review --apply {sheet}`.",
        err=True,
    )
