"""Scopus's CSV export."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bibgraph.formats.indexes import number_as_exported, with_warnings
from bibgraph.formats.indexes.scopus_references import references
from bibgraph.formats.table import OVERFULL, Row, read_table
from bibgraph.formats.values import clean, ids, page_range, people
from bibgraph.lexicon import fold
from bibgraph.model import Name, Record, Work
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.names import parse_names
from bibgraph.works.years import year_of

SPREADSHEET_CELL = 32_000  # characters; Excel cuts a cell off a little after this

_AUTHOR_ID = re.compile(r"\(\d+\)")
_TRANSLATION = re.compile(r";? \[[^\[\]]+\]$")  # "The just price [Der gerechte Preis]"


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    table = read_table(data, is_header, "Scopus's columns Authors, Title and Year", overfull=True)
    read, warnings = [], []
    for row in (_aligned(table.header, row) for row in table.rows):
        if row.overfull or not row["title"]:
            fault = OVERFULL if row.overfull else "has no title"
            warnings.append(f"{row.where} was left out: it {fault}")
            continue
        if SPREADSHEET_CELL < len(row["references"]) < 1 << 15 and not row["eid"]:
            warnings.append(f"{row.where} seems to have been cut off by a spreadsheet")
        cited = references(clean(row["references"]) or "")
        works = tuple(reference for reference in cited if reference.work.is_publication)
        links = tuple(reference for reference in cited if not reference.work.is_publication)
        read.append(Record("", _publication(row), works, other_sources=links))
    return with_warnings(read, warnings, 'tick "Include references" when you export')


def is_header(header: list[str]) -> bool:
    return {"authors", "title", "year"} <= set(header)


def _aligned(header: list[str], row: Row) -> Row:
    """Exports differ in their number of "Funding Text" columns, and get joined under one header.

    The EID, which comes last, shows how far the later cells have shifted.
    """
    funding = [n for n, name in enumerate(header) if name.startswith("fundingtext")]
    eid = next((n for n, cell in enumerate(row.values) if cell.startswith("2-s2.0-")), None)
    if not funding or eid is None or "eid" not in header:
        return row
    first, shift = funding[-1] + 1, eid - header.index("eid")
    later = dict(zip(header[first:], row.values[first + shift :], strict=False))
    return replace(row, cells=row.cells | later, overfull=False) if shift else row


def _authors(row: Row) -> tuple[Name, ...]:
    if full := row["author full names"]:
        return people(*_AUTHOR_ID.sub("", full).split(";"))
    return () if row["authors"].startswith("[") else parse_names(clean(row["authors"]) or "")


def _title(row: Row) -> str | None:
    """Of an English title and the original in brackets, the original is what others cite."""
    title = clean(row["title"])
    original = _TRANSLATION.search(title or "")
    foreign = fold(row["language of original document"]) not in ("", "english")
    return original[0].strip("; []") if original and foreign else title


def _publication(row: Row) -> Work:
    def number(column: str) -> str | None:
        return number_as_exported(row[column])

    whole_book = fold(row["title"]) == fold(row["source title"])
    return Work(
        authors=_authors(row),
        year=year_of(number("year")),
        title=_title(row),
        container=None if whole_book else clean(row["source title"]),
        volume=number("volume"),
        issue=number("issue"),
        pages=None if whole_book else page_range(number("page start"), number("page end")),
        publisher=clean(row["publisher"]) if whole_book else None,
        doi=doi_of(row["doi"]),
        issn=issn_of(row["issn"]),
        ids=ids(pmid=number("pubmed id")),
    )
