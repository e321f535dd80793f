"""Reading the evidence back, with each work's place in the graph."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bibgraph.batches import batches
from bibgraph.graph import corrections
from bibgraph.graph.corrections.applying import correct
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.store import Store
from bibgraph.model import Json, to_json

BATCH = 1000


@dataclass(frozen=True, slots=True)
class Counts:
    documents: int = 0
    references: int = 0
    publications: int = 0
    in_corpus: int = 0
    people: int = 0
    edges: int = 0
    corrections: int = 0
    failures: int = 0
    pending: int = 0  # steps of deduplication that are still to run


def counts(store: Store) -> Counts:
    made = len(store.kept_names(corrections.CORRECTIONS.name))
    return Counts(corrections=made, **{row[0]: row[1] for row in store.rows("store/counts")})


def stored_records(store: Store) -> Iterator[Json]:
    """Each record in its JSON form, corrected, with the ``id`` and final ``key`` of its works.

    Where corrections or other files have changed it, ``uncorrected`` holds it as extracted.
    """
    made = corrections.by_document(corrections.corrections(store))
    documents = [row[2] for row in sorted(store.rows("load/documents:all"))]
    for batch in batches(documents, BATCH):
        own = {d: node for d, *node in store.each("load/documents:own_publications", batch)}
        cited = {
            (d, n): node for d, n, *node in store.each("load/documents:cited_publications", batch)
        }
        doubts = {row[0]: row[1] for row in store.each("load/documents:warnings", batch)}
        records = {corrections.document_id(r): r for r in evidence.read(store, batch)}
        for document in batch:
            record = records.pop(document)
            corrected = correct(record, made.get(document, ())).record(record)
            data = to_json(replace(corrected, warnings=tuple(doubts[document] or ())))
            _place(data["publication"], own.get(document))
            for position, reference in enumerate(data["references"]):
                _place(reference, cited.get((document, position)))
            if corrected != record or data.get("warnings", []) != list(record.warnings):
                data["uncorrected"] = to_json(record)
            yield data


def _place(work: Json, node: list[str] | None) -> None:
    if node:
        work["id"], work["key"] = node
