"""Footnotes and endnotes: finding them, and reading the citations in them."""

from bibgraph.extract.notes.cite import cite_notes
from bibgraph.extract.notes.find import find_notes
from bibgraph.extract.notes.note import Note
from bibgraph.extract.notes.repeats import cite_ibids

__all__ = ["Note", "cite_ibids", "cite_notes", "find_notes"]
