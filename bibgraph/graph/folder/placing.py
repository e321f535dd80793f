"""The stage of deduplication that places each document, in the light of all the others."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.folder import books, copies
from bibgraph.graph.folder.cited import Cited
from bibgraph.graph.folder.profiles import Placement, Profile, decode_profile, encode
from bibgraph.graph.store import Store
from bibgraph.model import Work


def place(store: Store) -> None:
    """Work out every placement, and rewrite the evidence of the documents whose has changed."""
    rows = store.rows("derive/folder:documents")
    sketches = {row[0]: copies.Sketches(row[1] or "", row[2] or "") for row in rows}
    pairs = copies.candidates(sketches)
    involved = {row[0] for row in rows if row[3]} | {one for pair in pairs for one in pair}
    found = store.each("derive/folder:profiles", involved)
    profiles = {document: decode_profile(text) for document, text, _ in found}
    groups = list(copies.groups_of_copies(pairs, sketches, profiles.__getitem__))
    placements = _placements(store, profiles, {row[0]: row[2] for row in found}, groups)

    stored = {row[0]: row[4] for row in rows if row[4]}
    wanted = {
        d: encode(placement) for d, placement in placements.items() if placement != Placement()
    }
    changed = sorted(d for d in stored.keys() | wanted.keys() if stored.get(d) != wanted.get(d))
    store.each("derive/folder:place", [{"id": d, "placement": wanted.get(d)} for d in changed])
    evidence.write(store, evidence.read(store, changed), placed=True)


def _placements(
    store: Store, profiles: dict[str, Profile], paths: Mapping[str, str], groups: list[list[str]]
) -> dict[str, Placement]:
    excerpts = books.with_their_books({d: p for d, p in profiles.items() if p.is_excerpt}, paths)
    profiles = profiles | excerpts
    unsure = [p.work for p in profiles.values() if p.unsure_of_author or p.unsure_of_year]
    parts = [work for p in excerpts.values() for work in (p.work, p.book) if work]
    cited = Cited(store, [*unsure, *parts], [*unsure, *parts])
    placements = {}
    for document, profile in profiles.items():
        if profile.alone:
            placements[document] = Placement()
        elif document in excerpts:
            placements[document] = replace(books.place_excerpt(profile, cited), part=document)
        else:
            placements[document] = _by_its_title(profile, cited)
    _serve_chapters(store, excerpts, placements)
    for group in groups:
        _as_first_copy(group, profiles, paths, placements)
    return placements


def _by_its_title(profile: Profile, cited: Cited) -> Placement:
    unsure = profile.unsure_of_author or profile.unsure_of_year
    work = cited.with_title(profile.work.title, profile) if unsure else None
    return Placement(work, "other files cite its title") if work else Placement()


def _serve_chapters(
    store: Store, excerpts: Mapping[str, Profile], placements: dict[str, Placement]
) -> None:
    by_book: dict[Work, list[str]] = defaultdict(list)
    for document in sorted(excerpts):
        if book := placements[document].work:
            by_book[book].append(document)
    for documents in by_book.values():
        apparatus = [d for d in documents if books.is_notes_or_list(excerpts[d])]
        if apparatus and len(apparatus) < len(documents):
            lists = evidence.read(store, apparatus)
            for document, record in zip(documents, evidence.read(store, documents), strict=True):
                served = {} if document in apparatus else books.served(record, lists)
                placements[document] = replace(
                    placements[document], served=served, has_apparatus=True
                )


def _as_first_copy(
    group: list[str],
    profiles: Mapping[str, Profile],
    paths: Mapping[str, str],
    placements: dict[str, Placement],
) -> None:
    """Gives each copy the first one's identity, unless the user has corrected it."""
    first, *others = group
    lead = placements[first] = replace(placements[first], first_copy=first)
    work = lead.work or profiles[first].work
    sure = bool(lead.basis) or not (
        profiles[first].unsure_of_author or profiles[first].unsure_of_year
    )
    name = paths[first].replace("\\", "/").rpartition("/")[2]
    for document in others:
        if not profiles[document].stated or profiles[document].work == profiles[first].work:
            placements[document] = replace(
                placements[document],
                work=work,
                basis=f"a copy of {name}" * sure,
                first_copy=first,
                part=lead.part,
                guess=lead.guess,
            )
