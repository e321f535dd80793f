"""Number and join the lines that the layout set apart as notes, and add the endnotes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bibgraph.extract.notes.endnotes import find_endnotes
from bibgraph.extract.notes.note import Label, Note, label_of, note_from
from bibgraph.read.document import RAISE, Document, Line

MOST_SKIPPED = 4  # numbers in a row whose notes were not found

_SYMBOL = re.compile(r"[*∗†‡]+")
_MISREAD = re.compile(r"[*°®'\"”’?!%©]{1,2}\d? ?(?=[A-Z“‘])")  # OCR's reading of a raised number
_CLOSED = re.compile(r"[.?!)\]”’»/]$")
_OPEN = re.compile(r"(?:[,–-]|\b(?:S|pp?|[Vv]ol|[Nn][or]|Bd|Rn))\.?$")


def find_notes(document: Document) -> list[Note]:
    """Footnotes, then endnotes. The lines of endnotes move to the zone "note"."""
    scanned = {page.number for page in document.pages if page.scanned}
    footnotes = list(_footnotes(document.lines("note"), scanned))
    return footnotes + find_endnotes(document)


def _footnotes(lines: list[Line], scanned: set[int]) -> Iterator[Note]:
    labels = [label for line in lines if (label := label_of(line))]
    raised = sum(label.raised for label in labels) > len(labels) / 2
    found: list[tuple[str, int, list[Line]]] = []
    last, above = 0, None
    for line in lines:
        label = label_of(line)
        rough = line.page in scanned
        if rough and not label and (misread := _MISREAD.match(line.text)):
            label = Label(last + 1, True, misread.end())
        if label and (label.raised or _starts_note(label, line, above, last, raised and not rough)):
            last = label.number
            found.append((str(last), label.end, []))
        elif symbol := _SYMBOL.match(line.text):
            found.append((symbol[0], symbol.end(), []))
        elif not found:
            found.append(("", 0, []))
        above = line
        # Some journals run short notes on in one line.
        while (at := line.text.find(f" {str(last + 1).translate(RAISE)} ")) > 0 and raised:
            found[-1][2].append(replace(line, text=line.text[:at]))
            line, last = replace(line, text=line.text[at + 1 :]), last + 1
            found.append((str(last), len(str(last)), []))
        found[-1][2].append(line)
    notes = (note_from(number, own, cut, endnote=False) for number, cut, own in found)
    return filter(None, notes)


def _starts_note(label: Label, line: Line, above: Line | None, last: int, raised: bool) -> bool:
    """Whether a plain number opens a note, rather than going on with the line above."""
    if above is None:
        return True
    if raised:
        return False
    fresh = (above.page, above.column) != (line.page, line.column)
    outdented = line.left < above.left - line.size / 2
    if label.number == last + 1:
        return fresh or outdented or not _OPEN.search(above.text)
    opening = line.text[label.end : label.end + 1]
    if not (opening.isupper() or opening in "“‘„«\"") or label.number == last:
        return fresh and label.number == 1
    near = label.number == 1 or abs(label.number - last) <= MOST_SKIPPED + 1
    return (near or fresh) and (fresh or outdented or _CLOSED.search(above.text) is not None)
