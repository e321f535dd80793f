"""Split a list's lines into entries, by its numbering or else by its own layout.

The words of a line give a first guess at whether it opens an entry. From those guesses the list's
habits are learned (hanging or first-line indent, extra space, short last lines, a closing full
stop), and the guesses are made again with them: naive Bayes, fitted by expectation-maximisation.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import exp, log

from bibgraph.extract.regions import cues
from bibgraph.read.document import Line
from bibgraph.works.person import PLAIN_AND
from bibgraph.works.vocabulary import PLACE, roles
from bibgraph.works.years import YEAR_DIGITS

ROUNDS = 4
SURE = 3.0  # log odds
INDENT = 0.45  # type sizes
NEIGHBOURS = 8  # lines to either side whose left edges are compared
MAX_SKIPPED_NUMBERS = 3

_DATING = re.compile(rf"([(\[]?){YEAR_DIGITS}[a-z]?([)\]]?[.,:]?) (?=[^\d\sa-z])")
_INITIAL = re.compile(rf"[ .]{cues.CAPITAL}\.$")
_BEFORE_COLON = re.compile(r"(?:\w+ )?(\w+): ")
_LEADS_ON = re.compile(rf"(?:[,;:&/(–-]|\b(?:{PLAIN_AND}|[Ii]n|by|of|the|von)|, eds?\.)$")


@dataclass(frozen=True, slots=True)
class Block:
    lines: Sequence[Line]
    label: str | None = None
    offset: int = 0  # where the text starts, after the label


def split(lines: list[Line], paged: bool) -> list[Block]:
    if not lines:
        return []
    if labelled := _numbered(lines) or _tagged(lines):
        ends = [*list(labelled)[1:], len(lines)]
        return [
            Block(_up_to_break(lines[start:end]), *label)
            for (start, label), end in zip(labelled.items(), ends, strict=True)
        ]
    odds = dict(enumerate(_opening_odds(lines, paged), 1))
    starts = [0, *(at for at, value in odds.items() if value > 0), len(lines)]
    undated = {
        start
        for start, end in pairwise(starts)
        if not any(cues.YEAR.search(line.text) for line in lines[start:end])
    }
    if len(undated) < len(starts) / 3:  # so an undated block probably continues an entry
        rests = {at for at in undated if odds.get(at, SURE) < SURE}
        rests |= {
            end
            for start, end in pairwise(starts[:-1])
            if start in undated and start not in rests
            if _breaks_off(lines[end - 1]) or _is_rest(lines[end - 1].text, lines[end].text)
        }
        starts = [at for at in starts if at not in rests]
    return [block for start, end in pairwise(starts) for block in _by_year(lines[start:end])]


def _breaks_off(line: Line) -> bool:
    """Whether it is full, and ends in the middle of a phrase."""
    return line.text[-1].isalpha() and line.slack < 3 * line.size and "/" not in line.text


def _is_rest(above: str, text: str) -> bool:
    """Whether a line goes on with an undated entry, though it is set as if it opened one."""
    if (place := _BEFORE_COLON.match(text)) and PLACE in roles(place[1]):
        return not cues.NAME_FIRST.match(text)
    named = cues.NAME_FIRST.match(text) or cues.DATED_NAME.match(text)
    return not (named or cues.SAME_AUTHOR.match(text)) and above[-1] != "."


def _by_year(lines: list[Line]) -> Iterator[Block]:
    """Part the works listed under one name: each opens a line with a year, set as the first is."""
    start, dating, opened_line = 0, None, False
    for at, line in enumerate(lines):
        year = _DATING.search(line.text, 0, 70)
        if year and dating is None:
            dating, opened_line = year.groups(), year.start() == 0
        elif year and year.start() == 0 and year.groups() == dating:
            above = lines[at - 1]
            ended = above.text[-1] == "." and (opened_line or above.slack > 3 * above.size)
            if ended and sum(len(rest.text) for rest in lines[at : at + 2]) > 30:
                yield Block(lines[start:at])
                start = at
    yield Block(lines[start:])


def _up_to_break(lines: list[Line]) -> list[Line]:
    for at, line in enumerate(lines[1:], 1):
        if (line.gap or 0) > 2.6 * line.size and lines[at - 1].text.endswith("."):
            return lines[:at]
    return lines


def _numbered(lines: list[Line]) -> dict[int, tuple[str, int]]:
    """The lines whose numbers count upwards, with each number and its length."""
    numbers = [(at, *n) for at, line in enumerate(lines) if (n := cues.number_of(line.text))]
    chain: dict[int, tuple[str, int]] = {}
    last, bracketed = None, False
    for index, (at, number, offset) in enumerate(numbers):
        following = [n for _, n, _ in numbers[index + 1 : index + 4]]
        if last is None:
            bracketed = lines[at].text[0] == "["
            fits = number + 1 in following or (at == 0 and (number == 1 or bracketed))
        elif bracketed != (lines[at].text[0] == "["):
            fits = False
        elif number == last + 1:
            rival = following[:1] == [number] and cues.opens_entry(
                lines[numbers[index + 1][0]].text
            )
            fits = not rival or cues.opens_entry(lines[at].text)
        else:
            near = last < number <= last + MAX_SKIPPED_NUMBERS
            fits = bracketed or (last + 1 not in following and (near or number + 1 in following))
        if fits:
            chain[at], last = (str(number), offset), number
    unlabelled = sum(cues.NAME_FIRST.match(line.text) is not None for line in lines)
    return chain if len(chain) >= max(len(lines) / 12, unlabelled / 2) else {}


def _tagged(lines: list[Line]) -> dict[int, tuple[str, int]]:
    tags = {
        at: (m[1], m.end()) for at, line in enumerate(lines) if (m := cues.TAG.match(line.text))
    }
    return tags if 0 in tags and len(tags) >= len(lines) / 8 else {}


def _dashed_year(text: str, dash: re.Match[str]) -> bool:
    return dash[0][-1] == " " and cues.YEAR_FIRST.match(text, dash.end()) is not None


def _word_odds(line: Line, above: Line) -> float:
    """The log odds that a line opens an entry, going by words alone."""
    text = line.text
    dash = cues.SAME_AUTHOR.match(text)
    drawn = dash and text[0] in ".," and above.text[-1] == "."  # only what follows it is text
    if text[0] in cues.BULLETS or drawn or (dash and _dashed_year(text, dash)):
        return 2 * SURE
    if cues.NAME_FIRST.match(text):
        odds = 2.5
    elif dash and (len(dash[0]) > 3 or not text[dash.end() :][:1].islower()):
        odds = 2.0 if len(dash[0]) > 2 or cues.YEAR.search(text[:30]) else 0.0
    elif cues.MAYBE_NAME.match(text) or (text[0] == "(" and cues.YEAR_FIRST.match(text)):
        odds = 0.5
    elif text[0].isupper() or cues.YEAR_FIRST.match(text):
        odds = -1.5
    else:
        odds = -3.5
    ending = above.text[-6:]
    return odds - (3.5 if _LEADS_ON.search(ending) else 1.5 if _INITIAL.search(ending) else 0)


def _habits(lines: list[Line]) -> list[list[tuple[str, bool]]]:
    """For each line after the first, the features of layout that can be seen on it."""
    gaps = sorted(line.gap for line in lines[1:] if line.gap)
    leading = min(gaps[len(gaps) // 5], 2.1 * lines[0].size) if gaps else 0.0
    columns = defaultdict(list)
    for line in lines:
        columns[line.page, line.column].append(line)
    indented = {}
    for column in columns.values():
        lefts = [line.left for line in column]
        for at, line in enumerate(column):
            near = lefts[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1]
            if max(near) - min(near) > INDENT * line.size:
                indented[line] = line.left - min(near) > INDENT * line.size
    habits = []
    for above, line in pairwise(lines):
        first_word = (line.right - line.left) * (line.text + " ").index(" ") / len(line.text)
        seen = [("stop", above.text[-1] == "."), ("short", above.slack > first_word + line.size)]
        if line in indented:
            seen.append(("indent", indented[line]))
        if line.gap:
            seen.append(("space", line.gap > leading + 0.17 * line.size))
        habits.append(seen)
    return habits


def _opening_odds(lines: list[Line], paged: bool) -> list[float]:
    """For each line after the first, the log odds that it opens an entry."""
    words = [_word_odds(line, above) for above, line in pairwise(lines)]
    habits = _habits(lines)
    if not paged:  # the file marks its paragraphs, so a break is strong evidence
        words = [
            w + 2 * SURE * (("space", True) in seen) for w, seen in zip(words, habits, strict=True)
        ]
    # Priors from nearly every list, so that a short one needs little evidence of its own.
    usual = {
        ("stop", True): 1.0,
        ("short", True): 1.0,
        ("space", True): 2.0,
        ("indent", False): 1.0,
    }
    odds = [
        w + sum(usual.get(h, -0.5) for h in seen) for w, seen in zip(words, habits, strict=True)
    ]
    for _ in range(ROUNDS):
        opening: defaultdict[tuple[str, bool], float] = defaultdict(float)
        running: defaultdict[tuple[str, bool], float] = defaultdict(float)
        for value, seen in zip(odds, habits, strict=True):
            chance = 1 / (1 + exp(-value))
            for habit in seen:
                opening[habit] += chance
                running[habit] += 1 - chance
        weights = {
            habit: log(_share(opening, habit) / _share(running, habit)) for habit in list(opening)
        }
        odds = [w + sum(weights[h] for h in seen) for w, seen in zip(words, habits, strict=True)]
    return odds


def _share(counts: defaultdict[tuple[str, bool], float], habit: tuple[str, bool]) -> float:
    name, value = habit
    return (counts[habit] + 0.15) / (counts[habit] + counts[name, not value] + 0.3)
