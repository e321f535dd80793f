"""Citations by label: [3], [3–5], (3), superscripts and [Lew73]."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.resolve.forms import NAMED_PLACE, SIGNAL_WORDS, WORDS
from bibgraph.lexicon import any_of, fold
from bibgraph.read.document import LOWER, SUPERSCRIPTS, Line
from bibgraph.read.flow import Flow

MAX_RANGE = 60
TITLE_BLOCK = 1500  # characters

_RAISED = f"[{SUPERSCRIPTS}]+"
_SIGNALS = rf"(?:(?i:{any_of(SIGNAL_WORDS)}),? ){{0,3}}"
_FORMS = {
    "brackets": re.compile(
        rf"\[ ?{_SIGNALS}([\d{SUPERSCRIPTS}][^\[\]]{{0,160}})\](?: ?[–-] ?\[(\d{{1,4}})\])?"
    ),
    "parentheses": re.compile(rf"\({_SIGNALS}(\d[^()]{{0,80}})\)()"),
    "superscript": re.compile(rf"({_RAISED}(?: ?[,;–−-] ?{_RAISED}){{0,40}})()"),
}
_MEMBER = re.compile(rf" ?{_SIGNALS}(\d{{1,4}})(?: ?[–—−-]{{1,2}} ?(\d{{1,4}}))? ?(?:[,;]|and |$)")
_PLACE = re.compile(rf" ?((?:{NAMED_PLACE}|[A-Z§][^;]{{0,30}})[^;]{{0,20}})(?:;|$)")
_COLON = re.compile(r"(?<=\d): ?(?:pp?\. ?)?(?=\d)")
_NO_CITATION = re.compile(rf"(?i)(?:\b{any_of(WORDS['numbered_things'])}|[=∈×<>±]) ?$")
_POWER = re.compile(r"(?:\d|(?<![^\W\d])(?:[^\W\d]|[cmkµμ]m))$")  # 10³, R², km²
_INDEXED = re.compile(r"(?:(?<![\w.])[a-z]|\w[$_]\w+|\w\[)$")
_VALUE = re.compile(r' +(?:-?\d|")')
_TAGS = re.compile(r"\[([^\[\]]{2,160})\]")


@dataclass(frozen=True, slots=True)
class _Found:
    flow: Flow
    span: tuple[int, int]
    members: list[tuple[int, str | None]]  # each number with its locator


def _members(inside: str) -> list[tuple[int, str | None]]:
    inside = _COLON.sub(", p. ", inside)
    members: list[tuple[int, str | None]] = []
    at = 0
    while at < len(inside):
        if member := _MEMBER.match(inside, at):
            first, last = int(member[1]), int(member[2] or member[1])
            if member[1][0] == "0" or not 0 <= last - first <= MAX_RANGE:
                return []
            members += [(number, None) for number in range(first, last + 1)]
            at = member.end()
        elif members and (place := _PLACE.match(inside, at)):
            members[-1] = members[-1][0], place[1]
            at = place.end()
        else:
            return []
    return members


def _raised_citation(flow: Flow, start: int, end: int) -> bool:
    """Not a power, an isotope, or an affiliation's mark in the list of authors."""
    if _POWER.search(flow.text, max(start - 3, 0), start) or flow.text[end : end + 1].isalpha():
        return False
    line = flow.line_at(start)
    if start > TITLE_BLOCK or line.page != flow.lines[0].page:
        return True
    words = line.text[:200].split()
    return sum(word[0].isupper() for word in words) <= 1.5 * sum(map(str.islower, words))


def _is_code(flow: Flow, start: int, end: int) -> bool:
    """An index, as in "x[1]", or the label of a program's output, as in "[1] 0.25"."""
    text = flow.text
    if _INDEXED.search(text, max(start - 20, 0), start):
        return True
    opens_line = flow.line_at(start).text.lstrip("#> ").startswith(text[start : end + 2])
    return opens_line and _VALUE.match(text, end) is not None


def _find(flow: Flow, form: str) -> Iterator[_Found]:
    text = flow.text
    for match in _FORMS[form].finditer(text):
        start = match.start()
        if _NO_CITATION.search(text, max(start - 12, 0), start):
            continue
        if form == "superscript" and not _raised_citation(flow, *match.span()):
            continue
        if form == "brackets" and _is_code(flow, *match.span()):
            continue
        inside = match[1].translate(LOWER) + (f"-{match[2]}" if match[2] else "")
        if members := _members(inside):
            yield _Found(flow, match.span(), members)


def cite_labels(flows: Sequence[Flow], lists: list[list[Entry]], ledger: Ledger) -> None:
    _cite_numbers(flows, lists, ledger)
    _cite_tags(flows, [entry for entries in lists for entry in entries], ledger)


def _position(line: Line) -> tuple[int, int, float]:
    return line.page, line.column, line.baseline


def _by_number(entries: list[Entry]) -> dict[int, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        if entry.label and entry.label.isdecimal():
            found[int(entry.label)].append(entry)
    return found


def _cite_numbers(flows: Sequence[Flow], lists: list[list[Entry]], ledger: Ledger) -> None:
    """Count the one form that reaches the most entries. Each list serves the text before it."""
    numbered = [
        (_position(entries[0].lines[0]), by_number)
        for entries in lists
        if (by_number := _by_number(entries))
    ]
    if not numbered:
        return
    known = {number for _, by_number in numbered for number in by_number}
    found = {form: [one for flow in flows for one in _find(flow, form)] for form in _FORMS}
    reached = {
        form: len(known.intersection(n for one in every for n, _ in one.members))
        for form, every in found.items()
    }
    form = max(reached, key=lambda form: reached[form] * (1.5 if form == "brackets" else 1))
    for one in found[form]:
        here = _position(one.flow.line_at(one.span[0]))
        serving = [by_number for start, by_number in numbered if start >= here]
        serving += [by_number for start, by_number in reversed(numbered) if start < here]
        if max(n for n, _ in one.members) > max(known) + 3:  # a value or a year
            continue
        for number, locator in one.members:
            entries = next((by_number[number] for by_number in serving if number in by_number), [])
            if not entries and form == "brackets":
                ledger.cite(None, one.flow, one.span, form, locator=locator)
            for entry in entries:
                ledger.cite(entry, one.flow, one.span, form, locator=locator)


def _cite_tags(flows: Sequence[Flow], entries: Sequence[Entry], ledger: Ledger) -> None:
    tagged = {fold(e.label): e for e in entries if e.label and not e.label.isdecimal()}
    for flow in flows if tagged else ():
        for match in _TAGS.finditer(flow.text):
            whole = fold(match[1])
            for part in [whole] if whole in tagged else map(fold, re.split("[,;]", match[1])):
                if part in tagged:
                    ledger.cite(tagged[part], flow, match.span(), "tag")
