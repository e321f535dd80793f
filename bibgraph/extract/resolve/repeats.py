"""Citations that only make sense among all the others: "ibid.", and abbreviations like "TJ"."""

import re
from collections.abc import Sequence

from bibgraph.extract.grammar import IDEM, LOCATOR, REPEAT, SIGNAL, after_quoted_in, prose_words
from bibgraph.extract.ledger import Entry, Hit, Ledger
from bibgraph.extract.regions.note import Note
from bibgraph.lexicon import any_of
from bibgraph.read.flow import Flow

SHORT_NOTE = 80  # characters

_QUOTING = re.compile(r"\((?:quoting|citing) $")
_REPEAT = re.compile(rf"(?<![\w./-])(?:{REPEAT.pattern}|(?P<idem>{IDEM.pattern}|Id\b))")
_OPENS_CLAUSE = re.compile(rf"(?:^|[.;:(,”’](?: \d)?|\b{SIGNAL})\s?$")
_CLOSES_CLAUSE = re.compile(r"[.,]?(?:$|[;)]| [A-Z“‘(])")


def cite_ibids(notes: Sequence[Note], body: Flow, ledger: Ledger) -> None:
    """Count each "ibid." for the citation before it, whichever stage found that one."""
    last: Entry | None = None
    last_mark = -1
    for note in notes:
        if note.mark is not None:
            in_body = ledger.previous(body, note.mark)
            if (
                in_body
                and in_body.start > last_mark
                and in_body.entry
                and not (last and in_body.entry.work.kind == "classic")
            ):
                last = in_body.entry
            last_mark = note.mark
        for found in _REPEAT.finditer(note.flow.text):
            sure = not found["idem"] and not found["cited"] and found[0].lower() != "ivi"
            if found["cited"] and note.flow.text.endswith(", ", 0, found.start()):
                continue  # the end of a short form that was not recognised
            if (sure or _is_clause(found)) and not ledger.claimed(note.flow, *found.span()):
                before = ledger.previous(note.flow, found.start())
                _cite(before.entry if before else last, found, "ibid", note.flow, note, ledger)
        if hits := ledger.hits.get(note.flow):
            main = (h for h in reversed(hits) if _is_main(h, note.flow.text))
            last = next(main, hits[-1]).entry
        elif _is_unread_source(note.flow.text):
            last = None


def _is_main(hit: Hit, text: str) -> bool:
    """Whether an "ibid." can mean this citation: it is no URL, and not in "(quoting …)"."""
    return hit.mention.pattern != "url" and not _QUOTING.search(
        text, max(hit.start - 12, 0), hit.start
    )


def _is_unread_source(text: str) -> bool:
    """Whether the note looks like an unrecognised citation: short, with a number and no prose."""
    return len(text) < SHORT_NOTE and any(map(str.isdigit, text)) and not prose_words(text)


def _is_clause(found: re.Match[str]) -> bool:
    """Whether an "id." or an abbreviation is a clause of its own, with at most a locator."""
    text, start, end = found.string, *found.span()
    opens = _OPENS_CLAUSE.search(text, max(start - 12, 0), start)
    return bool(opens and (LOCATOR.match(text, end) or _CLOSES_CLAUSE.match(text, end)))


def cite_aliases(
    aliases: dict[str, Entry], notes: Sequence[Note], body: Flow, ledger: Ledger
) -> None:
    """Count "TJ 20" and "(TJ)", in the notes and the body, after "hereafter TJ"."""
    if not aliases:
        return
    pattern = re.compile(rf"(?<!\w){any_of(aliases)}(?!\w)")
    for flow, note in [(body, None), *((note.flow, note) for note in notes)]:
        for found in pattern.finditer(flow.text):
            cites = LOCATOR.match(flow.text, found.end()) or _is_clause(found)
            if cites and found[0] in aliases and not ledger.claimed(flow, *found.span()):
                _cite(aliases[found[0]], found, "abbreviation", flow, note, ledger)


def _cite(
    entry: Entry | None,
    found: re.Match[str],
    pattern: str,
    flow: Flow,
    note: Note | None,
    ledger: Ledger,
) -> None:
    locator = LOCATOR.match(flow.text, found.end())
    ledger.cite(
        entry,
        flow,
        (found.start(), (locator or found).end()),
        pattern,
        locator=locator[1] if locator else None,
        sentence=note.sentence if note else None,
        note=note.number if note else None,
        second_hand=after_quoted_in(flow.text, found.start()),
    )
