"""Reads the sheet in which the user has decided on doubtful pairs."""

from pathlib import Path
from unicodedata import normalize

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.formats.table import Row, columns, read_table
from bibgraph.graph.corrections import Correction, requests
from bibgraph.graph.queries import explain
from bibgraph.graph.queries.explain import Publication
from bibgraph.graph.store import Store

SAME = ("same", "yes", "y", "merge", "x", "1", "true", "✓", "✔", "✅", "☑", "=", "+")
DIFFERENT = ("different", "no", "n", "split", "apart", "0", "false", "✗", "✘", "❌", "≠")
UNDECIDED = ("", "?", "skip", "unsure")


def decision(store: Store, one: Publication, other: Publication, same: bool) -> Correction:
    return requests.merge(store, [one, other]) if same else requests.keep_apart(store, one, other)


def read_answers(store: Store, answers: Path) -> list[Correction]:
    """The decisions that the graph does not have yet; or an error, and none of them."""
    try:
        wanted = columns("decision", "id_a", "id_b")
        table = read_table(answers.read_bytes(), wanted, "the columns decision, id_a and id_b")
    except (UnreadableError, OSError) as error:
        raise BibgraphError(f"{answers}: {error}") from error
    made, apart = [], explain.split_pairs(store)
    for row in table.rows:
        try:
            if (same := _answer(row["decision"])) is None:
                continue
            one, other = _work(store, row, "a"), _work(store, row, "b")
            if one.id == other.id and not same:
                raise BibgraphError(
                    f"these are one work by now, {one.key}; undo their merge (`bibgraph"
                    " corrections`), or part them with `bibgraph split`"
                )
        except BibgraphError as error:
            raise BibgraphError(f"{answers}, {row.where}: {error}") from error
        if one.id != other.id and (same or frozenset((one.id, other.id)) not in apart):
            made.append(decision(store, one, other, same))
    return made


def _answer(cell: str) -> bool | None:
    # Without an emoji's variation selector, and the apostrophe that keeps "=" from being a formula.
    answer = normalize("NFKC", cell).casefold().strip(" \t\ufe0f'\"“”.!")
    if answer not in SAME + DIFFERENT + UNDECIDED:
        raise BibgraphError(f'write "same" or "different", not {cell!r}')
    return None if answer in UNDECIDED else answer in SAME


def _work(store: Store, row: Row, side: str) -> Publication:
    """An id names the work's main spelling, which a merge leaves in the graph."""
    homes = store.each("derive/keys:homes", [f"v{row[f'id_{side}'][1:].lower()}"])
    if homes:
        return explain.publications(store, [homes[0][1]])[homes[0][1]]
    try:
        return requests.publication(store, row[f"key_{side}"])
    except BibgraphError as error:
        raise BibgraphError(
            "the graph no longer has these two works; clear that decision, or start from a new"
            " `bibgraph review --csv`"
        ) from error
