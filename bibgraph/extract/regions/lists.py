"""Find a document's lists of references and read their entries."""

import re
from itertools import accumulate, pairwise, starmap

from bibgraph.extract.ledger import Entry
from bibgraph.extract.regions.entries import read_entries
from bibgraph.extract.regions.locate import find_lists
from bibgraph.extract.regions.split import split
from bibgraph.lexicon import fold
from bibgraph.read.document import Line

UNHEADED_ENTRIES = 5
CATALOGUE_ENTRIES = 8
IN_ORDER = 0.85  # of the steps from one entry to the next
SECTION_BREAK = 4  # lines between two sections of one bibliography
_BARE_CITATION = re.compile(r"[^\d]{1,60} \(?\d{4}[a-z]?\)?")


def read_lists(lines: list[Line], headings: set[Line], paged: bool) -> list[list[Entry]]:
    """The entries of each list among the lines."""
    found: list[tuple[list[Entry], bool]] = []
    previous: Entry | None = None
    for listed in find_lists(lines, headings):
        blocks = split(listed.lines, paged)
        entries = read_entries(blocks, previous if listed.resumed else None)
        whole = sum(map(_is_whole, entries))
        if listed.headed:
            # A table's column headed "Reference" has only names and years.
            bare = sum(_BARE_CITATION.fullmatch(line.text) is not None for line in listed.lines)
            convincing = len(entries) >= len(blocks) / 4 and bare <= 0.6 * len(listed.lines)
        else:
            fewest = 2 if listed.resumed else UNHEADED_ENTRIES - 2 * bool(blocks[0].label)
            convincing = whole >= max(fewest, 0.6 * len(blocks))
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
    return [
        entries
        for n, (entries, headed) in enumerate(found)
        if headed
        or (not _is_catalogue(entries) and (main is None or _belongs(n, main, found, lines)))
    ]


def _is_catalogue(entries: list[Entry]) -> bool:
    """A series lists its earlier numbers by date, and not by the alphabet."""
    years = [entry.work.year for entry in entries if entry.work.year]
    steps = [later - earlier for earlier, later in pairwise(years) if later != earlier]
    one_way = max(sum(step > 0 for step in steps), sum(step < 0 for step in steps))
    by_date = len(steps) > 2 and one_way > IN_ORDER * len(steps)
    by_name = sum(starmap(_follows, pairwise(entries))) > IN_ORDER * (len(entries) - 1)
    return len(years) >= CATALOGUE_ENTRIES and by_date and not by_name


def _belongs(n: int, main: int, found: list[tuple[list[Entry], bool]], lines: list[Line]) -> bool:
    """Whether a list with no heading is a part of the bibliography.

    An earlier one that stands apart is a table or a survey in the text. A later one whose authors
    the text never names is an advertisement.
    """
    entries, first = found[n][0], lines.index(found[main][0][0].lines[0])
    if n < main:
        works = [entry.work for entry in entries]
        published = sum(bool(w.place or w.publisher or w.container) for w in works) > len(works) / 2
        return published and first - lines.index(entries[-1].lines[-1]) <= SECTION_BREAK
    text = " ".join(line.text for line in lines[:first]).lower()
    names = {entry.work.authors[0].family.lower() for entry in entries[:50] if entry.work.authors}
    return sum(name in text for name in names) > len(names) / 2


def _is_whole(entry: Entry) -> bool:
    work = entry.work
    return bool(work.year and work.authors and (work.title or (entry.label and work.volume)))


def _alphabetical_end(entries: list[Entry]) -> int:
    """Where an alphabetical list gives way, after a break, to something in no order."""
    rises = [_follows(a, b) for a, b in pairwise(entries)]
    risen = [0, *accumulate(rises)]
    for at in range(UNHEADED_ENTRIES, len(entries)):
        first, last = entries[at].lines[0], entries[at - 1].lines[-1]
        apart = first.page != last.page or first.baseline - last.baseline > 3 * last.size
        ordered_before = risen[at - 1] >= IN_ORDER * (at - 1)
        ordered_after = risen[-1] - risen[at] > 0.7 * (len(rises) - at)
        # Entries that still fit the order belong to the list, unless something stands between.
        stray = rises[at - 1] and (first.gap is None or len(entries) - at < UNHEADED_ENTRIES)
        if apart and not stray and ordered_before and not ordered_after:
            return at
    return len(entries)


def _follows(last: Entry, entry: Entry) -> bool:
    """Whether the numbering or the alphabet goes on."""
    if last.label and entry.label and last.label.isdecimal() and entry.label.isdecimal():
        return int(entry.label) > int(last.label)
    return fold(entry.work.byline) >= fold(last.work.byline)
