"""A worker: Celery's threads take jobs, and the ingest's own worker processes extract them."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any

import msgspec

from bibgraph.errors import BibgraphError
from bibgraph.graph.evidence.load import FileResult, known_files, load
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline.extraction import Extractor, Outcome
from bibgraph.pipeline.identities import Described
from bibgraph.pipeline.ingest import Batches
from bibgraph.pipeline.known import Known
from bibgraph.pipeline.method import note_method
from bibgraph.pipeline.project import Project, keep_identities
from bibgraph.pipeline.workers import Workers
from bibgraph.queue.broker import TASK, Broker
from bibgraph.queue.jobs import FORMAT, Job, Method, Receipt
from bibgraph.queue.leases import Leases

ATTEMPTS = 3
PAUSE = 10  # seconds before a job is tried again that failed through no fault of its file

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Write:
    results: list[FileResult] = field(default_factory=list)
    claims: Job | None = None
    finishes: tuple[Job, Receipt] | None = None
    described: dict[str, Described] = field(default_factory=dict)
    attempt: int = 0
    done: bool = False


class _Writer:
    """One connection for all threads. Whatever waits for it shares the next transaction."""

    def __init__(self, store: Store) -> None:
        self.store, self.lock = store, Lock()
        self._waiting: list[_Write] = []

    def write(self, write: _Write) -> _Write:
        """Returns once the write is committed."""
        self._waiting.append(write)
        with self.lock:
            if not write.done:
                others = [self._waiting.pop(0) for _ in range(len(self._waiting))]
                batch = [write, *(other for other in others if other is not write)]
                self.store.transact(lambda: self._apply(batch))
                for each in batch:
                    each.done = True
        return write

    def _apply(self, batch: list[_Write]) -> None:
        claims = [{"id": write.claims.id} for write in batch if write.claims]
        attempts = {row[0]: row[1] for row in self.store.each("queue/claim", claims)}
        for write in batch:
            write.attempt = attempts[write.claims.id] if write.claims else 0
        if results := {result.path: result for write in batch for result in write.results}:
            load(self.store, results.values())
        keep_identities(self.store, {p: d for write in batch for p, d in write.described.items()})
        finished = [write.finishes for write in batch if write.finishes]
        receipts = [
            {"id": job.id, "run": job.run, "receipt": msgspec.json.encode(receipt).decode()}
            for job, receipt in finished
            if job.watched
        ]
        self.store.each("queue/finish", receipts)
        self.store.each("queue/forget", [job.id for job, _ in finished if not job.watched])


class Reader:
    def __init__(self, store: Store, workers: Workers, jobs: int) -> None:
        self._writer, self._workers, self._jobs = _Writer(store), workers, jobs
        # By run, since an archive or a metadata file may change between runs.
        self._extractor = lru_cache(maxsize=8)(self._new_extractor)

    def _new_extractor(self, run: str, method: Method) -> Extractor:
        options, store = method.options(self._jobs), self._writer.store
        extractor = Extractor(options, self._workers)

        def begin() -> None:
            project = Project(store, options, ())
            extractor.identities = project.identities(None, known_files(store))
            project.begin()
            note_method(store, options, [method.settings], prune=False)

        with self._writer.lock:
            store.transact(begin)
        return extractor

    def handle(self, job: Job) -> bool:
        """Reads and commits a job. False means that it should be tried again."""
        attempt = self._writer.write(_Write(claims=job)).attempt
        with self._writer.lock:
            known = Known(known_files(self._writer.store, [job.location.path]))
        receipt, described = Receipt(), {}
        batches = Batches(lambda results: self._writer.write(_Write(results)))
        for outcome in self._outcomes(job, attempt, known):
            if outcome.status == "failed":
                log.warning("%s, attempt %d: %s", outcome.path, attempt, outcome.cause)
                if attempt < ATTEMPTS and outcome.location == job.location:
                    return False
            receipt.summary.add(outcome)
            receipt.hashes[outcome.path] = outcome.sha256
            if outcome.described:
                described[outcome.path] = outcome.described
            if result := known.note(outcome):
                batches.add(result)
        self._writer.write(_Write(batches.take(), finishes=(job, receipt), described=described))
        done = ", ".join(f"{n} {status}" for status, n in receipt.summary.files.items() if n)
        log.info("%s: %s", job.location.path, done)
        return True

    def _outcomes(self, job: Job, attempt: int, known: Known) -> Iterator[Outcome]:
        try:
            if attempt > ATTEMPTS:
                raise BibgraphError(f"{ATTEMPTS} workers stopped or failed to write while on it")
            extractor = self._extractor(job.run, job.method)
            yield from extractor.outcomes([job.location], 0, ordered=False, memory=known)
        except BibgraphError as error:
            yield Outcome(job.location, "failed", str(error))


def _task(handle: Callable[[Job], bool]) -> Callable[[dict[str, Any]], None]:
    from celery.exceptions import Reject

    def read(message: dict[str, Any]) -> None:
        try:
            if message.get("format") != FORMAT:
                raise BibgraphError("a job came from another version of bibgraph")
            if handle(msgspec.convert(message, Job)):
                return
        except Exception as error:  # whatever it was, the job must not be acknowledged as done
            log.error("%s; trying again in %d s", error, PAUSE)
            time.sleep(PAUSE)
        raise Reject(requeue=True)

    return read


def _log_in_lines(**_: Any) -> None:
    """Replaces Celery's logging, which has a traceback for every moment that a broker is away."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    handler.addFilter(_without_traceback)
    logging.getLogger().addHandler(handler)
    log.setLevel(logging.INFO)
    logging.getLogger("celery.app.trace").setLevel(logging.ERROR)


def _without_traceback(record: logging.LogRecord) -> bool:
    record.exc_info = None
    return True


def work(broker: Broker, target: Target, jobs: int) -> int:
    """Runs until stopped, and gives the exit status."""
    app = broker.connect()
    from celery.signals import setup_logging

    setup_logging.connect(_log_in_lines)
    with ExitStack() as stack:
        store = stack.enter_context(open_store(target, create=True))
        reader = Reader(store, stack.enter_context(closing(Workers(jobs))), jobs)
        app.task(name=TASK, shared=False)(_task(reader.handle))
        stack.enter_context(closing(Leases(app, broker)))
        # Half of the threads fetch or wait for a commit while the others' files are extracted.
        worker = app.Worker(
            pool="threads",
            concurrency=2 * jobs,
            quiet=True,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        worker.start()
        return int(worker.exitcode or 0)
