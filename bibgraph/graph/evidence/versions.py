"""Tells a new version of a document from another document, and hands the user's work on to it."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from bibgraph.graph import audit, corrections, notes
from bibgraph.graph.corrections import document_id
from bibgraph.graph.corrections.aligning import Counterparts
from bibgraph.graph.corrections.following import Follower, followed
from bibgraph.graph.evidence import documents
from bibgraph.graph.store import Store
from bibgraph.lexicon import fold
from bibgraph.model import Record, Reference, Work
from bibgraph.works.compare import share_an_author
from bibgraph.works.sketch import resemblance
from bibgraph.works.titles import same_title

# The share that two versions have in common.
MOST = 0.5  # of their text, or of the shorter list of references, under one file name
NEARLY_ALL = 0.8  # of the longer list, under any name

Succession = tuple[Record, Sequence[Record]]  # the first of the new records is the same work


def follow_changes(
    store: Store, changes: Collection[tuple[str, str]], read: Mapping[str, Sequence[Record]]
) -> dict[str, list[str]]:
    """Before records are replaced. Returns the successors of each old document that has any.

    Each change is a file's old and new content. ``read`` has the new contents that are not stored.
    """
    stored = documents.read_contents(
        store, {old for old, _ in changes} | {n for _, n in changes if n not in read}
    )
    found = [
        succession
        for old, new in sorted(changes)
        for succession in _successions(stored[old], read.get(new) or stored[new], old == new)
    ]
    _hand_on(store, found)
    return {document_id(old): [document_id(record) for record in new] for old, new in found}


def follow_removals(store: Store, contents: Collection[str]) -> None:
    """Before documents are deleted, look for versions of the corrected ones under other names."""
    corrected = corrections.by_document(corrections.corrections(store))
    doomed = {row[0] for row in store.each("load/documents:by_content", contents)}
    if not (olds := documents.read(store, sorted(doomed & corrected.keys()))):
        return
    namesakes = defaultdict(list)
    for path, _, document in store.rows("load/documents:all"):
        namesakes[os.path.basename(path)].append(document)
    found = []
    for old in olds:
        named = sorted(set(namesakes[os.path.basename(old.path)]) - doomed)
        alike = [
            d for d in store.column("load/documents:alike", id=document_id(old)) if d not in doomed
        ]
        for new in documents.read(store, [*named, *alike]):
            same_name = document_id(new) in named and (
                _same_identity(old, new) or _same_text(old, new)
            )
            if same_name or (not _differ(old, new) and _shared(old, [new], max) >= NEARLY_ALL):
                found.append((old, [new]))
                break
    _hand_on(store, found)


def _successions(
    old: Sequence[Record], new: Sequence[Record], reread: bool
) -> Iterator[Succession]:
    """Pairs the records of one file's two versions."""
    if not old or not new:
        return
    by_work: dict[str, list[Record]] = defaultdict(list)
    for record in new:
        by_work[_name(record.publication)].append(record)
    if len(old) == 1 and old[0].source != "edge_list":  # it may now be read as chapters
        if reread or _same_identity(old[0], new[0]) or _alike(old[0], new):
            yield old[0], new
        return
    unpaired = []
    for record in old:
        if same := by_work[_name(record.publication)]:
            yield record, [same.pop(0)]
        else:
            unpaired.append(record)
    others = {record.item: record for records in by_work.values() for record in records}
    for record in unpaired:
        other = others.get(record.item)
        if other and record.source != "edge_list" and (reread or _alike(record, [other])):
            yield record, [other]


def _name(work: Work) -> str:
    return fold(f"{work.key}{work.letter} {work.title or ''}")


def _same_identity(old: Record, new: Record) -> bool:
    one, other = old.publication, new.publication
    if one.title and other.title:
        return same_title(one.title, other.title) and not _other_authors(one, other)
    return bool(one.authors) and _name(one) == _name(other)


def _other_authors(one: Work, other: Work) -> bool:
    return bool(one.authors and other.authors) and not share_an_author(one, other)


def _differ(old: Record, new: Record) -> bool:
    """Whether each names its author, and they are other people with no title in common."""
    one, other = old.publication, new.publication
    if old.source == "edge_list":
        return _name(one) != _name(other)
    return _other_authors(one, other) and not same_title(one.title or "", other.title or "")


def _same_text(old: Record, new: Record) -> bool:
    return bool(old.sketch and new.sketch) and resemblance(old.sketch, new.sketch) >= MOST


def _alike(old: Record, new: Sequence[Record]) -> bool:
    if _same_text(old, new[0]):
        return True
    if _differ(old, new[0]):
        return False
    if old.references and any(record.references for record in new):
        return _shared(old, new, min) >= MOST
    if old.sketch and new[0].sketch:
        return False
    titles = old.publication.title, new[0].publication.title
    return old.page_count == new[0].page_count and (not all(titles) or titles[0] == titles[1])


def _shared(old: Record, new: Sequence[Record], of: Callable[[int, int], int]) -> float:
    cited: list[Reference] = [reference for record in new for reference in record.references]
    counterparts = Counterparts(cited)
    found = {counterparts.find(reference) for reference in old.references} - {None}
    return len(found) / (of(len(old.references), len(cited)) or 1)


def _hand_on(store: Store, successions: Sequence[Succession]) -> None:
    if not successions:
        return
    made = corrections.corrections(store)
    anchored = corrections.by_document(made)
    followers = {
        name: Follower(old, new)
        for old, new in successions
        if (name := document_id(old)) in anchored
    }
    corrections.save(store, [new for c in made if (new := followed(c, followers)) != c])
    successors = {document_id(old): document_id(new[0]) for old, new in successions}
    notes.follow(store, successors)
    audit.follow(store, successors)
