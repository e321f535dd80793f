"""Turns what the user asks for into corrections, and carries them out."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bibgraph.errors import BibgraphError
from bibgraph.graph import corrections, keys
from bibgraph.graph.corrections import Anchor, Correction, Edit
from bibgraph.graph.corrections.applying import added_text, label
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.dedupe.grouping import BY_HAND
from bibgraph.graph.dedupe.people import full_name
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.keys.lettering import loose
from bibgraph.graph.keys.lookup import entry_with_key, works_of
from bibgraph.graph.queries import explain
from bibgraph.graph.queries.explain import Publication, Sighting
from bibgraph.graph.queries.lookup import find_documents, find_person, find_publication
from bibgraph.graph.store import Store
from bibgraph.model import Work
from bibgraph.works.namesakes import surname_key

ANCHORS_PER_SPELLING = 5  # enough to find a spelling again when some documents have gone


def record(store: Store, made: Sequence[Correction]) -> list[Correction]:
    """Number and store corrections. They take effect with the next ``dedupe``."""

    def save() -> list[Correction]:
        keys.release(store)  # provisional keys become final once the user refers to them
        added = corrections.add(store, made)
        _rewrite(store, added)
        return added

    return store.transact(save)


def numbered(store: Store, number: int) -> Correction:
    found = [correction for correction in corrections.corrections(store) if correction.id == number]
    if not found:
        raise BibgraphError(f"there is no correction {number}; `bibgraph corrections` lists them")
    return found[0]


def undo(store: Store, number: int) -> tuple[Correction, Changes]:
    correction = numbered(store, number)
    store.transact(lambda: withdraw(store, [correction]))
    return correction, dedupe(store)


def withdraw(store: Store, made: Sequence[Correction]) -> None:
    """Within a transaction."""
    for correction in made:
        corrections.delete(store, correction)
    _rewrite(store, made)


def _rewrite(store: Store, made: Sequence[Correction]) -> None:
    """At once, so that keys pass to the corrected spellings even if ``dedupe`` is then killed."""
    evidence.rewrite(store, corrections.by_document(c for c in made if c.edit))


def publication(store: Store, key: str, by_edition: bool = False) -> Publication:
    node = find_publication(store, key, by_edition)["id"]
    return explain.publications(store, [node])[node]


def merge_keys(store: Store, typed: Sequence[str]) -> Correction:
    """Editions that the rules have joined may be merged too, and then stay so under any rules."""
    works = [publication(store, key, by_edition=True) for key in typed]
    if len({work.id for work in works}) == 1 and len(set(map(loose, typed))) > 1:
        seen = explain.sightings(store, [works[0].id])
        rules = {sighting.rule for sighting in seen} - {""}
        if rules and BY_HAND not in rules:
            summary = f"merge {' and '.join(typed)}, which the rules had joined"
            return Correction("merge", summary, (_sample(seen),), (_spellings(seen),))
    return merge(store, works)


def merge(store: Store, works: Sequence[Publication]) -> Correction:
    if len({work.id for work in works}) < 2:
        raise BibgraphError(f"these keys all name one work, {works[0].key}")
    seen = explain.sightings(store, {work.id for work in works})
    summary = f"merge {' and '.join(work.key for work in works)}"
    return Correction("merge", summary, (_sample(seen),), (_spellings(seen),))


def keep_apart(store: Store, one: Publication, other: Publication) -> Correction:
    sides = [explain.sightings(store, [work.id]) for work in (one, other)]
    summary = f"keep {one.key} apart from {other.key}"
    return Correction("split", summary, tuple(map(_sample, sides)), tuple(map(_spellings, sides)))


def split(store: Store, key: str, numbers: Collection[int], files: Iterable[str]) -> Correction:
    """Move some of a work's spellings, or all that some files say of it, to a work of their own."""
    work = publication(store, key)
    spellings = explain.spellings(store, work.id)
    if unknown := [n for n in numbers if not 1 <= n <= len(spellings)]:
        raise BibgraphError(f"{work.key} has no spelling {unknown[0]}; see `bibgraph explain`")
    chosen = [sighting for n in sorted(set(numbers)) for sighting in spellings[n - 1]]
    rest = [sighting for spelling in spellings for sighting in spelling if sighting not in chosen]
    in_files = [sighting for file in files for sighting in _in_file(store, file, rest, work)]
    rest = [sighting for sighting in rest if sighting not in in_files]
    if not rest or not (moved := chosen + in_files):
        raise BibgraphError(f"name some of {work.key}'s spellings or files, but not all of them")
    anchors = _sample(chosen) + tuple(_anchor(s, alone=True) for s in in_files)
    summary = (
        f"split from {work.key}: {moved[0].work.title or moved[0].work.key} in {moved[0].path}"
    )
    groups, ids = (anchors, _sample(rest)), (_spellings(chosen), _spellings(rest))
    return Correction("split", summary + " and others" * (len(moved) > 1), groups, ids)


def edit(store: Store, key: str, change: Edit) -> Correction:
    work = publication(store, key)
    _refuse_a_taken_key(store, change, work.id)
    seen = explain.sightings(store, [work.id])
    only_the_key = change == Edit(key=change.key)
    anchors = _sample(seen) if only_the_key else tuple(map(_anchor, seen))
    summary = f"edit {work.key}: {_describe(change)}"
    return Correction("edit", summary, (anchors,), (_spellings(seen),), change)


def edit_file(store: Store, file: str, change: Edit) -> Correction:
    """Say which work a file is: for an edited volume, the volume."""
    path, documents = find_documents(store, file)
    if len(documents) > 1 and not all(r.book for r in evidence.read(store, documents[1:])):
        raise BibgraphError(f"{path} holds {len(documents)} works; edit one of them by its key")
    _refuse_a_taken_key(
        store, change, store.each("load/documents:own_publications", documents[:1])[0][1]
    )
    return edit_document(documents[0], path, change)


def edit_document(document: str, path: str, change: Edit) -> Correction:
    anchors = (Anchor(document),)
    return Correction("edit", f"edit {path}: {_describe(change)}", (anchors,), edit=change)


def cite(store: Store, citing: str, cited: str | Work, count: int) -> Correction:
    """Set how often a document cites a work: one in the graph, by its key, or a new one."""
    name, documents = _citing_documents(store, citing)
    seen, work = [], cited
    if isinstance(cited, str):
        target = publication(store, cited)
        seen, work = explain.sightings(store, [target.id]), target.work
        if any(s.document in documents and s.raw is None for s in seen):
            raise BibgraphError("a work cannot cite itself")
        key = target.key
    else:
        key = cited.key
    summary = f"{name} cites {key} {count} time{'s' * (count != 1)}"
    if present := [s for s in seen if s.document in documents]:
        anchors = tuple(dict.fromkeys(_anchor(s, alone=False) for s in present))
        return Correction("cite", summary, (anchors,), count=count)
    assert isinstance(work, Work)
    # One of its printed spellings, since the merged description would be a new variant.
    work = seen[0].work if seen and seen[0].work.authors else work
    added = tuple(Anchor(document, added_text(work)) for document in documents)
    links = tuple(_anchor(s, alone=False) for s in seen[:1])
    return Correction("cite", summary, (added + links,), count=count, work=work)


def ignore(store: Store, key: str, files: Sequence[str]) -> Correction:
    work = publication(store, key)
    seen = [sighting for sighting in explain.sightings(store, [work.id]) if sighting.raw]
    if files:
        seen = [sighting for file in files for sighting in _in_file(store, file, seen, work)]
    if not seen:
        raise BibgraphError(f"nothing cites {work.key}; `bibgraph remove` takes a document out")
    where = f" in {', '.join(sorted({sighting.path for sighting in seen}))}" if files else ""
    anchors = tuple(_anchor(sighting, alone=False) for sighting in seen)
    return Correction("ignore", f"ignore {work.key}{where}", (anchors,))


def merge_people(store: Store, names: Sequence[str]) -> Correction:
    people = {person["id"]: person for person in (find_person(store, name) for name in names)}
    if len(people) < 2:
        raise BibgraphError("these names all belong to one person")
    anchors = tuple(a for person in people for a in _signatures(store, person, None))
    summary = f"merge the people {' and '.join(person['name'] for person in people.values())}"
    return Correction("merge people", summary, (anchors,))


def two_people(store: Store, one: str, other: str, summary: str) -> Correction:
    """The answer that two people, by their ids, are not one. The question is not asked again."""
    groups = tuple(tuple(_signatures(store, person, None)) for person in (one, other))
    return Correction("two people", summary, groups)


def split_person(store: Store, name: str, keys: Sequence[str]) -> Correction:
    """Give some of a person's works to another person of that name."""
    person = find_person(store, name)
    own = {work.id for work in explain.works_of(store, person["id"])}
    works = [publication(store, key) for key in keys]
    if stranger := next((work for work in works if work.id not in own), None):
        raise BibgraphError(f"{stranger.key} is not by {person['name']}")
    if not own - {work.id for work in works}:
        raise BibgraphError(f"name some of {person['name']}'s works, but not all of them")
    anchors = tuple(_signatures(store, person["id"], {work.id for work in works}))
    summary = f"split from {person['name']}: {', '.join(work.key for work in works)}"
    return Correction("split people", summary, (anchors,))


def _signatures(store: Store, person: str, only: set[str] | None) -> Iterable[Anchor]:
    rows = store.each("derive/people:authorships", [person])
    positions = {work: n for _, work, n, _ in rows if only is None or work in only}
    works = explain.publications(store, positions)
    for sighting in _some(explain.sightings(store, positions)):
        name = works[sighting.publication].work.authors[positions[sighting.publication] - 1]
        yield replace(_anchor(sighting, alone=False), surname=surname_key(name.family))


def _anchor(sighting: Sighting, alone: bool | None = None) -> Anchor:
    """By default, what is decided of a bare "Lewis 1973" holds for these documents only."""
    alone = not sighting.titled if alone is None else alone
    return Anchor(sighting.document, sighting.raw, alone, label(sighting.work))


def _some(seen: Iterable[Sighting]) -> Iterable[Sighting]:
    taken: Counter[str] = Counter()
    for sighting in seen:
        taken[sighting.variant] += 1
        if not sighting.titled or taken[sighting.variant] <= ANCHORS_PER_SPELLING:
            yield sighting


def _sample(seen: Iterable[Sighting]) -> tuple[Anchor, ...]:
    return tuple(map(_anchor, _some(seen)))


def _spellings(seen: Iterable[Sighting]) -> tuple[str, ...]:
    return tuple(sorted({sighting.variant for sighting in seen if sighting.titled}))


def _in_file(store: Store, file: str, seen: list[Sighting], work: Publication) -> list[Sighting]:
    name, documents = _citing_documents(store, file)
    if found := [sighting for sighting in seen if sighting.document in documents]:
        return found
    raise BibgraphError(f"{name} does not mention {work.key}")


def _citing_documents(store: Store, typed: str) -> tuple[str, list[str]]:
    """The documents in a file, or those that are the work with this key."""
    try:
        return find_documents(store, typed)
    except BibgraphError as no_file:
        try:
            work = publication(store, typed)
        except BibgraphError as no_work:
            raise BibgraphError(f"{no_file}, and {no_work}") from None
    documents = [s.document for s in explain.sightings(store, [work.id]) if s.raw is None]
    if not documents:
        raise BibgraphError(f"{work.key} is not a document of the corpus")
    return work.key, documents


def _refuse_a_taken_key(store: Store, change: Edit, node: str) -> None:
    entry = entry_with_key(store, change.key) if change.key else None
    if entry and works_of(store, [entry]).get(entry.id) != node:
        raise BibgraphError(
            f"the key {entry.key!r} was given to another work, and never passes on;"
            " choose another, or start afresh with `bibgraph dedupe --reletter`"
        )


def _describe(change: Edit) -> str:
    authors = change.authors and "; ".join(map(full_name, change.authors))
    parts = {"author": authors, "year": change.year, "title": change.title, "key": change.key}
    return ", ".join(f"{name} {value!r}" for name, value in parts.items() if value is not None)
