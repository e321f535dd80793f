"""Ingest: extract on all cores, load meanwhile, and deduplicate at the end."""

import logging
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from bibgraph.doubts import gravity, rank
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.graph import corrections, keys
from bibgraph.graph.backup import is_backup
from bibgraph.graph.copying import build_in_one_go
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import BATCH_REFERENCES, FileResult, known_files, load, remove
from bibgraph.graph.evidence.records import Counts, counts
from bibgraph.graph.restore import restore
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline.extraction import Extractor, Options, Outcome, Status, load_table
from bibgraph.pipeline.kinds import HEAD_BYTES
from bibgraph.pipeline.known import Known, Leftovers, is_no_paper, leftovers, orphaned
from bibgraph.pipeline.method import note_method
from bibgraph.pipeline.project import Project
from bibgraph.pipeline.scans import Progress as Progress
from bibgraph.settings import Settings
from bibgraph.sources.listing import absolute
from bibgraph.sources.location import Location, as_root, roots

BATCH_SIZE = 50  # files a transaction
BATCH_SECONDS = 10  # or fewer, if they come slowly: an interruption then loses little
AHEAD = 500  # files that may be read while the store is busy
SORTED_AT_ONCE = 200_000
LISTING_SECONDS = 2
STOPPING = (
    "Stopping. What was read stays in the graph, and the same command goes on from here. "
    "Ctrl-C again leaves at once."
)

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Summary:
    """What one run did, and what the graph holds afterwards."""

    files: dict[str, int] = field(default_factory=lambda: dict.fromkeys(get_args(Status), 0))
    documents: int = 0  # read in this run; one file may hold many
    references: int = 0
    failures: dict[str, str] = field(default_factory=dict)  # path: cause
    warnings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # in the graph, but no longer on disk
    notes: list[str] = field(default_factory=list)  # on entries not used, and on settings
    renamed_keys: list[tuple[str, str]] = field(default_factory=list)
    lapsed: dict[int, str] = field(default_factory=dict)  # corrections that ceased to apply
    graph: Counts | None = None

    def add(self, outcome: Outcome) -> None:
        if is_no_paper(outcome):
            self.files["skipped"] += 1
            return
        self.files[outcome.status] += 1
        if outcome.status == "failed":
            self.failures[outcome.path] = outcome.cause
        self.documents += len(outcome.records)
        self.references += sum(len(record.references) for record in outcome.records)
        if doubts := dict.fromkeys(w for record in outcome.records for w in record.warnings):
            self.warnings[outcome.path] = tuple(doubts)

    def merge(self, other: "Summary") -> None:
        self.files = {status: n + other.files[status] for status, n in self.files.items()}
        self.documents += other.documents
        self.references += other.references
        self.failures |= other.failures
        self.warnings |= other.warnings


class Batches:
    """Gathers results, and has them written whenever there are enough for a transaction."""

    def __init__(self, write: Callable[[list[FileResult]], object], size: int = BATCH_SIZE) -> None:
        self._write, self._size = write, size
        self._results: list[FileResult] = []
        self._references = 0
        self._since = time.monotonic()

    def add(self, result: FileResult) -> None:
        self._results.append(result)
        self._references += sum(len(record.references) for record in result.records or ())
        late = time.monotonic() - self._since > BATCH_SECONDS
        if late or len(self._results) >= self._size or self._references >= BATCH_REFERENCES:
            self.flush()

    def flush(self) -> None:
        if results := self.take():
            self._write(results)

    def take(self) -> list[FileResult]:
        """What has not been written yet."""
        results = self._results
        self._results, self._references, self._since = [], 0, time.monotonic()
        return results


class LargestFirst:
    """So that no long book starts last. A slow listing is sorted piece by piece, as it comes."""

    def __init__(self, found: Iterator[Location]) -> None:
        self._found = found
        self.count = 0

    def __iter__(self) -> Iterator[Location]:
        while piece := self._piece():
            self.count += len(piece)
            yield from sorted(piece, key=lambda location: -location.size)

    def _piece(self) -> list[Location]:
        piece, deadline = [], time.monotonic() + LISTING_SECONDS
        for location in self._found:
            piece.append(location)
            if len(piece) >= SORTED_AT_ONCE or time.monotonic() > deadline:
                break
        return piece


def _is_backup(source: str) -> bool:
    if not (os.path.isfile(source) and os.access(source, os.R_OK)):
        return False
    with open(source, "rb") as file:
        return is_backup(file.read(HEAD_BYTES))


def _restore(store: Store, backup: str, summary: Summary) -> None:
    try:
        with open(backup, "rb") as lines:
            documents, references = restore(store, lines)
        summary.files["read"] += 1
        summary.documents += documents
        summary.references += references
    except UnreadableError as error:
        summary.add(Outcome(Location(backup), "failed", str(error)))


def _load(store: Store, results: list[FileResult]) -> None:
    """Loads a batch. Keys stay provisional, or they would depend on where a run was stopped."""
    if any(result.records for result in results):
        keys.withhold(store)
    load(store, results)


def _load_last(store: Store, results: list[FileResult]) -> None:
    """Loads the batch that ends a run's reading."""
    try:
        if build_in_one_go(store, results):
            return
    except KeyboardInterrupt:
        log.warning(STOPPING)
        _load(store, results)
        raise
    _load(store, results)


def settle(store: Store, summary: Summary, unmet: Leftovers | None = None) -> Summary:
    """Ends a run: forgets the old paths of moved files, and deduplicates."""
    if unmet:
        summary.missing = unmet.missing
        if unmet.forget:
            remove(store, unmet.forget)
    keys.release(store)
    summary.renamed_keys = list(dedupe(store).renamed)
    summary.lapsed = {c.id: c.summary for c in corrections.newly_lapsed(store)}
    summary.graph = counts(store)
    return summary


def _settle_warnings(store: Store, summary: Summary, hashes: Mapping[str, str]) -> None:
    """Keeps those that the other files and the corrections leave open, the gravest first."""
    found: dict[str, list[tuple[str, int]]] = defaultdict(list)
    contents = {hashes[path] for path in summary.warnings if path in hashes}
    for content, item, warnings in sorted(store.each("export/documents:warnings", contents)):
        found[content] += [(warning, item) for warning in warnings or ()]
    settled = {}
    for path in summary.warnings:
        own = sorted(found[hashes.get(path, "")], key=lambda pair: rank(pair[0]))
        texts = tuple(f"item {item}: {warning}" if item else warning for warning, item in own)
        if texts:
            settled[gravity(warning for warning, _ in own), path] = texts
    summary.warnings = {path: texts for (_, path), texts in sorted(settled.items())}


def ingest(
    target: Target,
    sources: Iterable[str],
    options: Options | None = None,
    batch_size: int = BATCH_SIZE,
    progress: Progress | None = None,
    ocr_progress: Progress | None = None,
) -> Summary:
    """Reads what is new or changed in the sources into the graph. Bad files are in the summary.

    ``progress`` counts files, and ``ocr_progress``, from other threads, the pages of scans.
    """
    options = options or Options()
    sources = [absolute(source) for source in sources]
    backups = [source for source in sources if _is_backup(source)]
    sources = [source for source in sources if source not in backups]
    summary = Summary()
    with Extractor(options) as extractor:
        listing = extractor.listing(sources)
        if options.metadata:
            load_table(options.metadata)  # a mistake in it makes no store
        with open_store(target, create=True) as store:
            for backup in backups:
                _restore(store, backup, summary)
            known, batches = Known(known_files(store)), Batches(partial(_load, store), batch_size)
            project = Project(store, options, sources)
            extractor.config = project.config()
            extractor.identities = project.identities(listing, known.files)
            project.begin(listing.found)
            found = LargestFirst(iter(listing))
            used: dict[str, Settings] = {}  # by fingerprint

            def end_reading(write: Callable[[Store, list[FileResult]], None]) -> None:
                extractor.close()
                write(store, batches.take())
                if used:
                    note_method(store, options, used.values(), prune=True)

            extractor.scans.progress = ocr_progress
            outcomes = extractor.text_first(found, AHEAD, known, between=batches.flush)
            try:
                for done, outcome in enumerate(outcomes, 1):
                    if known.lost(outcome):
                        outcome = extractor.read(outcome.location)
                    summary.add(outcome)
                    if outcome.fingerprint and outcome.fingerprint not in used:
                        used[outcome.fingerprint] = extractor.config.settings_for(outcome.path)
                    if result := known.note(outcome):
                        batches.add(result)
                    if progress:
                        progress(done, max(done, found.count))
            except KeyboardInterrupt:
                log.warning(STOPPING)
                end_reading(_load)
                dedupe(store)  # keys stay provisional, since more of the corpus is to come
                raise
            end_reading(_load_last)
            unmet = leftovers(known.files, known.now, sources)
            summary.notes = project.end(listing, extractor.identities, known, unmet)
            settle(store, summary, unmet)
            _settle_warnings(store, summary, known.now)
            return summary


def remove_paths(target: Target, paths: Sequence[str]) -> Summary:
    """Takes out the documents at these paths or below them, whether the files exist or not."""
    with open_store(target) as store:
        files = known_files(store)
        named = {as_root(form): path for path in paths if path for form in (path, absolute(path))}
        doomed, found = set(), set()
        for file in files:
            for root in roots(file) & named.keys():
                doomed.add(file)
                found.add(named[root])
        for path in paths:
            if path not in found:
                raise BibgraphError(f"{path}: the graph holds no such file{_hint(path, files)}")
        summary = Summary(documents=remove(store, sorted(doomed)))
        # With no fingerprint, the next ingest reads them under their own names.
        load(store, [FileResult(s.path, s.sha256) for s in orphaned(files, doomed)])
        hashes = {files[path].sha256 for path in doomed} - {""}
        for path, state in files.items():
            if state.sha256 in hashes and path not in doomed:
                summary.warnings[path] = ("this copy keeps the document in the graph",)
        return settle(store, summary)


def _hint(path: str, files: Iterable[str]) -> str:
    name = os.path.basename(path)
    namesake = next((file for file in files if os.path.basename(file) == name), None)
    return f"; did you mean {namesake}?" if namesake else ""
