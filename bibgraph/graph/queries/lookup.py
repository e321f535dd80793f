"""Finding a publication or a person from what the user typed."""

import os
from unicodedata import normalize

from rapidfuzz import fuzz, process

from bibgraph.errors import BibgraphError
from bibgraph.graph.evidence.load import known_files
from bibgraph.graph.keys.lettering import loose, with_year
from bibgraph.graph.keys.lookup import entry_with_key, works_of
from bibgraph.graph.store import Store
from bibgraph.model import Json

SUGGESTIONS = 5


def find_publication(store: Store, typed: str, by_edition: bool = False) -> Json:
    """The ``id``, ``key`` and ``title`` of the work that has or had this key, however typed.

    With ``by_edition``, "Kant 1929" also finds the work that has an edition of that year.
    """
    if exact := store.run("correct/lookup:publication", rows=[typed]):
        return exact[0]
    if entry := entry_with_key(store, typed):
        if node := works_of(store, [entry]).get(entry.id):
            return store.run("correct/lookup:by_id", rows=[node])[0]
        work = f" ({entry.title})" if entry.title else ""
        raise BibgraphError(f"the work with the key {entry.key!r}{work} has left the graph")
    works = store.run("correct/lookup:publications")
    if all(loose(work["key"]) != loose(typed) for work in works):
        editions = [work for work in works if _has_edition(work, typed)]
        if len(editions) == 1 and by_edition:
            return editions[0]
        if editions:
            keys = " or ".join(sorted(repr(work["key"]) for work in editions))
            raise BibgraphError(f"no work has the key {typed!r}; it is an edition of {keys}")
    return _pick(typed, works, "key")


def _has_edition(work: Json, typed: str) -> bool:
    years = work["years"] or ()
    return any(
        loose(with_year(work["key"], year)) == loose(typed) for year in years if str(year) in typed
    )


def find_person(store: Store, typed: str) -> Json:
    """The ``id``, ``name`` and ``block`` of the person with this name or id."""
    family, comma, given = typed.partition(",")
    people = store.run("correct/lookup:people")
    by_id = [person for person in people if person["id"] == typed]
    return by_id[0] if by_id else _pick(f"{given} {family}" if comma else typed, people, "name")


def find_documents(store: Store, typed: str) -> tuple[str, list[str]]:
    """A stored file and its documents, from its path or from the end of that."""
    files = {path: state.sha256 for path, state in known_files(store).items() if state.sha256}

    def comparable(path: str) -> str:
        return normalize("NFC", path).replace("\\", "/")

    whole = {comparable(typed), comparable(os.path.abspath(typed))}
    ending = "/" + comparable(typed).removeprefix("./")
    paths = [path for path in files if comparable(path) in whole][:1] or sorted(
        path for path in files if comparable(path).endswith(ending)
    )
    if len({files[path] for path in paths}) > 1:
        raise BibgraphError(f"{typed!r} could be {' or '.join(paths[:SUGGESTIONS])}")
    rows = store.each("load/documents:by_content", [files[path] for path in paths[:1]])
    if not rows:
        raise BibgraphError(f"the graph has no file {typed!r}")
    return paths[0], sorted(row[0] for row in rows)


def _pick(typed: str, rows: list[Json], column: str) -> Json:
    wanted, folded = loose(typed), [loose(row[column]) for row in rows]
    same = [row for row in rows if row[column] == typed.strip()] or [
        row for row, text in zip(rows, folded, strict=True) if text == wanted
    ]
    if len(same) == 1:
        return same[0]
    if same:
        options = ", ".join(sorted(f"{row[column]!r} ({row['id']})" for row in same))
        raise BibgraphError(f"{typed!r} could be {options}")
    near = process.extract(wanted, folded, scorer=fuzz.WRatio, limit=SUGGESTIONS, score_cutoff=75)
    hint = ", ".join(repr(rows[n][column]) for _, _, n in sorted(near, key=lambda m: (-m[1], m[0])))
    missing = (
        f"no work has the key {typed!r}" if column == "key" else f"no person is named {typed!r}"
    )
    raise BibgraphError(f"{missing}; did you mean {hint}?" if hint else missing)
