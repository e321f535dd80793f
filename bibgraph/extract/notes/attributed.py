"""A title and its imprint, whose author is named elsewhere: "see her Salt (York, 2001)"."""

import re
from dataclasses import replace

from bibgraph.extract.notes import described, shape
from bibgraph.extract.notes.citation import Citation, Lead, Place
from bibgraph.extract.notes.grammar import AND, OPENERS, UPPER, WORDS, YEAR, word
from bibgraph.extract.notes.heads import chunks_at
from bibgraph.extract.notes.memory import surname
from bibgraph.model import Name

REACH = 160  # characters before the title

_OWN = word(WORDS["lead"]["possessives"])
_TITLE = re.compile(
    rf"[{UPPER}][^,;()\0]{{3,150}} \([{UPPER}][^()]{{2,80}}, {YEAR}\)"
    rf"|\0+,? [^;()]{{5,120}}\(.{{0,60}}{YEAR}\)"
)
_AFTER_OWN = re.compile(rf"\b{_OWN} $")
_FURTHER = re.compile(rf"[\d)],? {AND} (?:{_OWN} )?$")
_CAPITAL = re.compile(rf"(?<![\w.’'-])[{UPPER}]\w*")


def by_context(place: Place) -> Citation | None:
    text, start = place.text, place.start
    if not place.dated or not _TITLE.match(place.mask, start):
        return None
    floor = max(start - REACH, 0)
    if not place.lead and not _AFTER_OWN.search(text, floor, start):
        return None
    full = shape.year_last(text, place.mask, start)
    if not full or full.prose or not full.imprint:
        return None
    last = place.memory.last
    if last and _FURTHER.search(text, floor, start):
        authors = last.work.authors
    else:
        people = _people(place, place.mask[floor:start])
        if not people and place.lead is Lead.CLAUSE and start < REACH:
            people = _people(place, place.sentence)
        authors = people if len(people) == 1 else ()
    if not authors and (place.lead < Lead.CLAUSE or full.quoted):
        return None
    work = replace(full.work(), authors=authors)
    return Citation(start, full.end, "full", full.locator, work=work)


def _people(place: Place, prose: str) -> tuple[Name, ...]:
    """Those whom running text names in full, or by the surname of a known author."""
    people: dict[str, Name] = {}
    end = 0
    for capital in _CAPITAL.finditer(prose):
        if capital.start() < end or capital[0].lower() in OPENERS:
            continue
        for chunk in chunks_at(prose, capital.start())[:1]:
            end = chunk.end
            known = [
                e.work.authors[0] for e in place.memory.by_author(chunk.words) if e.work.authors
            ]
            found = described.names(" ".join(chunk.words)) if chunk.personal else known
            for name in found[:1]:
                if surname(name.family) == surname(chunk.words[-1]):
                    people.setdefault(name.family, name)
    return tuple(people.values())
