"""Finds the blocks of a page that may be its title, and scores them."""

import re
from collections.abc import Container
from dataclasses import dataclass
from math import log2

from bibgraph.extract.identity.byline import AFFILIATION
from bibgraph.extract.identity.words import OPENINGS, is_date, is_rubric
from bibgraph.lexicon import fold
from bibgraph.read.document import SUPERSCRIPTS, Line
from bibgraph.read.flow import Flow

MAX_TITLE_LINES = 10
MAX_TITLE_LENGTH = 400  # characters

_TITLE_MARKS = re.compile(rf"\s?[{SUPERSCRIPTS}*∗†‡⋆]+(?=\s|$)")
_NO_TITLE = re.compile(r"www\.|https?:|@|©|ISSN|\bdoi\b|\b[Vv]ol(?:\.|ume) ?\d|\.{4}|^\d\.?\d? \w")
_NUMBERED = re.compile(r"\b\d{1,3} ?[-–/(] ?\d|\s\d{1,3}$")  # as issues and pages are


@dataclass(frozen=True, slots=True)
class Clues:
    """What the rest of the file says. The texts are folded."""

    body_size: float
    title: str  # embedded
    authors: str  # embedded, and in the file's name
    running: str  # the running heads of later pages, and e-mail addresses
    cover: bool = False  # the page is a repository's cover sheet


def alike(a: Line, b: Line) -> bool:
    return abs(a.size - b.size) < 0.06 * a.size


def overlap(a: Line, b: Line) -> bool:
    return a.left < b.right and b.left < a.right


def _blocks(lines: list[Line], bylines: Container[Line], body_size: float) -> list[list[Line]]:
    """Runs of lines in one size that stand under one another. `lines` run from top to bottom."""
    blocks: list[list[Line]] = []
    for line in lines:
        large = line.size > 1.3 * body_size
        for block in blocks[:-10:-1]:
            last = block[-1]
            step = (line.baseline - last.baseline) / line.size
            spaced = step < 1.8 or (step < 2.8 and line.bold and line not in bylines)
            if alike(last, line) and overlap(last, line) and spaced:
                named = line in bylines and last not in bylines
                if (large and not (named and step > 1.5)) or (last.bold == line.bold and not named):
                    block.append(line)
                    break
        else:
            blocks.append([line])
    return blocks


def _may_entitle(line: Line, clues: Clues) -> bool:
    large = line.size > 1.5 * clues.body_size
    return not is_rubric(line.text) or (
        large and line.text.isalpha() and fold(line.text) in OPENINGS
    )


def _text(block: list[Line]) -> str:
    return _TITLE_MARKS.sub("", Flow(block).text).strip()


def _score(block: list[Line], clues: Clues, largest: float) -> float | None:
    """How much a block looks like a title; None if it cannot be one."""
    text, first = _text(block), block[0]
    sized = len(block) <= MAX_TITLE_LINES and 2 < len(text) < MAX_TITLE_LENGTH
    if not sized or _NO_TITLE.match(text):
        return None
    folded = fold(text)
    shared = min(len(folded), len(clues.title))
    signs = (
        (2.5, shared > 7 and folded[:shared] == clues.title[:shared]),
        (1.0, first.size >= largest),
        (1.0, first.bold),
        (0.5, first.text.isupper() and not first.bold),
        (-1.5, text[0].islower() and ":" not in text),
        (-1.5, text[-1] in ".," and not first.bold),
        (-1.5, first.zone == "furniture" and not clues.cover),
        (-1.5, _NUMBERED.search(text)),
        (-1.5, AFFILIATION.search(text, 0, 12 if len(text) > 40 else 40)),
        (-2.0, _NO_TITLE.search(text)),
    )
    size = min(2.5 * log2(first.size / clues.body_size), 2.5)
    length = min(sum(map(str.isalpha, text)) - 20, 16) / 20
    return size + length + sum(weight for weight, holds in signs if holds)


def find_titles(
    lines: list[Line], bylines: Container[Line], clues: Clues
) -> tuple[list[list[Line]], list[tuple[float, list[Line]]]]:
    """All the page's blocks from the top; and those that may be the title, the best first."""
    blocks = _blocks(
        [line for line in lines if _may_entitle(line, clues)], bylines, clues.body_size
    )
    largest = 0.95 * max((block[0].size for block in blocks if " " in block[0].text), default=0)
    titles = []
    for n, block in enumerate(blocks):
        size = block[0].size / clues.body_size
        prominent = size > 1.05 or (size > 0.95 and (n < 4 or block[0].bold))
        if prominent and (score := _score(block, clues, largest)) is not None:
            titles.append((score - 0.02 * n - (len(block) == 1 and block[0] in bylines), block))
    return blocks, sorted(titles, key=lambda title: -title[0])


def full_title(
    title: list[Line], blocks: list[list[Line]], named: list[Line], body_size: float
) -> str:
    """The title, with the subtitle if one stands right under it."""
    text = _text(title)
    below = next((b for b in blocks[blocks.index(title) + 1 :] if overlap(b[0], title[-1])), None)
    if not below or below[0] in named or len(below) > 3:
        return text
    more = _text(below).strip("–—- ")
    near = below[0].baseline - title[-1].baseline < 3 * title[0].size
    enclosed = bool(named) and named[0].baseline > below[0].baseline
    prominent = below[0].size > 1.05 * body_size or below[0].bold
    if not near or is_rubric(more) or _NO_TITLE.search(more) or AFFILIATION.match(more):
        return text
    # The title again in another language is about as long.
    translated = len(text) > 70 and 0.75 < len(more) / len(text) < 1.35
    enclosed = enclosed or below[0].size > 1.3 * body_size or below[0].text[0] in "–—"
    dated = is_date(more)
    if text.endswith(":") or (enclosed and prominent and not translated and not dated):
        return f"{text} {more}" if text[-1] in ":?!.–" or more[0].islower() else f"{text}: {more}"
    return text
