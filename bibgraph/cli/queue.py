"""``bibgraph enqueue`` and ``bibgraph worker``."""

from collections.abc import Callable
from typing import Any

import click

from bibgraph.cli.ingest import say_summary
from bibgraph.cli.reading import failed_list_option, jobs_option, reading_options
from bibgraph.cli.talk import count, finish, progress_bar, say
from bibgraph.graph.store import Target
from bibgraph.pipeline.extraction import Options
from bibgraph.queue.broker import LEASE, QUEUE, Broker
from bibgraph.queue.sender import enqueue, enqueue_and_wait
from bibgraph.queue.worker import work


def _queue_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--uri", metavar="URI", help="Neo4j.  [default: $NEO4J_URI]")(command)
    command = click.option(
        "--queue", default=QUEUE, show_default=True, metavar="NAME", help="One for each graph."
    )(command)
    return click.option(
        "--broker",
        required=True,
        envvar="BIBGRAPH_BROKER",
        show_envvar=True,
        metavar="URL",
        help="redis://HOST:6379/0 or sqs://",
    )(command)


def _neo4j(uri: str | None) -> Target:
    target = Target.resolve(uri)
    if target.uri is None:
        raise click.UsageError("workers write to Neo4j: name it with --uri or NEO4J_URI")
    return target


@click.command("enqueue")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@_queue_options
@click.option("--wait", is_flag=True, help="Show progress, and deduplicate at the end.")
@failed_list_option
@reading_options
def enqueue_command(
    sources: tuple[str, ...],
    broker: str,
    queue: str,
    uri: str | None,
    wait: bool,
    failed_list: str | None,
    force: bool,
    options: Options,
) -> None:
    """Send the locations of a source's files to workers.

    A SOURCE is anything that `bibgraph ingest` takes, except a backup. Every worker must find it
    at the same URL or absolute path.
    """
    channel = Broker(broker, queue)
    if not wait:
        if failed_list:
            raise click.UsageError("--failed-list needs --wait")
        say(f"Sent {count(enqueue(channel, sources, options), 'file')} to {channel}.")
        say("When the workers are done, run `bibgraph dedupe`.")
        return
    target = _neo4j(uri)
    say(f"Using {target}; waiting for workers on {channel}.")
    with progress_bar("Workers") as progress:
        summary = enqueue_and_wait(channel, target, sources, options, progress)
    say_summary(summary, target)
    finish(summary.failures, failed_list, force)


@click.command("worker")
@_queue_options
@jobs_option
@click.option(
    "--lease",
    type=click.IntRange(1, 3600),
    default=LEASE,
    show_default=True,
    metavar="SECONDS",
    help="A dead worker's files go to the others after so long. Give all workers the same.",
)
def worker_command(broker: str, queue: str, uri: str | None, jobs: int, lease: int) -> None:
    """Extract queued files into Neo4j, until stopped."""
    target, channel = _neo4j(uri), Broker(broker, queue, lease)
    say(f"Using {target}; taking files from {channel}.")
    raise click.exceptions.Exit(work(channel, target, jobs))
