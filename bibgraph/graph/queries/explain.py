"""The evidence behind a publication: who prints it how, and which rule joined each spelling."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from bibgraph.graph.dedupe.grouping import decisions
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.store import Store
from bibgraph.model import Work


@dataclass(frozen=True, slots=True)
class Publication:
    id: str
    key: str
    work: Work
    cited_by: int
    in_corpus: bool
    pinned: bool


@dataclass(frozen=True, slots=True)
class Sighting:
    """One reference to a publication; with no ``raw``, a document that is the publication."""

    publication: str
    variant: str
    titled: bool
    rule: str  # what joined its spelling to the others; empty for the first
    document: str
    path: str
    work: Work
    raw: str | None
    page: int | None
    count: int


def publications(store: Store, ids: Collection[str]) -> dict[str, Publication]:
    return {
        node: Publication(node, key, decode_work(work), *rest)
        for node, key, work, *rest in store.each("correct/evidence:publications", ids)
    }


def sightings(store: Store, ids: Collection[str]) -> list[Sighting]:
    found = [
        Sighting(node, v, bool(title), rule, d, path, decode_work(work), raw or None, page, count)
        for node, v, title, rule, d, path, work, raw, page, count in store.each(
            "correct/evidence:sightings", ids
        )
    ]
    return sorted(found, key=lambda s: (s.path, s.document, s.raw or "", s.variant))


def spellings(store: Store, publication: str) -> list[list[Sighting]]:
    """The sightings by spelling, in the order in which ``explain`` and ``split`` number them."""
    grouped = defaultdict(list)
    for sighting in sightings(store, [publication]):
        grouped[sighting.variant].append(sighting)
    return sorted(grouped.values(), key=lambda s: (bool(s[0].rule), -len(s), s[0].variant))


def rule_name(rule: str) -> str:
    """ "31_same_title", a file in cypher/dedupe, reads "same title"."""
    return rule.lstrip("0123456789_").replace("_", " ")


def split_pairs(store: Store) -> set[frozenset[str]]:
    """The pairs of publications that the user has said are different."""
    splits = [groups for correction, groups in decisions(store) if correction.kind == "split"]
    variants = {variant for groups in splits for group in groups for variant in group}
    nodes = {row[0]: row[1] for row in store.each("derive/works:publication_of", variants)}
    return {
        frozenset((a, b))
        for one, other in splits
        for a in {nodes[v] for v in one if v in nodes}
        for b in {nodes[v] for v in other if v in nodes}
    }


def kept_apart(store: Store, publication: str) -> list[tuple[Publication, str]]:
    """Similar publications, each with the reason why it is not this one."""
    reasons = {}
    rows = store.each("correct/evidence:kept_apart", [publication])
    for other, rule, verdict in sorted(rows, key=lambda row: (row[2] == "apart", row[1])):
        reasons[other] = reason(rule, verdict)
    for pair in split_pairs(store):
        if publication in pair and len(pair) == 2:
            reasons.update(dict.fromkeys(pair - {publication}, "your correction"))
    others = sorted(publications(store, reasons).values(), key=lambda p: p.key)
    return [(other, reasons[other.id]) for other in others]


def reason(rule: str, verdict: str) -> str:
    """Why two variants with this verdict are on different publications."""
    remark = {"fit": ", but more than one work fits", "join": ", but other spellings conflict"}
    return rule_name(rule) + remark.get(verdict, "")


def works_of(store: Store, person: str) -> list[Publication]:
    ids = {row[1] for row in store.each("derive/people:authorships", [person])}
    return sorted(publications(store, ids).values(), key=lambda p: p.key)


def describe(work: Work) -> str:
    names = [", ".join(filter(None, (name.family, name.given))) for name in work.authors[:4]]
    byline = "; ".join(names) + " et al." * (work.et_al or len(work.authors) > 4)
    original = f"[{work.original_year}] " if work.original_year else ""
    year = f"({original}{work.year or work.status or 'n.d.'}{work.letter})"
    outlet = " ".join(filter(None, (work.container or work.publisher, work.volume, work.pages)))
    parts = (f"{byline} {year}", work.title, outlet, work.doi)
    return " ".join(". ".join(part.rstrip(".") for part in parts if part).split())
