"""Person nodes, worked out from the authors of the finished publications."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, Self

from bibgraph.graph import corrections, notes
from bibgraph.graph.dedupe import rules
from bibgraph.graph.dedupe.clusters import Clusters, Link
from bibgraph.graph.dedupe.measures import agreement
from bibgraph.graph.dedupe.merged import fullest_name
from bibgraph.graph.evidence.codec import Brief, decode_brief, digest
from bibgraph.graph.store import Store
from bibgraph.model import Json, Name, Work
from bibgraph.works.namesakes import given_names, nicknames, same_given_name, surname_key

MAX_COAUTHORS = 30  # among the hundreds who sign one paper, a shared surname shows nothing

Signature = tuple[str, str]  # a surname's block, and a publication
Decision = tuple[str, str, set[Signature]]  # a correction's kind and id, and what it moves or joins


class Authorship(NamedTuple):
    work: str
    position: int
    edited: bool
    block: str
    name: Name
    coauthors: frozenset[str]


class Form(NamedTuple):
    """One way of printing a name."""

    block: str
    given: tuple[str, ...]
    author_id: str | None
    split_by: str  # the correction that makes these authorships a person of their own
    first: str
    id: str

    @classmethod
    def of(cls, block: str, given: tuple[str, ...], author_id: str | None, split_by: str) -> Self:
        name = f"{block}|{' '.join(given)}|{author_id or split_by}"
        return cls(block, given, author_id, split_by, given[0] if given else "", name)


class Measures(NamedTuple):
    """What the rules know of two forms, as ``r``. The first form is the poorer."""

    same: bool  # their given names
    spelled_out: bool  # the first form's first name
    middle: int  # agreement of the middle names
    author_id: int
    one_work: bool  # both sign it


def full_name(name: Name) -> str:
    return " ".join(filter(None, (name.given, name.family, name.suffix)))


def subjects(publication: str, work: Work | Brief) -> Iterator[str]:
    """What to schedule when this publication has gained or lost these authors."""
    return (f"{surname_key(name.family)} {publication}" for name in work.authors)


def corrected(store: Store) -> list[str]:
    """What to schedule when works are regrouped, since corrections find people through them."""
    return [subject for c in corrections.corrections(store) for subject in c.surnames]


def regroup(store: Store, changed: Collection[str]) -> None:
    """Each subject is a surname's block, and perhaps a space and a publication."""
    signatures = [subject.partition(" ")[::2] for subject in changed]
    blocks = {block for block, _ in signatures}
    decisions = _decisions(store)
    while (
        linked := {b for *_, s in decisions if any(b in blocks for b, _ in s) for b, _ in s}
        - blocks
    ):
        blocks |= linked
    stored = {row[0]: tuple(row) for row in store.each("derive/people:people", blocks)}
    before = {tuple(row) for row in store.each("derive/people:authorships", stored)}
    works = {work for _, work in signatures} | {edge[1] for edge in before}
    # A person who was merged across surnames stands under only one of them.
    works.update(work for *_, found in decisions for block, work in found if block in blocks)
    authorships = [
        authorship
        for node, text in sorted(store.each("derive/people:works", works))
        for authorship in _authorships(node, decode_brief(text))
        if authorship.block in blocks
    ]
    people = {row["bibgraph_id"]: (row, own) for row, own in _people(store, authorships, decisions)}
    after = {(node, *a[:3]) for node, (_, own) in people.items() for a in own}

    rows = [row for row, _ in people.values()]
    store.add_nodes("Person", (row for row in rows if row["bibgraph_id"] not in stored))
    differing = [
        r
        for r in rows
        if r["bibgraph_id"] in stored and stored[r["bibgraph_id"]] != tuple(r.values())
    ]
    store.each("derive/people:update", differing)
    gone = stored.keys() - people.keys()
    notes.lift(store, gone)
    notes.lift(store, {edge[0] for edge in before - after}, ("AUTHORED", "EDITED"))
    for kind, edited in (("AUTHORED", False), ("EDITED", True)):
        ended, begun = (
            [{"a": p, "b": w, "position": n} for p, w, n, e in edges if e == edited]
            for edges in (before - after, after - before)
        )
        store.each(f"derive/people:delete_{kind.lower()}", ended)
        store.add_edges(kind, begun)
    store.each("derive/people:delete", gone)


def _authorships(node: str, work: Brief) -> Iterator[Authorship]:
    blocks = [surname_key(name.family) for name in work.authors]
    together = frozenset(blocks if len(blocks) <= MAX_COAUTHORS else ())
    for position, (block, name) in enumerate(zip(blocks, work.authors, strict=True), 1):
        yield Authorship(node, position, work.edited, block, name, together)


def _decisions(store: Store) -> list[Decision]:
    made = [c for c in corrections.corrections(store) if c.kind.endswith("people")]
    found = corrections.found_variants(store, made)
    variants = {variant for groups in found.values() for variant, _ in groups[0]}
    nodes = {row[0]: row[1] for row in store.each("derive/works:publication_of", variants)}
    return [
        (c.kind, c.uid, {(b, nodes[v]) for v, b in found[c.uid][0] if v in nodes}) for c in made
    ]


def _people(
    store: Store, authorships: list[Authorship], decisions: list[Decision]
) -> Iterator[tuple[Json, list[Authorship]]]:
    split_off = {
        s: mark for kind, mark, found in decisions if kind == "split people" for s in found
    }
    printed = defaultdict(list)
    for a in authorships:
        if mark := split_off.get((a.block, a.work)):
            printed[Form.of(a.block, (), None, mark)].append(a)
        else:
            printed[Form.of(a.block, given_names(a.name.given), a.name.author_id, "")].append(a)
    links = _judge({form: own for form, own in printed.items() if not form.split_by})
    forms = {form.id: own for form, own in printed.items()}
    clusters = Clusters(sorted(forms))
    clusters.apply(links)
    owner = {a[:2]: clusters.root(form) for form, own in forms.items() for a in own}
    _place_by_coauthors(store, links, clusters, forms, owner)

    for n, (kind, _, found) in enumerate(decisions):
        if kind == "merge people":
            later = set().union(*(s for k, _, s in decisions[n:] if k == "split people"))
            roots = sorted(
                {owner[a[:2]] for a in authorships if (a.block, a.work) in found - later}
            )
            for root in roots[1:]:
                clusters.join(roots[0], root, kind, anyway=True)
    members = defaultdict(list)
    for authorship in authorships:
        members[clusters.root(owner[authorship[:2]])].append(authorship)
    for group in clusters.groups():
        if own := members.get(clusters.root(group[0])):
            yield _describe(group, own), own


def _describe(forms: list[str], own: list[Authorship]) -> Json:
    blocks = [authorship.block for authorship in own]
    block = max(sorted(set(blocks)), key=blocks.count)
    names = [(authorship.name, 1.0) for authorship in own if authorship.block == block]
    name = fullest_name(max(names, key=lambda n: len(n[0].given))[0], names)
    return {
        "bibgraph_id": f"p{digest(max(forms, key=lambda form: (len(form), form)))}",
        "name": full_name(name),
        "family": name.family,
        "given": name.given or None,
        "authorId": min((a.name.author_id for a in own if a.name.author_id), default=None),
        "block": block,
    }


def _judge(forms: dict[Form, list[Authorship]]) -> list[Link]:
    cases = defaultdict(list)
    for a, b in _candidates(forms):
        measures = Measures(
            a.given == b.given,
            len(a.first) > 1,
            _middle_names(a, b),
            agreement(a.author_id, b.author_id),
            _sign_together(forms[a], forms[b]),
        )
        cases[measures,].append((a.id, b.id))
    judged = rules.verdicts("people", cases).items()
    return sorted(
        Link(rule, a, b, verdict) for case, (verdict, rule) in judged for a, b in cases[case]
    )


def _candidates(forms: Iterable[Form]) -> set[tuple[Form, Form]]:
    """Forms of one surname with one author id, or whose first names could be the same."""
    buckets: dict[tuple[str, object], list[Form]] = defaultdict(list)
    pairs: set[tuple[Form, Form]] = set()
    for form in sorted(forms, key=lambda f: (len(f.first), len(f.given), len(f.id), f.id)):
        keys = {form.first[:1], nicknames().get(form.first), form.author_id and (form.author_id,)}
        for key in keys - {None, ""} | {""}:
            pairs.update(
                (poorer, form)
                for poorer in buckets[form.block, key]
                if isinstance(key, tuple) or same_given_name(poorer.first, form.first)
            )
            if key != "" or not form.given:  # a bare surname meets every form
                buckets[form.block, key].append(form)
    return pairs


def _middle_names(a: Form, b: Form) -> int:
    same = list(map(same_given_name, a.given[1:], b.given[1:]))
    return (1 if all(same) else -1) if same else 0


def _sign_together(one: list[Authorship], other: list[Authorship]) -> bool:
    few, many = sorted((one, other), key=len)
    shared = {a.work for a in few if a.coauthors}
    return bool(shared) and any(a.work in shared for a in many)


def _place_by_coauthors(
    store: Store,
    links: list[Link],
    clusters: Clusters,
    forms: dict[str, list[Authorship]],
    owner: dict[tuple[str, int], str],
) -> None:
    """Hands the works of a form that fits several people to the one who shares a co-author."""
    settled = {
        k.a for k in links if clusters.root(k.a) == clusters.root(k.b) and k.verdict == "fit"
    }
    candidates = defaultdict(set)
    for link in links:
        if (
            link.verdict == "fit"
            and link.a not in settled
            and not clusters.conflict(link.a, link.b)
        ):
            candidates[link.a].add(clusters.root(link.b))
    circles: dict[str, set[str]] = defaultdict(set)
    asked = set().union(*candidates.values())
    for form, own in forms.items():
        if form not in candidates and clusters.root(form) in asked:
            circles[clusters.root(form)].update(*(authorship.coauthors for authorship in own))
    open_cases = [(a, roots) for form, roots in candidates.items() for a in forms[form]]
    rows = [
        {"authorship": n, "person": root, "shared": shared}
        for n, (a, roots) in enumerate(open_cases)
        for root in roots
        if (shared := len(circles[root] & a.coauthors - {a.block}))
    ]
    for n, root in store.rows("derive/people:by_coauthors", rows=rows) if rows else ():
        owner[open_cases[n][0][:2]] = root
