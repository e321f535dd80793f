"""The PART_OF edges, from chapters to the volumes that the graph also has."""

from collections import defaultdict
from collections.abc import Collection

from bibgraph.graph import notes
from bibgraph.graph.evidence.codec import decode_work
from bibgraph.graph.store import Store
from bibgraph.model import Json, Work
from bibgraph.works.namesakes import surname_key
from bibgraph.works.titles import same_title, title_and_numbers, title_of

MAX_KEY = 60  # letters
TELLING_WORDS = 2  # a volume with a shorter title may be a journal of that name


def _key(title: str | None) -> str | None:
    return title_of(title_and_numbers(title)[0]).openings[0][:MAX_KEY] or None if title else None


def title_keys(work: Work) -> Json:
    """The properties by which a chapter and its volume find each other."""
    in_journal = work.issue or (work.volume and not work.editors)
    return {
        "bibgraph_in": None if in_journal else _key(work.container),
        "bibgraph_book": None if work.container else _key(work.title),
    }


def link(store: Store, changed: Collection[str]) -> None:
    """Derive the edges that begin or end at these publications."""
    chapters = {*changed, *(row[0] for row in store.each("derive/volumes:chapters", changed))}
    fitting = defaultdict(list)
    for chapter, text, volume, volume_text in store.each("derive/volumes:candidates", chapters):
        if score := _fit(decode_work(text), decode_work(volume_text)):
            fitting[chapter].append((score, volume))
    wanted = {
        (chapter, max(found)[1])
        for chapter, found in fitting.items()
        if sum(score == max(found)[0] for score, _ in found) == 1
    }
    stored = {(a, b) for a, b in store.each("derive/volumes:stored", chapters)}
    notes.lift(store, {chapter for chapter, _ in stored - wanted}, ("PART_OF",))
    store.each("derive/volumes:unlink", [chapter for chapter, _ in stored - wanted])
    store.add_edges("PART_OF", ({"a": a, "b": b} for a, b in wanted - stored))


def _fit(chapter: Work, volume: Work) -> int:
    """A score for the chapter's being in this volume; 0 if it is not."""
    if not same_title(chapter.container or "", volume.title or ""):
        return 0
    names = {surname_key(name.family) for name in volume.authors}
    editors = {surname_key(name.family) for name in chapter.editors}
    own = {surname_key(name.family) for name in chapter.authors}
    same_year = bool(chapter.year) and chapter.year in (volume.year, volume.original_year)
    if names & (editors or own):
        return 2 + same_year
    telling = len(title_of(title_and_numbers(volume.title or "")[0]).words) >= TELLING_WORDS
    return int(same_year and telling and not (editors and names))
