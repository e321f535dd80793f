"""``dedupe`` and ``explain``."""

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, say, short
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.queries.explain import describe
from bibgraph.graph.store import Target
from bibgraph.pipeline.correct import dedupe_all
from bibgraph.pipeline.explain import Author, Explained, explain_person, explain_work

PLACES_SHOWN = 8


def change_lines(changes: Changes) -> list[str]:
    return [
        *(f"{old} -> {new}" for old, new in changes.renamed),
        *(f"new: {key}" for key in changes.added),
        *(f"gone: {key}" for key in sorted(changes.removed)),
    ]


def say_changes(message: str, changes: Changes) -> None:
    say(message)
    for line in change_lines(changes):
        say(f"  {line}")


@click.command("dedupe")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option(
    "--keep-editions/--join-editions",
    "editions",
    default=None,
    help="Make each edition a work of its own, or one work again. The graph remembers this.",
)
@click.option(
    "--reletter",
    is_flag=True,
    help="Issue all keys afresh, as for a new corpus. A key may then mean another work.",
)
@store_options
def dedupe_command(target: Target, dry_run: bool, editions: bool | None, reletter: bool) -> None:
    """Run the deduplication rules over the whole graph.

    Each ingest runs them on what it has touched. Use this after a change of rules.
    It prints the keys that change.
    """
    done = dedupe_all(target, editions, reletter, dry_run)
    changes, before, after = done.changes, done.before, done.after
    for line in change_lines(changes):
        click.echo(one_line(line))
    totals = ", ".join(
        f"{getattr(after, name):,} {name} ({getattr(after, name) - getattr(before, name):+,})"
        for name in ("publications", "people", "edges")
    )
    say(f"Would give {totals}." if dry_run else f"Now {totals}.")


@click.command("explain")
@click.argument("key")
@click.option("--person", is_flag=True, help="KEY is a person's name: list their works.")
@click.option("--all", "everything", is_flag=True, help="List every file of each spelling.")
@store_options
def explain_command(target: Target, key: str, person: bool, everything: bool) -> None:
    """Show each spelling of a work, its files and pages, and the rule that joined it."""
    if person:
        lines = _person(explain_person(target, key))
    else:
        lines = _work(explain_work(target, key), everything)
    click.echo("\n".join(lines))


def _work(work: Explained, everything: bool) -> list[str]:
    lines = [one_line(work.key) + " (pinned)" * work.pinned, describe(work.work)]
    for spelling in work.spellings:
        seen = spelling.sightings
        rule = f"joined by: {spelling.rule}" if spelling.rule else "main spelling"
        lines += ["", f"{spelling.number}. {describe(spelling.work)}", f"   {rule}"]
        shown = seen if everything else seen[:PLACES_SHOWN]
        for sighting in shown:
            if sighting.raw is None:
                lines.append(f"   {one_line(short(sighting.path))} is this work")
                continue
            page = f", page {sighting.page}" if sighting.page else ""
            times = count(sighting.count, "citation")
            lines.append(f"   {one_line(short(sighting.path))}{page}, {times}:")
            lines.append(f"      {one_line(sighting.raw)}")
        if len(shown) < len(seen):
            lines.append(f"   and {len(seen) - len(shown):,} more, which --all lists")
    if others := work.kept_apart:
        lines += ["", "Kept apart from:"]
        lines += [f"   {one_line(o.key)} ({why}): {describe(o.work)}" for o, why in others]
    return lines


def _person(author: Author) -> list[str]:
    works = (f"   {one_line(work.key)}: {describe(work.work)}" for work in author.works)
    return [one_line(author.name), *works]
