"""Making, listing and undoing corrections, and running deduplication by hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bibgraph.errors import BibgraphError
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph import corrections, keys, notes, rebuild
from bibgraph.graph.corrections import Correction, Edit, requests
from bibgraph.graph.dedupe import dedupe, keep_editions
from bibgraph.graph.dedupe.changes import Changes
from bibgraph.graph.evidence.records import Counts, counts
from bibgraph.graph.keys.lettering import MAX_KEY
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.works.names import parse_names

MAX_YEAR = 3000  # either side of year 0
MAX_COUNT = 10**6


class RequestError(BibgraphError):
    """The arguments make no correction, whatever the graph holds."""


@dataclass(frozen=True, slots=True)
class Corrected:
    """A correction that was just made or undone, and what that changed."""

    number: int
    summary: str
    changes: Changes


@dataclass(frozen=True, slots=True)
class Applied:
    """The corrections that a sheet has made."""

    corrections: list[str]  # what each says
    changes: Changes


@dataclass(frozen=True, slots=True)
class Listed:
    number: int
    summary: str
    applies: bool  # False once its references have gone


@dataclass(frozen=True, slots=True)
class Deduplicated:
    changes: Changes
    before: Counts
    after: Counts


def _correct(target: Target, make: Callable[[Store], Correction]) -> Corrected:
    with open_store(target) as store:
        dedupe(store)
        (correction,) = requests.record(store, [make(store)])
        return Corrected(correction.id, correction.summary, dedupe(store))


def merge(target: Target, names: Sequence[str], people: bool = False) -> Corrected:
    if len(names) < 2:
        raise RequestError("name at least two")
    if people:
        return _correct(target, lambda store: requests.merge_people(store, names))
    return _correct(target, lambda store: requests.merge_keys(store, names))


def split(
    target: Target, key: str, parts: Sequence[str], files: Sequence[str], person: bool = False
) -> Corrected:
    if person:
        if files or not parts:
            raise RequestError("after the name, give the keys of the other person's works")
        return _correct(target, lambda store: requests.split_person(store, key, parts))
    if not (parts or files) or not all(part.isdecimal() for part in parts):
        raise RequestError("give files, or the numbers of spellings as `explain` shows them")
    return _correct(target, lambda store: requests.split(store, key, [*map(int, parts)], files))


def change_of(
    authors: Sequence[str], year: int | None, title: str | None, pinned: str | None
) -> Edit:
    names = [parse_names(author) for author in authors]
    if not all(names):
        raise RequestError('write each author as "Family, Given"')
    if year is not None and (type(year) is not int or abs(year) > MAX_YEAR):
        raise RequestError(f"{year!r} is not a year")
    if len(pinned or "") > MAX_KEY:
        raise RequestError(f"a key can have {MAX_KEY} characters")
    change = Edit(
        sum(names, ()) or None, year, title and one_line(title), pinned and one_line(pinned)
    )
    if change == Edit():
        raise RequestError("give an author, a year, a title or a key to set")
    return change


def edit(target: Target, key: str | None, file: str | None, change: Edit) -> Corrected:
    if key and not file:
        return _correct(target, lambda store: requests.edit(store, key, change))
    if file and not key:
        return _correct(target, lambda store: requests.edit_file(store, file, change))
    raise RequestError("name either a work's key or a file")


def cite(target: Target, citing: str, cited: str, count: int, new: bool) -> Corrected:
    from bibgraph.extract.labeller import parse_reference

    if type(count) is not int or not 0 <= count <= MAX_COUNT:
        raise RequestError(f"the count must be a whole number from 0 to {MAX_COUNT:,}")
    work = parse_reference(cited) if new else None
    if work and not (work.authors or work.title):
        raise RequestError(f"{cited!r} has no author and no title")
    return _correct(target, lambda store: requests.cite(store, citing, work or cited, count))


def ignore(target: Target, key: str, files: Sequence[str]) -> Corrected:
    return _correct(target, lambda store: requests.ignore(store, key, files))


def undo(target: Target, numbers: Sequence[int]) -> list[Corrected]:
    """None is undone unless all exist."""
    with open_store(target) as store:
        dedupe(store)
        for number in numbers:
            requests.numbered(store, number)
        undone = (requests.undo(store, number) for number in dict.fromkeys(numbers))
        return [Corrected(made.id, made.summary, changes) for made, changes in undone]


def listed(target: Target) -> list[Listed]:
    with open_store(target) as store:
        dedupe(store)
        made = corrections.corrections(store)
        unused = corrections.lapsed(store, made)
    return [Listed(c.id, c.summary, c not in unused) for c in made]


def dedupe_all(
    target: Target, editions: bool | None = None, reletter: bool = False, dry_run: bool = False
) -> Deduplicated:
    """``editions`` says whether to keep them apart; None leaves that as it is."""
    with open_store(target) as store:

        def run() -> tuple[Changes, Counts]:
            if editions is not None:
                keep_editions(store, editions)
            if reletter:
                dedupe(store)
                notes.capture(store)
                keys.reletter(store)
            return dedupe(store, full=True), counts(store)

        before = counts(store)
        if not dry_run and rebuild.lacks_evidence(store):
            rebuild.rebuild(store)
        changes, after = store.transact(run, commit=False) if dry_run else run()
    return Deduplicated(changes, before, after)
