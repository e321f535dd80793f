"""Brings the Publication nodes of a region into line with its variants."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from bibgraph.graph import journals, tasks
from bibgraph.graph.annotations import hand_over, reclaim
from bibgraph.graph.codec import decode_work, digest, encode
from bibgraph.graph.dedupe import keys, people
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.dedupe.grouping import Region, region_of, sort_into_works
from bibgraph.graph.dedupe.merged import merged
from bibgraph.graph.folding import title_hash
from bibgraph.graph.settings import KEEP_EDITIONS, get_setting
from bibgraph.graph.store import Store
from bibgraph.model import Json, Work


class Stored(NamedTuple):
    key: str
    key_group: str
    digest: str
    work: str


def regroup(store: Store, changed: Collection[str], changes: Changes) -> None:
    region = region_of(store, changed)
    clusters = sort_into_works(region)
    keep_editions = bool(get_setting(store, KEEP_EDITIONS))
    old = {publication for publication, _ in region.placed.values()}
    stored = {row[0]: Stored(*row[1:]) for row in store.each("derive/works:publications", old)}

    placed: dict[str, tuple[str, str]] = {}
    rows: dict[str, tuple[Json, Work]] = {}  # of the publications that are new or differ
    for members in clusters.groups():
        lead = min(members, key=lambda variant: (-region.votes(variant), variant))
        node = f"w{lead[1:]}"
        placed |= {variant: (node, rule) for variant, rule in clusters.reasons(lead).items()}
        row, work = _describe(node, sorted(members), region, keep_editions)
        if node not in stored or stored[node].digest != row["digest"]:
            rows[node] = row, work
    heirs = _heirs(region, placed)
    moved = [v for v, (node, _) in region.placed.items() if placed.get(v, ("",))[0] != node]

    citing = [
        row[0] for row in store.each("derive/works:citing", [v for v in moved if v in placed])
    ]
    cited = [row[1] for row in store.each("derive/cites:stored", heirs)]
    store.each("derive/works:add", [row for n, (row, _) in rows.items() if n not in stored])
    store.each("derive/works:update", [row for n, (row, _) in rows.items() if n in stored])
    if not store.embedded:
        store.each(
            "derive/works:label", [n for n in rows if n in stored or rows[n][0]["in_corpus"]]
        )
    replaced = {v for v in region.placed if region.placed[v] != placed.get(v)}
    store.each("derive/works:unplace", replaced)
    store.each(
        "derive/works:place",
        [
            {"variant": variant, "publication": node, "rule": rule}
            for variant, (node, rule) in placed.items()
            if variant in replaced or variant not in region.placed
        ],
    )
    hand_over(store, heirs)
    store.each("derive/works:delete", heirs)
    reclaim(store)
    store.each("derive/works:delete_variants", region.variants - placed.keys())

    outdated = [n for n in stored if n in heirs or n in rows]
    kept_heirs = [heir for heir in heirs.values() if heir in stored]
    tasks.schedule(
        store,
        keys=[stored[n].key_group for n in outdated + kept_heirs]
        + [row["key_group"] for row, _ in rows.values()],
        people=[*_authorships(stored, rows, heirs), *people.corrected(store)],
        cites=[
            *citing,
            *region.documents.intersection(moved),
            *(region.placed[v][0] for v in moved),
        ],
        totals=[*cited, *filter(None, heirs.values())],
    )
    journals.relink_later(store, rows)
    _record(changes, stored, rows, heirs)


def _describe(
    node: str, members: list[str], region: Region, keep_editions: bool
) -> tuple[Json, Work]:
    spellings = [spelling for variant in members for spelling in region.spellings[variant]]
    work, years = merged(spellings, keep_editions)
    pinned = None
    for correction, groups in reversed(region.decisions):
        # After a split, an edit stays with the part that has its first spelling.
        if correction.edit and min(groups[0] & region.spellings.keys(), default="") in members:
            work = correction.edit.applied_to(work)
            pinned = pinned if correction.edit.key is None else correction.edit.key
    key = pinned or keys.plain_key(work, keep_editions)
    ids = dict(work.ids)
    classic = work.kind == "classic" and not keep_editions
    row = {
        "id": node,
        "title": work.title,
        "year": work.original_year or (None if classic else work.year),
        "years": years,
        "authors": [people.full_name(name) for name in work.authors],
        "kind": "classic" if work.kind == "classic" else "publication",
        "container": work.container,
        "container_key": journals.title_key(work.container or "") or None,
        "issn": re.sub(r"[^\dX]", "", (work.issn or "").upper())[:8] or None,
        "doi": work.doi,
        "isbn": work.isbn,
        "title_hash": title_hash(work.title) if work.title else None,
        "paperId": ids.get("paperId"),
        "dblp_key": ids.get("dblp_key"),
        "openalex": ids.get("openalex"),
        "in_corpus": any(spelling.own for spelling in spellings),
        "work": encode(work),
        "key_group": keys.group_of(key),
        "key_wanted": key,
        "key_pinned": bool(pinned),
    }
    return row | {"digest": digest(row)}, work


def _heirs(region: Region, placed: dict[str, tuple[str, str]]) -> dict[str, str | None]:
    """For each publication that ends: the one that takes its place, if any does."""
    surviving = {node for node, _ in placed.values()}
    successors = {variant: node for variant, (node, _) in placed.items()}
    for link in sorted(region.links):  # a spelling that has gone leaves its place to its like
        if link.verdict == "join" or link.verdict == "fit":
            for gone, other in ((link.a, link.b), (link.b, link.a)):
                # What only fits is an heir if it is new: the same reference, read better.
                if other in placed and (link.verdict == "join" or other not in region.placed):
                    successors.setdefault(gone, placed[other][0])
    members = defaultdict(list)
    for variant, (node, _) in region.placed.items():
        if node not in surviving:
            members[node].append(variant)
    heirs = {}
    for node, variants in members.items():
        variants.sort(key=lambda v: (v not in placed, v[1:] != node[1:], v))
        heirs[node] = next((successors[v] for v in variants if v in successors), None)
    return heirs


def _authorships(
    stored: dict[str, Stored],
    rows: dict[str, tuple[Json, Work]],
    heirs: dict[str, str | None],
) -> Iterable[str]:
    for node in heirs:
        yield from people.subjects(node, decode_work(stored[node].work))
    for node, (_, work) in rows.items():
        before = decode_work(stored[node].work) if node in stored else Work()
        if (before.authors, before.edited) != (work.authors, work.edited):
            yield from people.subjects(node, before)
            yield from people.subjects(node, work)


def _record(
    changes: Changes,
    stored: dict[str, Stored],
    rows: dict[str, tuple[Json, Work]],
    heirs: dict[str, str | None],
) -> None:
    for node, heir in heirs.items():
        former = changes.former[node] if node in changes.created else {stored[node].key}
        (changes.former[heir] if heir else changes.removed).update(former)
    changes.created.update(rows.keys() - stored.keys())
