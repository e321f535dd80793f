"""Sending a source's files to the workers, and waiting for them."""

import time
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

import msgspec

from bibgraph.errors import BibgraphError
from bibgraph.graph.evidence.load import known_files
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline.extraction import Options, named_identities
from bibgraph.pipeline.ingest import LargestFirst, Progress, Summary, settle
from bibgraph.pipeline.known import leftovers
from bibgraph.pipeline.project import Project
from bibgraph.queue.broker import TASK, Broker
from bibgraph.queue.jobs import Job, Method, Receipt
from bibgraph.sources.listing import Listing, absolute
from bibgraph.sources.location import Fetcher, is_url, printable

POLL_SECONDS = 0.5


def _send(
    broker: Broker, sources: list[str], options: Options, run: str, wait: bool
) -> Iterator[str]:
    """Gives each job's id once the broker has it."""
    for source in sources:
        if is_url(source) and printable(source) != source:
            advice = "give the workers their credentials in the environment"
            raise BibgraphError(f"{printable(source)}: a secret would stay in the queue; {advice}")
    metadata = options.metadata and absolute(options.metadata)
    with closing(Fetcher()) as fetcher:
        listing = Listing(sources, options.selection, fetcher)
        found = LargestFirst(map(named_identities(options, listing).by_name, listing))
        with broker.connect() as app, broker.reporting(), app.producer_or_acquire() as producer:
            for location in found:
                method = Method(
                    options.config.settings_for(location.path),
                    options.parser,
                    options.timeout,
                    options.grobid,
                    options.grobid_concurrency,
                    metadata,
                )
                job = Job(run, location, method, wait)
                app.send_task(TASK, (msgspec.to_builtins(job),), producer=producer)
                yield job.id


def enqueue(broker: Broker, sources: Iterable[str], options: Options) -> int:
    """Sends the location of each file, and says how many."""
    sources = [absolute(source) for source in sources]
    return sum(1 for _ in _send(broker, sources, options, uuid.uuid4().hex, wait=False))


def _collect(store: Store, run: str, waiting: set[str], total: Receipt) -> bool:
    """A job that was delivered twice may leave a second receipt, which does not count."""
    rows = store.rows("queue/receipts", run=run)
    for job, text in rows:
        if job in waiting:
            waiting.remove(job)
            receipt = msgspec.json.decode(text, type=Receipt)
            total.summary.merge(receipt.summary)
            total.hashes |= receipt.hashes
    if rows:
        store.transact(lambda: store.each("queue/forget", [row[0] for row in rows]))
    return bool(rows)


def enqueue_and_wait(
    broker: Broker,
    target: Target,
    sources: Iterable[str],
    options: Options,
    progress: Progress | None = None,
) -> Summary:
    """Ends as a local ingest does: with moved files forgotten and the graph deduplicated."""
    sources = [absolute(source) for source in sources]
    run, total = uuid.uuid4().hex, Receipt()
    with open_store(target, create=True) as store:
        before = known_files(store)
        project = Project(store, options, sources)
        options = replace(options, config=project.config())
        project.begin()
        total.summary.notes = project.notes
        waiting = set(_send(broker, sources, options, run, wait=True))
        sent = len(waiting)
        while waiting:
            if not _collect(store, run, waiting, total):
                time.sleep(POLL_SECONDS)
            if progress:
                progress(sent - len(waiting), sent)
        return settle(store, total.summary, leftovers(before, total.hashes, sources))
