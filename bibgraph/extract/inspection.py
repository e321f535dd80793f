"""Show the work: what was found in a document, as a text report or drawn on its pages."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape

from bibgraph.extract.ledger import Ledger
from bibgraph.model import Mention, Record, Reference
from bibgraph.read.document import Document, Line, Page

_STYLE = """
body{margin:0;background:#e9e7e2;font:15px/1.4 system-ui,sans-serif;color:#222}
header{position:sticky;top:0;background:#fff;padding:.6em 1em;box-shadow:0 1px 4px #0003}
header span{padding:0 .5em;margin-right:.3em;border-radius:3px}
details{background:#fff;margin:1em auto;max-width:56em;padding:.5em 1em}
pre{white-space:pre-wrap}
svg{display:block;background:#fff;margin:1em auto;width:min(96%,60em);font-family:serif}
text{pointer-events:none;white-space:pre}
.column{fill:none;stroke:#4a7bd0;stroke-width:.6;stroke-dasharray:3 2;outline:1px dashed #4a7bd0}
rect.column{outline:0}
.entry0{fill:#cdeccd;background:#cdeccd}.entry1{fill:#e6f6d8}
.cited{fill:#ffe27a;background:#ffe27a}.unresolved{fill:#ffb1a8;background:#ffb1a8}
.note{fill:#5b3d9a;color:#5b3d9a}.furniture{fill:#aaa;color:#999}
"""
_LEGEND = {
    "column": "column",
    "entry0": "entry",
    "cited": "citation",
    "unresolved": "citation with no entry",
    "note": "note",
    "furniture": "set aside",
}


def _key(reference: Reference) -> str:
    work = reference.work
    return work.key if work.original_year else work.key + work.letter


def _place(mention: Mention) -> str:
    return f"page {mention.page}" + (f", note {mention.note}" if mention.note else "")


def report(record: Record) -> Iterator[str]:
    """The lines of a report on one record."""
    own = record.publication
    yield f"Document: {own.key if own.authors else 'author unknown'}: {own.title or 'no title'}"
    yield from (f"Its {name} is from: {source}" for name, source in record.basis)
    yield f"Style: {record.style}"
    yield from (f"Warning: {warning}" for warning in record.warnings)
    cited = [reference for reference in record.references if reference.count]
    yield ""
    yield f"Cited works ({len(cited)})"
    for reference in cited:
        patterns = Counter(mention.pattern for mention in reference.mentions).most_common()
        found_by = ", ".join(f"{count} {pattern}" for pattern, count in patterns)
        remarks: list[str] = [reference.work.kind] if reference.work.kind != "publication" else []
        remarks += ["in no list"] if reference.origin == "text" else []
        yield f"{reference.count:5}  {_key(reference)}  ({'; '.join([found_by, *remarks])})"
        yield f"       {reference.raw}"
    uncited = [reference for reference in record.references if not reference.count]
    yield ""
    yield f"Entries never cited ({len(uncited)})"
    for reference in uncited:
        yield f"       {_key(reference)}, page {reference.page}: {reference.raw}"
    yield ""
    yield f"Citations with no entry ({len(record.unresolved)})"
    yield from (f"       {mention.text} ({_place(mention)})" for mention in record.unresolved)


def _box(line: Line, kind: str, title: str, start: int = 0, end: int | None = None) -> str:
    """A box behind part of a line. Letters are taken to be equally wide."""
    letter = (line.right - line.left) / len(line.text)
    width = (min(end or len(line.text), len(line.text)) - start) * letter
    return (
        f'<rect class="{kind}" x="{line.left + start * letter:.1f}" width="{max(width, 0):.1f}"'
        f' y="{line.baseline - 0.85 * line.size:.1f}" height="{1.15 * line.size:.1f}">'
        f"<title>{escape(title)}</title></rect>"
    )


def _highlights(ledger: Ledger) -> dict[int, list[str]]:
    boxes = defaultdict(list)
    for n, entry in enumerate(ledger.entries):
        title = f"{entry.work.key}: {entry.work.title or ''} (cited {len(entry.mentions)} times)"
        for line in entry.lines if entry.origin == "list" else ():
            boxes[line.page].append(_box(line, f"entry{n % 2}", title))
    for flow, hits in ledger.hits.items():
        for hit in hits:
            kind = "cited" if hit.entry else "unresolved"
            title = f"{hit.entry.work.key if hit.entry else 'No entry'} ({hit.mention.pattern})"
            for line, start, end in flow.pieces(hit.start, hit.end):
                boxes[line.page].append(_box(line, kind, title, start, end))
    return boxes


def _drawing(page: Page, highlights: list[str]) -> Iterator[str]:
    yield f'<svg id="page-{page.number}" viewBox="0 0 {page.width:.0f} {page.height:.0f}">'
    yield from highlights
    columns = defaultdict(list)
    for line in page.lines:
        if line.zone != "furniture":
            columns[line.column].append(line)
        yield (
            f'<text class="{line.zone}" x="{line.left:.1f}" y="{line.baseline:.1f}"'
            f' font-size="{line.size:.1f}" textLength="{max(line.right - line.left, 1):.1f}"'
            f' lengthAdjust="spacingAndGlyphs">{escape(line.text)}</text>'
        )
    for lines in columns.values():
        left, top = min(x.left for x in lines) - 2, lines[0].baseline - lines[0].size
        width, height = max(x.right for x in lines) + 2 - left, lines[-1].baseline + 4 - top
        yield (
            f'<rect class="column" x="{left:.1f}" y="{top:.1f}"'
            f' width="{width:.1f}" height="{height:.1f}"/>'
        )
    yield "</svg>"


def drawn(document: Document, ledger: Ledger, record: Record) -> str:
    """One HTML page that redraws the document from its lines, with the findings highlighted."""
    highlights = _highlights(ledger)
    legend = "".join(f'<span class="{kind}">{name}</span>' for kind, name in _LEGEND.items())
    summary = escape("\n".join(report(record)))
    parts = [
        f'<!doctype html><meta charset="utf-8"><title>{escape(record.path)}</title>',
        f"<style>{_STYLE}</style><header><b>{escape(record.path)}</b> {legend}</header>",
        f"<details><summary>Report</summary><pre>{summary}</pre></details>",
        *(part for page in document.pages for part in _drawing(page, highlights[page.number])),
    ]
    return "\n".join(parts) + "\n"
