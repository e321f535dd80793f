"""Finds the title and the authors on a page.

Neither is certain alone: a journal's name may be the largest type, and a title may look like a
name. So every large block is paired with every line of names, and the likeliest pair is taken.
"""

import re
from dataclasses import dataclass, replace
from itertools import islice

from bibgraph.extract.identity.byline import AFFILIATION, SPACED_LETTER, Byline, read_byline
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.credits import BY, bylines_of
from bibgraph.extract.identity.surnames import with_both_surnames
from bibgraph.extract.identity.title import (
    MAX_TITLE_LENGTH,
    alike,
    find_titles,
    full_title,
    is_numbered,
    overlap,
)
from bibgraph.extract.identity.weights import (
    BEST_NAME,
    DISTANCE,
    LIKELY_NAME,
    LIKELY_PAIR,
    LIKELY_TITLE,
    total,
)
from bibgraph.extract.identity.words import is_rubric
from bibgraph.model import Name
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
from bibgraph.read.rows import rows

AFFILIATION_LINES = 2
PLAIN_SIZE, LARGER = 0.7, 1.1  # of another line's size
NEXT_LINE = 1.6  # in type sizes, the furthest that a list of names runs on
SET_APART = 1.5  # times the step between a title's lines
TITLES_TRIED = 6
COAUTHOR_REACH = 7  # in type sizes, from one line of names to the next

_LETTERS = re.compile(r"[^\W\d]\W?[^\W\d]")


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    authors: tuple[Name, ...]
    edited: bool
    lines: list[Line]  # those of the title and the authors
    score: float = 0.0
    sure: bool = False  # of the authors
    numbered: bool = False  # as a chapter


def _distance(title: list[Line], line: Line, lines: list[Line]) -> float:
    """What it costs that other lines stand between a title and a byline."""
    top, bottom = title[0].baseline, title[-1].baseline
    low, high = (bottom, line.baseline) if line.baseline > bottom else (line.baseline, top)
    between = [o for o in lines if low + 2 < o.baseline < high - 2 and overlap(o, line)]
    plain = [o for o in between if PLAIN_SIZE * line.size < o.size <= line.size and not o.bold]
    cost = DISTANCE["for each line between"] * len(between)
    cost += DISTANCE["for each plain line between"] * len(plain)
    height = DISTANCE["for each line's height"] * (high - low) / line.size
    signs = {
        "not in line": not any(overlap(o, line) for o in title),
        "byline above": line.baseline < top,
        "byline larger": line.size > LARGER * title[0].size,
    }
    cost += min(height, DISTANCE["most for height"]) + total(DISTANCE, signs)
    led = BY.fullmatch(lines[lines.index(line) - 1].text)
    return min(cost, DISTANCE["most after 'by'"]) if led else cost


def _coauthors(
    first: Line, title: list[Line], lines: list[Line], bylines: dict[Line, Byline]
) -> list[Line]:
    """The lines of names set like `first` and near it, in rows from left to right."""

    editors = bylines[first].edited

    def belongs(line: Line) -> bool:
        byline = bylines.get(line)
        if not byline or byline.score < LIKELY_NAME or line in title:
            return False
        if byline.edited and not editors:
            return False
        styled = line.bold == first.bold and line.text.isupper() == first.text.isupper()
        weighted = styled or byline.sure
        return alike(line, first) and weighted and line.zone == first.zone

    found = [first]
    for side in (lines[lines.index(first) + 1 :], lines[: lines.index(first)][::-1]):
        level = first.baseline
        for line in side:
            far = abs(line.baseline - level) > COAUTHOR_REACH * first.size
            if far or (line in title and overlap(line, first)):
                break
            if belongs(line):
                found.append(line)
                level = line.baseline
            elif len(line.text) > 3 and is_rubric(line.text):
                break
    return [line for row in rows(found) for line in sorted(row, key=lambda line: line.left)]


def _authors(
    named: list[Line], lines: list[Line], bylines: dict[Line, Byline], clues: Clues
) -> list[Name]:
    names: list[Name] = []
    read: list[Line] = []  # the lines of a list, where a name may run on from one to the next
    for line in named:
        if line in read:
            continue
        run, found = [line], bylines[line].names
        for below in lines[lines.index(line) + 1 :]:
            close = below.baseline - run[-1].baseline < NEXT_LINE * line.size
            if close and overlap(below, line) and alike(line, below) and below.bold == line.bold:
                run.append(below)
        listing = len(run) > 1 and (len(found) > 1 or "," in line.text)
        whole = read_byline(Flow(run).text, clues) if listing else None
        if whole and len(whole.names) > len(found):
            found, read = whole.names, run
        names += [name for name in found if name not in names]
    return names


def _unlettered(names: list[Name], named: list[Line], lines: list[Line]) -> tuple[Name, ...]:
    """Takes off the raised letters that point to affiliations, which read as part of the name."""
    addressed = any(
        re.match(r"a ?[A-Z]", line.text) and (line.text[1] != " " or AFFILIATION.search(line.text))
        for line in lines
    )
    apart = any(SPACED_LETTER.search(line.text) for line in named)
    if apart or not addressed or not all(name.family[-1] in "abcdefgh" for name in names):
        return tuple(names)
    return tuple(replace(name, family=name.family[:-1] or name.family) for name in names)


def _drop_title_ends(lines: list[Line], bylines: dict[Line, Byline]) -> None:
    """A title may end in a name: that line is set like those above, and the byline otherwise."""
    for top, above, line, below in zip(lines, lines[1:], lines[2:], lines[3:], strict=False):
        if (
            line in bylines
            and below in bylines
            and bylines[below].sure
            and not (above in bylines and bylines[above].sure)
        ):
            step = line.baseline - above.baseline
            in_step = (
                abs(above.baseline - top.baseline - step) < 1
                and below.baseline - line.baseline > SET_APART * step
            )
            if in_step and alike(top, line) and above.text.isupper() == line.text.isupper():
                del bylines[line]


def find_heading(page_lines: list[Line], clues: Clues) -> Heading | None:
    lines = sorted(page_lines, key=lambda line: (round(line.baseline), line.left))
    lines = [line for line in lines if line.size and _LETTERS.search(line.text)]
    bylines = bylines_of([line for line in lines if len(line.text) < MAX_TITLE_LENGTH], clues)
    _drop_title_ends(lines, bylines)
    sure = {line for line, byline in bylines.items() if byline.sure}
    blocks, titles = find_titles(lines, sure, clues, page_lines)
    if not titles:
        return None
    alone, best = titles[0]
    pairs = [
        (score + min(byline.score, BEST_NAME) - _distance(block, line, lines), block, line)
        for score, block in titles[:TITLES_TRIED]
        for line, byline in bylines.items()
        if byline.score >= LIKELY_NAME and line not in block
    ]
    pair = max(pairs, key=lambda pair: pair[0], default=None)
    if pair and pair[0] >= max(LIKELY_PAIR, alone):
        score, title, first = pair
        named = _coauthors(first, title, lines, bylines)
        authors = _unlettered(_authors(named, lines, bylines, clues), named, lines)
        below = lines[lines.index(named[0]) : lines.index(named[-1]) + 1 + AFFILIATION_LINES]
        notes = (o for o in lines if o.size < clues.body_size and AFFILIATION.search(o.text))
        authors = with_both_surnames(authors, " ".join(o.text for o in (*below, *islice(notes, 1))))
        text = full_title(title, blocks, named, clues.body_size)
        edited = any(bylines[line].edited for line in named)
        numbered = is_numbered(title, page_lines, clues.body_size)
        certain = bylines[first].sure or edited
        return Heading(text, authors, edited, title + named, score, certain, numbered)
    if alone >= LIKELY_TITLE:
        text = full_title(best, blocks, [], clues.body_size)
        return Heading(
            text, (), False, best, alone, False, is_numbered(best, page_lines, clues.body_size)
        )
    return None
