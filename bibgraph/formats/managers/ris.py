"""RIS, as Zotero, EndNote and Scopus write it."""

import re
from collections import defaultdict

from bibgraph.formats.managers import Entry
from bibgraph.formats.values import body, clean, page_range, people
from bibgraph.model import Name, Work
from bibgraph.read.packed import decode
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

_TAGGED = re.compile(r"\s*([A-Z][A-Z\d])\s{1,2}[-–](?:\s(.*))?")


def entries(data: bytes) -> list[Entry]:
    records: list[defaultdict[str, list[str]]] = []
    tag = ""
    for line in re.split(r"[\r\n]+", decode(data)):
        if tagged := _TAGGED.fullmatch(line):
            tag, line = tagged[1], tagged[2] or ""
            if tag == "TY":
                records.append(defaultdict(list))
        # An untagged line continues a text, or is the next member of a list.
        if records and line.strip():
            records[-1][tag].append(line.strip())
    return [_entry(record) for record in records]


def _entry(record: defaultdict[str, list[str]]) -> Entry:
    def first(*tags: str) -> str | None:
        return next((clean(" ".join(record[tag])) for tag in tags if record[tag]), None)

    def names(*tags: str) -> tuple[Name, ...]:
        # EndNote marks an organisation with a final comma.
        found = (name for tag in tags for name in record[tag])
        return sum((body(n[:-1]) if n.endswith(",") else people(n) for n in found), ())

    work = Work(
        authors=names("AU", "A1"),
        editors=names("ED", "A2") or names("A3"),
        year=year_of(first("PY", "Y1", "DA")),
        title=first("TI", "T1", "CT", "BT"),
        container=first("T2", "JF", "JO", "JA"),
        volume=first("VL"),
        issue=first("IS"),
        pages=page_range(first("SP"), first("EP")),
        publisher=first("PB"),
        place=first("CY"),
        doi=doi_of(first("DO")),
        issn=issn_of(first("SN")),
    )
    links = [url for url in record["UR"] if url.startswith(("file:", "internal-pdf:"))]
    return Entry(work, first("ID") or "", (*record["L1"], *record["L2"], *record["L4"], *links))
