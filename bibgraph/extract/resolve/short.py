"""Short forms: citations that point back to a work which the notes or the bibliography describe."""

import re

from bibgraph.extract.grammar import (
    BACK,
    LOCATOR,
    OPENING_QUOTES,
    QUOTED,
    YEAR,
    note_number,
)
from bibgraph.extract.ledger import Entry
from bibgraph.extract.resolve.citation import Citation, Lead, Place
from bibgraph.extract.resolve.heads import Head
from bibgraph.extract.resolve.memory import agreement, last_name
from bibgraph.extract.resolve.titles import TitleMatch, tokens

_CLAUSE_END = re.compile(r"\.?(?: ?;|\)|$)|\. |(?<=\.) ")
_YEAR_NEXT = re.compile(rf"[,:]? ?[(\[]?{YEAR}")
_UNKNOWN_TITLE = re.compile(r"[^,;()]{2,120}")
_TITLE_START = re.compile(
    rf"(?:[.,]{{1,2}} ?|\.? ?: ?|(?<=[.)]) | (?=[{OPENING_QUOTES}]))(?=[^\s(\[,.;:)])"
)


def _title_start(text: str, names_end: int) -> int | None:
    found = _TITLE_START.match(text, names_end)
    return found.end() if found else None


def pointer(place: Place, end: int, pattern: str, entry: Entry | None) -> Citation:
    """The citation that ends at `end`, or after the "op. cit." and the page that follow."""
    if back := BACK.match(place.text, end):
        end = back.end()
    locator = LOCATOR.match(place.text, end)
    end = locator.end() if locator else end
    return Citation(place.start, end, pattern, locator[1] if locator else None, entry)


def in_note(place: Place, back: re.Match[str] | None) -> list[Entry]:
    """The works of the note that "(n 12)" names."""
    number = note_number(back) if back else None
    return place.memory.in_note.get(number, []) if number else []


def by_title(place: Place, heads: list[Head], known: list[Entry]) -> Citation | None:
    """ "Rawls, Theory, 20"."""
    text = place.text
    found: list[tuple[float, Head, int, TitleMatch]] = []
    for head in heads:
        back = BACK.match(text, head.end)
        if at := _title_start(text, back.end() if back else head.end):
            for match in place.memory.match_title(text, at, known):
                there = in_note(place, back or BACK.match(text, match.end))
                names = min(agreement(head, match.entry.work), 3)
                found.append((match.score + names / 10 + (match.entry in there), head, at, match))
    if not found:
        return None
    _, head, at, match = max(found, key=lambda one: one[0])
    if not QUOTED.match(text, at) and match.score < 2 and not _is_closed(place, match.end):
        return None
    return pointer(place, match.end, "short title", match.entry)


def _is_closed(place: Place, end: int) -> bool:
    return any(form.match(place.text, end) for form in (_CLAUSE_END, BACK, LOCATOR))


def by_pointer(place: Place, heads: list[Head], known: list[Entry]) -> Citation | None:
    """ "Rawls (n 12)", "Rawls, op. cit.", and the same after a title that matches nothing."""
    text = place.text
    backs = [(head, BACK.match(text, head.end)) for head in reversed(heads)]
    if known and (at := _title_start(text, heads[0].end)):
        title = QUOTED.match(text, at) or _UNKNOWN_TITLE.match(text, at)
        backs.append((heads[0], BACK.match(text, title.end()) if title else None))
    for head, back in backs:
        if not back:
            continue
        there = in_note(place, back)
        rivals = [entry for entry in known if entry in there] or known
        entry = place.memory.best_named(head, rivals) or place.memory.best_named(heads[0], rivals)
        entry = entry or named_in(there, " ".join(head.chunks[0].words))
        if entry or place.lead >= Lead.SENTENCE:
            pattern = "note number" if note_number(back) else "op. cit."
            return pointer(place, back.start(), pattern, entry)
    return None


def named_in(entries: list[Entry], name: str) -> Entry | None:
    """The entry whose citation holds a short name, such as a case's first party."""
    return next((e for e in entries if set(tokens(name)) <= set(tokens(e.raw))), None)


def by_surname(place: Place, heads: list[Head], known: list[Entry]) -> Citation | None:
    """A surname and a page, or a surname that is all of its clause."""
    text = place.text
    for head in reversed(heads) if place.lead else ():
        alone = place.lead is Lead.CLAUSE and _CLAUSE_END.match(text, head.end)
        if not (alone or LOCATOR.match(text, head.end)) or _YEAR_NEXT.match(text, head.end):
            continue
        if entry := place.memory.best_named(head, known):
            families = {last_name(name.family) for name in entry.work.authors}
            if head.personal or last_name(head.chunks[-1].words[-1]) in families:
                return pointer(place, head.end, "surname", entry)
    return None


def by_title_alone(place: Place) -> Citation | None:
    """ "Theory of Justice, 20"."""
    text, start, memory = place.text, place.start, place.memory
    matches = memory.match_title(text, start, memory.by_title(text[start : start + 60]))
    if not matches:
        return None
    match = max(matches, key=lambda match: match.score)
    alone = place.lead is Lead.CLAUSE and (
        _CLAUSE_END.match(text, match.end) or place.mask[start] == "\0"
    )
    if alone or BACK.match(text, match.end) or LOCATOR.match(text, match.end):
        return pointer(place, match.end, "short title", match.entry)
    return None


def by_note_alone(place: Place) -> Citation | None:
    """ "Supra note 12, at 5", where that note cites one work."""
    back = BACK.match(place.text, place.start)
    there = in_note(place, back)
    if back and len(there) == 1 and LOCATOR.match(place.text, back.end()):
        return pointer(place, place.start, "note number", there[0])
    return None
