"""The title and author embedded in a file. They are often junk, unless a person typed them."""

import re
from collections.abc import Iterator

from bibgraph.extract.identity.byline import read_byline
from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.front import Front
from bibgraph.extract.identity.words import is_rubric
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.read.document import Document
from bibgraph.works.names import parse_names
from bibgraph.works.years import year_of

TYPED = ("text", "html", "epub")  # sources whose metadata somebody wrote on purpose
MAX_FIELD = 1000  # characters
SHORTEST_TITLE = 12  # letters; a shorter one may stand on the page by chance

_JUNK = re.compile(r"(?i)^microsoft |\.\w{3,4}$|_|\d{4,}|\.\.|untitled|template")


def _field(document: Document, name: str) -> str:
    return " ".join(document.metadata.get(name, "")[:MAX_FIELD].split())


def stated_title(document: Document) -> str | None:
    """The embedded title, if it looks like one."""
    title = _field(document, "Title")
    return title if " " in title and not is_rubric(title) and not _JUNK.search(title) else None


def property_claims(document: Document, stem: str, front: Front) -> Iterator[Claim]:
    title, author = _field(document, "Title"), _field(document, "Author")
    authors = () if is_rubric(author) else parse_names(author)
    if document.source in TYPED:
        year = year_of(_field(document, "Date"))
        yield Claim("typed", Work(authors, year, None if is_rubric(title) else title))
        return
    if not authors and not stated_title(document):
        return
    printed = fold(" ".join(o.text for lines in front.pages for o in lines)) + front.clues.running
    if stated_title(document) and len(fold(title)) >= SHORTEST_TITLE and fold(title) in printed:
        yield Claim("properties", Work(title=title))
    if not authors:
        return
    if not authors[0].given:
        yield Claim("account", Work(authors))
        return
    whole, family = fold(authors[0].given + authors[0].family), fold(authors[0].family)
    if (len(whole) > 5 and whole in printed) or (len(family) > 2 and family in fold(stem)):
        yield Claim("properties", Work(authors))
    elif document.source == "pdf" and stated_title(document):
        # Publishers fill in both fields; a word processor names only who saved the file.
        byline = read_byline(author.rstrip("."), front.clues)
        if byline and byline.names:
            yield Claim("bare properties", Work(authors))
