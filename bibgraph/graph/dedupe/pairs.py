"""Finds the variants that resemble new ones, and has the rules judge each pair."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bibgraph.graph.dedupe import rules
from bibgraph.graph.dedupe.measures import Measures, Side, fullness, measure, side, worth_comparing
from bibgraph.graph.evidence.features import BLOCKS, IDENTIFIERS, Variant
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting

# Original years share a block with the years of editions.
KINDS = tuple(kind.replace("first_year", "year") for kind in BLOCKS)

Block = tuple[str, str | None]  # its kind and its key
Blocked = tuple[Variant, list[Block]]


def judge(store: Store, ids: Collection[str]) -> None:
    """Replace these variants' RESEMBLES edges."""
    fresh = _read(store, ids)
    store.each("derive/pairs:forget", ids)
    described: dict[str, tuple[tuple[object, ...], Side]] = {}
    cases: dict[tuple[Measures, Side, Side], list[tuple[str, str]]] = defaultdict(list)
    for a, b in _candidates(fresh, _neighbours(store, fresh)):
        for variant in (a, b):
            if variant.id not in described:
                described[variant.id] = fullness(variant), side(variant)
        if described[b.id] < described[a.id]:
            a, b = b, a
        cases[measure(a, b), described[a.id][1], described[b.id][1]].append((a.id, b.id))
    keep_editions = bool(get_setting(store, KEEP_EDITIONS))
    judged = rules.verdicts("dedupe", cases, keep_editions=keep_editions)
    edges = (
        {"a": a, "b": b, "verdict": verdict, "rule": rule, "title": case[0].title}
        for case, (verdict, rule) in judged.items()
        for a, b in cases[case]
    )
    store.add_edges("RESEMBLES", edges)


def _read(store: Store, ids: Collection[str]) -> list[Blocked]:
    variants = map(Variant._make, store.each("derive/pairs:variants", ids))
    return [(v, [key for key in zip(KINDS, v.blocks(), strict=True) if key[1]]) for v in variants]


def _neighbours(store: Store, fresh: list[Blocked]) -> list[Blocked]:
    if store.column("derive/pairs:count") == [len(fresh)]:
        return []
    keys: dict[str, set[str | None]] = {kind: set() for kind in KINDS}
    for _, own in fresh:
        for kind, key in own:
            keys[kind].add(key)
    found = store.column("derive/pairs:neighbours", **{k: list(v) for k, v in keys.items()})
    return _read(store, set(found) - {variant.id for variant, _ in fresh})


def _candidates(fresh: list[Blocked], others: list[Blocked]) -> Iterator[tuple[Variant, Variant]]:
    """Pairs in one block, of which at least one is fresh."""
    blocks = defaultdict(list)
    for variant, own in others:
        for key in own:
            blocks[key].append(variant)
    for variant, own in fresh:
        met = {variant.id}
        for key in own:
            block = blocks[key]
            for other in block:
                if other.id not in met:
                    met.add(other.id)
                    if key[0] in IDENTIFIERS or worth_comparing(variant, other):
                        yield variant, other
            block.append(variant)
