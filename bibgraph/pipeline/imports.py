"""Taking in what is no document: journal metrics, and what other crawlers stored."""

from pathlib import Path

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.formats.metrics import read_journals
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.adopt import adopted_records
from bibgraph.graph.evidence.load import load_records
from bibgraph.graph.evidence.metrics import import_journals
from bibgraph.graph.store import Target, open_store


def import_metrics(target: Target, file: Path) -> tuple[int, int]:
    """How many journals the file has, and how many publications are now linked to one."""
    try:
        journals = read_journals(file.read_bytes())
    except (UnreadableError, OSError) as error:
        raise BibgraphError(f"{file}: {error}") from error
    with open_store(target, create=True) as store:
        import_journals(store, journals)
        dedupe(store)
        [linked] = store.column("journals/linked")
    return len(journals), linked


def adopt(target: Target) -> tuple[int, int]:
    """How many papers and citations of citation-crawler and dblp-crawler became evidence."""
    if target.uri is None:
        raise BibgraphError("the crawlers write to Neo4j; name their database with --uri")
    with open_store(target, create=True) as store:
        records = adopted_records(store)
        load_records(store, records)
        dedupe(store)
    return len(records), sum(len(record.references) for record in records)
