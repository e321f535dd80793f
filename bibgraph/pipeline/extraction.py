"""Locations to outcomes, on all cores. Threads fetch and hash; worker processes only extract."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from threading import Semaphore
from typing import TYPE_CHECKING, Literal, Protocol, Self, TypeVar

import msgspec

from bibgraph import extract, limits
from bibgraph.config import Config, load_config
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.model import Record, Work
from bibgraph.pipeline.identities import Described, Identities, with_identity
from bibgraph.pipeline.kinds import (
    DOCUMENT_KINDS,
    EDGE_LIST,
    GROBID,
    HEAD_BYTES,
    PARSERS,
    REPORT,
    recognise,
)
from bibgraph.pipeline.reader import read_records
from bibgraph.pipeline.scans import Scans
from bibgraph.pipeline.threads import Room, map_ahead
from bibgraph.pipeline.workers import Listener, Workers, tell
from bibgraph.read import tesseract
from bibgraph.read.ocr import NeedsOcr, Pace
from bibgraph.settings import Settings
from bibgraph.sources.listing import Listing, absolute, captures
from bibgraph.sources.location import Fetcher, Location, read_rest
from bibgraph.sources.selection import Selection

if TYPE_CHECKING:
    from bibgraph.sources.catalogue import Catalogue

T = TypeVar("T")
Status = Literal["read", "unchanged", "skipped", "failed"]

AHEAD_IN_ORDER = 256  # files that may finish while an earlier one is still being read


@dataclass(frozen=True, slots=True)
class Options:
    selection: Selection = field(default_factory=Selection)
    config: Config = field(default_factory=load_config)
    jobs: int = field(default_factory=limits.all_cores)
    timeout: float | None = None
    parser: str | None = None
    grobid: str | None = None
    grobid_concurrency: int = 4
    metadata: str | None = None
    afresh: bool = False  # forget the tables, libraries and settings files of earlier runs

    def __post_init__(self) -> None:
        if self.jobs < 1 or self.grobid_concurrency < 1:
            raise BibgraphError("jobs and grobid_concurrency must be at least 1")
        if self.parser not in (None, *PARSERS):
            raise BibgraphError(f"parser must be one of {', '.join(PARSERS)}")


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one file."""

    location: Location
    status: Status
    cause: str = ""
    sha256: str = ""
    fingerprint: str = ""  # of all that the records depend on, besides the file's content
    records: tuple[Record, ...] = ()
    described: Described | None = None

    @property
    def path(self) -> str:
        return self.location.path


class Memory(Protocol):
    """What has been read before. Any thread may ask."""

    def stamped(self, location: Location, fingerprint: str) -> str | None:
        """The hash of the file, if it is untouched since it was last read in this way."""

    def holds(self, location: Location, digest: str, fingerprint: str) -> bool:
        """Whether this content has been read in this way, under any name."""


def digest_of(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:12]


def settings_digest(fingerprint: str) -> str:
    return fingerprint.partition("-")[0]


def _packed_records(
    data: bytes, path: str, settings: Settings, kind: str, threads: int
) -> bytes | int:
    """Runs in a worker. Without threads for OCR, a scan may give only its number of unread pages.

    msgpack carries frozen dataclasses many times faster than pickle.
    """
    try:
        return msgspec.msgpack.encode(read_records(data, path, settings, kind, Pace(threads, tell)))
    except NeedsOcr as needed:
        return needed.pages


@cache
def _ocr_languages() -> list[str]:
    try:
        return tesseract.languages()
    except UnreadableError:
        return []


def load_table(file: str) -> "Catalogue":
    from bibgraph.sources.catalogue import Catalogue

    return Catalogue.load(absolute(file))


def named_identities(options: Options, listing: Listing) -> Identities:
    """Those of a run that has no graph to remember earlier ones."""
    if not options.metadata:
        return Identities()
    return Identities([load_table(options.metadata).among(listing.paths(remote=True))], named=True)


class Extractor:
    def __init__(self, options: Options, workers: Workers | None = None) -> None:
        self._options = options
        # A run that has a graph adds to these what the graph remembers.
        self.config, self.identities = options.config, Identities()
        self._fetcher = Fetcher()
        self._workers = workers or Workers(options.jobs)
        self._grobid_slots = Semaphore(options.grobid_concurrency)
        # Spare threads fetch the next files while the workers are busy.
        self._threads = options.jobs + (options.grobid_concurrency if options.grobid else 2)
        self._room = Room()
        self.scans = Scans(options.jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._workers.close()
        self._fetcher.close()

    def listing(self, sources: Iterable[str]) -> Listing:
        return Listing(sources, self._options.selection, self._fetcher)

    def outcomes(
        self, found: Iterable[Location], ahead: int, ordered: bool, memory: Memory | None = None
    ) -> Iterator[Outcome]:
        """Reading runs at most ``ahead`` files ahead of whoever takes the outcomes."""
        return self._map(lambda location: self.read(location, memory), found, ahead, ordered)

    def text_first(
        self, found: Iterable[Location], ahead: int, memory: Memory, between: Callable[[], None]
    ) -> Iterator[Outcome]:
        """The outcomes of the files that need no OCR; then, after ``between``, of the scans."""
        waiting: list[tuple[int, Location]] = []

        def unless_scanned(location: Location) -> Outcome | None:
            try:  # a WARC capture is held in memory, so it is not deferred
                return self.read(location, memory, ocr=location.data is not None)
            except NeedsOcr as needed:
                waiting.append((needed.pages, location))
                self.scans.expect(location.path, needed.pages)
                return None

        yield from filter(None, self._map(unless_scanned, found, ahead, ordered=False))
        if waiting:
            between()
        waiting.sort(key=lambda scan: (scan[0], scan[1].path))  # short ones are of use soonest
        for outcome in self.outcomes((location for _, location in waiting), ahead, False, memory):
            self.scans.forget(outcome.path)
            yield outcome

    def _map(
        self, read: Callable[[Location], T], found: Iterable[Location], ahead: int, ordered: bool
    ) -> Iterator[T]:
        return map_ahead(
            read,
            (one for file in found for one in captures(file, self._fetcher)),
            self._threads,
            lambda location: ahead if location.data is None else 0,  # a capture holds its bytes
            ordered,
        )

    def _fingerprint(self, location: Location, described: Described) -> str:
        """A newly installed language has files read again; the cache spares the other scans."""
        options, settings = self._options, self.config.settings_for(location.path)
        stated = self.identities.basis(described)
        languages = _ocr_languages() if settings.ocr != "never" else []
        basis = (extract.VERSION, options.parser, bool(options.grobid), stated, languages)
        return f"{digest_of(settings)}-{digest_of(basis)}"

    def _outcome(
        self, location: Location, described: Described, records: tuple[Record, ...] | None = None
    ) -> Outcome:
        """The outcome of a file that was read or, without ``records``, is unchanged."""
        self.identities.now[location.path] = described
        return Outcome(
            replace(location, identity=described.identity),
            "unchanged" if records is None else "read",
            sha256=described.sha256,
            fingerprint=self._fingerprint(location, described),
            records=records or (),
            described=described,
        )

    def read(self, location: Location, memory: Memory | None = None, ocr: bool = True) -> Outcome:
        """Without ``ocr``, a file that needs it raises ``NeedsOcr``."""
        described = self.identities.describe(location)
        if memory and (digest := memory.stamped(location, self._fingerprint(location, described))):
            return self._outcome(location, replace(described, sha256=digest))
        try:
            with self._room.for_file(location.size):
                return self._read(location, memory, ocr)
        except UnreadableError as error:
            return Outcome(location, "failed", str(error))
        except MemoryError:
            return Outcome(location, "failed", limits.NO_MEMORY)

    def _read(self, location: Location, memory: Memory | None, ocr: bool) -> Outcome:
        if location.problem:
            raise UnreadableError(location.problem)
        with self._fetcher.open(location) as stream:
            head = stream.read(HEAD_BYTES)
            kind = location.kind or recognise(
                head, location.path, location.named, self._options.parser
            )
            if kind == "warc":
                raise UnreadableError("it is a WARC file, but its name lacks .warc")
            if kind is None or kind == "library":
                return Outcome(location, "skipped")
            data = read_rest(stream, location, head)
        digest = sha256(data).hexdigest()
        described = self.identities.describe(location, digest)
        if memory and memory.holds(location, digest, self._fingerprint(location, described)):
            return self._outcome(location, described)
        read = () if kind == REPORT else self._records(data, location.path, kind, ocr)
        records = [replace(record, sha256=digest) for record in read]
        # A file of many articles or edges is no one work. A volume's first record is its own.
        is_work = bool(records) and (
            kind in DOCUMENT_KINDS or (len(read) == 1 and kind != EDGE_LIST)
        )
        found = records[0].publication if is_work else Work()
        described = self.identities.describe(location, digest, found)
        if is_work and described.identity:
            records[0] = with_identity(records[0], described.identity)
        return self._outcome(location, described, tuple(records))

    def _records(self, data: bytes, path: str, kind: str, ocr: bool) -> tuple[Record, ...]:
        options = self._options
        if kind in ("pdf", GROBID) and options.grobid:
            from bibgraph.web.grobid import read_with_grobid

            with self._grobid_slots:
                return (read_with_grobid(options.grobid, data, path),)
        if kind == GROBID:
            raise UnreadableError(f"it is in a folder named {GROBID}, which needs --grobid URL")

        def attempt(threads: int, listen: Listener | None = None) -> bytes | int:
            return self._workers.call(
                _packed_records,
                *(data, path, self.config.settings_for(path), kind, threads),
                seconds=options.timeout or limits.seconds_for(len(data)),
                memory=limits.memory_for(len(data)),
                listen=listen,
            )

        packed = self.scans.expected(path) or attempt(0)
        while isinstance(packed, int):
            if not ocr:
                raise NeedsOcr(packed)
            with self.scans.turn(path, packed) as listen:
                packed = attempt(options.jobs, listen)
        return msgspec.msgpack.decode(packed, type=tuple[Record, ...])


def extract_all(
    sources: Iterable[str], options: Options, notes: list[str] | None = None
) -> Iterator[Outcome]:
    """The outcome of each file, in the order of the listing.

    At the end, ``notes`` takes a line for each entry of a library or table that was not used.
    """
    with Extractor(options) as extractor:
        listing = extractor.listing(sources)
        extractor.identities = named_identities(options, listing)
        yield from extractor.outcomes(listing, AHEAD_IN_ORDER, ordered=True)
        if notes is not None:
            notes += [*listing.notes, *extractor.identities.complaints()]
