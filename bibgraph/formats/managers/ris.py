"""RIS, as Zotero, EndNote and Scopus write it."""

import re
from collections import defaultdict

from bibgraph.formats.managers import Entry, dated
from bibgraph.formats.values import body, clean, page_range, people
from bibgraph.model import Name, Work
from bibgraph.read.packed import decode
from bibgraph.works.identifiers import doi_of, issn_of

_TAGGED = re.compile(r"\s*([A-Z][A-Z\d])\s{1,2}[-–](?:\s(.*))?")
_WHOLE_BOOKS = ("BOOK", "EDBOOK", "EBOOK")


def entries(data: bytes) -> list[Entry]:
    records: dict[int, defaultdict[str, list[str]]] = {}  # by the line on which each begins
    record: defaultdict[str, list[str]] = defaultdict(list)
    tag = "ER"
    for number, line in enumerate(re.split(r"\r*\n|\r", decode(data)), 1):
        if tagged := _TAGGED.fullmatch(line):
            if tagged[1] != "ER" and (tag == "ER" or (tagged[1] == "TY" and record["TY"])):
                record = records[number] = defaultdict(list)
            tag, line = tagged[1], tagged[2] or ""
        # An untagged line continues a text, or is the next member of a list.
        if line.strip():
            record[tag].append(line.strip())
    return [_entry(record, f"line {number}") for number, record in records.items()]


def _entry(record: defaultdict[str, list[str]], where: str) -> Entry:
    def first(*tags: str) -> str | None:
        return next((clean(" ".join(record[tag])) for tag in tags if record[tag]), None)

    def names(*tags: str) -> tuple[Name, ...]:
        # EndNote marks an organisation with a final comma.
        found = (name for tag in tags for name in record[tag])
        return sum((body(n[:-1]) if n.endswith(",") else people(n) for n in found), ())

    # A book's T2 and A2 are its series and that one's editor; a chapter's, the book and its editor.
    book = first("TY") in _WHOLE_BOOKS
    in_series = book and bool(record["T2"] or record["A3"])
    work = Work(
        authors=names("AU", "A1"),
        editors=names("ED", "A3") if in_series else names("ED", "A2") or names("A3"),
        title=first("TI", "T1", "CT", "BT"),
        container=None if book else first("T2", "JF", "JO", "JA"),
        volume=first("VL"),
        issue=first("IS"),
        pages=None if book else page_range(first("SP"), first("EP")),  # a book's SP is its length
        publisher=first("PB"),
        place=first("CY"),
        doi=doi_of(first("DO")),
        issn=issn_of(first("SN")),
    )
    links = [url for url in record["UR"] if url.startswith(("file:", "internal-pdf:"))]
    files = (*record["L1"], *record["L2"], *record["L4"], *links)
    return dated(Entry(work, first("ID") or "", files, where), first("PY", "Y1", "DA"))
