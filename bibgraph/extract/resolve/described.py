"""The work that a labelled citation describes, with what it borrows from the text around it."""

import re
from dataclasses import replace

from bibgraph.extract.grammar import (
    AND,
    BACK,
    FIRST_PERSON,
    IBID,
    IDEM,
    LOCATOR,
    MONTH,
    POSSESSIVE,
    WORDS,
    note_number,
)
from bibgraph.extract.labeller.people import people_of
from bibgraph.extract.labeller.segments import Segment
from bibgraph.extract.labeller.spans import Span
from bibgraph.extract.ledger import Entry
from bibgraph.extract.resolve.citation import Citation
from bibgraph.extract.resolve.labelled import people_in
from bibgraph.extract.resolve.memory import Memory
from bibgraph.model import Kind, Name, Work
from bibgraph.works.names import parse_names
from bibgraph.works.vocabulary import FAMILY, is_ordinary, roles
from bibgraph.works.years import ANY_YEAR

SURE_IN_NOTES, SURE_IN_PROSE = 0.55, 0.8  # the labeller's mean chance for names, title and date
PERSON_REACH = 200  # characters from a name in the commentary to the title that is that person's
LINK_LENGTH = 20  # characters between two works of one author: ", and also"
WRITER = Name("")  # stands for the document's own author, in "see my …"

_FURTHER = re.compile(rf"[,;]? ?\(?(?:{AND}\b\D*|as well as)?")
_CO_AUTHOR = re.compile(rf"\W*(?:{AND}\b)?")
_FIRST_PAGE = re.compile(r"\W*\d+ ?[-–‑] ?\d+|\d+(?=, \d| \(\d|,? at )")
_WRITES_IN = re.compile(r"(?: [a-z]+(?:s|ed|ote))? (?:in|dans|en) ")
_ABOUT = tuple(f" {word} " for word in WORDS["lead"]["about"])
_DAY = re.compile(rf"\b\d\d? (?:de )?{MONTH}|{MONTH}\.? \d\d?\b|\b\d\d?\.\d\d?\.")
_SIGLUM = re.compile("[A-Z]{2,3}")  # before a title, with no comma, in a list of abbreviations
_DASHES = re.compile("[_—]{2,}")


def _in_full(names: tuple[Name, ...], memory: Memory) -> tuple[Name, ...]:
    """A bare surname gets the given names that it had before."""
    if len(names) != 1 or names[0].given:
        return names
    known = (e.work.authors[0] for e in memory.by_author([names[0].family]) if e.work.authors)
    return (next(known, names[0]),)


def _may_have_written(part: Segment, title: str, memory: Memory) -> bool:
    """Whether a labelled person can be the author: no place, no adjective, not in the title."""
    names = people_of(part)
    if not names or names[0].corporate:
        return False
    family = names[0].family
    if family in title or family.islower():
        return False
    surname_like = not is_ordinary(family) and (FAMILY in roles(family) or not roles(family))
    return bool(names[0].given or surname_like or memory.by_author([family]))


def _named_nearby(span: Span, text: str, sentence: str, memory: Memory) -> tuple[Name, ...]:
    """Whom the commentary names, or else the one person in the sentence of the note's mark."""
    near = [p for p in span.before if p.label == "person" and span.start - p.end < PERSON_REACH]
    title = next((part.text for part in span.parts if part.label == "title"), "")
    near = [part for part in near if _may_have_written(part, title, memory)]
    if not near and sentence and span.start < PERSON_REACH:
        near = [part for part in people_in(sentence) if _may_have_written(part, title, memory)]
    if not near:
        return ()
    # Classical authors are named far more often as subjects, and seldom with a given name.
    best = max(reversed(near), key=lambda part: bool(people_of(part)[0].given))
    subject = text.endswith(_ABOUT, 0, near[-1].start)
    if not subject and _WRITES_IN.fullmatch(text, near[-1].end, span.start):
        best = near[-1]
    return _in_full(people_of(best), memory)


def _authors(
    span: Span, work: Work, text: str, sentence: str, previous: Citation | None, memory: Memory
) -> tuple[Name, ...]:
    last = memory.last.work.authors if memory.last else ()
    byline = span.first("author")
    if not byline:
        between = text[previous.end : span.start].strip() if previous else None
        follows = between is not None and len(between) < LINK_LENGTH and _FURTHER.fullmatch(between)
        part = span.first("title") and span.first("container")
        daily = (date := span.first("date")) and _DAY.search(date.text)
        if work.url or daily or (work.authors and not part):
            return work.authors  # the editors
        named = any(part.label == "person" for part in span.before)
        if follows and not named and previous and previous.work and previous.work.authors:
            return previous.work.authors
        if span.before and FIRST_PERSON.search(span.before[-1].text[-PERSON_REACH:]):
            return (WRITER,)
        return _named_nearby(span, text, sentence, memory)
    printed = byline.text.lstrip("([")
    if idem := IDEM.match(printed) or IBID.match(printed) or _DASHES.match(printed):
        joint = _CO_AUTHOR.match(printed, idem.end())
        return last + (parse_names(printed[joint.end() :]) if joint and not work.edited else ())
    if FIRST_PERSON.match(printed) and printed[0] != "I":
        return (WRITER,)
    if POSSESSIVE.match(printed) and printed.islower():
        # The note's own citation before is nearer than the sentence of its mark.
        return _named_nearby(span, text, "" if previous else sentence, memory) or last
    alone = [name.family for name in work.authors if len(work.authors) == 1]
    siglum = _SIGLUM.fullmatch(printed) and span.parts[1:] and span.parts[1].label == "title"
    nameless = printed.islower() or any(family.islower() or len(family) == 1 for family in alone)
    return () if nameless or siglum else work.authors


def _volume(span: Span, text: str, memory: Memory) -> Entry | None:
    """The book, cited before, that a chapter with no year of its own is said to be in."""
    back, editor, container = span.first("back"), span.first("editor"), span.first("container")
    if back and IBID.search(back.text):
        return memory.last
    if not (editor or container):
        return None
    pointer = BACK.match(text, back.start) if back else None
    there = memory.in_note.get(note_number(pointer), []) if pointer else []
    return memory.volume(
        parse_names(editor.text) if editor else (), container.text if container else "", there
    )


def _locator(span: Span, work: Work, text: str) -> tuple[str | None, int]:
    """The place cited, as against an article's own pages; and where the citation ends."""
    end = span.start + len(text[span.start : span.end].rstrip(" .,;:"))
    pages = [part for part in span.parts if part.label == "pages"]
    if not pages:
        return None, end
    start = pages[-1].start
    if work.container and len(pages) == 1 and (own := _FIRST_PAGE.match(text, start)):
        start = own.end()
    found = LOCATOR.match(text, start + text.startswith(" (", start) * 2, pages[-1].end)
    return (found[1] if found else None), end


def _is_sure(span: Span, least: float) -> bool:
    chances = [p.chance for p in span.parts if p.label in ("author", "title", "date")]
    return sum(chances) >= least * len(chances)


def is_description(span: Span) -> bool:
    """Whether it says more than a short form or an author-date citation does."""
    if span.first("source") and not span.first("title"):
        return False
    if span.first("date"):
        return bool(span.first("title", "container", "volume"))
    return bool(
        span.first("title")
        and span.first("container", "editor", "note", "place", "publisher", "back")
    )


def _is_undated(span: Span, work: Work) -> bool:
    """ "Ines Varga, Salt (Leeds: Harbour), 12". Less than a whole imprint may be commentary."""

    def has(*labels: str) -> bool:
        return all((part := span.first(label)) and part.chance >= SURE_IN_PROSE for label in labels)

    if any(ANY_YEAR.search(part.text) for part in span.parts if part.label != "pages"):
        return False
    whole = has("place", "publisher") or has("volume", "container", "pages")
    return (
        whole
        and has("author")
        and bool(work.authors)
        and not (work.url or span.first("date", "back"))
    )


def _describes(span: Span, work: Work, in_note: bool, memory: Memory) -> bool:
    """Whether the fields make a work. The test is stricter in prose, and with a bibliography."""
    named, numbered = span.first("author"), work.volume or span.first("pages")
    imprint = span.first("place", "publisher", "editor") or (work.container and numbered)
    if not (work.year or work.status):
        return in_note and bool(work.title and (work.url or _is_undated(span, work)))
    if not work.title:
        return in_note and bool(work.authors and (work.container or work.volume) and numbered)
    if work.title[0].islower() and not (named and imprint):
        return False
    if not in_note:
        return bool(work.authors and imprint and (named or not memory.has_bibliography))
    if imprint or work.container or work.url:
        return True
    if not work.authors or any(memory.lists(name.family, work.year) for name in work.authors):
        return False  # an author-date citation, with a title or a quotation before it
    return bool(named) or not memory.has_bibliography


def described(
    span: Span, text: str, sentence: str | None, previous: Citation | None, memory: Memory
) -> Citation | None:
    """`sentence` is the body's at the note's mark, or None if the span is in the body itself."""
    in_note = sentence is not None
    if not _is_sure(span, SURE_IN_NOTES if in_note else SURE_IN_PROSE):
        return None
    work = span.work(text)
    if not (work.year or work.status) and (volume := _volume(span, text, memory)):
        work = replace(work, year=volume.work.year)
    authors = _authors(span, work, text, sentence or "", previous, memory)
    work = replace(work, authors=authors, pages=work.pages if work.container else None)
    if not _describes(span, work, in_note, memory):
        return None
    if not (authors and (work.year or work.status or _is_undated(span, work))):  # no key
        kind: Kind = "url" if work.url else "other"
        work = Work(title=work.title or text[span.start : span.end], url=work.url, kind=kind)
    locator, end = _locator(span, work, text)
    pattern = work.kind if not work.is_publication else "full" if work.title else "untitled"
    return Citation(span.start + (text[span.start] in "(["), end, pattern, locator, work=work)
