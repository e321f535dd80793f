"""Gives each publication the key that the register has for it, or else a new one."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from bibgraph.graph import keys
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.evidence.codec import decode_brief
from bibgraph.graph.keys.lettering import Claim, loose, new_keys
from bibgraph.graph.keys.register import (
    SPELLINGS_KEPT,
    Entry,
    Register,
    VariantBrief,
    new_entry,
    telling_spellings,
)
from bibgraph.graph.store import Store
from bibgraph.works.namesakes import compare_given_names, given_names
from bibgraph.works.titles import same_title


@dataclass
class Survey:
    """Some groups of keys, among them every group in which one of their works now is."""

    entries: dict[str, list[Entry]] = field(default_factory=dict)  # by group
    claims: dict[str, list[Claim]] = field(default_factory=lambda: defaultdict(list))  # by group
    shown: dict[str, str] = field(default_factory=dict)  # each publication's key in the graph
    spellings: dict[str, list[VariantBrief]] = field(default_factory=lambda: defaultdict(list))
    node_of: dict[str, str] = field(default_factory=dict)  # by variant


def assign(store: Store, groups: Collection[str], changes: Changes) -> None:
    register = Register(store)
    survey = _survey(store, register, groups)
    withheld = keys.are_withheld(store)
    final: dict[str, str] = {}
    current: dict[str, Entry] = {}  # by publication
    holders: dict[str, str] = {}  # the publication of each key that was issued before
    homes: list[tuple[Entry, str]] = []
    provisional = []
    for group, entries in survey.entries.items():
        claims = survey.claims[group]
        found = _find_works([e for e in entries if not e.void], claims, survey)
        homes += found
        for claim in claims:
            if entry := _own_entry(claim, [e for e, node in found if node == claim.id], survey):
                current[claim.id] = _refreshed(entry, claim, survey)
        held = {claim.id: current[claim.id].key for claim in claims if claim.id in current}
        final |= held
        holders |= {key: node for node, key in held.items()}
        if len(held) == len(claims):
            continue
        taken = {loose(entry.key): bool(entry.title) for entry in entries if not entry.void}
        final |= (made := new_keys(claims, held, taken))
        if withheld:
            provisional.append(group)
            continue
        for claim in sorted((c for c in claims if c.id in made), key=lambda c: made[c.id]):
            best = telling_spellings(survey.spellings[claim.id], claim.id, group)[:1]
            entry = new_entry(group, made[claim.id], [s.id for s in best], len(entries))
            entries.append(entry)
            current[claim.id] = _refreshed(entry, claim, survey)
    for entry, node in homes:
        if entry.now and current.get(node) is entry:
            _point_back(register, entry)
        if node in current:
            entry.now = "" if current[node] is entry else current[node].id
        if entry.key in changes.removed:
            changes.removed.remove(entry.key)
            changes.former[node].add(entry.key)
    register.save()
    keys.issue_later(store, sorted(provisional))
    _show(store, final, survey.shown, changes)
    _report_moves(holders, final, changes)


def _point_back(register: Register, entry: Entry) -> None:
    """A work is back under a retired key, so the key that it had in between now leads here.

    After an undone merge that key is another work's, which shares no spelling with this one.
    """
    for between in register.by_id([entry.now]).values():
        if between.spellings and between.spellings[0] in entry.spellings:
            between.now = entry.id


def _survey(store: Store, register: Register, groups: Collection[str]) -> Survey:
    survey, frontier = Survey(), set(groups)
    while frontier:
        survey.entries |= (entries := register.of(frontier))
        rows = sorted(store.each("derive/keys:group", frontier))
        for group, node, key, wanted, pinned, work in rows:
            survey.shown[node] = key
            survey.claims[group].append(Claim(node, wanted, pinned, decode_brief(work)))
        for node, *spelling in store.each("derive/keys:spellings", [row[1] for row in rows]):
            survey.spellings[node].append(VariantBrief(*spelling))
            survey.node_of[spelling[0]] = node
        named = {v for own in entries.values() for e in own if not e.void for v in e.spellings}
        elsewhere = store.each("derive/keys:homes", named - survey.node_of.keys())
        frontier = {group for _, _, group in elsewhere} - survey.entries.keys()
    return survey


def _by_spelling(entry: Entry, survey: Survey) -> str | None:
    return next((survey.node_of[v] for v in entry.spellings if v in survey.node_of), None)


def _find_works(
    entries: list[Entry], claims: list[Claim], survey: Survey
) -> list[tuple[Entry, str]]:
    """Each entry whose work is in the graph, with that publication; the surest first."""
    found, lost = [], []
    for entry in entries:
        if node := _by_spelling(entry, survey):
            # Drop the spellings that a split has moved to another work.
            entry.spellings = [v for v in entry.spellings if survey.node_of.get(v, node) == node]
            found.append((entry, node))
        else:
            lost.append(entry)
    for entry in lost:
        keyed = {node for _, node in found}
        alike = [claim for claim in claims if _describes(entry, claim)]
        if len(alike) == 1 and sum(_describes(other, alike[0]) for other in lost) == 1:
            if alike[0].id not in keyed:  # the same work in spellings that are all new
                best = telling_spellings(survey.spellings[alike[0].id], alike[0].id, entry.group)
                entry.spellings = entry.spellings + [s.id for s in best[:1]]
            found.append((entry, alike[0].id))
        elif not alike:  # the work may survive only as an untitled "Lewis 1973"
            bare = {survey.node_of.get(variant) for variant in entry.bare} - keyed
            found += [(entry, c.id) for c in claims if c.id in bare and not c.work.title][:1]
    return found


def _describes(entry: Entry, claim: Claim) -> bool:
    if compare_given_names(given_names(entry.given), claim.given) < 0:
        return False
    if entry.title or claim.work.title:
        return same_title(entry.title, claim.work.title or "")
    return loose(entry.key) == loose(claim.wanted + claim.work.letter)


def _own_entry(claim: Claim, entries: list[Entry], survey: Survey) -> Entry | None:
    """Of a work's keys, the one for its present author and year; the oldest after a merge."""
    wanted = claim.wanted
    if claim.pinned:
        for entry in entries:
            if loose(entry.key) == loose(wanted):
                return entry
    fitting = [
        e
        for e in entries
        if e.basis == wanted or (loose(e.basis) == loose(wanted) if e.basis else not claim.pinned)
    ]
    if claim.pinned:  # its key was taken, so it has a lettered one that was made for the pin
        fitting = [e for e in fitting if _is_taken(wanted, survey.entries[e.group], entries)]
    return min(fitting, key=lambda e: (not _by_spelling(e, survey), not e.title), default=None)


def _is_taken(key: str, group: list[Entry], own: list[Entry]) -> bool:
    return any(not e.void and e not in own and loose(e.key) == loose(key) for e in group)


def _refreshed(entry: Entry, claim: Claim, survey: Survey) -> Entry:
    """Brings the entry of a work's key up to date with the work."""
    if claim.pinned and loose(entry.key) == loose(claim.wanted):
        entry.key, entry.basis = claim.wanted, entry.basis or claim.wanted
    else:
        if entry.basis:  # an accent or a capital has changed, at most
            entry.key = entry.key.replace(entry.basis, claim.wanted)
        entry.basis = claim.wanted
    own = {spelling.id: spelling for spelling in survey.spellings[claim.id]}
    first = next((own[v] for v in entry.spellings if v in own), None)
    if not first:
        return entry
    # After a merge each key keeps only its own variants, so that undoing it restores both keys.
    others = (e for e in survey.entries[entry.group] if e is not entry and e.title and not e.void)
    theirs = {e.spellings[0] for e in others if e.spellings} - {first.id}
    merged = not theirs.isdisjoint(own)
    alike = (s for s in own.values() if (s.family, s.year) == (first.family, first.year))
    kin = [first] if merged else sorted(alike)
    titled, bare = ([s.id for s in kin if s.titled == flag] for flag in (True, False))
    if titled and not merged:  # a bare reference may later turn out to fit several works
        entry.spellings = [v for v in entry.spellings if v not in bare]
        entry.bare = bare[:SPELLINGS_KEPT]
    room = SPELLINGS_KEPT - sum(v in own for v in entry.spellings)
    more = [v for v in titled or bare if v not in entry.spellings]
    entry.spellings = entry.spellings + more[: max(room, 0)]
    if claim.work.title and ((titled and not merged) or not entry.title):
        entry.title = claim.work.title
    entry.given = claim.work.authors[0].given if claim.work.authors else ""
    return entry


def _show(store: Store, final: dict[str, str], shown: dict[str, str], changes: Changes) -> None:
    differing = {node: key for node, key in final.items() if key != shown[node]}
    rows = [{"id": node, "label": key, "loose": loose(key)} for node, key in differing.items()]
    store.each("derive/keys:set", rows)
    for node in differing.keys() - changes.created:
        changes.former[node].add(shown[node])
    changes.keys.update(final)


def _report_moves(holders: dict[str, str], nodes: Collection[str], changes: Changes) -> None:
    """After a split, a key may stay with its work on a new node. The old node is the new work."""
    for node in changes.former.keys() & set(nodes):
        for key in [key for key in changes.former[node] if holders.get(key, node) != node]:
            changes.former[node].remove(key)
            changes.former[holders[key]].add(key)
            changes.created.add(node)
