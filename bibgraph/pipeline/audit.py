"""``audit``: the sheet of a random sample, and the marks that come back in it."""

import os
import re
from pathlib import Path

from bibgraph.errors import BibgraphError
from bibgraph.formats.table import Row, is_total, number
from bibgraph.graph import audit
from bibgraph.graph.audit import MARKS, Item, Mark, Rates
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.queries.lookup import find_documents
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline.sheets import NO, UNDECIDED, YES, answer_of, in_row, read_sheet, write_sheet

REFERENCES, PAGES, SEED = 100, 30, 1
MAX_MISSED = 200  # on one page
HEADER = ("kind", "verdict", "missed", "file", "page", "printed", "read_as", "seed", "id")

# A cross is left out: it says "yes" to some and "wrong" to others.
RIGHT = ("right", "correct", "r", *(word for word in YES if word != "x"))
WRONG = ("wrong", "incorrect", "w", *NO)
NOTHING = ("none", "nothing", "no", "-", "–", "—", "0")


def sample(target: Target, references: int, pages: int, seed: int) -> list[Item]:
    if any(type(n) is not int for n in (references, pages, seed)) or min(references, pages) < 0:
        raise BibgraphError(
            "references, pages and seed must be whole numbers, the first two from 0"
        )
    with open_graph(target) as store:
        return audit.draw(store, references, pages, seed)


def rates(target: Target) -> Rates:
    with open_graph(target) as store:
        return audit.rates(store)


def as_row(item: Item, seed: int) -> list[object]:
    file = item.file.removeprefix(os.getcwd() + os.sep)
    return [item.kind, "", "", file, item.page, item.printed, item.read_as, seed, item.id]


def write_audit(
    target: Target, path: Path, references: int, pages: int, seed: int, force: bool = False
) -> list[Item]:
    drawn = sample(target, references, pages, seed)
    write_sheet(path, HEADER, (as_row(item, seed) for item in drawn), force)
    return drawn


def apply_audit(target: Target, path: Path, all_checked: bool = False) -> Rates:
    """Stores the sheet's marks in place of earlier ones on its rows; or fails, and stores none."""
    rows = [row for row in read_sheet(path, "verdict", "missed", "id") if not is_total(row.values)]
    with open_store(target) as store:
        dedupe(store)
        corpus = audit.corpus(store)
        ids = [_present_id(store, row, corpus) for row in rows]
        hashes = {item_id[1 : 1 + audit.HASH_DIGITS] for item_id in ids}
        documents = [name for name in corpus if name[: audit.HASH_DIGITS] in hashes]
        known = {item.id: item for item in audit.items(store, documents)}
        marks: dict[str, Mark | None] = {}
        for row, item_id in zip(rows, ids, strict=True):
            with in_row(path, row):
                item = known.get(item_id)
                if item:
                    marks[item.id] = _mark(row, item, all_checked)
                elif row["verdict"] or row["missed"]:
                    raise BibgraphError(_NO_SUCH_ROW if row["id"] else _NO_ID)
        _refuse_one_sided(path, marks)
        made = {name: mark for name, mark in marks.items() if mark}
        store.transact(lambda: MARKS.put(store, made))
        return audit.rates(store)


_NO_SUCH_ROW = "its file has been removed or read anew; clear the row, or draw a new sample"
_NO_ID = 'it has no id; list missed works in the row of their page, parted by ";"'


def _present_id(store: Store, row: Row, corpus: list[str]) -> str:
    """The row's id, even if its file was highlighted and read again since the sheet was written."""
    item_id = row["id"].lower()
    content, _, rest = item_id[1:].partition("-")
    if any(name.startswith(content) for name in corpus):
        return item_id
    try:
        found = find_documents(store, row["file"])[1][0].partition("/")[0]
    except BibgraphError:
        return item_id
    return audit.in_document(item_id, f"{found}/{rest.partition('-')[0]}")


def _mark(row: Row, item: Item, all_checked: bool) -> Mark | None:
    verdict, seed = answer_of(row["verdict"]), int(number(row["seed"]) or 0)
    if verdict not in RIGHT + WRONG + UNDECIDED:
        raise BibgraphError(f'write "right" or "wrong", not {row["verdict"]!r}')
    passed = verdict in RIGHT or (all_checked and not verdict)
    if item.kind == "reference":
        if answer_of(row["missed"]) not in ("", *NOTHING):
            raise BibgraphError('"missed" is for the rows of pages')
        return Mark(item.document, seed, right=passed) if passed or verdict in WRONG else None
    if answer_of(row["missed"]) not in UNDECIDED:
        return Mark(item.document, seed, missed=_missed(row["missed"]))
    if verdict in WRONG:
        raise BibgraphError('under "missed", list the works that were missed, or write "none"')
    return Mark(item.document, seed, missed=()) if passed else None


def _missed(cell: str) -> tuple[str, ...]:
    """Works between semicolons or on lines of their own, or just their number."""
    if answer_of(cell) in NOTHING:
        return ()
    if (value := number(cell)) is not None:
        if not value.is_integer() or not 0 <= value <= MAX_MISSED:
            raise BibgraphError(f"{cell!r} is no number of missed works")
        return ("",) * int(value)
    # A comma parts two works only after a year: "Lewis 1973, Quine 1960".
    parts = re.split(r"[;|\n]|(?<=\d{4}), (?=[^\d,;]+ \d{4})", cell)
    return tuple(part.strip() for part in parts if part.strip())


def _refuse_one_sided(path: Path, marks: dict[str, Mark | None]) -> None:
    """Rows with no mark are not counted, so a sheet with only its faults marked would mislead."""
    if not any(marks.values()):
        raise BibgraphError(f"{path}: no row has a mark; if all are right, add --all-checked")
    for kind in "rp":
        own = [mark for name, mark in marks.items() if name.startswith(kind)]
        faults = [mark.right is False or bool(mark.missed) for mark in own if mark]
        if None in own and faults and all(faults):
            raise BibgraphError(
                f"{path}: only faults are marked. If you checked the other rows and they are right,"
                ' add --all-checked; else write "right" in those that you checked'
            )
