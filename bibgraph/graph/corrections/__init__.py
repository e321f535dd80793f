"""The user's corrections, and how they are stored.

A correction points at references by their document's hash and their printed text, not at nodes, so
it outlives re-reading, a better parser and any regrouping.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

import msgspec

from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.store import Store, tasks
from bibgraph.model import Name, Record, Work

Kind = Literal["merge", "split", "edit", "cite", "ignore", "merge people", "split people"]


@dataclass(frozen=True, slots=True)
class Anchor:
    """A reference in a document; with no ``raw``, the document itself."""

    document: str  # the content's hash and the item's number
    raw: str | None = None
    alone: bool = False  # set apart from other documents' references of the same spelling
    label: str = ""  # tells apart references that have the same text
    surname: str = ""  # for a person: which of the work's authors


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

    kind: Kind
    summary: str
    groups: tuple[tuple[Anchor, ...], ...]
    spellings: tuple[tuple[str, ...], ...] = ()  # each group's variants, for documents yet to come
    edit: Edit | None = None
    count: int | None = None  # cite: the count of the first anchor; others of its document get 0
    work: Work | None = None  # cite: the reference to add
    id: int = 0  # in the order of making; the later prevails

    @property
    def node_id(self) -> str:
        return digest(replace(self, id=0, summary=""))

    @property
    def documents(self) -> set[str]:
        return {anchor.document for group in self.groups for anchor in group}

    @property
    def surnames(self) -> set[str]:
        return {anchor.surname for group in self.groups for anchor in group} - {""}


def document_id(record: Record) -> str:
    return f"{record.sha256}/{record.item}"


def corrections(store: Store) -> list[Correction]:
    contents = store.column("correct/corrections:all")
    return sorted((msgspec.json.decode(c, type=Correction) for c in contents), key=lambda c: c.id)


def save(store: Store, made: Sequence[Correction]) -> None:
    """Within a transaction. ``dedupe`` then carries them out."""
    rows = [
        {"id": c.node_id, "summary": c.summary, "content": msgspec.json.encode(c).decode()}
        for c in made
    ]
    store.each("correct/corrections:save", rows)
    _schedule(store, made)


def delete(store: Store, correction: Correction) -> None:
    _schedule(store, [correction])
    store.each("correct/corrections:delete", [correction.node_id])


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
    """By ``node_id`` and group: each variant that an anchor has found, with its surname."""
    found: dict[str, list[set[tuple[str, str]]]] = {
        c.node_id: [set() for _ in c.groups] for c in made
    }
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
        groups = zip_longest(found[correction.node_id], correction.spellings, fillvalue=())
        present = [{pair[0] for pair in pairs} | in_use.intersection(ids) for pairs, ids in groups]
        return all(present) and (correction.kind != "merge" or len(present[0]) > 1)

    return [correction for correction in made if not applies(correction)]
