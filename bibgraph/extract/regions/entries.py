"""Blocks of lines to entries: inherit repeated authors, parse, and drop what is no reference."""

import re
from dataclasses import replace
from typing import NamedTuple

from bibgraph.extract.grammar import ADDRESS, IBID
from bibgraph.extract.labeller.assemble import work_from_segments
from bibgraph.extract.labeller.segments import Segment, Stretch, label_references, label_stretches
from bibgraph.extract.labeller.spans import COMMENTARY, grouped
from bibgraph.extract.ledger import Entry
from bibgraph.extract.regions import cues
from bibgraph.extract.regions.split import Block
from bibgraph.lexicon import words
from bibgraph.model import Name, Work
from bibgraph.read.document import Run
from bibgraph.read.flow import Flow
from bibgraph.works.long_bylines import with_short_byline
from bibgraph.works.spelling import holds_phrase
from bibgraph.works.vocabulary import listed
from bibgraph.works.years import YEAR_DIGITS

MAX_LENGTH = 3000  # characters; papers with a hundred authors come near
SURE = 0.8  # the labeller's chance that a paragraph among entries is a comment
_FURTHER_DASH = re.compile(r"(?:and |& |/ ?)?[—–_-]{2,}[.,:]? ?")
_TWO_DATES = re.compile(rf"\({YEAR_DIGITS}\)[^;]{{0,12}}; .*\({YEAR_DIGITS}\)")
_EMAIL = re.compile(r"\w@[a-z][\w-]*\.[a-z]")
_STAND_IN = "Doe, J."  # gives the parser a name to start from


class _Text(NamedTuple):
    """An entry as the labeller is to see it."""

    raw: str
    shown: str
    runs: list[Run]
    inherits: int  # how many dashes stand for the authors of the entry before


def _text(block: Block, may_inherit: bool) -> _Text:
    flow = Flow(block.lines)
    raw = with_short_byline(flow.text[block.offset :].lstrip(cues.BULLETS))
    rest, inherits = raw, 0
    if may_inherit and ((mark := cues.SAME_AUTHOR.match(raw)) or cues.YEAR_FIRST.match(raw)):
        rest, inherits = raw[mark.end() if mark else 0 :], 1
        if mark and len(mark[0].strip()) == 1 and cues.NAME_FIRST.match(rest):  # a bullet
            inherits = 0
        while further := _FURTHER_DASH.match(rest):  # one dash for each author
            rest, inherits = rest[further.end() :], inherits + 1
    shown = f"{_STAND_IN} {rest}" if inherits else rest
    shift = len(shown) - len(flow.text)
    runs = [(a + shift, b + shift, face) for a, b, face in flow.runs(0, len(flow.text))]
    return _Text(raw, shown, runs, inherits)


def read_entries(blocks: list[Block], before: Entry | None) -> list[Entry]:
    texts = {
        n: _text(block, not block.label and bool(n or before)) for n, block in enumerate(blocks)
    }
    texts = {n: text for n, text in texts.items() if 0 < len(text.raw) <= MAX_LENGTH}
    labelled = label_references([(text.shown, text.runs) for text in texts.values()])
    entries: list[Entry] = []
    previous = before.work if before else Work()
    for (n, text), parts in zip(texts.items(), labelled, strict=True):
        block, work = blocks[n], work_from_segments(parts, text.shown)
        if text.inherits:
            work = _inheriting(work, text.inherits, previous)
        if work.authors:
            previous = work
        if ADDRESS.fullmatch(text.raw.rstrip(".")):
            work = Work(title=work.url, url=work.url, kind="url") if work.url else work
        if block.label and (several := _several(text.raw)):
            entries += [Entry(*found, "list", block.lines, block.label) for found in several]
        elif block.label or (_is_reference(work, text.raw) and not _is_comment(parts)):
            entries.append(Entry(work, text.raw, "list", block.lines, block.label))
    _mend_companies(entries)
    return entries


def _mend_companies(entries: list[Entry]) -> None:
    """In a list that prints no initials as "Lind AG", such a name is a company's."""
    firsts = {entry: entry.work.authors[0] for entry in entries if entry.work.authors}
    bare = {e: name for e, name in firsts.items() if name.given.isalpha() and name.given.isupper()}
    forms = listed("names", "body_edges")
    if 2 * len(bare) < len(firsts):
        for entry, name in bare.items():
            if name.given in forms and len(entry.work.authors) == 1:
                company = Name(f"{name.family} {name.given}", corporate=True)
                entry.work = replace(entry.work, authors=(company,))


def _several(raw: str) -> list[tuple[Work, str]]:
    """The works and their texts, if semicolons part more than one under a number."""
    if not _TWO_DATES.search(raw):
        return []
    found: list[tuple[Work, str]] = []
    (segments,) = label_stretches([Stretch(raw, 0, len(raw))])
    for span in grouped(segments):
        work, text = span.work(raw), raw[span.start : span.end].rstrip(";")
        repeats = holds_phrase(" ".join(words(text)), "correction_words") or IBID.search(text)
        if work.year and (work.title or work.volume) and not (found and repeats):
            authors = work.authors or (found[-1][0].authors if found else ())
            found.append((replace(work, authors=authors), text))
    return found if len(found) > 1 else []


def _inheriting(work: Work, dashes: int, previous: Work) -> Work:
    added = work.authors[1:]
    inherited = previous.authors[:dashes] if added or dashes > 1 else previous.authors
    return replace(
        work, authors=inherited + added, et_al=work.et_al or (previous.et_al and not added)
    )


def _is_comment(parts: list[Segment]) -> bool:
    return all(part.label in COMMENTARY for part in parts[:2]) and parts[0].chance > SURE


def _is_prose(raw: str) -> bool:
    """Whether it opens like a sentence: a long run of words, most of them in lower case."""
    opening = raw.split(maxsplit=8)[:8]
    unbroken = len(opening) == 8 and not any(w[-1] in ".):" or w[0].isdigit() for w in opening)
    return unbroken and sum(word.islower() for word in opening) > 4


def _is_reference(work: Work, raw: str) -> bool:
    if "@" in raw and _EMAIL.search(raw) and not cues.NAME_FIRST.match(raw):
        return False  # the authors' addresses
    if not (work.title or work.container):
        return bool(work.authors and work.year and len(raw) > 25)
    if not (work.title or work.authors):
        return False  # a running foot
    if work.year or work.status:
        named = cues.NAME_FIRST.match(raw) or cues.MAYBE_NAME.match(raw)
        return bool(named) or not (_is_prose(raw) or (raw[0].islower() and not work.authors))
    if not work.authors:
        return False
    # With no year, an author's address looks much the same. It has no title that a stop ends.
    contained = work.authors[0].given and work.container and f"{work.title}. " in raw
    return bool(contained or cues.NAME_FIRST.match(raw) or cues.SAME_AUTHOR.match(raw))
