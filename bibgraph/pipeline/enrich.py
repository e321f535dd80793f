"""Enrich: look the graph's works up at a service, for their DOIs and full names."""

from dataclasses import dataclass

from bibgraph.errors import BibgraphError
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.evidence.load import load_records
from bibgraph.graph.store import Target, open_store
from bibgraph.model import Record
from bibgraph.pipeline.ingest import Progress
from bibgraph.pipeline.services import Access, ask
from bibgraph.web.crawl import enrich as lookup
from bibgraph.web.crawl.crossref import Crossref
from bibgraph.web.crawl.openalex import OpenAlex
from bibgraph.web.crawl.service import Service

SERVICES: dict[str, type[Service]] = {"crossref": Crossref, "openalex": OpenAlex}


@dataclass(frozen=True, slots=True)
class Enriched:
    works: int  # that were looked up
    enriched: int
    failures: list[str]  # requests that a later run will make again
    notes: list[str]


def enrich(
    target: Target,
    access: Access,
    *,
    corpus: bool = False,
    limit: int | None = None,
    progress: Progress | None = None,
) -> Enriched:
    """What has been found goes into the graph even if the run is stopped."""
    kind = access.choose(SERVICES)
    if limit is not None and limit < 1:
        raise BibgraphError(f"limit must be at least 1, not {limit}")
    with open_graph(target) as store:
        rows = store.run("web/works:all")
    chosen = (decode_work(row["work"]) for row in rows if row["in_corpus"] or not corpus)
    works = lookup.wanting(chosen)[:limit]
    records: list[Record] = []

    async def look_up(service: Service) -> Enriched:
        searches = [work for work in works if not work.doi]
        if warning := service.forecast(searches, len(works) - len(searches)):
            access.warn(warning)
        await lookup.enrich(service, works, records, progress)
        return Enriched(len(works), len(records), service.failures, service.remarks())

    try:
        return ask(kind, access, look_up)
    except BibgraphError as error:
        kept = f" Enriched {len(records):,} of {len(works):,} so far." if records else ""
        raise BibgraphError(f"{error}{kept}") from error
    finally:
        with open_store(target) as store:
            load_records(store, records)
            dedupe(store)
