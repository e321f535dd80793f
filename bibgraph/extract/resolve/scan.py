"""Goes through one note: the labeller's full citations, and between them what rules recognise.

Any capitalised word may start a short form, a case or a statute. What stands before it sets how
much evidence is needed: little after a semicolon or "see", much in the middle of a sentence.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bibgraph.extract.grammar import (
    ADDRESS,
    ARTICLES,
    BACK,
    HELPERS,
    IDEM,
    LINKS,
    OPENERS,
    OPENING_QUOTES,
    QUOTED,
    REPEAT,
    SIGNALS,
    WORDS,
    after_quoted_in,
    word,
)
from bibgraph.extract.labeller.spans import Span
from bibgraph.extract.regions import Note
from bibgraph.extract.resolve import law, short, sources
from bibgraph.extract.resolve.citation import Citation, Lead, Place
from bibgraph.extract.resolve.described import described, is_description
from bibgraph.extract.resolve.heads import PARTICLES, Chunk, chunks_at, head_of
from bibgraph.extract.resolve.memory import Memory
from bibgraph.lexicon import any_of
from bibgraph.works.authorities import REPORTED
from bibgraph.works.person import UPPER
from bibgraph.works.vocabulary import is_given

_HIDDEN = re.compile(rf"(?=[{OPENING_QUOTES}<hwdD])(?:{QUOTED.pattern}|{ADDRESS.pattern})")
_NAMING = re.compile(rf"\[{word(WORDS['back']['hereafter'])} [^\[\]]{{1,200}}\]")  # cites nothing
_START = re.compile(
    rf"(?<![^\s(\[;,:])(?:[{UPPER}\0§]|(?=[a-z’'])(?:[dl][’'][{UPPER}]|al-|supra "
    rf"|(?:{any_of(PARTICLES)} ){{1,2}}[{UPPER}]|(?=[deiy]){IDEM.pattern})|{REPORTED}"
    r"|\d+ [A-Z]\.?[A-Z])|^[a-z]|(?<=; )[a-z]"
)
_WORD = re.compile(r"[^\W\d]+(?:\.(?=[ :,]))?(?![^\s,:])")
_AFTER_HELPER = re.compile(rf"\b{HELPERS} $")


def citations(
    note: Note, spans: Sequence[Span], memory: Memory, taken: Sequence[tuple[int, int]]
) -> Iterator[tuple[Place, Citation | None]]:
    """Each place outside the `taken` spans where a citation starts, or a clause with none.

    Each citation is remembered before the next is read.
    """
    text = note.flow.text
    mask = _HIDDEN.sub(lambda found: "\0" * len(found[0]), text)
    for start, end in (*taken, *(found.span() for found in _NAMING.finditer(text))):
        mask = mask[:start] + ";" * (end - start) + mask[end:]
    at, previous = 0, None
    for span in (*spans, None):
        while found := _START.search(mask, at, span.start if span else len(mask)):
            at = found.start() + 1
            place = _place(text, mask, found.start(), memory)
            if citation := _by_rule(place):
                at, previous = max(citation.end, at), citation
            if citation or place.lead is Lead.CLAUSE:
                yield place, citation
        if span and span.start >= at - 1:
            place = _place(text, mask, span.start + (text[span.start] in "(["), memory)
            if citation := _of_span(span, place, note.sentence or "", previous):
                at, previous = citation.end, citation
            yield place, citation


def forward(place: Place) -> Citation | None:
    """A short form that stands before its full citation, read when all notes are known.

    Only a title or a note's number will do: a bare "op. cit." may mean a work that was missed.
    """
    found = _named(place)
    if not (found and found.entry):
        return None
    there = short.in_note(place, BACK.search(place.text, found.start, found.end))
    return found if found.pattern == "short title" or found.entry in there else None


def _place(text: str, mask: str, start: int, memory: Memory) -> Place:
    return Place(text, mask, start, _lead(mask, start), memory)


def _of_span(span: Span, place: Place, sentence: str, previous: Citation | None) -> Citation | None:
    """A citation with a date describes a work. One without may be a short form all the same."""
    if found := law.commentary(place) or sources.code(place) or sources.case(place, span):
        return found
    full = is_description(span)
    found = described(span, place.text, sentence, previous, place.memory) if full else None
    work = found.work if found else None
    if work and work.is_publication and span.first("date") and not span.first("back"):
        return found
    ruled = _by_rule(place) if _START.match(place.mask, place.start) else None
    if ruled and (ruled.work or ruled.pattern == "short title" or (ruled.entry and not work)):
        return ruled
    return found or ruled or sources.labelled(place, span)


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


def _by_rule(place: Place) -> Citation | None:
    text, start, lead = place.text, place.start, place.lead
    if place.mask[start] == "\0":
        return sources.address(place) or _nameless(place)
    if idem := IDEM.match(text, start):
        return _idem(place, idem.end())
    first = found[0].lower() if (found := _WORD.match(text, start)) else ""
    if first in SIGNALS or REPEAT.match(text, start):
        return None
    if lead and (source := sources.source(place)):
        return source
    if first in OPENERS and (len(first) > 1 or not lead):
        return None if first in LINKS else _nameless(place)
    return (lead and law.commentary(place)) or _named(place) or _nameless(place)


def _named(place: Place) -> Citation | None:
    text, start = place.text, place.start
    chunks = chunks_at(text, start)
    if not chunks or _holds_preposition(chunks[0].words, place.lead):
        return None
    known = place.memory.by_author(chunks[0].words)
    if not (place.lead or known):
        return None
    heads = [head_of(text, start, chunks[:n]) for n in range(1, len(chunks) + 1)] if known else []
    if found := short.by_title(place, heads, known):
        return found
    if _after_helper(place):
        return None
    return short.by_pointer(
        place, heads or [head_of(text, start, chunks)], known
    ) or short.by_surname(place, heads, known)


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
    if place.lead < Lead.SENTENCE or _after_helper(place):
        return None
    return short.by_title_alone(place) or short.by_note_alone(place)


def _idem(place: Place, end: int) -> Citation | None:
    """ "Idem, Short Title". With no title it is an "ibid.", and is counted with those."""
    text, memory = place.text, place.memory
    authors = memory.last.work.authors if memory.last else ()
    if not authors or not authors[0].family:
        return None
    head = head_of(text, place.start, [Chunk(n.family.split(), end, False, True) for n in authors])
    known = memory.by_author(authors[0].family.split())
    found = short.by_title(place, [head], known)
    if not found and BACK.match(text, head.end):
        return short.by_pointer(place, [head], known)
    return found
