"""Person nodes, worked out from the authors of the finished publications."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from bibgraph.graph import corrections, folding
from bibgraph.graph.annotations import hand_over
from bibgraph.graph.codec import decode_work, digest
from bibgraph.graph.dedupe.clusters import Clusters, Link
from bibgraph.graph.dedupe.measures import same_given_name
from bibgraph.graph.dedupe.merged import fullest_name
from bibgraph.graph.statements import names_in
from bibgraph.graph.store import Store
from bibgraph.model import Json, Name, Work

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


def full_name(name: Name) -> str:
    return " ".join(filter(None, (name.given, name.family, name.suffix)))


def subjects(publication: str, work: Work) -> Iterator[str]:
    """What to schedule when this publication has gained or lost these authors."""
    return (f"{folding.surname_block(name.family)} {publication}" for name in work.authors)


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
    # A person whom the user has merged across surnames stands under only one of them.
    before = {tuple(row) for row in store.each("derive/people:authorships", stored)}
    works = {work for _, work in signatures} | {edge[1] for edge in before}
    works.update(work for *_, found in decisions for block, work in found if block in blocks)
    authorships = [
        authorship
        for node, text in sorted(store.each("derive/people:works", works))
        for authorship in _authorships(node, decode_work(text))
        if authorship.block in blocks
    ]
    people = {row["id"]: (row, own) for row, own in _people(store, authorships, decisions)}
    after = {(node, *a[:3]) for node, (_, own) in people.items() for a in own}

    rows = [row for row, _ in people.values()]
    store.each("derive/people:add", [row for row in rows if row["id"] not in stored])
    differing = [r for r in rows if stored.get(r["id"], (now := tuple(r.values())[:5])) != now]
    store.each("derive/people:update", differing)
    for verb, edges in (("delete", before - after), ("add", after - before)):
        for relation, edited in (("authored", False), ("edited", True)):
            named = [{"person": p, "work": w, "position": n} for p, w, n, e in edges if e == edited]
            store.each(f"derive/people:{verb}_{relation}", named)
    owners = {edge[1:]: edge[0] for edge in after}
    heirs: dict[str, str | None] = dict.fromkeys(stored.keys() - people.keys())
    for node, *edge in sorted(before):
        if node in heirs:
            heirs[node] = heirs[node] or owners.get(tuple(edge))
    hand_over(store, heirs)
    store.each("derive/people:delete", heirs)


def _authorships(node: str, work: Work) -> Iterator[Authorship]:
    blocks = [folding.surname_block(name.family) for name in work.authors]
    together = frozenset(blocks if len(blocks) <= MAX_COAUTHORS else ())
    for position, (block, name) in enumerate(zip(blocks, work.authors, strict=True), 1):
        yield Authorship(node, position, work.edited, block, name, together)


def _decisions(store: Store) -> list[Decision]:
    made = [c for c in corrections.corrections(store) if c.kind.endswith("people")]
    found = corrections.found_variants(store, made)
    variants = {variant for groups in found.values() for variant, _ in groups[0]}
    nodes = {row[0]: row[1] for row in store.each("derive/works:publication_of", variants)}
    return [
        (c.kind, c.node_id, {(b, nodes[v]) for v, b in found[c.node_id][0] if v in nodes})
        for c in made
    ]


def _people(
    store: Store, authorships: list[Authorship], decisions: list[Decision]
) -> Iterator[tuple[Json, list[Authorship]]]:
    split_off = {
        s: mark for kind, mark, found in decisions if kind == "split people" for s in found
    }
    forms = defaultdict(list)  # authorships that print one name alike
    for a in authorships:
        mark = split_off.get((a.block, a.work))
        given = " ".join(folding.given_names(a.name.given))
        forms[
            f"{a.block}||{mark}" if mark else f"{a.block}|{given}|{a.name.author_id or ''}"
        ].append(a)
    marks = set(split_off.values())
    ruled = {form: own for form, own in forms.items() if form.split("|")[2] not in marks}
    links = _judge(store, ruled)
    clusters = Clusters(sorted(forms))
    clusters.apply(links)
    owner = {a: clusters.root(form) for form, own in forms.items() for a in own}
    _place_by_coauthors(store, links, clusters, forms, owner)

    for n, (kind, _, found) in enumerate(decisions):
        if kind == "merge people":
            later = set().union(*(s for k, _, s in decisions[n:] if k == "split people"))
            roots = sorted({owner[a] for a in authorships if (a.block, a.work) in found - later})
            for root in roots[1:]:
                clusters.join(roots[0], root, kind, anyway=True)
    members = defaultdict(list)
    for authorship, root in owner.items():
        members[clusters.root(root)].append(authorship)
    for group in clusters.groups():
        if own := members.get(clusters.root(group[0])):
            yield _describe(group, sorted(own, key=lambda a: a[:2])), own


def _describe(forms: list[str], own: list[Authorship]) -> Json:
    tally = Counter(authorship.block for authorship in own)
    block = min(tally, key=lambda b: (-tally[b], b))
    names = [(authorship.name, 1.0) for authorship in own if authorship.block == block]
    name = fullest_name(max(names, key=lambda n: len(n[0].given))[0], names)
    return {
        "id": f"p{digest(max(forms, key=lambda form: (len(form), form)))}",
        "name": full_name(name),
        "family": name.family,
        "given": name.given or None,
        "authorId": min((a.name.author_id for a in own if a.name.author_id), default=None),
        "block": block,
    }


def _judge(store: Store, forms: dict[str, list[Authorship]]) -> list[Link]:
    """Puts to the rules each two forms of one surname whose first names could be the same."""
    by_block = defaultdict(list)
    for form in sorted(forms, key=_fullness):
        block, given, author_id = form.split("|", 2)
        by_block[block].append((form, given.split(), author_id))
    pairs = []
    for named in by_block.values():
        for (a, given_a, id_a), (b, given_b, id_b) in combinations(named, 2):
            same_id = bool(id_a) and id_a == id_b
            if same_id or not given_a or same_given_name(given_a[0], given_b[0]):
                pairs.append(
                    {
                        "a": a,
                        "b": b,
                        "same_id": same_id,
                        "other_id": bool(id_a and id_b) and not same_id,
                    }
                    | _measures(given_a, given_b)
                    | {"one_work": _sign_together(forms[a], forms[b])}
                )
    links: dict[tuple[str, str], Link] = {}
    for name in names_in("people"):
        if not name.endswith("coauthors"):
            for a, b, verdict in store.each(name, pairs):
                links.setdefault((a, b), Link(name, a, b, verdict))
    return sorted(links.values())


def _fullness(form: str) -> tuple[object, ...]:
    given = form.split("|")[1].split()
    return len("".join(given[:1])), len(given), len(form), form


def _measures(poorer: list[str], fuller: list[str]) -> Json:
    middle = list(map(same_given_name, poorer[1:], fuller[1:]))
    return {
        "same": poorer == fuller,
        "spelled_out": len("".join(poorer[:1])) > 1,
        "middle": (1 if all(middle) else -1) if middle else 0,
    }


def _sign_together(one: list[Authorship], other: list[Authorship]) -> bool:
    few, many = sorted((one, other), key=len)
    shared = {a.work for a in few if a.coauthors}
    return bool(shared) and any(a.work in shared for a in many)


def _place_by_coauthors(
    store: Store,
    links: list[Link],
    clusters: Clusters,
    forms: dict[str, list[Authorship]],
    owner: dict[Authorship, str],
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
    for form, own in forms.items():
        if form not in candidates:
            circles[clusters.root(form)].update(*(authorship.coauthors for authorship in own))
    open_cases = [(a, roots) for form, roots in candidates.items() for a in forms[form]]
    rows = [
        {"authorship": n, "person": root, "shared": shared}
        for n, (a, roots) in enumerate(open_cases)
        for root in roots
        if (shared := len(circles[root] & a.coauthors - {a.block}))
    ]
    for n, root in store.each("people/90_coauthors", rows):
        owner[open_cases[n][0]] = root
