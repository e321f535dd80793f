"""A document's clean text in reading order, as plain text, XML or HTML."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from bibgraph.read.document import SUPERSCRIPTS, Document, Line, Page, Zone
from bibgraph.read.flow import Flow


def _opens_paragraph(line: Line, above: Line, leading: float) -> bool:
    if line.zone != above.zone or (line.zone == "note" and line.text[0] in SUPERSCRIPTS):
        return True
    first_word = (line.text + " ").index(" ") * line.size * 0.6
    if above.slack > first_word + 2 * line.size and not line.text[0].islower():
        return True
    indented = line.gap is not None and line.indent - above.indent > line.size / 2
    return (line.gap or 0) > 1.3 * leading or (indented and above.text[-1] in ".?!”")


def paragraphs(page: Page) -> Iterator[tuple[Zone, str]]:
    """The page's body and then its notes, with lines joined and hyphens mended."""
    lines = sorted((x for x in page.lines if x.zone != "furniture"), key=lambda x: x.zone == "note")
    gaps = sorted(line.gap for line in lines if line.gap)
    leading = gaps[len(gaps) // 2] if gaps else 0.0
    start = 0
    for at in range(1, len(lines) + 1):
        if at == len(lines) or _opens_paragraph(lines[at], lines[at - 1], leading):
            yield lines[start].zone, Flow(lines[start:at]).text
            start = at


def as_text(document: Document) -> str:
    return "\n".join(f"{text}\n" for page in document.pages for _, text in paragraphs(page))


def as_xml(document: Document) -> str:
    parts = ['<?xml version="1.0" encoding="UTF-8"?>', "<document>"]
    for page in document.pages:
        label = f' label="{escape(page.label)}"' if page.label else ""
        parts.append(f'<page number="{page.number}"{label}>')
        for zone, text in paragraphs(page):
            tag = "note" if zone == "note" else "p"
            parts.append(f"<{tag}>{escape(text, quote=False)}</{tag}>")
        parts.append("</page>")
    return "\n".join([*parts, "</document>\n"])


def as_html(document: Document) -> str:
    parts = [
        '<!doctype html><meta charset="utf-8">',
        f"<title>{escape(document.metadata.get('Title', 'Text'))}</title>",
        "<style>body{max-width:42em;margin:2em auto;font:1.05em/1.5 serif}"
        "aside{font-size:.85em}section+section{border-top:1px solid #ccc}</style>",
    ]
    for page in document.pages:
        parts.append(f'<section id="page-{page.number}">')
        for zone, group in groupby(paragraphs(page), key=lambda paragraph: paragraph[0]):
            inner = "\n".join(f"<p>{escape(text)}</p>" for _, text in group)
            parts.append(f"<aside>{inner}</aside>" if zone == "note" else inner)
        parts.append("</section>")
    return "\n".join(parts) + "\n"


RENDERERS = {"txt": as_text, "xml": as_xml, "html": as_html}
