"""Every weight that decides a document's identity."""

from collections.abc import Mapping
from typing import NamedTuple


class Source(NamedTuple):
    """A place that says what the document is, and how far it is believed on each field."""

    name: str  # as `bibgraph documents` shows it
    author: float = 0.0
    title: float = 0.0
    year: float = 0.0


# Each source counts once for a value, and the value with the greatest sum wins.
SOURCES = {
    "typed": Source("front matter", 30, 30, 30),
    "cover": Source("cover sheet", 12, 12, 18),
    "cover layout": Source("cover sheet", 5, 5, 7),
    "citation": Source("suggested citation", 9, 6, 16),
    "confirmed citation": Source("suggested citation", 9, 8, 16),  # its title stands above it
    "byline": Source("title page", 6.5, 7),
    "unsure byline": Source("title page", 3, 6),
    "heading": Source("title page", 0, 3.5),
    "copyright page": Source("copyright page", 4, 0, 14),
    "chapter foot": Source("foot of the first page", 6, 0, 12),
    "running head": Source("running heads", 2.5, 2, 4),  # a year: on two later pages or more
    "author's note": Source("note on the author", 3.5),
    "signature": Source("signature", 2),
    "properties": Source("file properties", 4, 4),  # where the pages or the file's name agree
    "bare properties": Source("file properties", 1, 1),
    "account": Source("file properties", 0.75),  # a surname alone; it only confirms an author
    "named": Source("file name", 2.5, 1.5, 3),  # "Lewis 1973 Causation", "Causation - David Lewis"
    "named author": Source("file name", year=25),  # "Lewis 1973", if the pages name Lewis too
    "name's word": Source("file name", 1.5),  # "lewis_causation"
    # Sources of a year only:
    "in_print": Source("day of publication", year=9),
    "masthead": Source("journal line", year=6),  # in the first page's margin, or above the title
    "issue": Source("journal line", year=4.5),  # beside a volume or pages
    "date": Source("date on the first page", year=3.5),
    "copyright": Source("copyright line", year=3),
    "published": Source("day of publication", year=2.5),  # often online, before its issue
    "subject": Source("file properties", year=2),
    "accepted": Source("day of acceptance", year=1),
    "doi": Source("DOI", year=1),
    "last page": Source("last page", year=1.5),  # its copyright, or the day of publication
    "later page": Source("margin of a later page", year=1),
    "created": Source("day the file was made", year=0.75),  # only breaks ties
}
LEAST_WEIGHT = 1.0  # of a value that is taken
SURE_WEIGHT = 2.5  # of one that raises no doubt
CLOSE_RIVAL = 0.75  # a rival with this share of the winner's weight raises one

# What speaks for and against a block of lines as the title.
TITLE = {
    "for each doubling of the body's size": 2.5,
    "most for size": 2.5,
    "in the file's properties": 2.5,
    "in the file's name": 1.0,
    "largest": 1.0,
    "bold": 1.0,
    "capitals": 0.5,
    "under a chapter's number": 2.5,
    "begins in lower case": -1.5,
    "ends as a sentence": -1.5,
    "in the margin": -1.5,
    "numbered like an issue": -1.5,
    "affiliation": -1.5,
    "address or imprint": -2.0,
    "journal": -4.5,
    "states a degree": -4.5,
    "reads as a name": -1.0,
    "for each block above": -0.02,
}
# The same for a line as the byline.
BYLINE = {
    "known given name": 2.5,
    "unknown name": 1.5,
    "known surname": 1.0,
    "surname that is a word": -0.75,
    "ordinary word": -2.0,
    "a word before an unknown surname": 0.75,
    "lower case": -1.0,
    "after 'by'": 1.5,
    "marked for a note": 1.0,
    "several names": 0.5,
    "in the file's name or properties": 2.0,
    "in a running head or address": 1.0,
    "above an affiliation or date": 1.0,
    "runs on as a sentence": -5.0,
    "small print": -3.0,
    "editors": -2.0,
}
# What it costs a title and a byline to stand apart.
DISTANCE = {
    "for each line between": 0.15,
    "for each plain line between": 0.3,
    "for each line's height": 1 / 12,
    "most for height": 1.0,
    "not in line": 1.0,
    "byline above": 0.4,
    "byline larger": 1.0,
    "most after 'by'": 0.5,
}
LIKELY_NAME = 0.5  # the least score of a byline
SURE_NAME = 2.5
BEST_NAME = 4.5  # a higher score adds nothing to a pair
LIKELY_PAIR = 3.2
LIKELY_TITLE = 2.0  # for a title with no authors beside it
LATER_PAGE = 1.0  # the margin by which a heading must beat one on an earlier page


def total(table: dict[str, float], signs: Mapping[str, object]) -> float:
    """The sum of the weights of the signs that hold."""
    return sum(table[sign] for sign, holds in signs.items() if holds)
