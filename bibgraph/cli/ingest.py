"""``bibgraph ingest`` and ``bibgraph remove``."""

import click

from bibgraph.cli.options import store_options
from bibgraph.cli.reading import failed_list_option, jobs_option, reading_options
from bibgraph.cli.talk import count, finish, reading_progress, say, say_failed, say_list, short
from bibgraph.graph.store import Target
from bibgraph.pipeline.extraction import Options
from bibgraph.pipeline.ingest import BATCH_SIZE, Summary, ingest, remove_paths


def _doubts(summary: Summary) -> list[str]:
    return [f"{short(p)}: {'; '.join(w[:3])}" for p, w in summary.warnings.items()]


def _say_graph(summary: Summary) -> None:
    say_list("Changed keys:", [f"{old} is now {new}" for old, new in summary.renamed_keys])
    if summary.lapsed:
        say("These corrections no longer apply, since their references have gone:")
    for number, correction in summary.lapsed.items():
        say(f"  {number}: {correction}")
    if graph := summary.graph:
        say(
            f"The graph holds {count(graph.documents, 'document')}, "
            f"{count(graph.references, 'reference')}, "
            f"{count(graph.publications, 'publication')} and {count(graph.edges, 'edge')}."
        )


def say_summary(summary: Summary, target: Target) -> None:
    for path, cause in sorted(summary.failures.items()):
        say_failed(path, cause)
    say_list(
        "These may be misread; `bibgraph documents` lists all, `bibgraph inspect FILE` shows why:",
        _doubts(summary),
    )
    say_list(
        "These files are gone, and stay in the graph until `bibgraph remove PATH`:",
        [short(path) for path in summary.missing],
    )
    say_list("Please note:", summary.notes)
    files = summary.files
    say(
        f"Read {count(summary.documents, 'document')} with "
        f"{count(summary.references, 'reference')}; {files['unchanged']:,} unchanged, "
        f"{files['skipped']:,} skipped as no known kind, {files['failed']:,} failed."
    )
    _say_graph(summary)
    if summary.graph and summary.graph.documents:
        flag = "--uri" if target.uri else "--store"
        same = "" if target == Target.resolve() else f", with the same {flag}"
        say(f"Next{same}: `bibgraph view`, `bibgraph export gephi DIR` or `bibgraph query`.")
        if target.uri is None:
            say("To copy the graph into Neo4j: `bibgraph push --uri bolt://localhost:7687`.")


@click.command("ingest")
@click.argument("sources", metavar="PATH...", nargs=-1, required=True)
@store_options
@jobs_option
@click.option(
    "--batch-size",
    type=click.IntRange(1),
    default=BATCH_SIZE,
    show_default=True,
    help="Files written in one transaction.",
)
@click.option(
    "--afresh",
    is_flag=True,
    help="Forget the metadata, libraries and settings files that earlier runs were given.",
)
@failed_list_option
@reading_options
def ingest_command(
    sources: tuple[str, ...],
    target: Target,
    options: Options,
    batch_size: int,
    failed_list: str | None,
    force: bool,
) -> None:
    """Read documents and merge their citations into the graph.

    A PATH is a file, a folder, a zip or WARC archive, a reference manager's export, an edge list,
    a backup, a URL such as s3://bucket/prefix, or pmc: for PubMed Central. Unchanged files are
    skipped. The exit status is 3 if some files failed.
    """
    with reading_progress() as (files, pages):
        summary = ingest(target, sources, options, batch_size, files, pages)
    say_summary(summary, target)
    finish(summary.failures, failed_list, force)


@click.command("remove")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@store_options
def remove_command(paths: tuple[str, ...], target: Target) -> None:
    """Take documents out of the graph. The files themselves are left alone.

    A PATH is a file, folder, archive or URL that was ingested; it need not exist any longer.
    """
    summary = remove_paths(target, paths)
    say(f"Removed {count(summary.documents, 'document')}.")
    say_list("Copies remain:", _doubts(summary))
    _say_graph(summary)
