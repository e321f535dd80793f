"""``status``, ``push`` and ``db``."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bibgraph.cli.adopt import adopt_command
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, progress_bar, say, say_list, short
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph.store import Target, open_store

if TYPE_CHECKING:
    from bibgraph.pipeline.push import Size

AURA_FREE_NODES, AURA_FREE_RELATIONSHIPS = 200_000, 400_000


@click.command("status")
@store_options
def status_command(target: Target) -> None:
    """Say what the graph holds."""
    from bibgraph.graph import keys, notes
    from bibgraph.graph.corrections import corrections, lapsed
    from bibgraph.graph.evidence.load import known_files
    from bibgraph.graph.evidence.records import counts
    from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting

    with open_store(target) as store:
        found = counts(store)
        files = known_files(store) if found.failures else {}
        unused = lapsed(store, corrections(store))
        editions = get_setting(store, KEEP_EDITIONS)
        withheld, waiting = keys.are_withheld(store), notes.waiting(store)
    lines = [
        ("documents", found.documents, ""),
        ("references", found.references, ""),
        ("publications", found.publications, f" ({found.in_corpus:,} in the corpus)"),
        ("citation edges", found.edges, ""),
        ("people", found.people, ""),
        ("corrections", found.corrections, f" ({len(unused)} no longer apply)" * bool(unused)),
        ("failed files", found.failures, ""),
    ]
    for name, number, remark in lines:
        click.echo(f"{name:15}{number:>10,}{remark}")
    for path, state in sorted(files.items()):
        if state.failure:
            click.echo("  " + one_line(f"{short(path)}: {state.failure}"))
    if editions:
        click.echo("Editions are kept apart.")
    if waiting:
        click.echo(f"Kept for edges that have gone, until they return: {count(waiting, 'note')}.")
    if withheld:
        click.echo("An ingest is unfinished. Until one ends, new works have provisional keys.")
    if found.pending:
        click.echo("Deduplication is unfinished. The next ingest, query or export finishes it.")


def _say_size(size: "Size", uri: str) -> None:
    say(f"The copy will have about {size.nodes:,} nodes and {size.relationships:,} relationships.")
    too_large = size.nodes > AURA_FREE_NODES or size.relationships > AURA_FREE_RELATIONSHIPS
    if too_large and ".neo4j.io" in uri:
        say(f"Aura Free holds only {AURA_FREE_NODES:,} and {AURA_FREE_RELATIONSHIPS:,}.")


@click.command("push")
@click.option("--uri", metavar="URI", envvar="NEO4J_URI", required=True, help="Neo4j's address.")
@click.option(
    "--store",
    "path",
    type=click.Path(file_okay=False, path_type=Path),
    help="The embedded store's folder [default: .bibgraph].",
)
def push_command(uri: str, path: Path | None) -> None:
    """Copy the embedded graph into Neo4j.

    Run it again to bring the copy up to date; what was done in Neo4j stays. The login is read from
    NEO4J_USERNAME and NEO4J_PASSWORD, and the database's name from NEO4J_DATABASE.
    """
    from bibgraph.pipeline.push import push_to

    server = replace(Target.resolve(uri, path), watch=progress_bar)
    embedded = replace(server, uri=None)
    say(f"Copying {embedded} into {server}.")
    pushed = push_to(embedded, server, lambda size: _say_size(size, uri))
    say_list("Removed, as they were here:", [short(path) for path in pushed.removed])
    say_list("Undone, as they were here:", pushed.undone)
    if pushed.notes_removed:
        say(f"Removed {count(pushed.notes_removed, 'note')} that you had changed or deleted here.")
    say_list("Left as they are in Neo4j:", [short(what) for what in pushed.left])
    lapsed = [f"{number}: {summary}" for number, summary in pushed.lapsed.items()]
    say_list("These corrections no longer apply in Neo4j:", lapsed)
    if found := pushed.graph:
        say(
            f"Copied {count(pushed.documents, 'document')}. Neo4j now holds"
            f" {found.publications:,} publications and {found.edges:,} citation edges."
        )


@click.group("db")
def db_command() -> None:
    """Set up, empty or drop the store.

    In Neo4j these touch only what bibgraph made.
    """


db_command.add_command(adopt_command, "adopt")


@db_command.command()
@store_options
def init(target: Target) -> None:
    """Create the constraints and indexes. `ingest` does this by itself."""
    with open_store(target, create=True) as store:
        if not store.embedded:
            store.create_schema()  # brings back any index that was dropped
    click.echo("The store is ready.", err=True)


_yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


@db_command.command()
@_yes_option
@store_options
def reset(target: Target, yes: bool) -> None:
    """Delete the graph, its keys and your corrections, and leave an empty store."""
    _erase(target, yes, keep_schema=True)


@db_command.command()
@_yes_option
@store_options
def drop(target: Target, yes: bool) -> None:
    """Delete all that `reset` does, and the store itself with its constraints and indexes."""
    _erase(target, yes, keep_schema=False)


def _erase(target: Target, yes: bool, keep_schema: bool) -> None:
    from bibgraph.graph import notes, rebuild
    from bibgraph.graph.evidence.records import counts
    from bibgraph.graph.store.embedded import set_aside
    from bibgraph.graph.store.evidence_file import DamagedError

    try:
        with open_store(target) as store:
            found, noted = counts(store), len(notes.current(store))
            loss = (
                f"{count(found.documents, 'document')}, {count(found.publications, 'publication')}"
                f" with their keys, and {count(found.corrections, 'correction')}"
            )
            fate = f" {_fate_of_notes(target, keep_schema)}" * bool(noted)
            if not yes:
                question = f"This destroys {loss}. `bibgraph export jsonl FILE` would back them up."
                click.confirm(f"{question}{fate} Go on?", abort=True, err=True)
            (rebuild.reset if keep_schema else rebuild.drop)(store)
        say(f"Deleted {loss}.{fate}")
    except DamagedError as error:
        if not yes:
            click.confirm(f"{error.file} is damaged. Start an empty store?", abort=True, err=True)
        aside = set_aside(target, error.file)
        if not keep_schema:
            with open_store(target) as store:
                rebuild.drop(store)
        say("Emptied the store." + f" The damaged file is now {aside}." * bool(aside))


def _fate_of_notes(target: Target, keep_schema: bool) -> str:
    if keep_schema:
        return "Your notes stay, and go back on their works when those return."
    return "Your notes on edges go too." if target.uri else "Your notes go too."
