"""Writing records into the graph as documents, variants and mentions."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bibgraph.graph import corrections, notes
from bibgraph.graph.corrections import Correction, document_id
from bibgraph.graph.corrections.applying import OWN, anchor_text, correct
from bibgraph.graph.evidence.codec import (
    decode_record,
    digest,
    encode,
    encode_with_works,
    skim_record,
)
from bibgraph.graph.evidence.features import Variant, variant_of
from bibgraph.graph.folder import profiles
from bibgraph.graph.folder.profiles import Placement
from bibgraph.graph.keys import succession
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Json, Mention, Record, Reference, Work

SERVICES = frozenset({"semantic_scholar", "openalex", "crossref", "adopted"})  # not in the corpus
RECORD = "record"  # the kind under which each document's record is kept, as it was extracted


@dataclass(frozen=True, slots=True)
class Evidence:
    """The rows that one record becomes."""

    record: str
    document: Json
    identity: Json  # this and each mention is an edge from the document, `a`, to a variant, `b`
    mentions: list[Json]
    variants: list[Variant]
    works: dict[str, Work]  # by variant

    @property
    def id(self) -> str:
        return str(self.document["bibgraph_id"])


def evidence_of(
    record: Record, made: Sequence[Correction] = (), placement: Placement | None = None
) -> Evidence:
    text, printed = encode_with_works(record)
    own_id, placement = document_id(record), placement or Placement()
    corrected = correct(record, made)
    profile = profiles.profile_of(record, corrected)
    for position, work in placement.served.items():
        bare = corrected.references.get(position)
        if bare and not bare.work.title:
            corrected.references[position] = replace(bare, work=work)
    # "Lewis 1973a" means one work in all edge lists, but elsewhere only within its document.
    keyed = record.source == "edge_list"
    works = {OWN: placement.work or corrected.publication} | {
        position: reference.work
        for position, reference in corrected.references.items()
        if reference.work.is_publication
    }

    def scope(position: int) -> str:
        if position in corrected.alone:
            return own_id
        return "edge list" if keyed else placement.first_copy or own_id

    variants = {
        position: variant_of(
            work,
            scope(position),
            own=position == OWN and not keyed,
            alone=position in corrected.alone,
        )
        for position, work in works.items()
    }
    places = {position: n for n, position in enumerate(corrected.references)}
    mentions = [
        _mention(
            own_id,
            variants[position].id,
            places[position],
            corrected.references[position],
            printed.get(id(work)) or encode(work),
        )
        for position, work in works.items()
        if position != OWN
    ]
    anchored = [
        (correction, group, variants[position].id if position in variants else "", surname)
        for correction, group, position, surname in corrected.anchored
    ]
    identity = {"a": own_id, "b": variants[OWN].id, "work": encode(works[OWN])}
    in_corpus = record.source not in SERVICES
    document = {
        "bibgraph_id": own_id,
        "sha256": record.sha256,
        "item": record.item,
        "source": record.source,
        "style": record.style,
        "in_corpus": in_corpus,
        "page_count": record.page_count,
        "unresolved": len(record.unresolved),
        "warnings": list(placement.warnings(profile.warnings)),
        "profile": profiles.encode(profile) if in_corpus else None,
        "sketch": record.sketch or None,
        "cited_sketch": (in_corpus and profiles.cited_sketch(record)) or None,
        "unplaced": in_corpus and not keyed and profile.is_unplaced,
        "part": placement.part or None,
    }
    # References that are as they were extracted add nothing to the text but their variants.
    as_read = corrected.references == dict(enumerate(record.references))
    cited = [mention["b"] for mention in mentions] if as_read else mentions
    document |= {
        "digest": digest(text, document, identity, cited),
        "anchored": json.dumps(anchored) if anchored else None,
        "path": record.path,
        "bibgraph_name": file_name(record.path),
    }
    described = {variants[position].id: work for position, work in works.items()}
    return Evidence(text, document, identity, mentions, list(variants.values()), described)


def file_name(path: str) -> str:
    """The caption of a File or Document in Neo4j Browser."""
    return path.replace("\\", "/").rstrip("/").rpartition("/")[2]


def _mention(document: str, variant: str, position: int, reference: Reference, work: str) -> Json:
    return {
        "a": document,
        "b": variant,
        "position": position,
        "count": 0 if reference.origin == "external" else max(reference.count, 0),
        "origin": reference.origin,
        "raw": anchor_text(reference),
        "page": reference.page,
        "work": work,
    }


def write(
    store: Store,
    records: Iterable[Record],
    ready: Iterable[Evidence] = (),
    successors: Mapping[str, Sequence[str]] | None = None,
    placed: bool = False,
) -> None:
    """Replace these documents' evidence. ``ready`` is what was prepared outside the lock.

    ``successors`` names the documents that take the place of those of a changed file.
    ``placed`` says that their placements are up to date.
    """
    records = list(records)
    made = corrections.by_document(corrections.corrections(store))
    rows = store.each("derive/folder:placements", [document_id(record) for record in records])
    placements = {document: profiles.decode_placement(text) for document, text in rows}
    prepared = {e.id: e for e in ready if e.id not in made and e.id not in placements}
    found = {
        (own_id := document_id(r)): prepared.get(own_id)
        or evidence_of(r, made.get(own_id, ()), placements.get(own_id))
        for r in records
    }
    stored = {row[0]: row[1:] for row in store.each("load/documents:digests", found)}
    same = {name for name, row in stored.items() if row[0] == found[name].document["digest"]}
    _move_anchors(store, [(found[name].document, stored[name][1]) for name in same])
    changed = [e for name, e in found.items() if name not in same]
    replaced = [e.id for e in changed if e.id in stored]
    lineage = {document: [document] for document in replaced} | dict(successors or {})
    before = succession.sightings(store, lineage)
    _withdraw(store, replaced)

    variants = {variant.id: variant for e in changed for variant in e.variants}
    first = {row[0]: row[1] for row in store.each("load/evidence:known_variants", variants)}
    new = [variant for variant in variants.values() if variant.id not in first]
    mentions = []
    for row in (row for e in changed for row in e.mentions):
        spelling = first.setdefault(row["b"], row["work"])  # a new variant takes this one
        mentions.append(row | {"work": None} if row["work"] == spelling else row)
    store.each("load/documents:save", [e.document for e in changed])
    works = {variant: work for e in changed for variant, work in e.works.items()}
    store.add_nodes(
        "Variant",
        (v.row() | {"work": first.get(v.id), "bibgraph_name": works[v.id].key} for v in new),
    )
    store.add_edges("IS", (e.identity for e in changed))
    store.add_edges("MENTIONS", mentions)
    succession.pass_keys_on(store, before, lineage)
    tasks.schedule(
        store,
        folder=["all"] * (bool(changed) and not placed),
        pairs=(variant.id for variant in new),
        works=variants,
        cites=(e.identity["b"] for e in changed),
    )


def _move_anchors(store: Store, documents: list[tuple[Json, str | None]]) -> None:
    """A merge or a split changes only its documents' ``anchored``. Each comes with its old one."""
    moved = [(row, old) for row, old in documents if row["anchored"] != old]
    store.each("load/documents:save", [row for row, _ in moved])
    texts = (text for row, old in moved for text in (row["anchored"], old) if text)
    tasks.schedule(store, works=(v for text in texts for _, _, v, _ in json.loads(text)))


def read(store: Store, documents: Collection[str]) -> list[Record]:
    """Records as they were extracted, before any correction."""
    paths = {row[0]: row[1] for row in store.each("load/documents:paths", documents)}
    texts = store.kept(RECORD, paths)
    return [decode_record(paths[name], texts[name]) for name in documents if name in texts]


def read_contents(store: Store, contents: Collection[str]) -> dict[str, list[Record]]:
    """The records of each of these file contents, in order."""
    found = defaultdict(list)
    names = [row[0] for row in store.each("load/documents:by_content", contents)]
    for record in sorted(read(store, names), key=lambda record: record.item):
        found[record.sha256].append(record)
    return found


def read_corrected(store: Store, documents: Collection[str]) -> list[Record]:
    """Records after the corrections. A MENTIONS edge's ``position`` counts their references."""
    made = corrections.by_document(corrections.corrections(store))
    return [correct(r, made.get(document_id(r), ())).record(r) for r in read(store, documents)]


def read_mentions(store: Store, documents: set[str]) -> dict[str, list[Sequence[Mention]]]:
    """The citations of each reference, by its position; quicker than ``read_corrected``."""
    corrected = documents & corrections.by_document(corrections.corrections(store)).keys()
    found = {document_id(r): r.references for r in read_corrected(store, corrected)}
    for document, text in store.kept(RECORD, documents - corrected).items():
        found[document] = skim_record(text).references
    return {document: [r.mentions for r in references] for document, references in found.items()}


def rewrite(store: Store, documents: Collection[str]) -> None:
    """Derive these documents' evidence again, under today's corrections and features."""
    write(store, read(store, documents))


def _withdraw(store: Store, documents: Collection[str]) -> None:
    own = [row[0] for row in store.each("load/documents:own_variants", documents)]
    cited = [row[0] for row in store.each("load/documents:cited_variants", documents)]
    notes.lift(store, documents, ("IS", "MENTIONS"))
    store.each("load/evidence:delete_identities", documents)
    store.each("load/evidence:delete_mentions", documents)
    tasks.schedule(store, works=own + cited, cites=own, orphans=own)


def delete(store: Store, documents: Collection[str]) -> None:
    _withdraw(store, documents)
    notes.lift(store, documents)
    store.keep(RECORD, dict.fromkeys(documents))
    store.each("load/documents:delete", documents)
    tasks.schedule(store, folder=["all"] * bool(documents))
