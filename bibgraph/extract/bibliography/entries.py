"""Blocks of lines to entries: inherit repeated authors, parse, and drop what is no reference."""

import re
from dataclasses import replace

from bibgraph.extract.bibliography import cues
from bibgraph.extract.bibliography.split import Block
from bibgraph.extract.labeller import parse_reference
from bibgraph.extract.ledger import Entry
from bibgraph.model import Work
from bibgraph.read.flow import Flow
from bibgraph.works.long_bylines import with_short_byline

MAX_LENGTH = 3000  # characters; papers with a hundred authors come near
_FURTHER_DASH = re.compile(r"(?:and |& |/ ?)?[—–_-]{2,}[.,:]? ?")
_STAND_IN = "Doe, J."  # gives the parser a name to start from


def read_entries(blocks: list[Block], before: Entry | None) -> list[Entry]:
    entries: list[Entry] = []
    previous = before.work if before else None
    for block in blocks:
        raw = with_short_byline(Flow(block.lines).text[block.offset :].lstrip("•·▪■ "))
        if not raw or len(raw) > MAX_LENGTH:
            continue
        work = _inheriting(raw, previous) if previous and not block.label else None
        work = work or parse_reference(raw)
        if work.authors:
            previous = work
        if block.label or _is_reference(work, raw):
            entries.append(Entry(work, raw, "list", block.lines, block.label))
    return entries


def _inheriting(raw: str, previous: Work) -> Work | None:
    """The work, if a dash, "ders." or a bare year stands for the previous entry's authors."""
    mark = cues.SAME_AUTHOR.match(raw)
    if not mark and not cues.YEAR_FIRST.match(raw):
        return None
    rest = raw[mark.end() :] if mark else raw
    if mark and len(mark[0].strip()) == 1 and cues.NAME_FIRST.match(rest):  # a bullet
        return parse_reference(rest)
    repeated = 1
    while further := _FURTHER_DASH.match(rest):  # one dash for each author
        rest, repeated = rest[further.end() :], repeated + 1
    work = parse_reference(f"{_STAND_IN} {rest}")
    added = work.authors[1:]
    inherited = previous.authors[:repeated] if added or repeated > 1 else previous.authors
    return replace(
        work, authors=inherited + added, et_al=work.et_al or (previous.et_al and not added)
    )


def _is_prose(raw: str) -> bool:
    """Whether it opens like a sentence: a long run of words, most of them in lower case."""
    opening = raw.split(maxsplit=8)[:8]
    unbroken = len(opening) == 8 and not any(w[-1] in ".):" or w[0].isdigit() for w in opening)
    return unbroken and sum(word.islower() for word in opening) > 4


def _is_reference(work: Work, raw: str) -> bool:
    if not (work.title or work.container):
        return bool(work.authors and work.year and len(raw) > 25)
    if work.year or work.status:
        named = cues.NAME_FIRST.match(raw) or cues.MAYBE_NAME.match(raw)
        return bool(named) or not (_is_prose(raw) or (raw[0].islower() and not work.authors))
    if not work.authors:
        return False
    # With no year, an author's address looks much the same. It has no title that a stop ends.
    contained = work.authors[0].given and work.container and f"{work.title}. " in raw
    return bool(contained or cues.NAME_FIRST.match(raw) or cues.SAME_AUTHOR.match(raw))
