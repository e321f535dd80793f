"""Read the notes in order: each citation either describes a work or points back to one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bibgraph.extract.classics import cite_classics
from bibgraph.extract.labeller import parse_reference
from bibgraph.extract.ledger import Entry, Ledger
from bibgraph.extract.notes.citation import Citation
from bibgraph.extract.notes.grammar import HEREAFTER, OPENING_QUOTES, QUOTED_IN, after_quoted_in
from bibgraph.extract.notes.memory import Memory, repeated
from bibgraph.extract.notes.note import Note, anchor
from bibgraph.extract.notes.repeats import cite_aliases
from bibgraph.extract.notes.scan import citations
from bibgraph.lexicon import fold
from bibgraph.model import Name, Work
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings
from bibgraph.works.vocabulary import is_given

ALIAS_REACH = 120  # characters from a citation to the end of its "hereafter TJ"
FEWEST_TURNED = 3
SHORTEST_FIELD = 4  # characters

_PAGE_RANGE = re.compile(r"\D*\d+ ?[-–‑] ?\d+")


def cite_notes(notes: Sequence[Note], body: Flow, ledger: Ledger, settings: Settings) -> None:
    """Count full citations, short forms and classics. The ledger holds the bibliography."""
    if notes:
        anchor(notes, body)
    flows = [(body, None, None), *((note.flow, note.number, note.sentence) for note in notes)]
    cite_classics(flows, ledger, settings)
    if notes:
        counter = _Counter(ledger, settings)
        for note in notes:
            counter.read(note)
        _turn_names(ledger.entries)
        cite_aliases(counter.aliases, notes, body, ledger)


class _Counter:
    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        self.ledger = ledger
        self.memory = Memory(ledger.entries)
        self.stop_names = frozenset(map(fold, settings.stop_names))
        self.aliases: dict[str, Entry] = {}
        self.sources: dict[tuple[str, str], Entry] = {}
        self.commentary_years: dict[str | None, int] = {}

    def read(self, note: Note) -> None:
        taken = [(hit.start, hit.end) for hit in self.ledger.hits.get(note.flow, ())]
        cited = []
        for citation in citations(note, self.memory, taken):
            authors = citation.work.authors if citation.work else ()
            if authors and fold(authors[0].family) in self.stop_names:
                continue
            if self.ledger.claimed(note.flow, citation.start, citation.start + 1):
                continue  # the name after a "hereafter"
            entry = citation.entry or self._entry(citation, note.flow)
            self._count(citation, entry, note)
            if citation.entry and citation.entry.origin == "note":
                _learn_surname(citation.entry, note.flow.text[citation.start : citation.end])
            if entry:
                self.memory.remember(entry)
                cited.append(entry)
        self.memory.in_note[note.number] = cited

    def _count(self, citation: Citation, entry: Entry | None, note: Note) -> None:
        text, start, end, locator = note.flow.text, citation.start, citation.end, citation.locator
        if (
            entry
            and entry.work.container
            and citation.work
            and _PAGE_RANGE.fullmatch(locator or "")
        ):
            locator = None  # the article's own pages
        second_hand = bool(QUOTED_IN.match(text, end)) or after_quoted_in(text, start)
        alias = HEREAFTER.search(text, start, end + ALIAS_REACH) if citation.work else None
        if entry and alias and ";" not in text[end : alias.start()].rstrip("; "):
            if all(alias[1] != name.family for name in entry.work.authors):
                self.aliases[alias[1]] = entry
            self.memory.call(entry, alias[1])
            end = max(end, alias.end())
        self.ledger.cite(
            entry,
            note.flow,
            (start, end),
            citation.pattern,
            locator=locator,
            sentence=note.sentence,
            note=note.number,
            second_hand=second_hand,
        )

    def _entry(self, citation: Citation, flow: Flow) -> Entry | None:
        """The entry for a described work: the one that it already has, or a new one."""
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
        if citation.pattern == "commentary":  # only the first citation gives the edition
            if work.year:
                self.commentary_years[work.container] = work.year
            work = replace(work, year=self.commentary_years.get(work.container))
        elif work.title:
            work = _completed(work, raw)
        if work.authors:
            rivals = self.memory.by_author(work.authors[0].family.split()[-1:])
        else:
            rivals = self.memory.by_title(work.title or "")
        entry = repeated(work, [*citation.rivals, *rivals])
        if not entry:
            return self.ledger.add(work, raw, "note", lines)
        if entry.origin != "list" and work.year and work.title and not entry.work.year:
            entry.work, entry.raw = work, raw
        return entry


def _learn_surname(entry: Entry, short_form: str) -> None:
    """ "García Márquez, op. cit." shows where the surname of "Gabriel García Márquez" begins."""
    for first in entry.work.authors[:1]:
        given, _, middle = first.given.rpartition(" ")
        if given and len(middle) > 2 and short_form.startswith(f"{middle} {first.family}"):
            name = replace(first, family=f"{middle} {first.family}", given=given)
            entry.work = replace(entry.work, authors=(name, *entry.work.authors[1:]))


def _turn_names(entries: list[Entry]) -> None:
    """Some styles print "Bloch Marc". One such name may be doubtful, but a document's are not."""
    openings = [entry.raw.partition(",")[0].split() for entry in entries]
    orders = Counter((is_given(a), is_given(b)) for a, b in (w for w in openings if len(w) == 2))
    if orders[False, True] < max(FEWEST_TURNED, 2 * orders[True, False]):
        return
    for entry in entries:
        authors = tuple(_turned(name, entry.raw) for name in entry.work.authors)
        entry.work = replace(entry.work, authors=authors)


def _turned(name: Name, raw: str) -> Name:
    printed = f"{name.given} {name.family}"
    family, _, given = printed.partition(" ")
    return Name(family, given) if len(family) > 2 and family.isalpha() and printed in raw else name


def _completed(work: Work, raw: str) -> Work:
    """The grammar knows the names, title and year; the labeller adds the other fields.

    Only the end of a title that has no quotation marks is better left to the labeller.
    """
    parsed = parse_reference(raw)
    quoted = raw.partition(work.title or "")[0].rstrip().endswith(tuple(OPENING_QUOTES))
    same_year = parsed.year == work.year
    agree = [name.family for name in parsed.authors[:1]] == [n.family for n in work.authors[:1]]
    balanced = parsed.title and parsed.title.count("(") == parsed.title.count(")")
    differs = abs(len(parsed.title or "") - len(work.title or "")) > SHORTEST_FIELD
    if agree and balanced and differs and work.authors and not quoted:
        work = replace(work, title=parsed.title)
    return replace(
        parsed,
        authors=work.authors,
        et_al=work.et_al,
        edited=work.edited,
        title=work.title,
        year=work.year,
        status=work.status,
        letter=parsed.letter if same_year else "",
        original_year=work.original_year or (parsed.original_year if same_year else None),
        pages=parsed.pages if parsed.container else None,
    )
