"""``status``, ``push`` and ``db``."""

from dataclasses import replace
from pathlib import Path

import click

from bibgraph.cli.adopt import adopt_command
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, short
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph.store import Target, open_store


@click.command("status")
@store_options
def status_command(target: Target) -> None:
    """Say what the graph holds."""
    from bibgraph.graph.corrections import corrections, lapsed
    from bibgraph.graph.evidence.load import known_files
    from bibgraph.graph.evidence.records import counts
    from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting

    with open_store(target) as store:
        found = counts(store)
        files = known_files(store) if found.failures else {}
        unused = lapsed(store, corrections(store))
        editions = get_setting(store, KEEP_EDITIONS)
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
    if found.pending:
        click.echo("Deduplication is unfinished. The next ingest, query or export finishes it.")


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

    Run it again to bring the copy up to date. The login is read from NEO4J_USERNAME and
    NEO4J_PASSWORD, and the database's name from NEO4J_DATABASE.
    """
    from bibgraph.graph.dedupe import open_graph
    from bibgraph.graph.evidence.records import counts
    from bibgraph.graph.push import push

    server = Target.resolve(uri, path)
    embedded = replace(server, uri=None)
    with open_graph(embedded) as source, open_store(server, create=True) as destination:
        click.echo(f"Copying {embedded} into {server}.", err=True)
        documents = push(source, destination)
        found = counts(destination)
    click.echo(
        f"Copied {count(documents, 'document')}. Neo4j now holds"
        f" {found.publications:,} publications and {found.edges:,} citation edges.",
        err=True,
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
    """Create the tables, constraints and indexes. `ingest` does this by itself."""
    with open_store(target, create=True) as store:
        if not store.embedded:
            store.create_schema()  # brings back any index that was dropped
    click.echo("The store is ready.", err=True)


_yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


@db_command.command()
@_yes_option
@store_options
def reset(target: Target, yes: bool) -> None:
    """Delete the graph and your corrections, and leave an empty store."""
    _erase(target, yes, keep_schema=True)


@db_command.command()
@_yes_option
@store_options
def drop(target: Target, yes: bool) -> None:
    """Delete the graph and your corrections, with the tables, constraints and indexes."""
    _erase(target, yes, keep_schema=False)


def _erase(target: Target, yes: bool, keep_schema: bool) -> None:
    from bibgraph.graph.evidence.records import counts

    with open_store(target) as store:
        found = counts(store)
        loss = (
            f"{count(found.documents, 'document')}, {count(found.publications, 'publication')} and"
            f" {count(found.corrections, 'correction')}"
        )
        if not yes:
            click.confirm(
                f"This destroys {loss}. `bibgraph export jsonl FILE` would back them up. Go on?",
                abort=True,
                err=True,
            )
        store.erase(keep_schema=keep_schema)
    click.echo(f"Deleted {loss}.", err=True)
