"""Find a document's lists of references and read their entries."""

from bibgraph.extract.bibliography.entries import read_entries
from bibgraph.extract.bibliography.locate import find_lists
from bibgraph.extract.bibliography.split import split
from bibgraph.extract.ledger import Entry
from bibgraph.read.document import Line
from bibgraph.settings import Settings


def read_bibliographies(lines: list[Line], settings: Settings) -> list[list[Entry]]:
    """The entries of each list among these lines."""
    found = (
        read_entries(split(listed.lines), listed.headed) for listed in find_lists(lines, settings)
    )
    return [entries for entries in found if entries]
