"""Brings the Publication nodes of a region into line with its variants."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bibgraph.graph import notes
from bibgraph.graph.dedupe import people, volumes
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.dedupe.grouping import Places, Region, region_of, sort_into_works
from bibgraph.graph.dedupe.merged import DETAILS, merged
from bibgraph.graph.evidence import journals
from bibgraph.graph.evidence.codec import Brief, decode_brief, digest, encode
from bibgraph.graph.keys import lettering
from bibgraph.graph.store import Store, tasks
from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting
from bibgraph.model import Json, Work
from bibgraph.works.titles import title_hash


class Stored(NamedTuple):
    key: str
    key_group: str
    digest: str
    work: str


@dataclass
class Plan:
    """How a region's publications are to change."""

    before: Places
    stored: dict[str, Stored]
    after: Places = field(default_factory=dict)
    rows: dict[str, tuple[Json, Work]] = field(default_factory=dict)  # those new or different
    heirs: dict[str, str | None] = field(default_factory=dict)  # of those that end


def regroup(store: Store, changed: Collection[str], changes: Changes) -> None:
    region = region_of(store, changed)
    clusters = sort_into_works(region)
    keep_editions = bool(get_setting(store, KEEP_EDITIONS))
    stored = store.each("derive/works:publications", {node for node, _ in region.placed.values()})
    plan = Plan(region.placed, {row[0]: Stored(*row[1:]) for row in stored})
    for members in clusters.groups():
        lead = min(members, key=lambda variant: (-region.votes[variant], variant))
        node = f"w{lead[1:]}"
        plan.after |= {variant: (node, rule) for variant, rule in clusters.reasons(lead).items()}
        row, work = _describe(node, sorted(members), region, keep_editions)
        if node not in plan.stored or plan.stored[node].digest != row["bibgraph_digest"]:
            plan.rows[node] = row, work
    plan.heirs = _heirs(region, plan.after)
    _schedule_what_follows(store, plan)
    unused = region.variants - plan.after.keys()
    notes.lift(store, unused | plan.heirs.keys())
    _write(store, plan)
    store.each("derive/works:delete_variants", unused)
    _record(changes, plan)


def _write(store: Store, plan: Plan) -> None:
    new = [row for node, (row, _) in plan.rows.items() if node not in plan.stored]
    different = [row for node, (row, _) in plan.rows.items() if node in plan.stored]
    store.add_nodes("Publication", map(_as_new, new))
    store.each("derive/works:update", different)
    labelled = different + [row for row in new if row["in_corpus"]]
    store.each("derive/works:label", [row["bibgraph_id"] for row in labelled])
    store.each("derive/works:unplace", [v for v, _ in plan.before.items() - plan.after.items()])
    places = sorted(plan.after.items() - plan.before.items())
    store.add_edges("VARIANT_OF", ({"a": v, "b": node, "rule": rule} for v, (node, rule) in places))
    store.each("derive/works:delete", plan.heirs)


def _as_new(row: Json) -> Json:
    """Until keys are issued, a work has the key that it would have alone."""
    key = row["bibgraph_key_wanted"]
    keyed = {"key": key, "name": key, "bibgraph_key_loose": lettering.loose(key)}
    return row | keyed | {"cited_by": 0, "times_cited": 0}


def _schedule_what_follows(store: Store, plan: Plan) -> None:
    """Before writing, while the edges of the publications that end can still be read."""
    left = {v: node for v, (node, _) in plan.before.items() if plan.after.get(v, [""])[0] != node}
    moved = left.keys() & plan.after.keys()
    heirs = set(filter(None, plan.heirs.values()))
    joined = {node for v, (node, _) in plan.after.items() if plan.before.get(v, [""])[0] != node}
    rekeyed = plan.stored.keys() & {*plan.rows, *left.values(), *joined, *heirs}
    notes.notice(store, rekeyed)  # while they still have the keys under which notes were made
    tasks.schedule(
        store,
        keys=[
            *(plan.stored[node].key_group for node in rekeyed),
            *(row["bibgraph_key_group"] for row, _ in plan.rows.values()),
        ],
        people=[*_authorships(plan), *people.corrected(store)],
        cites=[*moved, *left.values()],
        cited=[*moved, *(left[variant] for variant in moved)],
        volumes=[
            *plan.rows,
            *heirs,
            *(r[0] for r in store.each("derive/volumes:chapters", plan.heirs)),
        ],
        totals=[*heirs, *(row[1] for row in store.each("derive/cites:stored", plan.heirs))],
    )
    journals.relink_later(store, plan.rows)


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
    key = pinned or lettering.plain_key(work, keep_editions)
    ids = dict(work.ids)
    classic = work.kind == "classic" and not keep_editions
    row = {
        "bibgraph_id": node,
        "title": work.title,
        "year": work.original_year or (None if classic else work.year),
        "years": years,
        "authors": [people.full_name(name) for name in work.authors],
        "kind": "classic" if work.kind == "classic" else "publication",
        **{name: getattr(work, name) for name in (*DETAILS, "url")},
        "bibgraph_container": journals.title_key(work.container or "") or None,
        "issn": re.sub(r"[^\dX]", "", work.issn.upper())[:8] or None if work.issn else None,
        "doi": work.doi,
        "isbn": work.isbn,
        "title_hash": title_hash(work.title) if work.title else None,
        "paperId": ids.get("paperId"),
        "dblp_key": ids.get("dblp_key"),
        "openalex": ids.get("openalex"),
        "in_corpus": any(spelling.own for spelling in spellings),
        "work": encode(work),
        **volumes.title_keys(work),
        "bibgraph_key_group": lettering.group_of(key),
        "bibgraph_key_wanted": key,
        "bibgraph_key_pinned": bool(pinned),
    }
    return row | {"bibgraph_digest": digest(row)}, work


def _heirs(region: Region, placed: Places) -> dict[str, str | None]:
    """For each publication that is deleted, the one that it is merged into, if any."""
    if not region.placed:
        return {}
    surviving = {node for node, _ in placed.values()}
    successors = {variant: node for variant, (node, _) in placed.items()}
    for link in sorted(region.links):  # a deleted variant is succeeded by one linked to it
        if link.verdict == "join" or link.verdict == "fit":
            for gone, other in ((link.a, link.b), (link.b, link.a)):
                # A "fit" counts only if the other is new: the same reference, read again.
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


def _authorships(plan: Plan) -> Iterable[str]:
    for node in plan.heirs:
        yield from people.subjects(node, decode_brief(plan.stored[node].work))
    for node, (_, work) in plan.rows.items():
        before = decode_brief(plan.stored[node].work) if node in plan.stored else Brief()
        if (before.authors, before.edited) != (work.authors, work.edited):
            yield from people.subjects(node, before)
            yield from people.subjects(node, work)


def _record(changes: Changes, plan: Plan) -> None:
    for node, heir in plan.heirs.items():
        former = changes.former[node] if node in changes.created else {plan.stored[node].key}
        (changes.former[heir] if heir else changes.removed).update(former)
    changes.created.update(plan.rows.keys() - plan.stored.keys())
