"""Citations that describe their work, and the evidence that tells them from commentary."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bibgraph.extract.ledger import Entry
from bibgraph.extract.notes import law, shape
from bibgraph.extract.notes.citation import Citation, Lead, Place
from bibgraph.extract.notes.extent import clause_end
from bibgraph.extract.notes.grammar import (
    ADDRESS,
    CONTAINED,
    EDITED_BY,
    FORTHCOMING,
    IBID,
    MONTH,
    QUOTED,
    UNDATED,
    UNIT,
    UPPER,
    VOLUME,
    YEAR,
    prose_words,
)
from bibgraph.extract.notes.heads import (
    Chunk,
    Head,
    author_lists,
    body_at,
    chunks_at,
    head_of,
    is_plain_word,
)
from bibgraph.extract.notes.memory import repeated
from bibgraph.extract.notes.shape import Full
from bibgraph.model import Name
from bibgraph.works.bodies import is_body
from bibgraph.works.names import parse_names
from bibgraph.works.vocabulary import FAMILY, is_given, roles

ENOUGH = 3  # evidence: as much as a note's start gives by itself
NAMES_LENGTH = 80  # characters at the start of a listed entry
LONGEST_TITLE = 200  # characters, with no author to vouch for it

# A number, a place or a date where the title should be.
_NO_TITLE = re.compile(
    rf"\d+(?!\d|\w*[ -][{UPPER}]\w+ \w)"
    rf"|(?:{VOLUME}|{UNIT}|{MONTH}) ?\d|(?:{FORTHCOMING}|{UNDATED})(?! \w)"
)
_YEAR_NEXT = re.compile(rf",? \(?(?P<year>{YEAR})(?P<verb>[a-z]?\) [a-z])?")
_BRACKETED_GIVEN = re.compile(r" \(([^()]+)\)")
_RUN_OF_INITIALS = re.compile(rf"\b([A-Z]{{3}}) ([{UPPER}][a-z]+)")
_EDITED = re.compile(rf"[^,;()]{{8,{LONGEST_TITLE}}}, {EDITED_BY} ")
_EDITORS_IN_IMPRINT = re.compile(rf"[^,;()]{{8,{LONGEST_TITLE}}} \((?=[^()]{{5,80}} eds?\., )")
_IN_CONTAINER = re.compile(
    rf"\0+[,.]? (?:{CONTAINED}:? )?[{UPPER}][^,;.()]{{2,60}}(?:,| \d| \()"
    rf"|[^,;:()]{{8,{LONGEST_TITLE}}}(?:: [^,;:()]{{8,120}})?[,.?] {CONTAINED}: "
)
# "Title, in: Volume", "Title, ebd."
_PART_OF = re.compile(
    rf"(?P<title>[^;]{{8,{LONGEST_TITLE}}}?)[,.] "
    rf"(?:(?P<last>(?:{CONTAINED}:? )?{IBID.pattern})|{CONTAINED}: )"
)


def names(printed: str) -> tuple[Name, ...]:
    """The people of a head, respelled where only a note's grammar can tell what is meant."""
    printed = _BRACKETED_GIVEN.sub(r", \1", printed).replace("‒", "/")
    return parse_names(_RUN_OF_INITIALS.sub(_dotted, printed))


def _dotted(found: re.Match[str]) -> str:
    """ "HLA Hart" has initials, and "LEE Ann" has none."""
    surname = is_given(found[2]) and FAMILY in roles(found[1])
    return found[0] if surname or is_body(found[2]) else f"{'. '.join(found[1])}. {found[2]}"


def citation(place: Place, head: Head, full: Full, known: Sequence[Entry]) -> Citation:
    printed = place.text[head.start : head.chunks[-1].end]
    authors = (Name(printed, corporate=True),) if head.corporate else names(printed)
    work = replace(full.work(), authors=authors, et_al=head.et_al, edited=head.edited)
    return Citation(place.start, full.end, "full", full.locator, work=work, rivals=known)


def by_body(place: Place) -> Citation | None:
    announced = place.dated and place.lead >= Lead.SENTENCE
    head = body_at(place.text, place.start) if announced else None
    if not head:
        return None
    return by_head(place, head, place.memory.by_author(head.chunks[0].words[-1:]))


def by_authors(place: Place, chunks: list[Chunk], known: list[Entry]) -> Citation | None:
    if not place.dated:
        return None
    author_date = _is_author_date(place, chunks, known)
    heads = author_lists(place.text, place.start, chunks)
    for head in heads if place.lead else ():
        if found := law.untitled_article(place, head):
            return found
    for head in heads:
        if author_date and len(head.chunks) < len(chunks):
            break
        if not head.personal and _EDITED.match(place.mask, place.start):
            break
        if found := by_head(place, head, known):
            return found
    return None


def _is_author_date(place: Place, chunks: list[Chunk], known: list[Entry]) -> bool:
    """Tell "Hauser, Chomsky & Fitch (2002)" from "Kripke, Naming and Necessity (1980)"."""
    date = _YEAR_NEXT.match(place.text, head_of(place.text, place.start, chunks).end)
    if not date or not all(chunk.bare for chunk in chunks):
        return False
    rest = [chunk.words[-1] for chunk in chunks[1:]]
    listed = [entry.raw for entry in known if date["year"] in entry.raw and entry.origin == "list"]
    if any(word in raw[:NAMES_LENGTH] for raw in listed for word in rest):
        return True
    joined = len(rest) > 1 and not chunks[-1].weak and not any(map(is_plain_word, rest))
    surnames = any(FAMILY in roles(word) for word in rest)
    return joined and (surnames or bool(date["verb"]) or place.memory.has_bibliography)


def by_head(place: Place, head: Head, known: list[Entry]) -> Citation | None:
    text, mask = place.text, place.mask
    if full := shape.year_first(text, mask, head.end):
        # Otherwise it is an author-date citation, and a sentence follows it.
        listed = [e for e in known if e.work.year == full.year and e.origin == "list"]
        named = head.personal or sum(word.istitle() for word in head.chunks[0].words) > 1
        named = named or head.corporate
        sure = full.imprint or (named and _evidence(place, head, full) > 2)
        if sure and (not listed or repeated(full.work(), listed)):
            return citation(place, head, full, known)
        return None
    at = shape.title_start(text, head.end)
    if not at or _NO_TITLE.match(text, at) or not (full := shape.year_last(text, mask, at)):
        return None
    if "@" in mask[at : full.end]:  # an author's address
        return None
    evidence = _evidence(place, head, full) + bool(known) - 3 * text[at].islower()
    if not place.lead and not head.personal and not full.quoted:
        return None
    if not head.personal and not head.corporate:
        evidence -= 2 * (text[head.end : at].strip() == ".")
    return citation(place, head, full, known) if evidence >= ENOUGH else None


def _evidence(place: Place, head: Head, full: Full) -> float:
    words = head.chunks[0].words
    if head.personal or head.corporate:
        named = 3.0
    elif all(map(is_plain_word, words)):
        named = -1.0
    else:
        named = 1.0 * (len(words) > 1 or len(head.chunks) > 1)
    doubts = full.prose + 2 * full.loose
    # Where there is a bibliography, notes seldom describe a work that it lacks.
    doubts += place.memory.has_bibliography
    return place.lead + named + 2 * full.quoted + full.imprint - 1.5 * doubts


def undated(place: Place, chunks: list[Chunk], known: list[Entry]) -> Citation | None:
    """Names and a title with no year: a web page, a part of the work before, a lost short form."""
    if place.lead < Lead.CLAUSE:
        return None
    text, mask = place.text, place.mask
    head = author_lists(text, place.start, chunks)[0]
    at = shape.title_start(text, head.end)
    if not at or text[head.end] not in ",:":
        return None
    limit = clause_end(mask, at)
    quoted, part = QUOTED.match(text, at), _PART_OF.match(mask, at, limit)
    title_end = quoted.end() if quoted else part.end("title") if part else at
    if title_end == at or prose_words(mask[at:title_end]) > 1:
        return None
    if not (head.personal or ADDRESS.search(text, title_end, limit)):
        return Citation(place.start, title_end, "short title") if quoted else None
    last = place.memory.last
    year = last.work.year if last and part and part["last"] else None
    end = title_end if prose_words(mask[title_end:limit]) else limit
    title = shape.clean(text[at:title_end], bool(quoted))
    return citation(place, head, Full(title, year, end), known)


def anonymous(place: Place) -> Citation | None:
    """A title first: an unsigned article, or a volume whose editors follow."""
    text, mask, start = place.text, place.mask, place.start
    if place.lead < Lead.CLAUSE or not place.dated:
        return None
    edited = _EDITED.match(mask, start) or _EDITORS_IN_IMPRINT.match(mask, start)
    if not (edited or _IN_CONTAINER.match(mask, start)) or text[start].islower():
        return None
    full = shape.year_last(text, mask, start)
    if not full or full.prose or full.loose or len(full.title) > LONGEST_TITLE:
        return None
    if not full.year and full.status == "n.d.":
        return None
    work = full.work()
    if edited and (chunks := chunks_at(text, edited.end())):
        editors = author_lists(text, edited.end(), chunks)[0]
        work = replace(work, authors=names(text[editors.start : editors.end]), edited=True)
    return Citation(start, full.end, "full", full.locator, work=work)
