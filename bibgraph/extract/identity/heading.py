"""Finds the title and the authors on a page.

Neither is certain alone: a journal's name may be the largest type, and a title may look like a
name. So every large block is paired with every line of names, and the likeliest pair is taken.
"""

import re
from dataclasses import dataclass, replace
from math import log2

from bibgraph.extract.identity.byline import AFFILIATION, SPACED_LETTER, Byline, read_byline
from bibgraph.extract.identity.words import OPENINGS, is_date, is_rubric, pattern
from bibgraph.lexicon import fold
from bibgraph.model import Name
from bibgraph.read.document import SUPERSCRIPTS, Line
from bibgraph.read.flow import Flow
from bibgraph.read.rows import rows

MAX_TITLE_LINES = 10
MAX_TITLE_LENGTH = 400  # characters
LIKELY_NAME = 0.5  # the least score of a byline, with all that speaks for it
LIKELY_PAIR = 3.2
LIKELY_TITLE = 2.0  # for a title with no authors beside it

_TITLE_MARKS = re.compile(rf"\s?[{SUPERSCRIPTS}*∗†‡⋆]+(?=\s|$)")
_NO_TITLE = re.compile(r"www\.|https?:|@|©|ISSN|\bdoi\b|\b[Vv]ol(?:\.|ume) ?\d|\.{4}|^\d\.?\d? \w")
_BY = re.compile(pattern("by"))
_NUMBERED = re.compile(r"\b\d{1,3} ?[-–/(] ?\d|\s\d{1,3}$")  # as issues and pages are


@dataclass(frozen=True, slots=True)
class Clues:
    """What the rest of the file says. The texts are folded."""

    body_size: float
    title: str  # embedded
    authors: str  # embedded, and in the file's name
    running: str  # the running heads of later pages, and e-mail addresses
    cover: bool = False  # the page is a repository's cover sheet


@dataclass(frozen=True, slots=True)
class Heading:
    title: str | None
    authors: tuple[Name, ...]
    edited: bool
    lines: list[Line]  # those of the title and the authors


def _alike(a: Line, b: Line) -> bool:
    return abs(a.size - b.size) < 0.06 * a.size


def _overlap(a: Line, b: Line) -> bool:
    return a.left < b.right and b.left < a.right


def _blocks(lines: list[Line], bylines: dict[Line, Byline], body_size: float) -> list[list[Line]]:
    """Runs of lines in one size that stand under one another. `lines` run from top to bottom."""
    blocks: list[list[Line]] = []
    for line in lines:
        large = line.size > 1.3 * body_size
        for block in blocks[:-5:-1]:
            last = block[-1]
            step = (line.baseline - last.baseline) / line.size
            spaced = step < 1.8 or (step < 2.8 and line.bold and line not in bylines)
            if _alike(last, line) and _overlap(last, line) and spaced:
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


def _title_score(block: list[Line], clues: Clues, largest: float) -> float | None:
    text, first = _text(block), block[0]
    folded = fold(text)
    if (
        len(block) > MAX_TITLE_LINES
        or not 2 < len(text) < MAX_TITLE_LENGTH
        or _NO_TITLE.match(text)
    ):
        return None
    score = (
        min(2.5 * log2(first.size / clues.body_size), 2.5) + first.bold + (first.size >= largest)
    )
    score += 0.5 * (first.text.isupper() and not first.bold) - 2 * bool(_NO_TITLE.search(text))
    score += min(sum(map(str.isalpha, text)) - 20, 16) / 20
    score -= 1.5 * (text[0].islower() and ":" not in text) + 1.5 * bool(_NUMBERED.search(text))
    score -= 1.5 * (first.zone == "furniture" and not clues.cover) + 1.5 * bool(
        AFFILIATION.search(text, 0, 12 if len(text) > 40 else 40)
    )
    score -= 1.5 * (text[-1] in ".," and not first.bold)
    shared = min(len(folded), len(clues.title))
    if shared > 7 and folded[:shared] == clues.title[:shared]:
        score += 2.5
    return score


def _bylines(lines: list[Line], clues: Clues) -> dict[Line, Byline]:
    found = {}
    for before, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if _is_capitalised(line.text) and (byline := read_byline(line.text)):
            family = fold(byline.names[0].family)
            if len(family) > 2:
                known = 2 * (family in clues.authors) + (family in clues.running)
                byline = byline._replace(score=byline.score + known)
            addressed = following is not None and AFFILIATION.search(following.text, 0, 60)
            aside = line.zone == "furniture" and not clues.cover
            led = before is not None and _BY.fullmatch(before.text)
            score = byline.score + bool(addressed) + 1.5 * bool(led) - 2 * aside
            found[line] = byline._replace(score=score - 2 * byline.edited)
    return found


def _distance(title: list[Line], line: Line, lines: list[Line]) -> float:
    """What it costs that other lines stand between a title and a byline."""
    top, bottom = title[0].baseline, title[-1].baseline
    low, high = (bottom, line.baseline) if line.baseline > bottom else (line.baseline, top)
    between = [o for o in lines if low + 2 < o.baseline < high - 2 and _overlap(o, line)]
    cost = sum(0.15 if o.size > line.size or o.bold else 0.45 for o in between)
    cost += min((high - low) / (12 * line.size), 1.0)
    return cost + 0.4 * (line.baseline < top) + (line.size > 1.1 * title[0].size)


def _coauthors(
    first: Line, title: list[Line], lines: list[Line], bylines: dict[Line, Byline]
) -> list[Line]:
    """The lines of names set like `first` and near it, in rows from left to right."""

    def belongs(line: Line) -> bool:
        byline = bylines.get(line)
        like = _alike(line, first) and line.bold == first.bold and line.zone == first.zone
        return bool(like and byline and byline.score >= 0.5 and not byline.edited) and (
            line not in title
        )

    found = [first]
    for side in (lines[lines.index(first) + 1 :], lines[: lines.index(first)][::-1]):
        level = first.baseline
        for line in side:
            if abs(line.baseline - level) > 7 * first.size or (
                line in title and _overlap(line, first)
            ):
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
            if close and _overlap(below, line) and _alike(line, below) and below.bold == line.bold:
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


def _full_title(
    title: list[Line], blocks: list[list[Line]], named: list[Line], body_size: float
) -> str:
    """The title, with the subtitle if one stands right under it."""
    text = _text(title)
    below = next((b for b in blocks[blocks.index(title) + 1 :] if _overlap(b[0], title[-1])), None)
    if not below or below[0] in named or len(below) > 3:
        return text
    more = _text(below).strip("–—- ")
    near = below[0].baseline - title[-1].baseline < 3 * title[0].size
    enclosed = bool(named) and named[0].baseline > below[0].baseline
    prominent = below[0].size > 1.05 * body_size or below[0].bold
    if not near or is_rubric(more) or _NO_TITLE.search(more) or AFFILIATION.match(more):
        return text
    # The title again in another language is about as long, and has a colon if the title has.
    translated = len(text) > 70 and 0.75 < len(more) / len(text) < 1.35
    enclosed = enclosed or below[0].size > 1.3 * body_size or below[0].text[0] in "–—"
    dated = is_date(more)
    if text.endswith(":") or (enclosed and prominent and not translated and not dated):
        return f"{text} {more}" if text[-1] in ":?!.–" or more[0].islower() else f"{text}: {more}"
    return text


def find_heading(page_lines: list[Line], clues: Clues) -> Heading | None:
    lines = sorted(page_lines, key=lambda line: (round(line.baseline), line.left))
    lines = [line for line in lines if line.size and sum(map(str.isalpha, line.text[:40])) > 1]
    bylines = _bylines([line for line in lines if len(line.text) < MAX_TITLE_LENGTH], clues)
    sure = {line: byline for line, byline in bylines.items() if byline.score >= 2.5}
    blocks = _blocks([line for line in lines if _may_entitle(line, clues)], sure, clues.body_size)
    largest = 0.95 * max((b[0].size for b in blocks if " " in b[0].text), default=0)
    titles = [
        (score - 0.02 * n - (len(block) == 1 and block[0] in sure), block)
        for n, block in enumerate(blocks)
        if block[0].size > 0.95 * clues.body_size
        and (n < 4 or block[0].bold or block[0].size > 1.05 * clues.body_size)
        and (score := _title_score(block, clues, largest)) is not None
    ]
    pairs = [
        (score + min(byline.score, 4.5) - _distance(block, line, lines), block, line)
        for score, block in sorted(titles, key=lambda title: -title[0])[:6]
        for line, byline in bylines.items()
        if byline.score >= LIKELY_NAME and line not in block
    ]
    best = max(titles, key=lambda title: title[0], default=None)
    pair = max(pairs, key=lambda pair: pair[0], default=None)
    if pair and best and pair[0] >= max(LIKELY_PAIR, best[0]):
        _, title, first = pair
        named = _coauthors(first, title, lines, bylines)
        authors = _unlettered(_authors(named, lines, bylines), named, lines)
        text = _full_title(title, blocks, named, clues.body_size)
        return Heading(text, authors, bylines[first].edited, title + named)
    if best and best[0] >= LIKELY_TITLE:
        return Heading(_full_title(best[1], blocks, [], clues.body_size), (), False, best[1])
    return None


def _is_capitalised(text: str) -> bool:
    """A quick test that spares running text the reading as a byline."""
    words = text.split(maxsplit=5)[:5]
    return 2 * sum(word.islower() for word in words) <= len(words) or "@" in text
