"""Documents that consist of notes, for tests that need no layout."""

from bibgraph.extract.document import extract_record
from bibgraph.read.document import RAISE
from bibgraph.read.text import from_paragraphs
from bibgraph.settings import Settings


def noted(*notes, body=(), **settings):
    """The record of a document with one sentence for each note, then the `body` paragraphs."""
    marks = [str(number).translate(RAISE) for number in range(1, len(notes) + 1)]
    paragraphs = [
        (f"This is claim number {n} here.{mark}", "body") for n, mark in enumerate(marks, 1)
    ]
    paragraphs += [(paragraph, "body") for paragraph in body]
    paragraphs += [(f"{mark} {note}", "note") for mark, note in zip(marks, notes, strict=True)]
    return extract_record(from_paragraphs(paragraphs, "docx"), "paper.docx", Settings(**settings))


def counts(*notes, **options):
    return [(r.work.key, r.count) for r in noted(*notes, **options).references]
