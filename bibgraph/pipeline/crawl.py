"""Crawl: follow citations at a service, and add what it finds to the graph."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bibgraph.errors import BibgraphError
from bibgraph.files import check_replaceable, write_whole
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.evidence.load import content_of_path, load_records
from bibgraph.graph.queries.lookup import find_publication
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.model import Record, Work
from bibgraph.pipeline.ingest import Progress
from bibgraph.pipeline.services import Access, ask
from bibgraph.web.crawl import results, walk
from bibgraph.web.crawl.openalex import OpenAlex
from bibgraph.web.crawl.semantic_scholar import SemanticScholar
from bibgraph.web.crawl.service import CitationIndex

SERVICES: dict[str, type[CitationIndex]] = {
    "semantic-scholar": SemanticScholar,
    "openalex": OpenAlex,
}
NAMED_IN_ERROR = 10  # seeds and failures


@dataclass(frozen=True, slots=True)
class Start:
    """Where a crawl begins."""

    papers: Sequence[str] = ()  # ids or DOIs
    authors: Sequence[str] = ()  # the service's ids
    keys: Sequence[str] = ()  # of works in the graph
    corpus: bool = False
    corpus_authors: bool = False


@dataclass(frozen=True, slots=True)
class Crawled:
    papers: int
    citations: int
    requests: int
    unknown: list[str]  # seeds that the service does not have
    failures: list[str]  # requests that a later run will make again
    notes: list[str]


def crawl(
    target: Target,
    start: Start,
    limits: walk.Limits,
    access: Access,
    *,
    json_file: Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Crawled:
    """With ``json_file``, it writes citation-crawler's JSON and leaves the graph alone."""
    kind = access.choose(SERVICES)
    if json_file:
        check_replaceable(json_file, force=force)
    seeds = _seeds(target, start)

    async def follow(service: CitationIndex) -> tuple[walk.Found, CitationIndex]:
        searches = [w for w in (*seeds.works, *seeds.authors_of) if not walk.known_by(w, service)]
        if warning := service.forecast([w for w in searches if w.title], limits.max_papers):
            access.warn(warning)
        return await walk.crawl(service, seeds, limits, progress), service

    found, used = ask(kind, access, follow)
    if not found.papers:
        causes = [*used.failures, *(f"Not found: {seed}" for seed in found.unknown)]
        raise BibgraphError("\n".join(["found no papers to start from", *causes[:NAMED_IN_ERROR]]))
    if json_file:
        with write_whole(json_file, force=force) as file:
            json.dump(results.as_json(found), file)
    else:
        with open_store(target, create=True) as store:
            _save(store, results.as_records(found, used.name))
            dedupe(store)
    sizes = len(found.papers), len(found.edges), used.client.requests
    return Crawled(*sizes, found.unknown, used.failures, used.remarks())


def _seeds(target: Target, start: Start) -> walk.Seeds:
    if not (start.keys or start.corpus or start.corpus_authors):
        if not (start.papers or start.authors):
            raise BibgraphError("a crawl needs papers, authors, keys or the corpus to start from")
        return walk.Seeds(start.papers, start.authors)
    with open_graph(target) as store:
        wanted = {find_publication(store, key)["key"] for key in start.keys}
        rows = store.run("web/works:all")
    named = [decode_work(row["work"]) for row in rows if row["key"] in wanted]
    own = [decode_work(row["work"]) for row in rows if row["in_corpus"]]
    return walk.Seeds(
        start.papers, start.authors, named + own * start.corpus, own * start.corpus_authors
    )


def _save(store: Store, records: list[Record]) -> None:
    """A paper keeps the references that earlier crawls, with other limits, found for it."""
    documents = [f"{content_of_path(record.path)}/0" for record in records]
    earlier = {record.path: record.references for record in evidence.read(store, documents)}

    def widened(record: Record) -> Record:
        both = {_name(r.work): r for r in (*earlier.get(record.path, ()), *record.references)}
        return replace(record, references=tuple(both[name] for name in sorted(both)))

    load_records(store, map(widened, records))


def _name(work: Work) -> str:
    known = dict(work.ids)
    return known.get("paperId") or known.get("openalex") or f"{work.key} {work.title}"
