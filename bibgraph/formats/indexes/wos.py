"""Web of Science: plain text, tab-delimited text and workbooks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from bibgraph.formats.indexes import number_as_exported, with_warnings
from bibgraph.formats.indexes.wos_references import cited_work, split_references
from bibgraph.formats.table import OVERFULL, is_workbook, read_table
from bibgraph.formats.values import body, clean, ids, page_range, people
from bibgraph.lexicon import fold
from bibgraph.model import Name, Record, Reference, Work
from bibgraph.read.packed import decode
from bibgraph.settings import Settings
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

Fields = Mapping[str, list[str]]  # by tag; a list has a member for each name or reference

# The tags that are read, with their headings in a workbook.
_HEADINGS = {
    "PT": "Publication Type",
    "AU": "Authors",
    "AF": "Author Full Names",
    "BA": "Book Authors",
    "BE": "Book Editors",
    "CA": "Group Authors",
    "TI": "Article Title",
    "SO": "Source Title",
    "CR": "Cited References",
    "PU": "Publisher",
    "SN": "ISSN",
    "PY": "Publication Year",
    "EA": "Early Access Date",
    "VL": "Volume",
    "IS": "Issue",
    "BP": "Start Page",
    "EP": "End Page",
    "DI": "DOI",
    "PM": "Pubmed Id",
}
_NAME_LISTS = ("AU", "AF", "BA", "BE", "CA")
_OUTSIDE_RECORDS = ("FN", "VR", "ER", "EF")
_TAGGED = re.compile(r"\ufeff?([A-Z][A-Z\d])(?:[ \t](.*))?")
_PLAIN = re.compile(r"^\ufeff?PT [A-Z] *$", re.M)
# Its tab-delimited text is never quoted, so a title's own quotation mark must not open a cell.
_STRAY_QUOTE = re.compile(r'(?<=\t) *"(?!(?:[^"\t\n]|"")*"(?:\t|$))[^\t\n]*', re.M)


def records(data: bytes, settings: Settings) -> Iterator[Record]:
    warnings: list[str] = []
    text = "" if is_workbook(data) else re.sub(r"\r*\n|\r", "\n", decode(data))
    if _PLAIN.search(text):
        found = _plain(text, warnings)
    else:
        quoted = _STRAY_QUOTE.sub(lambda cell: '"{}"'.format(cell[0].replace('"', '""')), text)
        found = _tabular(quoted.encode() or data, warnings)
    read = [Record("", _publication(fields), _references(fields)) for fields in found]
    return with_warnings(read, warnings, 'export "Full Record and Cited References"')


def is_header(header: list[str]) -> bool:
    tags = ("PT", "AU", "TI")
    return all(fold(tag) in header or fold(_HEADINGS[tag]) in header for tag in tags)


def _plain(text: str, warnings: list[str]) -> Iterator[Fields]:
    """An indented line is the next name or reference, or goes on with a text."""
    fields: defaultdict[str, list[str]] = defaultdict(list)
    tag = "ER"
    for line in text.split("\n"):
        if tagged := _TAGGED.fullmatch(line.rstrip()):
            tag, line = tagged[1], tagged[2] or ""
            if tag in ("PT", "ER") and "PT" in fields:
                yield fields
                fields = defaultdict(list)
        if line.strip() and tag not in _OUTSIDE_RECORDS:
            fields[tag].append(line.strip())
    if "PT" in fields:
        warnings.append("the file ends in the middle of a record; export it again")
        yield fields


def _tabular(data: bytes, warnings: list[str]) -> Iterator[Fields]:
    table = read_table(data, is_header, "Web of Science's tags PT, AU and TI", overfull=True)
    for row in table.rows:
        cells = {tag: row[tag] or row[heading] for tag, heading in _HEADINGS.items()}
        if row.overfull or not cells["TI"]:
            fault = OVERFULL if row.overfull else "has no title"
            warnings.append(f"{row.where} was left out: it {fault}")
            continue
        lists = {tag: cells[tag].split(";") for tag in _NAME_LISTS}
        yield (
            {t: [cell] for t, cell in cells.items()} | lists | {"CR": split_references(cells["CR"])}
        )


def _publication(fields: Fields) -> Work:
    def text(tag: str) -> str | None:
        return clean(" ".join(fields.get(tag, ())))

    def number(tag: str) -> str | None:
        return number_as_exported(text(tag))

    def names(*tags: str) -> tuple[Name, ...]:
        lists = (
            people(*(n for n in fields.get(tag, ()) if fold(n) != "anonymous")) for tag in tags
        )
        return next(filter(None, lists), ())

    authors = names("AF", "AU", "BA") or sum(map(body, fields.get("CA", ())), ())
    whole_book = fold(text("TI") or "") == fold(text("SO") or "")
    return Work(
        authors=authors or (names("BE") if whole_book else ()),
        edited=whole_book and not authors and bool(names("BE")),
        year=year_of(number("PY") or text("EA")),
        title=text("TI"),
        container=None if whole_book else text("SO"),
        volume=number("VL"),
        issue=number("IS"),
        pages=None if whole_book else page_range(number("BP"), number("EP")),
        publisher=text("PU") if whole_book else None,
        doi=doi_of(text("DI")),
        issn=issn_of(text("SN")),
        ids=ids(pmid=number("PM")),
    )


def _references(fields: Fields) -> tuple[Reference, ...]:
    printed = filter(None, map(clean, fields.get("CR", ())))
    return tuple(Reference(cited_work(raw), raw, origin="markup") for raw in printed)
