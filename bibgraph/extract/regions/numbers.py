"""Where the notes start: each number that may open one is scored, and the best sequence is decoded.

A beam search runs over the whole document, with the latest note's number as its state. So a number
that OCR misread is filled in from its neighbours, and one that merely opens a line is passed over.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bibgraph.extract.grammar import BACKWARD, OPENING_QUOTES, SIGNAL_FIRST, UNIT
from bibgraph.extract.regions.headings import Heading
from bibgraph.extract.regions.type import APART, Type
from bibgraph.read.document import LOWER, SUPERSCRIPTS, Line

# Log odds, more or less, that a number opens a note.
WEIGHTS = {
    "prior": -4.0,
    "raised": 3.0,
    "small type": 2.5,
    "marked on its page": 2.0,
    "marked on an earlier page": 1.3,
    "under a heading of notes": 3.0,
    "under a heading of references": -5.0,
    "worded like a note": 1.5,
    "after a full stop": 0.7,
    "apart": 0.7,
    "after an unfinished citation": -4.0,
    "no capital follows": -1.5,
    "in square brackets": -2.0,
    "like a heading or a table": -5.0,
    "inside a line": -1.5,
    "illegible": 0.0,
}
# What a step from one number to another adds.
NEXT, EACH_SKIPPED, RESTART, JUMP, MISREAD = 2.5, -1.3, 1.0, -2.5, 0.6
BEAM = 8
ODD = -3.0  # for a number that is not set as most of the likely ones are
MOST = 0.7
HEADING_REACH = 130  # lines with no number, after which a heading of notes no longer counts

_RAISED = f"[{SUPERSCRIPTS}]"
_LABEL = re.compile(
    rf"\(?(?P<raised>{_RAISED}{{1,4}})(?: ?[.)⁾-])? ?"
    rf"|[(\[]?(?P<plain>[1-9][0-9]{{0,3}})(?: ?[.·)\]]| -|-(?=\D))?(?: |$|(?=[^\W\da-z]|[“‘„«\"']))"
    r"|(?P<sign>[*†‡∗]+) ?"
)
_ILLEGIBLE = re.compile(
    r"(?:[^\w\s(\[“‘„«]{1,2}\d?|[Il]\d?\.?|[1iIl][sSoOiIl]|\d[.\s]\d|[rI\d][rIJOo\d][.·])"
    r" (?=[A-Z“‘\"'])|'\d?(?=[A-Z])"
)
_LOST = re.compile("(?=[A-Z])")  # at the top of a scan's notes
_INSIDE = re.compile(
    rf"[.)\]”’/] (?:(?P<raised>{_RAISED}{{1,3}}) ?|(?P<plain>[1-9]\d{{0,2}})\.? )(?=[A-Z]|$)"
)
_MARK = re.compile(f"{_RAISED}(?<=[^\n{SUPERSCRIPTS}].)(?<!\n\\(.){_RAISED}{{0,3}}")
_UNFINISHED = re.compile(rf"(?:[,–-]|(?<![^\s(]){UNIT}|\b[Vv]ol\.|\b[Nn]o\.)$")
_LEADER = re.compile(r"(?:\. ?){5}|^[\d\W]+$")


class Start(NamedTuple):
    line: int
    start: int  # of the label in the line
    end: int
    number: int | None  # 0 for an asterisk or a dagger; None if it is illegible
    raised: bool
    marked: bool  # its page, or the page before, has its mark
    headed: bool  # it stands under a heading of notes
    score: float


def label_of(text: str) -> tuple[int, int] | None:
    """The number that a line opens with, and where the rest of the line starts."""
    found = _LABEL.match(text)
    return (_number(found), found.end()) if found else None


def _number(found: re.Match[str]) -> int:
    return int(found["plain"] or (found["raised"] or "0").translate(LOWER))


def _marks(lines: Sequence[Line]) -> dict[int, set[int]]:
    texts = defaultdict(list)
    for line in lines:
        texts[line.page].append("" if line.text.isascii() else line.text)
    return {
        page: {int(mark.translate(LOWER)) for mark in _MARK.findall("\n" + "\n".join(own))}
        for page, own in texts.items()
    }


def _candidates(
    lines: Sequence[Line], headings: dict[int, Heading], noted: set[int], type_: Type
) -> Iterator[Start]:
    marks = _marks(lines)
    first_marked: dict[int | None, int] = {n: page for page in reversed(marks) for n in marks[page]}
    under: Heading | None = None
    since = 0
    for at, line in enumerate(lines):
        text, small = line.text, type_.is_small(line)
        if at in headings:
            under, since = headings[at], at
        elif at - since > HEADING_REACH and (under == "notes" or not small):
            under = None
        if under is None and line.page in noted:
            under, since = "notes", at
        found: list[re.Match[str]] = []
        opening = _LABEL.match(text)
        if not opening and (small or under == "notes") and line.page in type_.scanned:
            top = small and line.gap and not type_.is_small(lines[at - 1])
            opening = _ILLEGIBLE.match(text) or (_LOST.match(text) if top else None)
        if opening:
            found.append(opening)
            since = at
        if small or under == "notes":
            found += _INSIDE.finditer(text, opening.end() if opening else 0)
        for label in found:
            legible, inside = label.re in (_LABEL, _INSIDE), label.re is _INSIDE
            number = _number(label) if legible else None
            raised = legible and bool(label["raised"])
            start = label.start() + 2 * inside
            above = text[: start - 1] if inside else lines[at - 1].text if at else "."
            rest = text[label.end() :] or (lines[at + 1].text if at + 1 < len(lines) else "")
            marked = number in marks[line.page]
            apart = not inside and (line.gap is None or type_.spacing(line) > APART)
            signs = {
                "prior": True,
                "raised": raised and not inside,
                "small type": small,
                "marked on its page": marked and not (inside and raised),
                "marked on an earlier page": not (marked or small or raised or inside or under)
                and first_marked.get(number, line.page) < line.page,
                "under a heading of notes": under == "notes",
                "under a heading of references": under == "list" and not (marked and apart),
                "worded like a note": bool(SIGNAL_FIRST.match(rest) or BACKWARD.search(rest)),
                "after a full stop": above[-1] in ".?!)”’\"'",
                "apart": apart,
                "after an unfinished citation": not (apart or raised)
                and _UNFINISHED.search(above[-12:]) is not None,
                "no capital follows": not (rest[:1].isupper() or rest[:1] in OPENING_QUOTES),
                "in square brackets": text[start] == "[",
                "like a heading or a table": line.size > 1.1 * type_.size
                or (line.bold and not small)
                or _LEADER.search(rest) is not None,
                "inside a line": inside and not raised,
                "illegible": not legible,
            }
            score = sum(WEIGHTS[sign] for sign, holds in signs.items() if holds)
            if score + NEXT > 0:
                near = marked or number in marks.get(line.page - 1, ())
                yield Start(at, start, label.end(), number, raised, near, under == "notes", score)


def _consistent(starts: list[Start], lines: Sequence[Line], type_: Type) -> list[Start]:
    """Penalises the starts that are not small or raised, where most of the likely ones are."""
    likely = [start for start in starts if start.score > 0]
    small = sum(type_.is_small(lines[start.line]) for start in likely) > MOST * len(likely)
    raised = sum(start.raised for start in likely) > MOST * len(likely) and not type_.scanned

    def is_odd(start: Start) -> bool:
        odd_size = small and not (start.raised or start.headed or type_.is_small(lines[start.line]))
        return odd_size or (raised and not (start.raised or start.headed or start.number == 0))

    return [s._replace(score=s.score + ODD) if is_odd(s) else s for s in starts]


class _Path(NamedTuple):
    score: float
    start: Start | None
    before: "_Path | None"


def _steps(last: int, start: Start, rough: bool) -> Iterator[tuple[int, float]]:
    """The numbers that a start may have after the note `last`, with what each adds."""
    number = start.number
    if number is None:
        yield last + 1, MISREAD if last else RESTART
    elif number == last + 1:
        yield number, NEXT if last else RESTART
    else:
        skipping = NEXT + EACH_SKIPPED * (number - last - 1) if number > last else JUMP
        yield number, RESTART if number == 1 and not start.start else max(skipping, JUMP)
        if rough and last and number < 1000 and not start.start:
            yield last + 1, MISREAD - 1


def decode(
    lines: Sequence[Line], headings: dict[int, Heading], noted: set[int], type_: Type
) -> list[Start]:
    """The starts of the notes, in order. `noted` are the pages whose running head says "Notes"."""
    beam = {0: _Path(0.0, None, None)}
    unnumbered = []
    for start in _consistent(list(_candidates(lines, headings, noted, type_)), lines, type_):
        line = lines[start.line]
        if start.number == 0:
            if start.score + RESTART > 0 and type_.is_low(line) and type_.is_small(line):
                unnumbered.append(start)
            continue
        for last, path in list(beam.items()):
            for number, gain in _steps(last, start, line.page in type_.scanned):
                score = path.score + start.score + gain
                if number not in beam or score > beam[number].score:
                    beam[number] = _Path(score, start._replace(number=number), path)
        if len(beam) > BEAM:
            beam = dict(sorted(beam.items(), key=lambda state: -state[1].score)[:BEAM])
    starts = []
    best: _Path | None = max(beam.values(), key=lambda path: path.score)
    while best and best.start:
        starts.append(best.start)
        best = best.before
    return sorted(starts + unnumbered, key=lambda start: start[:2])
