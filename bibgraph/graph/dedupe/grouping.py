"""Gathers all the variants that some changed ones can affect, and sorts them into works."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import PurePosixPath

from bibgraph.graph import corrections
from bibgraph.graph.corrections import Correction
from bibgraph.graph.dedupe.clusters import Clusters, Link
from bibgraph.graph.dedupe.merged import Spelling
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.evidence.documents import SERVICES
from bibgraph.graph.store import Store

BY_HAND = "correction"
# Adopted records keep no order of authors, so any other spelling outvotes them.
SOURCE_VOTES = {"adopted": 0.1}

Places = dict[str, tuple[str, str]]  # each variant's publication, and the rule that joined it
Decision = tuple[Correction, list[set[str]]]  # a correction, and the variants in each of its groups


@dataclass
class Region:
    """Variants that are linked to none outside, with what is known of them."""

    variants: set[str] = field(default_factory=set)
    links: set[Link] = field(default_factory=set)
    placed: Places = field(default_factory=dict)
    spellings: dict[str, list[Spelling]] = field(default_factory=dict)  # of those still in use
    decisions: list[Decision] = field(default_factory=list)  # the latest first

    @cached_property
    def votes(self) -> dict[str, float]:
        return {variant: sum([s.votes for s in own]) for variant, own in self.spellings.items()}


def decisions(store: Store) -> list[Decision]:
    made = [
        c for c in corrections.corrections(store) if c.kind in ("merge", "split", "edit", "cite")
    ]
    found = corrections.found_variants(store, made)
    result = []
    for correction in reversed(made):
        groups = [{variant for variant, _ in group} - {""} for group in found[correction.uid]]
        anchored = set().union(*groups)
        for group, spellings in zip(groups, correction.spellings, strict=False):
            group.update(set(spellings) - anchored)
        result.append((correction, groups))
    return result


def region_of(store: Store, changed: Collection[str]) -> Region:
    region = Region()
    waiting = decisions(store)
    frontier = set(changed)
    while frontier:
        region.variants |= frontier
        reached: set[str] = set()
        for a, b, verdict, rule in store.each("derive/works:verdicts", frontier):
            region.links.add(Link(rule, a, b, verdict))
            if verdict != "apart":
                reached.update((a, b))
        unplaced = frontier - region.placed.keys()
        nodes = {row[1] for row in store.each("derive/works:publication_of", unplaced)}
        for variant, publication, rule in store.each("derive/works:placed", nodes):
            region.placed[variant] = (publication, rule)
            reached.add(variant)
        for _, groups in waiting:
            if not all(frontier.isdisjoint(group) for group in groups):
                reached.update(*groups)
        frontier = reached - region.variants
    region.decisions = [d for d in waiting if not region.variants.isdisjoint(set().union(*d[1]))]
    _read_spellings(store, region)
    return region


def _read_spellings(store: Store, region: Region) -> None:
    found = defaultdict(list)
    for variant, text, count in sorted(store.each("derive/works:cited_as", region.variants)):
        found[variant].append(Spelling(decode_work(text), count))
    for variant, text, path, source in sorted(
        store.each("derive/works:documents", region.variants)
    ):
        work, own = decode_work(text), source not in SERVICES
        if not (work.title or work.authors or work.doi):
            work = replace(work, title=PurePosixPath(path.replace("\\", "/")).stem)
        found[variant].append(Spelling(work, SOURCE_VOTES.get(source, 1), own))
    region.spellings = dict(found)


def sort_into_works(region: Region) -> Clusters:
    """The user's decisions come first. Then the rules, on the most used spellings first."""
    live = region.spellings.keys()
    clusters = Clusters(sorted(live))
    merged_by_hand: set[str] = set()
    for correction, groups in region.decisions:
        present = [sorted(group & live) for group in groups]
        for group in present:
            for a, b in _chain(group, clusters):
                clusters.join(a, b, BY_HAND)
        if correction.kind == "split":
            for a, b in product(*({clusters.root(v) for v in group} for group in present)):
                clusters.keep_apart(a, b)
        elif correction.kind != "cite":
            merged_by_hand.update(*present)
    votes = region.votes
    links = sorted(
        (link for link in region.links if link.a in live and link.b in live),
        key=lambda link: (link.rule, -votes[link.a] * votes[link.b], link),
    )
    # In a work that the user merged, a new spelling may join one part and conflict with another.
    home = {v: clusters.root(v) for v in merged_by_hand}
    for link in links:
        if link.verdict == "join":
            for v, other in ((link.a, link.b), (link.b, link.a)):
                if other in merged_by_hand:
                    home.setdefault(v, clusters.root(other))
    clusters.apply(
        [k for k in links if k.verdict != "apart" or home.get(k.a, k.a) != home.get(k.b, k.b)],
        votes,
    )
    return clusters


def _chain(group: list[str], clusters: Clusters) -> Iterator[tuple[str, str]]:
    """Pairs that join a group, or as much of it as later splits allow."""
    heads: list[str] = []
    for variant in group:
        head = next((h for h in heads if not clusters.conflict(h, variant)), None)
        if head:
            yield head, variant
        else:
            heads.append(variant)
