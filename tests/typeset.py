"""Small PDFs for tests, from typst source."""

import typst

from bibgraph.extract.document import extract_record
from bibgraph.extract.regions import find_regions
from bibgraph.read.pdf import read_pdf
from bibgraph.settings import Settings


def typeset(source):
    return typst.compile(source.encode(), ignore_system_fonts=True)


def read(source, **settings):
    return read_pdf(typeset(source), Settings(**settings))


def zoned(source):
    """The document with its notes told from its body."""
    return find_regions(read(source), Settings()).zoned()


def extract(source, **settings):
    return extract_record(read(source, **settings), "paper.pdf", Settings(**settings))
