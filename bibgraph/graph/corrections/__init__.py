"""The user's corrections, and how they are stored.

A correction points at references by their document's hash and their printed text, not at nodes, so
it outlives any regrouping. When a file changes or is read better, ``following`` points it anew.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.store import Store, tasks
from bibgraph.graph.store.kept import Kind
from bibgraph.graph.store.settings import get_setting, put_setting
from bibgraph.model import Name, Record, Work

Action = Literal[
    "merge", "split", "edit", "cite", "ignore", "merge people", "split people", "two people"
]


@dataclass(frozen=True, slots=True)
class Anchor:
    """A reference in a document; with no ``raw``, the document itself."""

    document: str  # the content's hash and the item's number
    raw: str | None = None
    alone: bool = False  # set apart from other documents' references of the same spelling
    label: str = ""  # tells apart references that have the same text
    surname: str = ""  # for a person: which of the work's authors
    lost: bool = False  # a new version lacks it; it applies again if it returns as it was


@dataclass(frozen=True, slots=True)
class Edit:
    """What to change in a work's description. None leaves a field as it is."""

    authors: tuple[Name, ...] | None = None
    year: int | None = None
    title: str | None = None
    key: str | None = None

    def applied_to(self, work: Work) -> Work:
        if self.authors is not None:
            work = replace(work, authors=self.authors, et_al=False)
        if self.year is not None:
            work = replace(work, year=self.year, original_year=None, status=None)
        return work if self.title is None else replace(work, title=self.title)


@dataclass(frozen=True, slots=True)
class Correction:
    """What is in one group belongs together, and different groups stay apart."""

    kind: Action
    summary: str
    groups: tuple[tuple[Anchor, ...], ...]
    spellings: tuple[tuple[str, ...], ...] = ()  # each group's variants, for documents yet to come
    edit: Edit | None = None
    count: int | None = None  # cite: the count of the first anchor; others of its document get 0
    work: Work | None = None  # cite: the reference to add
    id: int = 0  # in the order of making; the later prevails
    uid: str = ""  # the same in every store that it travels to

    @property
    def documents(self) -> set[str]:
        return {anchor.document for group in self.groups for anchor in group}

    @property
    def surnames(self) -> set[str]:
        return {anchor.surname for group in self.groups for anchor in group} - {""}


CORRECTIONS: Kind[Correction] = Kind("correction", Correction)
_UNDONE = "_undone"
_KNOWN_TO_HAVE_LAPSED = "_lapsed"


def document_id(record: Record) -> str:
    return f"{record.sha256}/{record.item}"


def corrections(store: Store) -> list[Correction]:
    return sorted(CORRECTIONS.get(store).values(), key=lambda c: c.id)


def undone(store: Store) -> list[str]:
    """The ``uid`` of each correction that was taken back in this store."""
    return list(get_setting(store, _UNDONE, []))


def add(store: Store, made: Sequence[Correction]) -> list[Correction]:
    """Within a transaction, number new corrections and store them."""
    last = max((correction.id for correction in corrections(store)), default=0)
    history = undone(store)  # so that one which is undone and made again is a new one
    numbered = [replace(correction, id=n) for n, correction in enumerate(made, last + 1)]
    named = [replace(c, uid=digest(c, history)) for c in numbered]
    save(store, named)
    return named


def take_in(store: Store, made: Sequence[Correction]) -> None:
    """Within a transaction, store another store's corrections after those that are here."""
    present = {correction.uid: correction for correction in corrections(store)}
    last = max((correction.id for correction in present.values()), default=0)
    changed = []
    for correction in sorted(made, key=lambda c: c.id):
        if old := present.get(correction.uid):
            pairs = zip(old.groups, correction.groups, strict=False)
            groups = tuple(tuple(dict.fromkeys(mine + theirs)) for mine, theirs in pairs)
            changed += [replace(old, groups=groups)] * (groups != old.groups)
        else:
            last = max(last + 1, correction.id)
            changed.append(replace(correction, id=last))
    save(store, changed)


def save(store: Store, made: Sequence[Correction]) -> None:
    """Within a transaction. ``dedupe`` then carries them out."""
    CORRECTIONS.put(store, {correction.uid: correction for correction in made})
    _schedule(store, made)


def delete(store: Store, correction: Correction) -> None:
    _schedule(store, [correction])
    CORRECTIONS.delete(store, [correction.uid])
    put_setting(store, _UNDONE, [*undone(store), correction.uid])


def _schedule(store: Store, made: Sequence[Correction]) -> None:
    found = found_variants(store, made)
    anchored = {pair for groups in found.values() for group in groups for pair in group}
    tasks.schedule(
        store,
        evidence=by_document(made),
        works=[
            *(variant for variant, _ in anchored),
            *(variant for c in made for group in c.spellings for variant in group),
        ],
        people=[surname for correction in made for surname in correction.surnames],
    )


def by_document(made: Iterable[Correction]) -> dict[str, list[Correction]]:
    found = defaultdict(list)
    for correction in made:
        for document in correction.documents:
            found[document].append(correction)
    return found


def found_variants(
    store: Store, made: Sequence[Correction]
) -> dict[str, list[set[tuple[str, str]]]]:
    """By ``uid`` and group: each variant that an anchor has found, with its surname."""
    found: dict[str, list[set[tuple[str, str]]]] = {c.uid: [set() for _ in c.groups] for c in made}
    for (text,) in store.each("load/documents:anchored", by_document(made)):
        for correction, group, variant, surname in json.loads(text):
            if correction in found:
                found[correction][group].add((variant, surname))
    return found


def lapsed(store: Store, made: Sequence[Correction]) -> list[Correction]:
    """Those that no longer apply, since the references that they name have gone."""
    found = found_variants(store, made)
    spellings = {variant for c in made for group in c.spellings for variant in group}
    in_use = {row[0] for row in store.each("load/evidence:known_variants", spellings)}

    def applies(correction: Correction) -> bool:
        groups = zip_longest(found[correction.uid], correction.spellings, fillvalue=())
        present = [{pair[0] for pair in pairs} | in_use.intersection(ids) for pairs, ids in groups]
        return all(present) and (correction.kind != "merge" or len(present[0]) > 1)

    return [correction for correction in made if not applies(correction)]


def newly_lapsed(store: Store) -> list[Correction]:
    """Those that have lapsed since this was last asked."""
    unused, told = lapsed(store, corrections(store)), get_setting(store, _KNOWN_TO_HAVE_LAPSED, [])
    put_setting(store, _KNOWN_TO_HAVE_LAPSED, [correction.uid for correction in unused] or None)
    return [correction for correction in unused if correction.uid not in told]
