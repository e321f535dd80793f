"""The Python API: the same steps as the command line. Failures raise ``BibgraphError``."""

import os
import warnings
from collections.abc import Iterable, Iterator
from datetime import date
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from bibgraph.api_checking import Checking
from bibgraph.api_corrections import Correcting
from bibgraph.arguments import built, local_path, take
from bibgraph.config import load_config
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.export import Exported, export
from bibgraph.export.choices import NetworkKind, Weighting, Years, choices_of
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.evidence.records import Counts, counts
from bibgraph.graph.store import Target
from bibgraph.model import Record
from bibgraph.pipeline.extraction import Options, extract_all
from bibgraph.pipeline.ingest import BATCH_SIZE, Progress, Summary, ingest, remove_paths
from bibgraph.sources.selection import Selection

if TYPE_CHECKING:
    from pandas import DataFrame

    from bibgraph.export.network import Network
    from bibgraph.pipeline.crawl import Crawled
    from bibgraph.pipeline.enrich import Enriched
    from bibgraph.pipeline.push import Pushed

Path = str | os.PathLike[str]


class Reading(TypedDict, total=False):
    """The options of ``bibgraph ingest``."""

    recursive: bool
    match: str
    since: date | str
    anonymous: bool
    jobs: int
    timeout: float
    parser: str
    grobid: str
    grobid_concurrency: int
    metadata: Path
    afresh: bool
    config: Path
    settings: dict[str, Any]  # written as in bibgraph.toml: {"pages": "3-40"}


class Choosing(TypedDict, total=False):
    """The options of ``bibgraph export``."""

    network: NetworkKind
    weight: Weighting
    min_weight: float
    min_cited: int
    years: Years | str  # (1950, 1990) or "1950-1990"
    corpus_only: bool
    top: int
    self_citations: bool
    roll_up: bool
    include: str | Iterable[str]  # --with: "cases", "statutes"


def _paths(paths: Path | Iterable[Path]) -> list[str]:
    return [
        os.path.expanduser(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]


def _options(reading: Reading) -> Options:
    rest: dict[str, Any] = dict(reading)
    selection = built(Selection, take(Selection, rest))
    config = load_config(rest.pop("config", None), **rest.pop("settings", {}))
    return built(Options, rest | {"selection": selection, "config": config})


def _several(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def extract_records(
    sources: Path | Iterable[Path],
    *,
    failures: dict[str, str] | None = None,
    **reading: Unpack[Reading],
) -> Iterator[Record]:
    """Each document's record, with no database.

    A file that cannot be read raises ``UnreadableError``, unless there is a ``failures`` dict to
    take its path and cause. Entries of a library or table that were not used give a warning.
    """
    notes: list[str] = []
    for outcome in extract_all(_paths(sources), _options(reading), notes):
        if outcome.status == "failed":
            if failures is None:
                raise UnreadableError(f"{outcome.path}: {outcome.cause}")
            failures[outcome.path] = outcome.cause
        yield from outcome.records
    if notes:
        warnings.warn("\n".join(notes), stacklevel=2)


class Graph(Checking, Correcting):
    """The graph in Neo4j at ``uri``, or the embedded one in the folder ``store``.

    With neither, it is the one that the command line would use. Each method opens and closes it.
    """

    def __init__(self, store: Path | None = None, *, uri: str | None = None) -> None:
        if store is not None and "://" in os.fspath(store):
            raise BibgraphError("name a Neo4j server with Graph(uri=...)")
        self.target = Target.resolve(uri, os.path.abspath(local_path(store)) if store else None)

    def __repr__(self) -> str:
        return f"<Graph: {self.target}>"

    def ingest(
        self,
        sources: Path | Iterable[Path],
        *,
        batch_size: int = BATCH_SIZE,
        progress: Progress | None = None,
        ocr_progress: Progress | None = None,
        **reading: Unpack[Reading],
    ) -> Summary:
        """Extract, load and deduplicate. Files that failed are in the summary's ``failures``."""
        options = _options(reading)
        return ingest(self.target, _paths(sources), options, batch_size, progress, ocr_progress)

    def remove(self, paths: Path | Iterable[Path]) -> Summary:
        """Take out the documents at or below these paths."""
        return remove_paths(self.target, _paths(paths))

    def crawl(
        self,
        papers: str | Iterable[str] = (),
        *,
        authors: str | Iterable[str] = (),
        keys: str | Iterable[str] = (),
        corpus: bool = False,
        corpus_authors: bool = False,
        keywords: str | Iterable[str] = (),
        json: Path | None = None,
        force: bool = False,
        progress: Progress | None = None,
        **options: Any,
    ) -> "Crawled":
        """Follow citations at a service. ``options`` are the others of ``bibgraph crawl``."""
        from bibgraph.pipeline.crawl import Start, crawl
        from bibgraph.pipeline.services import Access
        from bibgraph.web.crawl.walk import Limits

        return crawl(
            self.target,
            Start(_several(papers), _several(authors), _several(keys), corpus, corpus_authors),
            built(Limits, take(Limits, options) | {"keywords": _several(keywords)}),
            Access.of(options),
            json_file=local_path(json) if json else None,
            force=force,
            progress=progress,
        )

    def enrich(
        self,
        *,
        corpus: bool = False,
        limit: int | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> "Enriched":
        """Add DOIs and full names. ``options`` are the others of ``bibgraph enrich``."""
        from bibgraph.pipeline.enrich import enrich
        from bibgraph.pipeline.services import Access

        return enrich(
            self.target, Access.of(options), corpus=corpus, limit=limit, progress=progress
        )

    def push(self, uri: str | None = None) -> "Pushed":
        """Copy this embedded graph into the Neo4j at ``uri`` or ``NEO4J_URI``."""
        from bibgraph.pipeline.push import push_to

        return push_to(self.target, Target.resolve(uri))

    def counts(self) -> Counts:
        with open_graph(self.target) as store:
            return counts(store)

    def query(self, name_or_cypher: str, /, *, write: bool = False, **params: Any) -> "DataFrame":
        """Run a saved query or any Cypher."""
        from bibgraph.graph.queries import query

        with open_graph(self.target) as store:
            return query(store, name_or_cypher, params, write)

    def network(self, **choices: Unpack[Choosing]) -> "Network":
        """The nodes and edges that an export would hold, as DataFrames."""
        from bibgraph.export.graphs import read_network

        with open_graph(self.target) as store:
            return read_network(store, choices_of(choices))

    def export(
        self, format: str, path: Path, *, force: bool = False, **choices: Unpack[Choosing]
    ) -> Exported:
        """``force`` lets it replace a file that bibgraph did not write."""
        with open_graph(self.target) as store:
            return export(store, format.lower(), local_path(path), choices_of(choices), force)

    def report(self) -> str:
        """What a methods section must state, in Markdown."""
        from bibgraph.export.report import report

        with open_graph(self.target) as store:
            return report(store)
