"""Cut a page into columns, in reading order. Tolerances are in type sizes."""

from collections import Counter
from itertools import pairwise
from operator import attrgetter

from bibgraph.read.document import Line

TEXT_WIDTH = 7.5  # a piece this wide is running text, not a label or a table cell
MIN_GUTTER = 0.4
SECTION_GAP = 2.2  # white space across all columns that may end them
FEW_LINES = 4
MAX_DEPTH = 4

_baseline = attrgetter("baseline")


def columns(pieces: list[Line], size: float, depth: int = 0) -> list[list[Line]]:
    """Groups of pieces that stand under one another. The pieces come in drawing order."""
    if not pieces:
        return []
    best: list[tuple[list[Line], list[Line]]] = []
    best_score = 0
    order = {piece: n for n, piece in enumerate(pieces)}
    if depth < MAX_DEPTH:
        for gutter in _gutters(pieces, size):
            bands = _bands(order, gutter, size)
            score = sum(len(left) + len(right) for left, right in bands if right)
            if score > best_score:
                best, best_score = bands, score
    if not best:
        return [pieces]
    found = []
    for band in best:
        for side in (side for section in _sections(*band, order, size) for side in section):
            found += columns(sorted(side, key=order.__getitem__), size, depth + 1)
    return found


def _is_text(piece: Line, size: float) -> bool:
    return piece.right - piece.left > TEXT_WIDTH * size


def _is_aside(piece: Line, size: float) -> bool:
    """Words in small type, as a margin has them."""
    return piece.size < 0.93 * size and len(piece.text) > 5


def _gutters(pieces: list[Line], size: float) -> list[float]:
    """Places just left of where text starts, with other text wholly to the left of them."""
    wide = [piece for piece in pieces if _is_text(piece, size)]
    if len(wide) < 3:
        return []
    ends = sorted(piece.right for piece in wide)
    asides = sorted(piece.right for piece in pieces if _is_aside(piece, size))
    first_end = min(ends[1:2] + asides[FEW_LINES - 1 : FEW_LINES])
    starts = Counter(round(piece.left / size) for piece in pieces if piece.left > first_end)
    found = set()
    for start, _ in starts.most_common(4):
        edge = min(p.left for p in pieces if start - 0.5 <= p.left / size)
        found.add(edge - MIN_GUTTER * size / 2)
        # Labels and hanging first lines start further left than most lines.
        near = (p.left for p in pieces if p.left > max(edge - 4 * size, first_end))
        found.add(min(near, default=edge) - MIN_GUTTER * size / 2)
    return sorted(found)


def _bands(
    order: dict[Line, int], gutter: float, size: float
) -> list[tuple[list[Line], list[Line]]]:
    """From the top: (left, right) where the gutter parts two columns, else (everything, [])."""
    bands: list[tuple[list[Line], list[Line]]] = []

    def undivided(lines: list[Line]) -> None:
        if not bands or bands[-1][1]:
            bands.append(([], []))
        bands[-1][0].extend(lines)

    def close(run: list[Line]) -> None:
        left = [piece for piece in run if piece.left < gutter]
        right = [piece for piece in run if piece.left >= gutter]
        if _side_by_side(left, right, order, size):
            bands.append((left, right))
        elif run:
            undivided(run)

    run: list[Line] = []
    level = float("-inf")  # the baseline of the last piece to cross the gutter
    for piece in sorted(order, key=_baseline):
        if piece.left < gutter < piece.right:
            level = piece.baseline
            row = [piece]
            while run and level - run[-1].baseline < size / 2:
                row.append(run.pop())
            close(run)
            undivided(row)
            run = []
        elif piece.baseline - level < size / 2:
            undivided([piece])
        else:
            run.append(piece)
    close(run)
    return bands


def _side_by_side(left: list[Line], right: list[Line], order: dict[Line, int], size: float) -> bool:
    if len(left) < 2 or not right:
        return False
    if _is_margin(left, right, size) or _is_margin(right, left, size):
        return True
    left, right = ([piece for piece in side if _is_text(piece, size)] for side in (left, right))
    if len(left) < 2 or not right or len(left) + len(right) < 4:
        return False
    if (
        min(len(left), len(right)) < FEW_LINES
        and order[left[0]] < order[right[0]] < order[left[-1]]
    ):
        return False  # wide spaces that happen to line up
    return right[0].baseline < left[-1].baseline + size and not _is_table(left, right, size)


def _is_margin(side: list[Line], other: list[Line], size: float) -> bool:
    """Whether short lines in small type run beside the text, out of step with its rows."""
    asides = [piece for piece in side if _is_aside(piece, size)]
    if len(asides) < max(FEW_LINES, len(side) / 2):
        return False
    text = [piece for piece in other if _is_text(piece, 2 * size)]
    return len(text) >= FEW_LINES and _share_level(asides, other) < 0.6


def _share_level(pieces: list[Line], others: list[Line]) -> float:
    """The share of the pieces that stand within a point of another's baseline."""
    levels = {round(other.baseline) + step for other in others for step in (-1, 0, 1)}
    return sum(round(piece.baseline) in levels for piece in pieces) / len(pieces)


def _is_table(left: list[Line], right: list[Line], size: float) -> bool:
    """Whether the left side only labels rows of the right, as names do in some bibliographies."""
    widths = [max(piece.right - piece.left for piece in side) for side in (left, right)]
    if widths[0] > 0.6 * widths[1] or len(left) > 0.8 * len(right):
        return False
    spaced = sum(b.baseline - a.baseline > 1.8 * size for a, b in pairwise(left))
    return _share_level(left, right) >= 0.9 and spaced >= len(left) / 3


def _sections(
    left: list[Line], right: list[Line], order: dict[Line, int], size: float
) -> list[tuple[list[Line], list[Line]]]:
    """Part two columns at white space across both, if they were also drawn in those parts."""
    if not right:
        return [(left, right)]
    for above, below in pairwise(sorted(left + right, key=_baseline)):
        if below.baseline - above.baseline > SECTION_GAP * size:
            cut = below.baseline
            top = [p for p in left if p.baseline < cut], [p for p in right if p.baseline < cut]
            rest = left[len(top[0]) :], right[len(top[1]) :]
            if top[1] and rest[0] and order[top[1][-1]] < order[rest[0][0]]:
                return [top, *_sections(*rest, order, size)]
    return [(left, right)]
