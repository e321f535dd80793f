"""Counting the citations that XML marks up as links to a reference list."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lxml import etree

from bibgraph.extract.labeller import parse_reference
from bibgraph.formats.values import clean
from bibgraph.model import Mention, Record, Reference, Work
from bibgraph.read.xml import Element

MAX_RANGE = 200
CONTEXT = 400  # characters on either side in which a sentence's ends are sought
_BLOCKS = frozenset(
    {"p", "para", "simple-para", "note-para", "title", "head", "td", "th", "entry", "cell", "fn"}
)
_DASH = "[-‐‑‒–—−]"
_RANGE = re.compile(rf"(\d+)[\s\])]*{_DASH}+[\s\[(]*(\d+)")
_NUMBERS = re.compile(r"[\W\d]*\d[\W\d]*")
_SENTENCE_END = re.compile(r"(?<=[^\sA-Z.]{3}[.?!]|.[\])\d].[.?!])\s+(?=[A-Z])|\n")


@dataclass(frozen=True, slots=True)
class Entry:
    """One work in the reference list."""

    work: Work
    raw: str
    ids: tuple[str | None, ...]  # what links may call it
    label: str | None = None


@dataclass(frozen=True, slots=True)
class _Link:
    start: int
    end: int
    targets: list[str]


def completed(work: Work, raw: str | None) -> Work:
    """A marked-up reference, with what the markup leaves out parsed from its text."""
    if not work.title and work.container and not work.volume:
        work = replace(work, title=work.container, container=None)
    if not work.authors and work.editors:
        work = replace(work, authors=work.editors, edited=True, editors=())
    if not raw or (work.authors and work.year and (work.title or work.container)):
        return work
    parsed = parse_reference(raw)
    given = {name: value for name in work.__slots__ if (value := getattr(work, name))}
    if work.title and work.year:  # the markup is thorough, so the work is anonymous
        given["authors"] = work.authors
    return replace(parsed, **given)


def counted(
    root: Element,
    publication: Work,
    entries: Sequence[Entry],
    targets: Callable[[Element], list[str] | None],
    skip: str,
) -> Record:
    """``targets`` gives the ids that a citing element names; ``skip`` is the list's own tag."""
    by_id, by_number = defaultdict(list), defaultdict(list)
    for index, entry in enumerate(entries):
        for name in entry.ids:
            by_id[name].append(index)
        by_number[(entry.label or str(index + 1)).strip("[](). ")].append(index)

    flow, links = _flow(root, targets, skip)
    mentions, unresolved = defaultdict(list), []
    for link, following in pairwise([*links, None]):
        assert link is not None
        cited = {index for name in link.targets for index in by_id.get(name, ())}
        printed = flow[link.start : link.end]
        if cited and _NUMBERS.fullmatch(printed):
            numbers = re.findall(r"\d+", printed)
            if cited & set(by_number.get(numbers[0], ())):
                numbers += _inside_ranges(flow, link, following)
                cited.update(index for number in numbers for index in by_number.get(number, ()))
        if cited or not link.targets:
            mention = Mention(clean(printed) or "", "link", sentence=_sentence(flow, link))
            for index in cited:
                mentions[index].append(mention)
            if not cited:
                unresolved.append(mention)

    references = tuple(
        Reference(entry.work, entry.raw, len(mentions[i]), "markup", mentions=tuple(mentions[i]))
        for i, entry in enumerate(entries)
    )
    return Record("", publication, references, unresolved=tuple(unresolved))


def _inside_ranges(flow: str, link: _Link, following: _Link | None) -> Iterator[str]:
    """The 4 of "3–5", whether one link covers the range or each end has its own."""
    near = following is not None and following.start - link.end < 8
    for found in _RANGE.finditer(
        flow, link.start, following.end if following and near else link.end
    ):
        if found.start() < link.end and len(found[1] + found[2]) < 10:
            first, last = int(found[1]), int(found[2])
            if last - first <= MAX_RANGE:
                yield from map(str, range(first + 1, last))


def _flow(
    root: Element, targets: Callable[[Element], list[str] | None], skip: str
) -> tuple[str, list[_Link]]:
    """All the text, a block a line, and where in it the citations stand."""
    parts: list[str] = []
    links: list[_Link] = []
    length = 0

    def write(text: str | None) -> None:
        nonlocal length
        if text:
            parts.append(text)
            length += len(text)

    def walk(element: Element) -> None:
        write("\n" * (element.tag in _BLOCKS))
        start = length
        write((element.text or "").replace("\n", " "))
        for child in element:
            if isinstance(child, etree._Entity):
                write(clean(child.text))
            elif child.tag != skip:
                walk(child)
            write((child.tail or "").replace("\n", " "))
        if (named := targets(element)) is not None:
            links.append(_Link(start, length, named))
        write("\n" * (element.tag in _BLOCKS))

    walk(root)
    return "".join(parts), links


def _sentence(flow: str, link: _Link) -> str | None:
    start = max(0, link.start - CONTEXT)
    for boundary in _SENTENCE_END.finditer(flow, start, link.start + 1):
        start = min(boundary.end(), link.start)
    end = _SENTENCE_END.search(flow, link.end, link.end + CONTEXT)
    return clean(flow[start : end.start() if end else link.end + CONTEXT])
