"""Locations to outcomes, on all cores. Threads fetch and hash; worker processes only extract."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from hashlib import sha256
from queue import SimpleQueue
from typing import Literal, Self

import msgspec

from bibgraph import extract, limits
from bibgraph.config import Config, load_config
from bibgraph.errors import UnreadableError
from bibgraph.model import Record
from bibgraph.pipeline.kinds import HEAD_BYTES, recognise
from bibgraph.pipeline.reader import read_records
from bibgraph.pipeline.workers import Workers, all_cores
from bibgraph.settings import Settings
from bibgraph.sources.listing import locations
from bibgraph.sources.location import Fetcher, Location, read_rest
from bibgraph.sources.selection import Selection

# (path, hash, fingerprint): does the graph hold this already?
IsKnown = Callable[[str, str, str], bool]

AHEAD_IN_ORDER = 256  # files that may finish while an earlier one is still being read


@dataclass(frozen=True, slots=True)
class Options:
    selection: Selection = field(default_factory=Selection)
    config: Config = field(default_factory=load_config)
    jobs: int = field(default_factory=all_cores)
    timeout: float | None = None
    parser: str | None = None
    grobid: str | None = None
    grobid_concurrency: int = 4
    metadata: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one file."""

    path: str
    status: Literal["read", "unchanged", "skipped", "failed"]
    cause: str = ""
    sha256: str = ""
    fingerprint: str = ""  # of all that the records depend on, besides the file's content
    records: tuple[Record, ...] = ()


def _packed_records(data: bytes, path: str, settings: Settings, kind: str) -> bytes:
    """Runs in a worker. msgpack carries frozen dataclasses many times faster than pickle."""
    return msgspec.msgpack.encode(read_records(data, path, settings, kind))


class Extractor:
    def __init__(self, options: Options, is_known: IsKnown | None = None) -> None:
        self._options = options
        self._is_known = is_known
        self._fetcher = Fetcher()
        self._workers = Workers(options.jobs)
        # Spare threads fetch the next files while the workers are busy.
        self._width = options.jobs + 2
        self._threads = ThreadPoolExecutor(self._width)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.close()
        self._fetcher.close()

    def locations(self, sources: Iterable[str]) -> Iterator[Location]:
        return locations(sources, self._options.selection, self._fetcher)

    def outcomes(self, found: Iterable[Location], ahead: int, ordered: bool) -> Iterator[Outcome]:
        """Reading runs at most ``ahead`` files ahead of whoever takes the outcomes."""
        ready: SimpleQueue[Future[Outcome]] = SimpleQueue()
        waiting = 0
        for location in found:
            future = self._threads.submit(self.read, location)
            if ordered:
                ready.put(future)
            else:
                future.add_done_callback(ready.put)
            waiting += 1
            if waiting >= ahead + self._width:
                waiting -= 1
                yield ready.get().result()
        for _ in range(waiting):
            yield ready.get().result()

    def read(self, location: Location) -> Outcome:
        try:
            return self._read(location)
        except UnreadableError as error:
            return Outcome(location.path, "failed", str(error))

    def _read(self, location: Location) -> Outcome:
        path = location.path
        if location.problem:
            raise UnreadableError(location.problem)
        with self._fetcher.open(location) as stream:
            head = stream.read(HEAD_BYTES)
            kind = recognise(head, path, location.named, self._options.parser)
            if kind in (None, "library"):
                return Outcome(path, "skipped")
            data = read_rest(stream, location, head)
        settings = self._options.config.settings_for(path)
        digest = sha256(data).hexdigest()
        fingerprint = msgspec.json.encode([extract.VERSION, kind, settings]).decode()
        if self._is_known and self._is_known(path, digest, fingerprint):
            return Outcome(path, "unchanged", sha256=digest)
        packed = self._workers.call(
            _packed_records,
            *(data, path, settings, kind),
            seconds=self._options.timeout or limits.seconds_for(len(data)),
            memory=limits.memory_for(len(data)),
        )
        records = msgspec.msgpack.decode(packed, type=tuple[Record, ...])
        return Outcome(path, "read", "", digest, fingerprint, records)


def extract_all(sources: Iterable[str], options: Options) -> Iterator[Outcome]:
    """The outcome of each file, in the order of the listing."""
    with Extractor(options) as extractor:
        yield from extractor.outcomes(extractor.locations(sources), AHEAD_IN_ORDER, ordered=True)
