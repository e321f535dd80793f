"""Read the notes in order: each citation either describes a work or points back to one."""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from bibgraph.extract.grammar import HEREAFTER, QUOTED_IN, after_quoted_in
from bibgraph.extract.labeller.spans import Span
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.regions.note import Note
from bibgraph.extract.resolve.citation import Citation, Place
from bibgraph.extract.resolve.described import described, is_description
from bibgraph.extract.resolve.labelled import find_spans
from bibgraph.extract.resolve.memory import Memory, only_listed, repeated
from bibgraph.extract.resolve.repeats import cite_aliases
from bibgraph.extract.resolve.scan import citations, forward
from bibgraph.extract.resolve.surnames import learn_surname, turn_names
from bibgraph.lexicon import fold
from bibgraph.model import Origin
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings

ALIAS_REACH = 120  # characters from a citation to the end of its "hereafter TJ"


def cite_notes(notes: Sequence[Note], body: Flow, ledger: Ledger, settings: Settings) -> None:
    """Count full citations and short forms. The ledger holds the bibliography and the passages."""
    counter = _Counter(ledger, settings)
    spans = find_spans(
        body, _text_end(body, ledger, counter.memory), [n.flow for n in notes], counter.memory
    )
    prose = deque(spans[body])
    _date_chapters(ledger.entries, counter.memory)
    for note in notes:
        page = note.flow.lines[0].page
        while prose and body.line_at(prose[0].start).page <= page:
            counter.read_prose(body, prose.popleft())
        counter.read(note, spans[note.flow])
    for span in prose:
        counter.read_prose(body, span)
    counter.read_forward()
    if notes:
        turn_names(ledger.entries)
        cite_aliases(counter.aliases, notes, body, ledger)


def _text_end(body: Flow, ledger: Ledger, memory: Memory) -> int:
    """What follows a bibliography is about the author or the series, and cites nothing."""
    if not memory.has_bibliography:
        return len(body.text)
    last = max(entry.lines[-1].page for entry in ledger.entries if entry.origin == "list")
    before = bisect_left(body.lines, last, key=lambda line: line.page)
    return body.starts[before] if before < len(body.lines) else len(body.text)


def _date_chapters(entries: list[Entry], memory: Memory) -> None:
    """A listed chapter may leave its year to the entry of its volume."""
    for entry in entries:
        work = entry.work
        undated = entry.origin == "list" and work.container and not (work.year or work.status)
        if undated and (volume := memory.volume(work.editors, work.container or "", ())):
            entry.work = replace(work, year=volume.work.year)


class _Counter:
    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        self.ledger = ledger
        self.memory = Memory(ledger.entries)
        self.stop_names = frozenset(map(fold, settings.stop_names))
        self.aliases: dict[str, Entry] = {}
        self.sources: dict[tuple[str, str], Entry] = {}
        self.in_prose: Citation | None = None  # the latest full citation in the body
        self.unmatched: list[tuple[Note, Place, Citation | None]] = []
        self.commentary_years: dict[str | None, int] = {}

    def read(self, note: Note, spans: Sequence[Span]) -> None:
        taken = [(hit.start, hit.end) for hit in self.ledger.hits.get(note.flow, ())]
        found = []
        for place, citation in citations(note, spans, self.memory, taken):
            if citation and (citation.entry or citation.work):
                found.append(self._take(citation, note.flow, note))
            else:
                self.unmatched.append((note, place, citation))
        self.memory.in_note[note.number] = list(filter(None, found))

    def read_forward(self) -> None:
        """Tries again what matched no work at the time. What still does not is unresolved."""
        for note, place, unresolved in self.unmatched:
            found = forward(place)
            if found and not self.ledger.claimed(note.flow, found.start, found.end):
                self._take(found, note.flow, note)
            elif unresolved:
                self._take(unresolved, note.flow, note)

    def read_prose(self, body: Flow, span: Span) -> None:
        if not (is_description(span) and span.first("date")):
            return
        if citation := described(span, body.text, None, self.in_prose, self.memory):
            self._take(citation, body, None)
            self.in_prose = citation

    def _take(self, citation: Citation, flow: Flow, note: Note | None) -> Entry | None:
        authors = citation.work.authors if citation.work else ()
        if authors and fold(authors[0].family) in self.stop_names:
            return None
        if self.ledger.claimed(flow, citation.start, citation.start + 1):
            return None  # a classic, or the name after a "hereafter"
        entry = citation.entry or self._entry(citation, flow, "note" if note else "text")
        self._count(citation, entry, flow, note)
        if citation.entry and citation.entry.origin == "note":
            learn_surname(citation.entry, flow.text[citation.start : citation.end])
        if entry:
            self.memory.remember(entry)
        return entry

    def _count(
        self, citation: Citation, entry: Entry | None, flow: Flow, note: Note | None
    ) -> None:
        text, start, end = flow.text, citation.start, citation.end
        second_hand = bool(QUOTED_IN.match(text, end)) or after_quoted_in(text, start)
        alias = HEREAFTER.search(text, start, end + ALIAS_REACH) if citation.work else None
        if entry and alias and ";" not in text[end : alias.start()].rstrip("; "):
            if all(alias[1] != name.family for name in entry.work.authors):
                self.aliases[alias[1]] = entry
            self.memory.call(entry, alias[1])
            end = max(end, alias.end())
        self.ledger.cite(
            entry,
            flow,
            (start, end),
            citation.pattern,
            locator=citation.locator,
            sentence=note.sentence if note else None,
            note=note.number if note else None,
            second_hand=second_hand,
        )

    def _entry(self, citation: Citation, flow: Flow, origin: Origin) -> Entry | None:
        """The entry for a described work: the one that it already has, or a new one."""
        work = citation.work
        if not work:
            return None
        raw = flow.text[citation.start : citation.end]
        lines = [flow.line_at(citation.start)]
        if work.kind != "publication":
            key = work.kind, fold(work.title or raw)
            if key not in self.sources:
                self.sources[key] = self.ledger.add(work, raw, origin, lines)
            return self.sources[key]
        if citation.pattern == "commentary":  # only the first citation gives the edition
            if work.year:
                self.commentary_years[work.container] = work.year
            work = replace(work, year=self.commentary_years.get(work.container))
        if work.authors:
            name = work.authors[0]
            words = f"{name.given} {name.family}".split()  # it may have been divided otherwise
            rivals = self.memory.by_author(words if work.title and name.given else words[-1:])
        else:
            rivals = self.memory.by_title(work.title or "")
        entry = repeated(work, rivals) or self.memory.shortened(work, rivals)
        entry = entry or only_listed(work, rivals)
        if not entry:
            return self.ledger.add(work, raw, origin, lines)
        if entry.origin != "list" and work.year and work.title and not entry.work.year:
            entry.work, entry.raw = work, raw
        return entry
