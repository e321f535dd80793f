"""Read the notes in order: each citation either describes a work or points back to one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bibgraph.extract.classics import cite_classics
from bibgraph.extract.fields import parse_reference
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.notes.citations import Citation, Reader
from bibgraph.extract.notes.grammar import AFTER_QUOTED_IN, HEREAFTER, QUOTED_IN
from bibgraph.extract.notes.memory import Memory, surname
from bibgraph.extract.notes.note import Note, anchor
from bibgraph.extract.notes.repeats import cite_aliases
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings

ALIAS_REACH = 60  # characters from a citation to its "hereafter"

_PAGE_RANGE = re.compile(r"\d+ ?[-–‑] ?\d+$")


def cite_notes(notes: Sequence[Note], body: Flow, ledger: Ledger, settings: Settings) -> None:
    """Count full citations, short forms and classics. The ledger holds the bibliography."""
    anchor(notes, body)
    cite_classics([(body, None, None), *((n.flow, n.number, n.sentence) for n in notes)], ledger, settings)
    if not notes:
        return
    counter = _Counter(ledger, settings)
    for note in notes:
        counter.read(note)
    cite_aliases(counter.aliases, notes, body, ledger)


class _Counter:
    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        self.ledger = ledger
        self.memory = Memory(ledger.entries)
        self.stop_names = frozenset(map(fold, settings.stop_names))
        self.aliases: dict[str, tuple[Entry, Note]] = {}
        self.sources: dict[tuple[str, str], Entry] = {}
        self.commentary_years: dict[str | None, int] = {}
        self.last: Entry | None = None

    def read(self, note: Note) -> None:
        flow, text = note.flow, note.flow.text
        reader = Reader(text, self.memory, self.last, [(h.start, h.end) for h in self.ledger.hits.get(flow, ())])
        cited = []
        for citation in reader.citations():
            work = citation.work
            if work and work.authors and fold(work.authors[0].family) in self.stop_names:
                continue
            entry = citation.entry or self._entry(citation, flow)
            start, end = citation.start, citation.end
            locator = citation.locator
            if work and entry and entry.work.container and _PAGE_RANGE.search(locator or "") and "," not in (locator or ""):
                locator = None
            second_hand = QUOTED_IN.match(text, end) or AFTER_QUOTED_IN.search(text, max(start - 20, 0), start)
            if entry and (alias := HEREAFTER.search(text, start, end + 2 * ALIAS_REACH)) and alias.start() < end + ALIAS_REACH and ";" not in text[end : alias.start()].rstrip("; "):
                self.aliases[alias[1]] = entry, note
                self.memory.call(entry, alias[1])
                end = max(end, alias.end())
                reader.skip_to(end)
            self.ledger.cite(
                entry,
                flow,
                (start, end),
                citation.pattern,
                locator=locator,
                sentence=note.sentence,
                note=note.number,
                second_hand=bool(second_hand),
            )
            if entry:
                self.memory.remember(entry)
                cited.append(entry)
                self.last = reader.last = entry
        self.memory.in_note[note.number] = cited

    def _entry(self, citation: Citation, flow: Flow) -> Entry | None:
        """The entry for a described work: the one it already has, or a new one."""
        work = citation.work
        if not work:
            return None
        raw = flow.text[citation.start : citation.end]
        lines = [flow.line_at(citation.start)]
        if work.kind != "publication":
            key = work.kind, fold(work.title or raw)
            if key not in self.sources:
                self.sources[key] = self.ledger.add(work, raw, "note", lines)
            return self.sources[key]
        if citation.pattern == "commentary":
            if work.year:
                self.commentary_years[work.container] = work.year
            work = replace(work, year=self.commentary_years.get(work.container))
        elif work.title:
            work = _completed(work, parse_reference(raw))
        rivals = self.memory.by_author([surname(work.authors[0].family)]) if work.authors else []
        rivals += self.memory.by_title(work.title or "", 0) if not work.authors else []
        if not (entry := self.memory.same(work, [*citation.rivals, *rivals])):
            return self.ledger.add(work, raw, "note", lines)
        if entry.origin != "list" and work.year and not (entry.work.title and entry.work.year):
            entry.work, entry.raw = (work, raw) if work.title else (entry.work, entry.raw)
        return entry


def _completed(work: Work, parsed: Work) -> Work:
    """The grammar knows the names, title and year; the labeller adds the other fields."""
    return replace(
        parsed,
        authors=work.authors,
        et_al=work.et_al,
        edited=work.edited,
        title=work.title,
        year=work.year,
        status=work.status,
        letter=parsed.letter if parsed.year == work.year else "",
        original_year=parsed.original_year if parsed.year == work.year else None,
        pages=parsed.pages if parsed.container else None,
    )
