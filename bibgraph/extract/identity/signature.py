"""The author as named away from the title: in a note on the author, or under the last line."""

import re

from bibgraph.extract.identity.byline import AFFILIATION, read_byline
from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.words import pattern
from bibgraph.model import Work
from bibgraph.read.document import SUPERSCRIPTS, Line, Page

LAST_PAGES = 2
LONGEST_NAME = 40  # characters

_AFTER_A_STOP = f'{SUPERSCRIPTS}”’")'
_ABOUT_THE_AUTHOR = re.compile(rf"\W*(?P<name>[^\d:]{{5,{LONGEST_NAME}}}?) {pattern('is_a')} ")


def authors_note(lines: list[Line], clues: Clues) -> Claim | None:
    """A line such as "Marta Okafor is Professor of History at Kiel", set apart from the text."""
    for line in lines:
        found = line.size < clues.body_size and _ABOUT_THE_AUTHOR.match(line.text)
        if found and (byline := read_byline(found["name"], clues)) and byline.sure:
            return Claim("author's note", Work(byline.names))
    return None


def signature(pages: list[Page], clues: Clues) -> Claim | None:
    """A name alone, set to the right or over an affiliation, under a finished paragraph."""
    for page in pages[: -LAST_PAGES - 1 : -1]:
        body = [line for line in page.lines if line.zone == "body"]
        for above, line, below in zip(body, body[1:], [*body[2:], None], strict=False):
            if len(line.text) >= LONGEST_NAME or not above.text.rstrip(_AFTER_A_STOP).endswith("."):
                continue
            to_the_right = line.indent > 2 * line.slack + line.size
            addressed = (
                below and len(below.text) < 2 * LONGEST_NAME and AFFILIATION.search(below.text)
            )
            if to_the_right or addressed or line.text.endswith(("*", "∗", "†")):
                byline = read_byline(line.text.rstrip("."), clues)
                if byline and byline.sure:
                    return Claim("signature", Work(byline.names))
    return None
