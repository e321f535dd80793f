"""Blocks of lines to entries: inherit repeated authors, parse, and drop what is no reference."""

from dataclasses import replace

from bibgraph.extract.bibliography import cues
from bibgraph.extract.bibliography.split import Block
from bibgraph.extract.fields import parse_reference
from bibgraph.extract.ledger import Entry
from bibgraph.model import Work
from bibgraph.read.flow import Flow

MAX_LENGTH = 3000  # characters; papers with a hundred authors come near
UNHEADED_ENTRIES = 5
_STAND_IN = "Doe, J."  # gives the parser a name to start from


def read_entries(blocks: list[Block], headed: bool) -> list[Entry]:
    entries: list[Entry] = []
    previous: Work | None = None
    for block in blocks:
        raw = Flow(block.lines).text[block.offset :].lstrip("•·▪■ ")
        if not raw or len(raw) > MAX_LENGTH:
            continue
        work = _inheriting(raw, previous) if previous and not block.label else None
        work = work or parse_reference(raw)
        if work.authors:
            previous = work
        if block.label or _is_reference(work, raw):
            entries.append(Entry(work, raw, "list", block.lines, block.label))
    dated = sum(bool(entry.work.year and entry.work.authors) for entry in entries)
    if headed:
        return entries if dated or len(entries) > len(blocks) / 2 else []
    return entries if dated >= max(UNHEADED_ENTRIES, 0.6 * len(blocks)) else []


def _inheriting(raw: str, previous: Work) -> Work | None:
    """The work, if a dash, "ders." or a bare year stands for the previous entry's authors."""
    mark = cues.SAME_AUTHOR.match(raw)
    if not mark and not cues.YEAR_FIRST.match(raw):
        return None
    rest = raw[mark.end() :] if mark else raw
    if mark and len(mark[0].strip()) == 1 and cues.NAME_FIRST.match(rest):  # a bullet
        return parse_reference(rest)
    work = parse_reference(f"{_STAND_IN} {rest}")
    added = work.authors[1:]
    inherited = previous.authors[:1] if added else previous.authors
    return replace(
        work, authors=inherited + added, et_al=work.et_al or (previous.et_al and not added)
    )


def _is_reference(work: Work, raw: str) -> bool:
    if not (work.title or work.container):
        return bool(work.authors and work.year and len(raw) > 25)
    if work.year or work.status:
        return bool(work.authors) or not raw[0].islower()
    return bool(work.authors and (cues.NAME_FIRST.match(raw) or cues.SAME_AUTHOR.match(raw)))
