"""The findings as one offline page: the report beside the document, each linked to the other."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import PurePath
from string import Template

from bibgraph.extract.inspection.findings import Findings, Found, Place, Status
from bibgraph.extract.inspection.marks import card_id, entry_id, marks_of, place_id
from bibgraph.extract.inspection.sheets import prose, sheet
from bibgraph.extract.inspection.text import found_by, identity
from bibgraph.files.page import offline_page
from bibgraph.read.document import Document, Page
from bibgraph.read.pictures import picture_of

_LEGEND = {
    "cited": "counted citation",
    "entry entry0": "its entry",
    "unlisted": "counted, in no list",
    "uncited": "entry never cited",
    "other": "case, statute, other source",
    "unresolved": "citation with no entry",
    "missed": "possibly missed",
    "note": "note",
    "furniture": "set aside",
    "column": "column",
}
# In the report's order: what needs checking comes first.
_SECTIONS: dict[Status, tuple[str, str]] = {
    "missed": (
        "Possibly missed",
        "A year stands here as in a citation, but no work was counted.",
    ),
    "unresolved": ("Citations with no entry", "These match no work, and are not counted."),
    "unlisted": ("Cited, but in no list", "Counted, though only the author and year are known."),
    "uncited": ("Entries never cited", "In the graph, with no mentions."),
    "cited": ("Cited works", ""),
    "other": ("Cases, statutes and other sources", "These are not among the graph’s works."),
}


def drawn(document: Document, parts: Sequence[Findings], data: bytes) -> str:
    """`data` is the file, from which the pictures of scanned pages come."""

    def text(name: str) -> str:
        return (files(__package__) / name).read_text(encoding="utf-8")

    zoned = _zoned(document, parts)
    marks = marks_of(zoned, parts)
    pages: list[str] = []
    for page in zoned:
        picture = picture_of(data, page) if page.scanned else None
        pages += sheet(page, marks, picture) if document.paged else prose(page, marks)
    name = PurePath(parts[0].record.path).name
    body = Template(text("body.html")).substitute(
        name=escape(name),
        legend=" ".join(f'<span class="{look}">{name}</span>' for look, name in _LEGEND.items()),
        report="\n".join(line for part in parts for line in _report(part, document.paged)),
        pages="\n".join(pages),
    )
    return offline_page(name, body, text("page.css"), text("page.js"))


def _zoned(document: Document, parts: Sequence[Findings]) -> list[Page]:
    """The file's pages; with their notes marked, where one record was read from a whole page."""
    read = {(page.number, len(page.lines)): page for part in parts for page in part.document.pages}
    return [read.get((page.number, len(page.lines)), page) for page in document.pages]


def _report(findings: Findings, paged: bool) -> Iterator[str]:
    record = findings.record
    basis = "".join(f"Its {name} is from: {source}. " for name, source in record.basis)
    yield f"<h1>{escape(identity(record))}</h1>"
    yield f'<p class="soft">{escape(basis)}Citation style: {record.style}.</p>'
    yield from (f'<p class="warning">Warning: {escape(text)}</p>' for text in record.warnings)
    cards = {
        status: [_doubt(place, paged) for place in findings.places_that_are(status)]
        if status in ("missed", "unresolved")
        else [_work(found, paged) for found in findings.works_that_are(status)]
        for status in _SECTIONS
    }
    yield "<nav>"
    for status, (heading, _) in _SECTIONS.items():
        address = f' href="#{status}-{record.item}"' * bool(cards[status])
        yield f'<a{address}><i class="{status}"></i>{heading} ({len(cards[status])})</a>'
    yield "</nav>"
    for status, (heading, meaning) in _SECTIONS.items():
        if cards[status]:
            yield f'<section id="{status}-{record.item}" data-status="{status}">'
            yield f'<h2>{heading}</h2><p class="soft">{meaning}</p>'
            yield from cards[status]
            yield "</section>"


def _link(target: str, text: str) -> str:
    return f'<a href="#{target}">{escape(text)}</a>'


def _where(place: Place, paged: bool) -> str:
    return place.where if paged else f"note {place.note}" if place.note else "in the text"


def _card(subject: Found | Place, label: str, *paragraphs: str) -> str:
    head = f'<div class="card" id="{card_id(subject)}"><h3 class="{subject.status}">'
    return f"{head}{escape(label)}</h3>{''.join(f'<p>{p}</p>' for p in paragraphs if p)}</div>"


def _doubt(place: Place, paged: bool) -> str:
    link = _link(place_id(place), _where(place, paged))
    return _card(place, _SECTIONS[place.status][0], f"<q>{escape(place.text)}</q> {link}")


def _work(found: Found, paged: bool) -> str:
    entry, source = found.entry, ""
    if entry.origin == "list" and entry.lines:
        source = _link(entry_id(found), "entry" + f", page {entry.lines[0].page}" * paged)
    elif full := found.in_full:
        source = _link(place_id(full), f"first cited: {_where(full, paged)}")
    count = len(entry.mentions)
    return _card(
        found,
        found.label,
        f"<q>{escape(entry.raw)}</q> {source}",
        f"<b>{count} mention{'s' * (count != 1)}</b> "
        + f'<span class="soft">({escape(found_by(found))})</span> ' * bool(count)
        + _list(_link(place_id(place), _where(place, paged)) for place in found.places),
    )


def _list(links: Iterable[str]) -> str:
    return f'<span class="places">{" · ".join(links)}</span>'
