"""Format 1, in which the graph held everything. Any store of it is read as a backup would be."""

import json
import zlib
from base64 import b64decode
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from bibgraph.batches import batches
from bibgraph.graph import corrections
from bibgraph.graph.evidence import documents
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.keys.lettering import group_of
from bibgraph.graph.keys.register import (
    SPELLINGS_KEPT,
    Entry,
    VariantBrief,
    new_entry,
    telling_spellings,
)
from bibgraph.graph.notes.finding import Found, Own
from bibgraph.graph.notes.model import BY_KEY, End, Note, Place
from bibgraph.graph.schema import WAS
from bibgraph.graph.store import Store
from bibgraph.lexicon import fold
from bibgraph.model import Json

BATCH = 500

Ask = Callable[..., Sequence[Any]]  # runs a statement of cypher/upgrade/format1.cypher

_NODES = {
    "File": "path sha256 fingerprint stamp failure",
    "Document": "sha256 item path source style in_corpus page_count unresolved warnings sentences"
    " record entries text_bytes digest anchored",
    "Variant": "family given names year first_year title numbers container volume page form letter"
    " scope doi isbn catalogue block_title block_start block_end block_year block_first_year work",
    "Journal": "name title_key issn eissn citescore sjr quartile year publisher",
    "Publication": "key name title year years authors kind container container_key issn doi isbn"
    " title_hash paperId dblp_key openalex in_corpus cited_by times_cited work key_group key_wanted"
    " key_pinned digest",
    "Person": "name family given authorId block",
}
_RELATIONSHIPS = {
    "IS": "work",
    "MENTIONS": "position count origin raw page work",
    "RESEMBLES": "verdict rule author given shared coauthors title main part inside words"
    " main_words only_a only_b contrast numbers reply generic venue place holds same_year",
    "VARIANT_OF": "rule",
    "CITES": "weight count origin derived",
    "AUTHORED": "position derived",
    "EDITED": "position derived",
    "PUBLISHED_IN": "derived",
}
OWN = Own(
    {label: ["bibgraph_id", *names.split()] for label, names in _NODES.items()},
    {kind: names.split() for kind, names in _RELATIONSHIPS.items()},
)
BOOKKEEPING = ("Correction", "Setting", "Task")  # labels


class OldKey(NamedTuple):
    """The publication that a document was, or that one of its references was placed in."""

    raw: str | None
    node: str
    key: str
    title: str


def uid_of(correction: Json) -> str:
    """The id that the correction's node had, which earlier pushes have noted."""
    return digest(correction | {"id": 0, "summary": ""})


def keys_in(line: Json) -> list[OldKey]:
    """From a record in a backup, in the order of its references."""
    if "old_keys" in line:
        return msgspec.convert(line["old_keys"], list[OldKey])
    works = [
        (None, line.get("publication", {})),
        *((r.get("raw", ""), r) for r in line.get("references", [])),
    ]
    rows = [(raw, w["id"], w["key"], w.get("title") or "") for raw, w in works if "id" in w]
    return msgspec.convert(rows, list[OldKey])


def entries(store: Store, old_keys: Mapping[str, list[OldKey]]) -> list[Entry]:
    """The register for keys of format 1. Their documents and corrections must be in the store."""
    made = corrections.by_document(corrections.corrections(store))
    spellings: dict[tuple[str, str], set[VariantBrief]] = defaultdict(set)
    titles: dict[tuple[str, str], str] = {}
    for names in batches(sorted(old_keys), BATCH):
        for record in documents.read(store, names):
            name = corrections.document_id(record)
            evidence = documents.evidence_of(record, made.get(name, ()))
            variants = {
                v.id: VariantBrief(v.id, bool(v.title), v.family, v.year) for v in evidence.variants
            }
            printed: dict[str | None, list[str]] = defaultdict(list)
            printed[None].append(evidence.identity["b"])
            for mention in evidence.mentions:
                printed[mention["raw"]].append(mention["b"])
            for old in old_keys[name]:
                raw = _text_of(old, printed)
                if printed[raw]:
                    spellings[old.key, old.node].add(variants[printed[raw].pop(0)])
                    titles[old.key, old.node] = max(titles.get((old.key, old.node), ""), old.title)
    found = []
    for (key, node), own in sorted(spellings.items()):
        best = telling_spellings(own, node, group_of(key))
        ids = [s.id for s in best if s.titled == best[0].titled][:SPELLINGS_KEPT]
        found.append(entry := new_entry(group_of(key), key, ids))
        entry.title = titles[key, node]
    return found


def _text_of(old: OldKey, printed: Mapping[str | None, list[str]]) -> str | None:
    """A reference with no text of its own is stored under its key and title."""
    if old.raw != "":
        return old.raw
    title = fold(old.title)
    return next(
        (raw for raw, left in printed.items() if raw and left and fold(raw).endswith(title)), ""
    )


def items(ask: Ask, added: Found) -> Iterator[Json]:
    """A store's contents, as the lines of a backup."""
    names = sorted(row[0] for row in ask("documents"))
    yield {"bibgraph_backup": 1, "documents": len(names)}
    for name, value in sorted(ask("settings")):
        yield {"setting": name, "value": json.loads(value)}
    yield from ({"correction": json.loads(content)} for (content,) in sorted(ask("corrections")))
    columns = OWN.nodes["Journal"]
    yield from ({"journal": dict(zip(columns, row, strict=True))} for row in ask("journals"))
    for slot, value in added.values.items():
        on = tuple(_place(end, added) for end in slot.ends)
        yield {"note": Note(slot.what, on, slot.type, slot.name, value)}
    files = defaultdict(list)
    for path, content, fingerprint, stamp, failure in sorted(ask("files"), key=lambda row: row[0]):
        files[content].append(
            {"name": path, "fingerprint": fingerprint or "", "stamp": stamp or ""}
        )
        if failure:
            yield {"failed": {"path": path, "failure": failure}}
    for batch in batches(names, BATCH):
        keys = defaultdict(list)
        for name, _, *old in sorted(ask("own_keys", rows=batch)):
            keys[name].append([None, *old])
        for name, _, *old in sorted(ask("cited_keys", rows=batch), key=lambda row: row[:2]):
            keys[name].append(old)
        for name, path, head, packed in sorted(ask("records", rows=batch)):
            record = json.loads(head) | {"path": path}
            record["references"] = json.loads(zlib.decompress(b64decode(packed)))
            for field in ("references", "other_sources"):  # a backup has them flat
                record[field] = [cited.pop("work") | cited for cited in record.get(field, [])]
            yield record | {"files": files[record.get("sha256")], "old_keys": keys[name]}


def _place(end: End, added: Found) -> Place:
    has = defaultdict(str, added.nodes[end].properties)
    if end.label == "Publication":
        name = f"v{has[WAS][1:]}" if end.stand_in else BY_KEY + has["key"]
        return Place(end.label, name, has["key"], has["title"])
    if end.label == "Person":
        return Place(end.label, end.id, has["name"], has["block"])
    return Place(end.label, end.id)
