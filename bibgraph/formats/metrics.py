"""Journal metrics: Scopus's CiteScore workbook and SCImago's CSV."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bibgraph.errors import UnreadableError
from bibgraph.formats.table import Row, Table, is_total, number, tables
from bibgraph.formats.values import clean
from bibgraph.works.years import year_of

_TITLES = ("title", "sourcetitle", "journal", "journaltitle")
_SCORE = re.compile(r"(?:\d{4})?(citescore|sjr)(?:\d{4})?")
_NO_SCORE = re.compile(r"[-–]?|#?n/?a|nan", re.I)


@dataclass(frozen=True, slots=True)
class Journal:
    name: str
    source_id: str | None  # Scopus's, which SCImago shares
    issns: tuple[str, ...]  # eight characters each
    citescore: float | None
    sjr: float | None
    quartile: int | None
    year: int | None
    publisher: str | None


def read_journals(data: bytes) -> list[Journal]:
    """Each journal once, from the latest year's sheets, with its best quartile in any subject."""
    found = list(tables(data, _is_header))
    if not found:
        raise UnreadableError("found no header row with the columns Title and CiteScore or SJR")
    journals: dict[object, Journal] = {}
    latest = max(_year(table) or 0 for table in found)
    listed = (j for table in found if (_year(table) or 0) == latest for j in _journals(table))
    for journal in sorted(listed, key=lambda journal: journal.quartile or 5):
        journals.setdefault(journal.source_id or (journal.name, journal.issns), journal)
    if not journals:
        raise UnreadableError("lists no journals")
    return list(journals.values())


def _is_header(header: list[str]) -> bool:
    return any(name in header for name in _TITLES) and any(map(_SCORE.fullmatch, header))


def _year(table: Table) -> int | None:
    dated = (name for name in table.header if _SCORE.fullmatch(name) or "totaldocs" in name)
    return max(filter(None, map(year_of, (table.sheet, *dated))), default=None)


def _journals(table: Table) -> Iterator[Journal]:
    # Sorted, so that of "CiteScore 2020" and "CiteScore 2021" the later counts.
    scores = {m[1]: m[0] for name in sorted(table.header) if (m := _SCORE.fullmatch(name))}
    year = _year(table)
    for row in table.rows:
        name = clean(next(filter(None, (row[column] for column in _TITLES)), None))
        source_id = row["scopussourceid"] or row["sourceid"] or row["sourcerecordid"]
        issns = tuple(_issns(row))
        if name:
            quartile = re.fullmatch(
                r"\D*([1-4])(?:\.0)?", row["sjrbestquartile"] or row["quartile"]
            )
            yield Journal(
                name,
                re.sub(r"\D", "", re.sub(r"[.,]0$", "", source_id)) or None,
                issns,
                _score(row, scores.get("citescore")),
                _score(row, scores.get("sjr")),
                int(quartile[1]) if quartile else None,
                year,
                clean(row["publisher"]),
            )
        elif issns and not is_total(row.cells.values()):
            raise UnreadableError(f"{row.where}: the journal has no title")


def _issns(row: Row) -> Iterator[str]:
    for column in ("issn", "printissn", "eissn"):
        cell = re.sub(r"[.,]0$|[-–]", "", row[column].upper())
        # A spreadsheet takes an ISSN for a number: it drops zeros in front, and may group digits.
        if re.fullmatch(r"\d{1,3}(?:[.,\s]\d{3})+", cell):
            cell = re.sub(r"\D", "", cell)
        yield from (issn.zfill(8) for issn in re.findall(r"\b\d{3,7}[\dX]\b", cell))


def _score(row: Row, column: str | None) -> float | None:
    cell = row[column] if column else ""
    if _NO_SCORE.fullmatch(cell):
        return None
    score = number(cell)
    if score is None or score < 0:
        raise UnreadableError(f"{row.where}: the score {cell!r} is not a number")
    return score
