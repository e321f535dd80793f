"""Finds the title and the authors on a page.

Neither is certain alone: a journal's name may be the largest type, and a title may look like a
name. So every large block is paired with every line of names, and the likeliest pair is taken.
"""

import re
from dataclasses import dataclass, replace

from bibgraph.extract.identity.byline import AFFILIATION, SPACED_LETTER, Byline, read_byline
from bibgraph.extract.identity.title import (
    MAX_TITLE_LENGTH,
    Clues,
    alike,
    find_titles,
    full_title,
    overlap,
)
from bibgraph.extract.identity.words import is_date, is_rubric, pattern
from bibgraph.lexicon import fold
from bibgraph.model import Name
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
from bibgraph.read.rows import rows

LIKELY_NAME = 0.5  # the least score of a byline, with all that speaks for it
SURE_NAME = 2.5
LIKELY_PAIR = 3.2
LIKELY_TITLE = 2.0  # for a title with no authors beside it

_LETTERS = re.compile(r"[^\W\d]\W?[^\W\d]")
_REVIEWER = re.compile(pattern("reviewed_by"))
_BY = re.compile(pattern("by"))


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    authors: tuple[Name, ...]
    edited: bool
    lines: list[Line]  # those of the title and the authors


def _is_capitalised(text: str) -> bool:
    """A quick test that spares running text the reading as a byline."""
    words = text.split(maxsplit=5)[:5]
    return 2 * sum(word.islower() for word in words) <= len(words) or "@" in text


def _is_aside(line: Line, clues: Clues) -> bool:
    """Margins and small print name editors and referees."""
    small = line.size < 0.78 * clues.body_size and not line.bold
    return not clues.cover and (line.zone == "furniture" or small)


def _bylines(lines: list[Line], clues: Clues) -> dict[Line, Byline]:
    found = {}
    for before, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        around = [
            o for o in (before, following) if o and alike(o, line) and not _is_capitalised(o.text)
        ]
        if len(around) == 2 and line.text[0].islower():
            continue  # the middle of a sentence: "... was praised / by Anna Berg / as a ..."
        if _is_capitalised(line.text) and (byline := read_byline(line.text)):
            family = fold(byline.names[0].family)
            if len(family) > 2:
                known = 2 * (family in clues.authors) + (family in clues.running)
                byline = byline._replace(score=byline.score + known)
            addressed = following is not None and (
                AFFILIATION.search(following.text, 0, 60)
                or (alike(following, line) and is_date(following.text))
            )
            led = before is not None and _BY.fullmatch(before.text)
            score = byline.score + bool(addressed) + 1.5 * bool(led) - 3 * _is_aside(line, clues)
            found[line] = byline._replace(score=score - 2 * byline.edited)
    reviewers = [line for line in found if _REVIEWER.match(line.text)]
    # In a review, the other names are those of the book under review.
    return {line: found[line] for line in reviewers if not _is_aside(line, clues)} or found


def _distance(title: list[Line], line: Line, lines: list[Line]) -> float:
    """What it costs that other lines stand between a title and a byline."""
    top, bottom = title[0].baseline, title[-1].baseline
    low, high = (bottom, line.baseline) if line.baseline > bottom else (line.baseline, top)
    between = [o for o in lines if low + 2 < o.baseline < high - 2 and overlap(o, line)]
    plain = [o for o in between if 0.7 * line.size < o.size <= line.size and not o.bold]
    cost = 0.15 * len(between) + 0.3 * len(plain)
    cost += min((high - low) / (12 * line.size), 1.0) + (not any(overlap(o, line) for o in title))
    return cost + 0.4 * (line.baseline < top) + (line.size > 1.1 * title[0].size)


def _coauthors(
    first: Line, title: list[Line], lines: list[Line], bylines: dict[Line, Byline]
) -> list[Line]:
    """The lines of names set like `first` and near it, in rows from left to right."""

    def belongs(line: Line) -> bool:
        byline = bylines.get(line)
        if not byline or byline.score < LIKELY_NAME or byline.edited or line in title:
            return False
        weighted = line.bold == first.bold or byline.score >= SURE_NAME
        return alike(line, first) and weighted and line.zone == first.zone

    found = [first]
    for side in (lines[lines.index(first) + 1 :], lines[: lines.index(first)][::-1]):
        level = first.baseline
        for line in side:
            far = abs(line.baseline - level) > 7 * first.size
            if far or (line in title and overlap(line, first)):
                break
            if belongs(line):
                found.append(line)
                level = line.baseline
            elif len(line.text) > 3 and is_rubric(line.text):
                break
    return [line for row in rows(found) for line in sorted(row, key=lambda line: line.left)]


def _authors(named: list[Line], lines: list[Line], bylines: dict[Line, Byline]) -> list[Name]:
    names: list[Name] = []
    read: list[Line] = []  # the lines of a list, where a name may run on from one to the next
    for line in named:
        if line in read:
            continue
        run, found = [line], bylines[line].names
        for below in lines[lines.index(line) + 1 :]:
            close = below.baseline - run[-1].baseline < 1.6 * line.size
            if close and overlap(below, line) and alike(line, below) and below.bold == line.bold:
                run.append(below)
        listing = len(run) > 1 and (len(found) > 1 or "," in line.text)
        whole = read_byline(Flow(run).text) if listing else None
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


def find_heading(page_lines: list[Line], clues: Clues) -> Heading | None:
    lines = sorted(page_lines, key=lambda line: (round(line.baseline), line.left))
    lines = [line for line in lines if line.size and _LETTERS.search(line.text)]
    bylines = _bylines([line for line in lines if len(line.text) < MAX_TITLE_LENGTH], clues)
    sure = {line for line, byline in bylines.items() if byline.score >= SURE_NAME}
    blocks, titles = find_titles(lines, sure, clues)
    if not titles:
        return None
    alone, best = titles[0]
    pairs = [
        (score + min(byline.score, 4.5) - _distance(block, line, lines), block, line)
        for score, block in titles[:6]
        for line, byline in bylines.items()
        if byline.score >= LIKELY_NAME and line not in block
    ]
    pair = max(pairs, key=lambda pair: pair[0], default=None)
    if pair and pair[0] >= max(LIKELY_PAIR, alone):
        _, title, first = pair
        named = _coauthors(first, title, lines, bylines)
        authors = _unlettered(_authors(named, lines, bylines), named, lines)
        text = full_title(title, blocks, named, clues.body_size)
        return Heading(text, authors, bylines[first].edited, title + named)
    if alone >= LIKELY_TITLE:
        return Heading(full_title(best, blocks, [], clues.body_size), (), False, best)
    return None
