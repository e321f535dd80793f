"""Finds the title and the authors on a page.

Neither is certain alone: a journal's name may be the largest type, and a title may look like a
name. So every large block is paired with every line of names, and the likeliest pair is taken.
"""

import re
from dataclasses import dataclass, replace

from bibgraph.extract.identity.byline import AFFILIATION, NOT_BY, SPACED_LETTER, Byline, read_byline
from bibgraph.extract.identity.clues import Clues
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
    BYLINE,
    DISTANCE,
    LIKELY_NAME,
    LIKELY_PAIR,
    LIKELY_TITLE,
    total,
)
from bibgraph.extract.identity.words import is_date, is_rubric, pattern
from bibgraph.lexicon import fold
from bibgraph.model import Name
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
from bibgraph.read.rows import rows
from bibgraph.works.vocabulary import phrases

SMALL_PRINT = 0.78  # of the body's size
AFFILIATION_LINES = 2
TITLES_TRIED = 6
COAUTHOR_REACH = 7  # in type sizes, from one line of names to the next

_LETTERS = re.compile(r"[^\W\d]\W?[^\W\d]")
_REVIEWER = re.compile(pattern("reviewed_by"))
_BY = re.compile(
    rf"{pattern('by')}:?|.{{0,60}}\b{pattern('submitted')}.{{0,40}} {pattern('by')} ?:?"
)
_EDITED_BY = re.compile(rf"{pattern('edited_by')}:?")
_EDITORS = re.compile(rf"\(?(?i:{phrases('names', 'editor_marks')})\.?\)?")
_THESIS = re.compile(rf"\b{pattern('thesis')}\b")
_JURY = re.compile(rf".{{0,30}}\b{pattern('jury')}(?!\w).{{0,30}}")
_EPIGRAPH = re.compile(
    r"[—–―-] ?\w|.*(?:\(\d{2,4} ?[-–] ?\d{2,4}[^)]*\)|\d{4} ?[-–] ?\d{4}\.?)$"
)  # who said it, or their dates


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    authors: tuple[Name, ...]
    edited: bool
    lines: list[Line]  # those of the title and the authors
    score: float = 0.0
    sure: bool = False  # of the authors
    numbered: bool = False  # as a chapter


def _is_capitalised(text: str) -> bool:
    """A quick test that spares running text the reading as a byline."""
    words = text.split(maxsplit=5)[:5]
    return 2 * sum(word.islower() for word in words) <= len(words) or "@" in text


def _may_name(text: str) -> bool:
    spaced = len(text) < 40 and 4 * text.count(" ") > len(text)
    text = text.lower() if text.startswith("by ") and not _is_capitalised(text) else text
    return (
        _is_capitalised(text) or spaced or (len(text) < 60 and text.islower())
    ) and not _EPIGRAPH.match(text)


def _is_aside(line: Line, clues: Clues) -> bool:
    """Margins and small print name editors and referees."""
    small = line.size < SMALL_PRINT * clues.body_size and not line.bold
    small_capitals = clues.scanned and line.text.isupper()
    return not clues.cover and (line.zone == "furniture" or (small and not small_capitals))


def _in_place(
    byline: Byline, line: Line, before: Line | None, following: Line | None, clues: Clues
) -> Byline:
    """The byline with all that its surroundings say for and against it."""
    family = fold(byline.names[0].family)
    labelled = (before and _EDITED_BY.fullmatch(before.text)) or (
        following
        and _EDITORS.fullmatch(following.text)
        and following.size > SMALL_PRINT * line.size
        and following.size > clues.body_size
    )
    telling = len(family) > 2 and not (clues.is_word(family) and byline.score < LIKELY_NAME)
    signs = {
        "in the file's name or properties": telling and family in clues.named,
        "in a running head or address": telling and family in clues.running,
        "above an affiliation or date": following
        and (
            AFFILIATION.search(following.text, 0, 60)
            or (alike(following, line) and is_date(following.text))
        ),
        "after 'by'": labelled or (before and _BY.fullmatch(before.text)),
        "runs on as a sentence": len(line.text) > 50
        and following
        and alike(following, line)
        and sum(map(str.islower, line.text.split()[-2:])) > 1
        and "@" not in line.text
        and not AFFILIATION.search(line.text),
        "small print": _is_aside(line, clues),
        "editors": byline.edited or labelled,
    }
    score = byline.score + total(BYLINE, signs)
    return Byline(byline.names, score, bool(signs["editors"]))


def _bylines(lines: list[Line], clues: Clues) -> dict[Line, Byline]:
    found = {}
    thesis = any(len(line.text) < 80 and _THESIS.search(line.text) for line in lines)
    jury = False  # the names that follow are those of examiners, or of a series' editors
    for before, line, following in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        led = before is not None and _BY.fullmatch(before.text) is not None
        supervised = thesis and _EDITED_BY.match(line.text)
        jury = not led and (
            jury
            or bool(
                supervised
                or (
                    len(line.text) < 50
                    and _JURY.fullmatch(line.text)
                    and line.size < 1.4 * clues.body_size
                )
            )
        )
        if (
            jury
            or not _may_name(line.text)
            or (before and NOT_BY.fullmatch(before.text.removesuffix(" by")))
        ):
            continue
        around = [o for o in (before, following) if o and alike(o, line) and not _may_name(o.text)]
        if line.text[0].islower() and len(around) > (not line.text.islower()):
            continue  # the middle of a sentence: "... was praised / by Anna Berg / as a ..."
        if byline := read_byline(line.text, clues):
            found[line] = _in_place(byline, line, before, following, clues)
    reviewers = [line for line in found if _REVIEWER.match(line.text)]
    # In a review, the other names are those of the book under review.
    return {line: found[line] for line in reviewers if not _is_aside(line, clues)} or found


def _distance(title: list[Line], line: Line, lines: list[Line]) -> float:
    """What it costs that other lines stand between a title and a byline."""
    top, bottom = title[0].baseline, title[-1].baseline
    low, high = (bottom, line.baseline) if line.baseline > bottom else (line.baseline, top)
    between = [o for o in lines if low + 2 < o.baseline < high - 2 and overlap(o, line)]
    plain = [o for o in between if 0.7 * line.size < o.size <= line.size and not o.bold]
    cost = DISTANCE["for each line between"] * len(between)
    cost += DISTANCE["for each plain line between"] * len(plain)
    height = DISTANCE["for each line's height"] * (high - low) / line.size
    signs = {
        "not in line": not any(overlap(o, line) for o in title),
        "byline above": line.baseline < top,
        "byline larger": line.size > 1.1 * title[0].size,
    }
    cost += min(height, DISTANCE["most for height"]) + total(DISTANCE, signs)
    led = _BY.fullmatch(lines[lines.index(line) - 1].text)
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
            close = below.baseline - run[-1].baseline < 1.6 * line.size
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
                and below.baseline - line.baseline > 1.5 * step
            )
            if in_step and alike(top, line) and above.text.isupper() == line.text.isupper():
                del bylines[line]


def find_heading(page_lines: list[Line], clues: Clues) -> Heading | None:
    lines = sorted(page_lines, key=lambda line: (round(line.baseline), line.left))
    lines = [line for line in lines if line.size and _LETTERS.search(line.text)]
    bylines = _bylines([line for line in lines if len(line.text) < MAX_TITLE_LENGTH], clues)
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
        notes = [
            line for line in lines if line.size < clues.body_size and AFFILIATION.search(line.text)
        ]
        authors = with_both_surnames(authors, " ".join(line.text for line in (*below, *notes[:1])))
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
