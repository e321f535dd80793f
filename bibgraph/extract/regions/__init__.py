"""Parts a document into its body, its notes and its lists of references."""

from dataclasses import dataclass, replace

from bibgraph.extract.ledger import Entry
from bibgraph.extract.regions.headings import heading_of, pages_of_notes
from bibgraph.extract.regions.lists import read_lists
from bibgraph.extract.regions.marks import anchor
from bibgraph.extract.regions.note import Note, note_from
from bibgraph.extract.regions.notes import find_notes, given_notes, margin_notes
from bibgraph.extract.regions.numbers import label_of
from bibgraph.extract.regions.type import Type
from bibgraph.read.document import Document, Line
from bibgraph.read.flow import Flow
from bibgraph.settings import Settings

__all__ = ["Note", "Regions", "find_regions"]


@dataclass(frozen=True, slots=True)
class Regions:
    document: Document
    body: Flow
    notes: list[Note]  # footnotes, then endnotes
    lists: list[list[Entry]]
    note_lines: set[Line]

    def zoned(self) -> Document:
        """A copy of the document, in which the lines of notes have the zone "note"."""
        own = self.note_lines
        pages = [
            replace(page, lines=[replace(x, zone="note") if x in own else x for x in page.lines])
            for page in self.document.pages
        ]
        return replace(self.document, pages=pages)


def find_regions(document: Document, settings: Settings) -> Regions:
    lines = document.lines()
    kinds = {line: heading_of(line.text.partition(" 1 ")[0], settings.headings) for line in lines}
    type_ = Type(document, lines)
    headings = {at: kind for at, line in enumerate(lines) if (kind := kinds[line])}
    notes, taken = find_notes(lines, headings, pages_of_notes(document), type_)
    notes += given_notes(document.lines("note"))
    for block in margin_notes(document, type_):
        number, cut = label_of(block[0].text) or (0, 0)
        notes += filter(None, [note_from(str(number), block, cut, False)])
        taken.update(block)
    notes.sort(key=lambda note: (note.endnote, note.flow.lines[0].page))

    lines = [line for line in lines if line not in taken]
    lists = read_lists(lines, {line for line in lines if kinds[line] == "list"}, document.paged)
    listed = {line for entries in lists for entry in entries for line in entry.lines}
    body = Flow([line for line in lines if line not in listed])
    if notes:
        anchor(notes, body)
    return Regions(document, body, notes, lists, taken)
