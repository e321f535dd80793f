"""Set aside what is on a page but not in the text: running heads, numbers, cover sheets."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby

from bibgraph.lexicon import table
from bibgraph.read.document import SUPERSCRIPTS, Line, Page
from bibgraph.read.rows import rows

MARGIN = 0.2  # of the page's height
EDGE_ROWS = 3
TEXT_LINE = 35  # letters
COVER_LENGTH = 3500  # characters

_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NOTE = re.compile(
    rf"(?:\d{{1,4}}[.)] |[{SUPERSCRIPTS}]).*\.|\d{{1,4}} \D.*\d\."
)  # "34. Ibid., 44."
_TRIMMINGS = "-–—|[] "


@dataclass(slots=True)
class _Row:
    page: Page
    pieces: list[Line]
    top: bool
    apart: bool  # white space parts it from the rest of the page
    letters: str  # empty for a page number alone
    numbers: list[int]


def _leaves(page: Page) -> list[list[Line]]:
    """The two pages of an open book are seldom level with each other in a scan."""
    if not page.scanned or page.width < page.height:
        return [page.lines]
    left = [line for line in page.lines if line.left + line.right < page.width]
    return [left, [line for line in page.lines if line.left + line.right >= page.width]]


def _edge_rows(page: Page, lines: list[Line], top: bool) -> list[_Row]:
    """The rows nearest to the top or bottom edge, from the outside in."""
    limit = page.height * (MARGIN if top else 1 - MARGIN)
    near = [p for p in lines if (p.baseline < limit) == top and p.zone == "body"]
    found = rows(near) if top else rows(near)[::-1]
    edge = []
    for index, row in enumerate(found[:EDGE_ROWS]):
        inner = found[index + 1][0].baseline if index + 1 < len(found) else float("inf")
        apart = abs(inner - row[0].baseline) > 1.6 * row[0].size
        row.sort(key=lambda piece: piece.left)
        words = [piece.text.strip(_TRIMMINGS).split(" ") for piece in row]
        outer = {word for line in words for word in (line[0], line[-1])}
        numbers = sorted(int(word) for word in outer if len(word) < 6 and word.isdecimal())
        text = " ".join(piece.text for piece in row)
        if _NOTE.fullmatch(text):
            break
        letters = _NOT_LETTERS.sub("", text).lower() or (text if text[-1] in ".,)" else "")
        edge.append(_Row(page, row, top, apart, letters, numbers))
    return edge


def mark_running_heads(pages: list[Page]) -> None:
    """Rows at a page's edge that recur or carry its number. Sets each page's printed label."""
    edges = [
        _edge_rows(page, lines, top)
        for page in pages
        for lines in _leaves(page)
        for top in (True, False)
    ]
    offsets: defaultdict[int, set[int]] = defaultdict(set)
    places: defaultdict[tuple[bool, str], list[float]] = defaultdict(list)
    for row in (row for edge in edges for row in edge):
        places[row.top, row.letters].append(row.pieces[0].baseline)
        if row.apart or not row.letters:
            for number in row.numbers:
                offsets[number - row.page.number].add(row.page.number)

    def recurs(row: _Row) -> bool:
        level = row.pieces[0].baseline
        heights = places[row.top, row.letters][:200]
        count = sum(abs(level - other) < row.pieces[0].size for other in heights)
        if not row.top and len(row.letters) < 12:  # "12 Ibid." can close many pages
            return count >= max(2, min(len(pages) / 2, 100))
        return count >= (2 if row.apart and row.top else max(3 - row.apart, min(len(pages) / 4, 5)))

    def printed_number(row: _Row) -> int | None:
        here = row.page.number
        for number in row.numbers:
            agreeing = offsets.get(number - here, set())
            near = sum(other in agreeing for other in range(here - 4, here + 5))
            least = min(4, max(len(pages) - 1, 1 if len(row.letters) < 12 else 2))
            if here in agreeing and near >= least:
                return number
        return None

    for edge in edges:
        outermost = 0
        for index, row in enumerate(edge):
            printed = printed_number(row) if index == outermost else None
            if printed is not None and (not row.letters or (row.apart and not row.page.label)):
                row.page.label = row.page.label or str(printed)
                outermost = index + 1
            elif recurs(row) and (row.letters or index == outermost):
                # The second line of an entry or a paragraph can recur by chance.
                worded = any(len(outer.letters) > TEXT_LINE for outer in edge[outermost:index])
                in_text = worded and not edge[index - 1].apart and row.top
                if index == outermost or (row.apart and not (in_text and _ends(row))):
                    outermost = index + 1
        for piece in (piece for row in edge[:outermost] for piece in row.pieces):
            piece.zone = "furniture"


def _ends(row: _Row) -> bool:
    return row.pieces[-1].text.endswith(".")


def mark_line_numbers(pages: list[Page]) -> None:
    """A manuscript's numbers beside every line, or every fifth, on most of its pages."""
    found = [_line_numbers(page) for page in pages]
    if sum(map(bool, found)) > len(pages) / 2:
        for piece in (piece for numbers in found for piece in numbers):
            piece.zone = "furniture"


def _line_numbers(page: Page) -> list[Line]:
    pieces = [p for p in page.lines if len(p.text) < 5 and p.text.isascii() and p.text.isdecimal()]
    numbers = sorted({int(piece.text) for piece in pieces})
    text_lines = sum(len(piece.text) > 25 for piece in page.lines)
    for step in (1, 5):
        multiples = enumerate(n // step for n in numbers if n % step == 0)
        runs = [{n * step for _, n in run} for _, run in groupby(multiples, lambda m: m[1] - m[0])]
        longest = max(runs, key=len, default=set())
        if len(longest) >= max(3, 0.5 * text_lines / step):
            counted = [piece for piece in pieces if int(piece.text) in longest]
            edges = Counter(round(piece.right / piece.size / 2) for piece in counted)
            beside = {edge for edge, count in edges.items() if count > 1}
            return [piece for piece in counted if round(piece.right / piece.size / 2) in beside]
    return []


def mark_rules(page: Page) -> None:
    """A typed rule above the footnotes. One with words beside it stands for a repeated author."""
    for rule in (
        piece for piece in page.lines if not piece.text.strip("_—") and len(piece.text) > 4
    ):
        if not any(
            p is not rule and abs(p.baseline - rule.baseline) < p.size / 2 for p in page.lines
        ):
            rule.zone = "furniture"


def mark_marginal_letters(page: Page) -> None:
    """A typesetter's or editor's single capitals to the right of all the text."""
    letters = [piece for piece in page.lines if len(piece.text) == 1 and piece.text.isupper()]
    if letters:
        text = sorted(piece.right for piece in page.lines if len(piece.text) > TEXT_LINE)
        for letter in letters:
            if len(text) > EDGE_ROWS and letter.left > text[-EDGE_ROWS] + letter.size:
                letter.zone = "furniture"


def mark_cover_sheet(pages: list[Page]) -> None:
    if len(pages) < 2 or pages[0].number != 1:
        return
    text = " ".join(line.text for line in pages[0].lines).lower()
    phrases = sum(phrase in text for phrase in table("layout")["cover_phrases"])
    if phrases >= 2 and len(text) < COVER_LENGTH:
        for line in pages[0].lines:
            line.zone = "furniture"
