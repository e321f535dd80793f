"""Split one note into its citations and its commentary.

Any capitalised word may start a citation. What stands before it sets how much evidence is needed:
little after a semicolon or "see", much in the middle of a sentence.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bibgraph.extract.notes import attributed, described, law, short, sources, years
from bibgraph.extract.notes.citation import Citation, Lead, Place
from bibgraph.extract.notes.grammar import (
    ADDRESS,
    AND,
    ARTICLES,
    BACK,
    HELPERS,
    IDEM,
    LINKS,
    LOCATOR,
    OPENERS,
    OTHERS,
    QUOTED,
    REPEAT,
    SIGNALS,
    UPPER,
    YEAR,
    after_quoted_in,
)
from bibgraph.extract.notes.heads import PARTICLES, Chunk, chunks_at, head_of
from bibgraph.extract.notes.memory import Memory
from bibgraph.extract.notes.note import Note
from bibgraph.lexicon import any_of
from bibgraph.works.vocabulary import is_given

_HIDDEN = re.compile(rf"{QUOTED.pattern}|{ADDRESS.pattern}")
_START = re.compile(
    rf"(?<![^\s(\[;,:])(?:[{UPPER}\0§]|(?=[a-z’'])(?:[dl][’'][{UPPER}]|al-|supra "
    rf"|(?:{any_of(PARTICLES)} ){{1,2}}[{UPPER}]|(?=[deiy]){IDEM.pattern})|\d+ [A-Z]\.?[A-Z])"
    r"|^[a-z]|(?<=; )[a-z]"
)
_WORD = re.compile(r"[^\W\d]+(?:\.(?=[ :,]))?(?![^\s,:])")
_NAME_AND_YEAR = re.compile(
    rf"(?<![\w-])(?P<name>[{UPPER}][\w’'-]{{1,30}})(?: {OTHERS})?,? \(?(?P<year>{YEAR})"
)
_AFTER_HELPER = re.compile(rf"\b{HELPERS} $")
_CO_AUTHOR = re.compile(rf" ?/ ?| (?:{AND}|&) ")


def citations(note: Note, memory: Memory, taken: Sequence[tuple[int, int]]) -> Iterator[Citation]:
    """The citations outside the `taken` spans. Each is remembered before the next is read."""
    text, sentence = note.flow.text, note.sentence or ""
    mask = _HIDDEN.sub(lambda found: "\0" * len(found[0]), text)
    for start, end in taken:
        mask = mask[:start] + ";" * (end - start) + mask[end:]
    if memory.has_bibliography:
        mask = _without_listed_years(mask, memory)
    at, last_date = 0, years.last_date(mask)
    while found := _START.search(mask, at):
        start = found.start()
        at = start + 1
        place = Place(text, mask, start, _lead(mask, start), memory, sentence, start < last_date)
        if citation := _citation(place):
            at = max(citation.end, at)
            yield citation


def _without_listed_years(mask: str, memory: Memory) -> str:
    """The year of "(Rawls 1971)" cites the bibliography, and dates none of the words before it."""

    def hide(found: re.Match[str]) -> str:
        listed = memory.lists(found["name"], int(found["year"]))
        return found[0][:-4] + ";" * 4 if listed else found[0]

    return _NAME_AND_YEAR.sub(hide, mask)


def _lead(mask: str, start: int) -> Lead:
    before = mask[max(start - 24, 0) : start].rstrip()
    bracket = before.endswith(("(", "["))
    before = before.rstrip("([ ")
    if not before or before[-1] == ";":
        return Lead.CLAUSE
    last = before.rpartition(" ")[2].lstrip("([").rstrip(",:").lower()
    if last in SIGNALS or (last in LINKS and after_quoted_in(mask, start)):
        return Lead.CLAUSE
    if last in LINKS or bracket:
        return Lead.LINK
    if before[-1] == ":":
        return Lead.CLAUSE
    initial = len(last) == 2 and before[-2:-1].isupper()
    return Lead.SENTENCE if before[-1] in ".?!\0" and not initial else Lead.NONE


def _citation(place: Place) -> Citation | None:
    text, start, lead = place.text, place.start, place.lead
    if place.mask[start] == "\0":
        return sources.address(place) or _nameless(place)
    if idem := IDEM.match(text, start):
        return _idem(place, idem.end())
    word = found[0].lower() if (found := _WORD.match(text, start)) else ""
    if word in SIGNALS or REPEAT.match(text, start):
        return None
    if lead and (source := sources.source(place)):
        return source
    if word in OPENERS and (len(word) > 1 or not lead):
        return None if word in LINKS else _nameless(place)
    return (lead and law.commentary(place)) or _named(place) or _nameless(place)


def _named(place: Place) -> Citation | None:
    text, start, lead = place.text, place.start, place.lead
    chunks = chunks_at(text, start)
    if not chunks:
        return described.by_body(place) if lead is Lead.CLAUSE else None
    first = chunks[0].words
    if _holds_preposition(first, lead):
        return None
    known = place.memory.by_author(first)
    if not (lead or known or (place.dated and (len(first) > 1 or len(chunks) > 1))):
        return None
    heads = [head_of(text, start, chunks[:n]) for n in range(1, len(chunks) + 1)] if known else []
    if found := short.by_title(place, heads, known):
        return found
    if _after_helper(place):
        return None
    return (
        short.by_pointer(place, heads or [head_of(text, start, chunks)], known)
        or described.by_body(place)
        or described.by_authors(place, chunks, known)
        or short.by_surname(place, heads, known)
        or described.undated(place, chunks, known)
    )


def _holds_preposition(words: list[str], lead: Lead) -> bool:
    """In "Thesen von John Rawls" and "in der Zeit", the small words are no particles."""
    if words[0].islower() and (
        sum(w[0].isupper() for w in words) > 1 or (lead < Lead.SENTENCE and words[0] in ARTICLES)
    ):
        return True
    return any(a.islower() and is_given(b) for a, b in pairwise(words[:-1]))


def _after_helper(place: Place) -> bool:
    """Whether "ed." or "trans." stands before, so that names here are no citation's first."""
    before = _AFTER_HELPER.search(place.text, max(place.start - 26, 0), place.start)
    return place.lead < Lead.CLAUSE and before is not None


def _nameless(place: Place) -> Citation | None:
    if place.lead and _after_helper(place):
        return None
    if place.lead < Lead.SENTENCE:
        return attributed.by_context(place)
    return (
        short.by_title_alone(place)
        or short.by_note_alone(place)
        or attributed.by_context(place)
        or described.anonymous(place)
    )


def _idem(place: Place, end: int) -> Citation | None:
    """ "Idem, Title". With no title it is an "ibid.", and is counted with those."""
    text, memory = place.text, place.memory
    authors = memory.last.work.authors if memory.last else ()
    if not authors:
        return None
    chunks = [Chunk(name.family.split(), end, False, True) for name in authors]
    joint = _CO_AUTHOR.match(text, end)
    chunks += chunks_at(text, joint.end())[:1] if joint else []
    head = head_of(text, place.start, chunks)
    known = memory.by_author(authors[0].family.split())
    found = short.by_title(place, [head], known)
    if not found and BACK.match(text, head.end):
        return short.by_pointer(place, [head], known)
    punctuated = head.edited or text[head.end : head.end + 2].strip()[:1] in (",", ":", "(")
    if not found and punctuated and not LOCATOR.match(text, head.end):
        place = replace(place, lead=Lead.CLAUSE)
        found = law.untitled_article(place, head) or described.by_head(place, head, known)
    if found and found.work:
        others = described.names(text[joint.end() : chunks[-1].end]) if joint else ()
        return replace(found, work=replace(found.work, authors=(*authors, *others)))
    return found
