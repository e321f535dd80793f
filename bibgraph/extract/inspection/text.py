"""The findings as plain text."""

from collections import Counter
from collections.abc import Iterator

from bibgraph.extract.inspection.findings import Findings, Found
from bibgraph.model import Record

INDENT = " " * 7


def identity(record: Record) -> str:
    own = record.publication
    return f"{own.key if own.authors else 'author unknown'}: {own.title or 'no title'}"


def found_by(found: Found) -> str:
    """The forms that cite a work: "2 narrative, 1 ibid; in no list"."""
    entry = found.entry
    patterns = Counter(mention.pattern for mention in entry.mentions).most_common()
    remarks = [", ".join(f"{count} {pattern}" for pattern, count in patterns)]
    remarks += [entry.work.kind] * (entry.work.kind not in ("publication", *dict(patterns)))
    remarks += ["in no list"] * (entry.origin == "text" and entry.work.kind == "publication")
    return "; ".join(filter(None, remarks))


def report(findings: Findings) -> Iterator[str]:
    record = findings.record
    yield f"Document: {identity(record)}"
    yield from (f"Its {name} is from: {source}" for name, source in record.basis)
    yield f"Style: {record.style}"
    yield from (f"Warning: {warning}" for warning in record.warnings)
    yield from _counted("Cited works", findings.works_that_are("cited", "unlisted"))
    if others := findings.works_that_are("other"):
        yield from _counted("Cases, statutes and other sources", others)
    uncited = findings.works_that_are("uncited")
    yield from ("", f"Entries never cited ({len(uncited)})")
    for found in uncited:
        yield f"{INDENT}{found.label}, page {found.entry.reference().page}: {found.entry.raw}"
    for heading, places in (
        ("Citations with no entry", findings.places_that_are("unresolved")),
        ("Possibly missed", findings.places_that_are("missed")),
    ):
        yield from ("", f"{heading} ({len(places)})")
        yield from (f"{INDENT}{place.text} ({place.where})" for place in places)


def _counted(heading: str, works: list[Found]) -> Iterator[str]:
    yield from ("", f"{heading} ({len(works)})")
    for found in works:
        yield f"{len(found.entry.mentions):5}  {found.label}  ({found_by(found)})"
        yield f"{INDENT}{found.entry.raw}"
