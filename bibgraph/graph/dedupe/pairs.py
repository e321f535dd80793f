"""Finds the variants that resemble new ones, and has the rules judge each pair."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from bibgraph.graph.dedupe.measures import fullness, measure, worth_comparing
from bibgraph.graph.evidence.features import Variant
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting
from bibgraph.graph.store.statements import names_in

IDENTIFIERS = ("doi", "isbn", "catalogue")
EDITIONS_RULE = "dedupe/01_editions_kept"

Blocked = tuple[Variant, list[tuple[str, str]]]  # with the kind and the key of each of its blocks


def judge(store: Store, ids: Collection[str]) -> None:
    """Replace these variants' RESEMBLES edges."""
    fresh = _read(store, ids)
    store.each("derive/pairs:forget_from", ids)
    store.each("derive/pairs:forget_to", ids)
    pairs = list(_candidates(fresh, _neighbours(store, fresh)))
    if pairs:
        store.add_edges("RESEMBLES", (measure(a, b) | {"verdict": "open"} for a, b in pairs))
        keep_editions = bool(get_setting(store, KEEP_EDITIONS))
        for name in names_in("dedupe"):
            if keep_editions or name != EDITIONS_RULE:
                store.rows(name, rule=name.partition("/")[2])


def _read(store: Store, ids: Collection[str]) -> list[Blocked]:
    variants = (Variant(*row) for row in store.each("derive/pairs:variants", ids))
    return [(variant, _blocks(variant)) for variant in variants]


def _blocks(variant: Variant) -> list[tuple[str, str]]:
    """Its blocking keys. Original years share a block with the years of editions."""
    return [
        ("block_year" if kind == "block_first_year" else kind, key)
        for kind, key in variant.blocks().items()
        if key
    ]


def _neighbours(store: Store, fresh: list[Blocked]) -> list[Blocked]:
    kinds = (*IDENTIFIERS, "block_title", "block_start", "block_end", "block_year", "block_place")
    keys: dict[str, set[str]] = {kind: set() for kind in kinds}
    for _, own in fresh:
        for kind, key in own:
            keys[kind].add(key)
    found = store.column("derive/pairs:neighbours", **{k: list(v) for k, v in keys.items()})
    return _read(store, set(found) - {variant.id for variant, _ in fresh})


def _candidates(fresh: list[Blocked], others: list[Blocked]) -> Iterator[tuple[Variant, Variant]]:
    """Pairs in one block, of which at least one is fresh; the poorer description first."""
    blocks = defaultdict(list)
    for variant, own in others:
        for key in own:
            blocks[key].append(variant)
    for variant, own in fresh:
        met = {variant.id}
        for key in own:
            for other in blocks[key]:
                if other.id not in met:
                    met.add(other.id)
                    if key[0] in IDENTIFIERS or worth_comparing(variant, other):
                        poorer = fullness(variant) < fullness(other)
                        yield (variant, other) if poorer else (other, variant)
            blocks[key].append(variant)
