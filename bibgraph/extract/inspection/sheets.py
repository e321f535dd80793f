"""A page with its highlights: redrawn from its lines, over its picture if it is a scan."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from itertools import pairwise

from bibgraph.extract.inspection.marks import Mark, edges
from bibgraph.read.document import Line, Page
from bibgraph.read.pictures import Picture

ASCENT, HEIGHT = 0.85, 1.15  # of a highlight, in type sizes
COLUMN_MARGIN = 2.0  # points

Marks = Mapping[Line, list[Mark]]


def sheet(page: Page, marks: Marks, picture: Picture | None) -> Iterator[str]:
    printed = f" · printed {escape(page.label)}" if page.label else ""
    yield f'<figure id="page-{page.number}"{" class=scan" * bool(picture)}>'
    yield f"<figcaption>Page {page.number}{printed}</figcaption>"
    yield f'<svg viewBox="0 0 {page.width:.1f} {page.height:.1f}">'
    if picture:
        png = b64encode(picture.png()).decode()
        yield f'<image width="100%" height="100%" href="data:image/png;base64,{png}"/>'
    for line in page.lines:
        yield from _line(line, marks.get(line, []), picture)
    yield from _columns(page)
    yield "</svg></figure>"


def prose(page: Page, marks: Marks) -> Iterator[str]:
    """For a file that has no pages, and whose lines are paragraphs."""
    yield f'<article id="page-{page.number}">'
    for line in page.lines:
        own, parts = marks.get(line, []), []
        for start, end in _stretches(line, own):
            text = escape(line.text[start:end])
            targets = (m.name for m in own if m.first and m.start == start)
            parts += [f'<span id="{name}"></span>' for name in targets]
            if over := [m for m in own if m.start <= start and end <= m.end]:
                mark = over[-1]
                text = (
                    f'<a {_link(mark)} class="{mark.look}" title="{escape(mark.title)}">{text}</a>'
                )
            parts.append(text)
        yield f'<p class="{line.zone}">{"".join(parts)}</p>'
    yield "</article>"


def _link(mark: Mark) -> str:
    return f'href="#{mark.cards.split()[0]}" data-name="{mark.name}" data-cards="{mark.cards}"'


def _stretches(line: Line, marks: list[Mark]) -> Iterator[tuple[int, int]]:
    cuts = {0, len(line.text), *(at for mark in marks for at in (mark.start, mark.end))}
    return pairwise(sorted(cuts))


def _line(line: Line, marks: list[Mark], picture: Picture | None) -> Iterator[str]:
    """The text is set in pieces that end where highlights do, so the two agree in any font."""
    x = edges(line, picture) if marks else {0: line.left, len(line.text): line.right}
    for mark in marks:
        target = f'id="{mark.name}"' if mark.first else 'tabindex="-1"'
        yield (
            f"<a {target} {_link(mark)}><title>{escape(mark.title)}</title>"
            f'<rect class="{mark.look}"'
            f' x="{x[mark.start]:.1f}" width="{max(x[mark.end] - x[mark.start], 0):.1f}"'
            f' y="{line.baseline - ASCENT * line.size:.1f}" height="{HEIGHT * line.size:.1f}"/></a>'
        )
    for start, end in _stretches(line, marks):
        yield (
            f'<text class="{line.zone}" x="{x[start]:.1f}" y="{line.baseline:.1f}"'
            f' font-size="{line.size:.1f}" textLength="{max(x[end] - x[start], 1):.1f}"'
            f' lengthAdjust="spacingAndGlyphs">{escape(line.text[start:end])}</text>'
        )


def _columns(page: Page) -> Iterator[str]:
    columns = defaultdict(list)
    for line in page.lines:
        if line.zone != "furniture":
            columns[line.column].append(line)
    for lines in columns.values():
        left, top = min(x.left for x in lines) - COLUMN_MARGIN, lines[0].baseline - lines[0].size
        width = max(x.right for x in lines) + COLUMN_MARGIN - left
        height = max(lines[-1].baseline + 2 * COLUMN_MARGIN - top, 0)
        yield (
            f'<rect class="column" x="{left:.1f}" y="{top:.1f}"'
            f' width="{width:.1f}" height="{height:.1f}"/>'
        )
