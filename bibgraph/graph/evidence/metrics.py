"""Merging imported journal metrics with those that the graph has."""

from collections.abc import Iterable

from bibgraph.formats.metrics import Journal
from bibgraph.graph.evidence.journals import journals, save_journals, title_key
from bibgraph.graph.store import Store
from bibgraph.model import Json


def import_journals(store: Store, imported: Iterable[Journal]) -> None:
    """A journal is the same by Scopus's id or an ISSN. New values replace old; gaps do not."""
    rows = {row["bibgraph_id"]: row for row in journals(store)}
    by_issn = {issn: name for name, row in rows.items() for issn in _issns(row)}
    changed = {}
    for journal in imported:
        key = title_key(journal.name)
        name = f"journal:{journal.source_id or min(journal.issns, default=key)}"
        if name not in rows:
            name = next((by_issn[issn] for issn in journal.issns if issn in by_issn), name)
        old = rows.get(name, {})
        issns = iter(dict.fromkeys((*journal.issns, *_issns(old))))
        new = {
            "bibgraph_id": name,
            "name": journal.name,
            "title_key": key or None,
            "issn": next(issns, None),
            "eissn": next(issns, None),
            "citescore": journal.citescore,
            "sjr": journal.sjr,
            "quartile": journal.quartile and f"Q{journal.quartile}",
            "year": journal.year,
            "publisher": journal.publisher,
        }
        changed[name] = old | {field: value for field, value in new.items() if value is not None}
    save_journals(store, changed.values())


def _issns(row: Json) -> list[str]:
    return [row[field] for field in ("issn", "eissn") if row.get(field)]
