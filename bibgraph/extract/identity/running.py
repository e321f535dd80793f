"""What the running heads say: the author, the title, the book, the year."""

import re
from collections import Counter
from collections.abc import Iterator

from bibgraph.extract.identity.byline import read_byline
from bibgraph.extract.identity.claims import Claim, same_heading
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.words import is_journal, is_rubric, is_stamp
from bibgraph.lexicon import fold
from bibgraph.model import Name, Work
from bibgraph.read.document import Line, Page
from bibgraph.works.vocabulary import FAMILY, phrases, roles

TOP, BOTTOM = 0.15, 0.75  # of the page's height: the margins in which running heads stand
EDGE = 0.1
FEWEST_PAGES = 2

_PAGE_NUMBER = re.compile(r"\W*(?:\b\d[\d ]{0,4}|\b[ivxl]{1,6})\b\W*")
_EDGES = re.compile(rf"^{_PAGE_NUMBER.pattern}|(?<=\w)(?= ){_PAGE_NUMBER.pattern}$")
_VOLUME = re.compile(rf"\b(?i:{phrases('labels', 'volumes')})\.? [IVXLC]+\b")  # of a journal
_FACING_PAGES = re.compile(r"(?<=[A-Z]{3}) (?=(?:THE|LOS|LAS|LES|DIE|DER|DAS) )| [|/•·] ")


def _heads_the_page(line: Line, page: Page) -> bool:
    """Whether it is a running head that the layout missed, as it does in a short or poor scan."""
    if line is not page.lines[0] or len(page.lines) < 2 or line.baseline > EDGE * page.height:
        return False
    numbered = line.text[0].isdigit() or line.text[-1].isdigit()
    return numbered and page.lines[1].baseline - line.baseline > 2 * line.size


def running_lines(pages: list[Page]) -> list[Line]:
    """The lines in the pages' margins, without the stamps that date the copy."""
    return [
        line
        for page in pages
        for line in page.lines
        if (line.zone == "furniture" or _heads_the_page(line, page))
        and not TOP < line.baseline / page.height < BOTTOM
        and not is_stamp(line.text)
    ]


def heads(pages: list[Page]) -> list[str]:
    """The texts that recur at the top of the pages, without page numbers; the earliest first."""
    texts = [
        part.strip()
        for page in pages
        for line in running_lines([page])
        if 0 < line.baseline < TOP * page.height
        for part in _FACING_PAGES.split(_EDGES.sub("", line.text))
    ]
    counts = Counter(map(fold, texts))
    first = {fold(text): text for text in reversed(texts)}
    return [
        first[letters]
        for letters, count in counts.items()
        if count >= FEWEST_PAGES and len(letters) > 3 and not re.search(r"\d|:\S", first[letters])
    ]


def _as_title(head: str, clues: Clues) -> bool:
    byline = read_byline(head, clues)
    return (
        not (byline and byline.sure)
        and not is_rubric(head)
        and not is_journal(head)
        and not _VOLUME.search(head)
    )


def _ends_in_an_acronym(name: Name) -> bool:
    """A book's title may look like a name with its initials last: "Northern TV"."""
    acronym = len(name.given) == 2 and name.given.isalpha() and name.given.isupper()
    return acronym and FAMILY not in roles(name.family)


def running_claims(texts: list[str], clues: Clues) -> Iterator[Claim]:
    bylines = [byline for text in texts if (byline := read_byline(text, clues)) and byline.sure]
    if len(bylines) == 1 and not _ends_in_an_acronym(bylines[0].names[0]):
        yield Claim("running head", Work(bylines[0].names))
    if title := next((text for text in texts if _as_title(text, clues)), None):
        yield Claim("running head", Work(title=title))


def book_title(pages: list[Page], title: str, clues: Clues) -> str | None:
    """A book's title heads its left-hand pages, and the chapter's the right-hand ones."""
    left = [
        page for page in pages if page.label and page.label.isdecimal() and int(page.label) % 2 == 0
    ]
    others = [
        text for text in heads(left) if _as_title(text, clues) and not same_heading(text, title)
    ]
    return others[0] if len(others) == 1 and fold(others[0]) not in fold(title) else None
