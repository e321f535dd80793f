"""Citations that only make sense among all the others: "ibid.", and abbreviations like "TJ"."""

import re
from collections.abc import Sequence

from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.notes.grammar import IDEM, LOCATOR, REPEAT, after_quoted_in
from bibgraph.extract.notes.note import Note
from bibgraph.lexicon import any_of
from bibgraph.read.flow import Flow

_REPEAT = re.compile(rf"(?<![\w./-])(?:{REPEAT.pattern}|(?P<idem>{IDEM.pattern}|Id\b))")
_OPENS_CLAUSE = re.compile(r"(?:^|[.;:(,”’](?: \d)?|\b(?:[Ss]ee|also|[Vv]gl|auch))\s?$")
_CLOSES_CLAUSE = re.compile(r"[.,]?(?:$|[;)]| [A-Z“‘(])")


def cite_ibids(notes: Sequence[Note], body: Flow, ledger: Ledger) -> None:
    """Count each "ibid." for the citation before it, whichever stage found that one."""
    last: Entry | None = None
    last_mark = -1
    for note in notes:
        text = note.flow.text
        if note.mark is not None:
            in_body = ledger.previous(body, note.mark)
            if in_body and in_body.start > last_mark and in_body.entry:
                last = last if last and in_body.entry.work.kind == "classic" else in_body.entry
            last_mark = note.mark
        for found in _REPEAT.finditer(text):
            locator = LOCATOR.match(text, found.end())
            if ledger.claimed(note.flow, *found.span()) or not _repeats(found, bool(locator)):
                continue
            before = ledger.previous(note.flow, found.start())
            ledger.cite(
                before.entry if before else last,
                note.flow,
                (found.start(), (locator or found).end()),
                "ibid",
                locator=locator[1] if locator else None,
                sentence=note.sentence,
                note=note.number,
                second_hand=after_quoted_in(text, found.start()),
            )
        if hits := ledger.hits.get(note.flow):
            last = hits[-1].entry


def _repeats(found: re.Match[str], located: bool) -> bool:
    """ "Id.", "dies." and "op. cit." are other things too, unless they are a clause by themselves."""
    if not found["idem"] and not found["cited"] and found[0].lower() != "ivi":
        return True
    text, start = found.string, found.start()
    opens = _OPENS_CLAUSE.search(text[max(start - 8, 0) : start])
    if found["cited"] and text.endswith(", ", 0, start):
        return False
    return bool(opens) and (located or bool(_CLOSES_CLAUSE.match(text, found.end())))


def cite_aliases(
    aliases: dict[str, Entry], notes: Sequence[Note], body: Flow, ledger: Ledger
) -> None:
    """Count "TJ 20" and "(TJ)", in the notes and the body, after "hereafter TJ"."""
    if not aliases:
        return
    pattern = re.compile(rf"(?<!\w){any_of(aliases)}(?!\w)")
    for flow, note in [(body, None), *((note.flow, note) for note in notes)]:
        text = flow.text
        for found in pattern.finditer(text):
            entry = aliases.get(found[0])
            locator = LOCATOR.match(text, found.end())
            before, after = (
                text[max(found.start() - 8, 0) : found.start()],
                text[found.end() : found.end() + 1],
            )
            alone = after in ("", ".", ";", ")") and (
                before[-1:] == "(" or (note and _OPENS_CLAUSE.search(before))
            )
            if entry and (locator or alone) and not ledger.claimed(flow, *found.span()):
                ledger.cite(
                    entry,
                    flow,
                    (found.start(), (locator or found).end()),
                    "abbreviation",
                    locator=locator[1] if locator else None,
                    sentence=note.sentence if note else None,
                    note=note.number if note else None,
                )
