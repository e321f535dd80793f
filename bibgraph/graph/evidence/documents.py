"""Writing records into the graph as documents, variants and mentions."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bibgraph.graph import corrections
from bibgraph.graph.annotations import hand_over
from bibgraph.graph.corrections import Correction, document_id
from bibgraph.graph.corrections.applying import OWN, anchor_text, correct
from bibgraph.graph.evidence.codec import decode_record, digest, encode, encode_record
from bibgraph.graph.evidence.features import Variant, variant_of
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Json, Record, Reference

SERVICES = frozenset({"semantic_scholar", "openalex", "crossref", "adopted"})  # not in the corpus
MAX_SENTENCE = 2000  # characters that a query sees; the record keeps the whole


@dataclass(frozen=True, slots=True)
class Evidence:
    """The rows that one record becomes."""

    document: Json
    identity: Json
    mentions: list[Json]
    variants: list[Variant]


def evidence_of(record: Record, made: Sequence[Correction] = ()) -> Evidence:
    own_id = document_id(record)
    corrected = correct(record, made)
    # An edge list's letters are its maker's, and hold in all its rows and in its sister files.
    keyed = record.source == "edge_list"
    works = {OWN: corrected.publication} | {
        position: reference.work
        for position, reference in corrected.references.items()
        if reference.work.is_publication
    }
    variants = {
        position: variant_of(
            work,
            "edge list" if keyed and position not in corrected.alone else own_id,
            own=position == OWN and not keyed,
            alone=position in corrected.alone,
        )
        for position, work in works.items()
    }
    places = {position: n for n, position in enumerate(corrected.references)}
    mentions = [
        _mention(own_id, variants[position].id, places[position], corrected.references[position])
        for position in works
        if position != OWN
    ]
    anchored = [
        (correction, group, variants[position].id if position in variants else "", surname)
        for correction, group, position, surname in corrected.anchored
    ]
    identity = {"document": own_id, "variant": variants[OWN].id, "work": encode(works[OWN])}
    head, entries = encode_record(record)
    sentences = _sentences(corrected.references.values())
    printed = sum(len(mention["raw"]) for mention in mentions)
    document = {
        "id": own_id,
        "sha256": record.sha256,
        "item": record.item,
        "source": record.source,
        "style": record.style,
        "in_corpus": record.source not in SERVICES,
        "page_count": record.page_count,
        "unresolved": len(record.unresolved),
        "warnings": list(record.warnings),
        "record": head,
        "entries": entries,
        "sentences": sentences,
        "text_bytes": max(len(entries), len((sentences or "").encode()), printed),
        "anchored": json.dumps(anchored) if anchored else None,
    }
    document |= {"digest": digest(document, identity, mentions), "path": record.path}
    return Evidence(document, identity, mentions, list(variants.values()))


def _sentences(references: Iterable[Reference]) -> str | None:
    """A line for each citation: its reference's position, its page and its sentence."""
    lines = [
        f"{position}\t{mention.page or 0}\t{sentence}"
        for position, reference in enumerate(references)
        for mention in reference.mentions
        if (sentence := _one_cell(mention.sentence or ""))
    ]
    return "\n".join(lines) or None


def _one_cell(sentence: str) -> str:
    return sentence[:MAX_SENTENCE].replace("\n", " ").replace("\t", " ").strip()


def _mention(document: str, variant: str, position: int, reference: Reference) -> Json:
    return {
        "document": document,
        "variant": variant,
        "position": position,
        "count": 0 if reference.origin == "external" else max(reference.count, 0),
        "origin": reference.origin,
        "raw": anchor_text(reference),
        "page": reference.page,
        "work": encode(reference.work),
    }


def write(store: Store, records: Iterable[Record], ready: Iterable[Evidence] = ()) -> None:
    """Replace these documents' evidence. ``ready`` is what was prepared outside the lock."""
    made = corrections.by_document(corrections.corrections(store))
    prepared = {e.document["id"]: e for e in ready if e.document["id"] not in made}
    found = {
        (own_id := document_id(r)): prepared.get(own_id) or evidence_of(r, made.get(own_id, ()))
        for r in records
    }
    stored = {row[0]: row[1] for row in store.each("load/documents:digests", found)}
    changed = [e for own_id, e in found.items() if stored.get(own_id) != e.document["digest"]]
    _withdraw(store, [e.document["id"] for e in changed if e.document["id"] in stored])

    variants = {variant.id: variant for e in changed for variant in e.variants}
    first = {row[0]: row[1] for row in store.each("load/evidence:known_variants", variants)}
    new = [variant for variant in variants.values() if variant.id not in first]
    mentions = []
    for row in (row for e in changed for row in e.mentions):
        spelling = first.setdefault(row["variant"], row["work"])  # a new variant takes this one
        mentions.append(row | {"work": None} if row["work"] == spelling else row)
    store.each("load/documents:save", [e.document for e in changed])
    store.each("load/evidence:add_variants", [v.row() | {"work": first.get(v.id)} for v in new])
    store.each("load/evidence:add_identities", [e.identity for e in changed])
    store.each("load/evidence:add_mentions", mentions)
    tasks.schedule(
        store,
        pairs=(variant.id for variant in new),
        works=variants,
        cites=(e.identity["variant"] for e in changed),
    )


def read(store: Store, documents: Collection[str]) -> list[Record]:
    """Records as they were extracted, before any correction."""
    return [decode_record(*row[1:]) for row in store.each("load/documents:records", documents)]


def rewrite(store: Store, documents: Collection[str]) -> None:
    """Derive these documents' evidence again, under today's corrections and features."""
    write(store, read(store, documents))


def _withdraw(store: Store, documents: Collection[str]) -> None:
    own = [row[0] for row in store.each("load/documents:own_variants", documents)]
    cited = [row[0] for row in store.each("load/documents:cited_variants", documents)]
    store.each("load/evidence:delete_identities", documents)
    store.each("load/evidence:delete_mentions", documents)
    tasks.schedule(store, works=own + cited, cites=own, orphans=own)


def delete(store: Store, documents: Collection[str]) -> None:
    _withdraw(store, documents)
    hand_over(store, dict.fromkeys(documents))
    store.each("load/documents:delete", documents)
