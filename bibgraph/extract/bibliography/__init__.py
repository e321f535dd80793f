"""Find a document's lists of references and read their entries."""

import re
from itertools import accumulate, pairwise

from bibgraph.extract.bibliography.entries import read_entries
from bibgraph.extract.bibliography.locate import find_lists
from bibgraph.extract.bibliography.split import split
from bibgraph.extract.ledger import Entry
from bibgraph.lexicon import fold
from bibgraph.read.document import Document, Line
from bibgraph.settings import Settings

UNHEADED_ENTRIES = 5
_BARE_CITATION = re.compile(r"[^\d]{1,60} \(?\d{4}[a-z]?\)?")


def read_bibliographies(document: Document, settings: Settings) -> list[list[Entry]]:
    """The entries of each list in the document's body."""
    lines = document.lines()
    found: list[tuple[list[Entry], bool]] = []
    previous: Entry | None = None
    for listed in find_lists(lines, settings):
        blocks = split(listed.lines, document.paged)
        entries = read_entries(blocks, previous if listed.resumed else None)
        whole = sum(bool(e.work.year and e.work.authors and e.work.title) for e in entries)
        if listed.headed:
            # A table's column headed "Reference" has only names and years.
            bare = sum(_BARE_CITATION.fullmatch(line.text) is not None for line in listed.lines)
            convincing = len(entries) >= len(blocks) / 4 and bare <= 0.6 * len(listed.lines)
        else:
            convincing = whole >= max(2 if listed.resumed else UNHEADED_ENTRIES, 0.6 * len(blocks))
        if not entries or not convincing:
            continue
        if listed.resumed and previous and _follows(previous, entries[0]):
            found[-1][0].extend(entries)
        else:
            end = _alphabetical_end(entries) if listed.headed else len(entries)
            found.append((entries[:end], listed.headed))
            if entries[end:]:
                found.append((entries[end:], False))
        previous = entries[-1]
    headed = (n for n, (entries, headed) in enumerate(found) if headed and len(entries) > 4)
    main = next(headed, None)
    # Beside a headed list, an earlier one with no heading is a table or a survey in the text, and a
    # later one whose authors the text never names is a series' catalogue.
    return [
        entries
        for n, (entries, headed) in enumerate(found)
        if headed or main is None or (n > main and _named_before(entries, lines, found[main][0]))
    ]


def _alphabetical_end(entries: list[Entry]) -> int:
    """Where an alphabetical list gives way, after a break, to something in no order."""
    rises = [_follows(a, b) for a, b in pairwise(entries)]
    risen = [0, *accumulate(rises)]
    for at in range(UNHEADED_ENTRIES, len(entries)):
        first, last = entries[at].lines[0], entries[at - 1].lines[-1]
        apart = first.page != last.page or first.baseline - last.baseline > 3 * last.size
        ordered_before = risen[at - 1] >= 0.85 * (at - 1)
        ordered_after = risen[-1] - risen[at] > 0.7 * (len(rises) - at)
        # Entries that still fit the order belong to the list, unless something stands between.
        stray = rises[at - 1] and (first.gap is None or len(entries) - at < UNHEADED_ENTRIES)
        if apart and not stray and ordered_before and not ordered_after:
            return at
    return len(entries)


def _named_before(entries: list[Entry], lines: list[Line], main: list[Entry]) -> bool:
    text = " ".join(line.text for line in lines[: lines.index(main[0].lines[0])]).lower()
    names = {entry.work.authors[0].family.lower() for entry in entries[:50] if entry.work.authors}
    return sum(name in text for name in names) > len(names) / 2


def _follows(last: Entry, entry: Entry) -> bool:
    """Whether the numbering or the alphabet goes on."""
    if last.label and entry.label and last.label.isdecimal() and entry.label.isdecimal():
        return int(entry.label) > int(last.label)
    return fold(entry.work.byline) >= fold(last.work.byline)
