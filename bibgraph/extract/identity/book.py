"""A book's copyright page, and the line that names the book at the foot of a chapter."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bibgraph.extract.identity.byline import read_byline
from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.words import is_stamp, pattern
from bibgraph.lexicon import table
from bibgraph.model import Work
from bibgraph.read.document import Line
from bibgraph.read.flow import Flow
from bibgraph.works.identifiers import find_isbn
from bibgraph.works.names import EDITOR_MARK, parse_names
from bibgraph.works.years import ANY_YEAR, YEAR_DIGITS, without_false_years

FEWEST_SIGNS = 3  # different phrases that make a page the copyright page
FOOT_LINES = 8
NEXT_LINE = 1.5  # in type sizes
SAME_SIZE = 0.3  # points

_SIGNS = ("©", *table("identity")["copyright_page"])
_COPYRIGHT = re.compile(r"©|\([cC]\)|(?i:copyright\b)")
_FIRST_PUBLISHED = re.compile(pattern("first_published"))
_ORIGINAL = re.compile(pattern("original_edition"))
_HOLDER = re.compile(
    rf"(?:Copyright |© ?)+(?:{YEAR_DIGITS},? )?(?:by )?(\D+?),?(?: {YEAR_DIGITS})?\.?$"
)
_CATALOGUED = re.compile(r"Names?: ([^,]+, [^,]+),.* author")
_FEET = [
    re.compile(form)
    for form in (
        # Oxford University Press
        r"(?:(?P<own>[^,]+), .+? In: ?)?(?P<title>[^©]+?)\. "
        r"(?P<edited>Edited by:? )?(?P<names>[^©]+?), Oxford University Press\b.*©",
        # Springer and Palgrave
        r"©.{0,120}?\d{4} (?:\d+ )?"
        r"(?P<names>(?:[A-Z]\.[- ]?)+ [^,]+(?:, (?:[A-Z]\.[- ]?)+ [^,]+)*),"
        r" (?P<title>[^,]+),.*10\.1007/",
        # ProQuest Ebook Central
        r"(?P<title>[^©]+?), (?P<edited>edited by )(?P<names>[^©]+?), [^,]+, \d{4}\. ProQuest",
        r"(?P<names>[^,.©]+, [^©]+?)\. (?P<title>[^©]{8,}?), [^,]+, \d{4}\. ProQuest",
    )
]


def is_copyright_page(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines).lower()
    return sum(sign in text for sign in _SIGNS) >= FEWEST_SIGNS


def copyright_page(lines: list[Line], clues: Clues) -> Claim:
    """The year of this edition, and the author if the catalogue data or the copyright name one."""
    texts = [without_false_years(line.text) for line in lines if not is_stamp(line.text)]
    own = [text for text in texts if not _ORIGINAL.search(text)]
    years = (
        ANY_YEAR.findall(text)
        for sign in (_FIRST_PUBLISHED, _COPYRIGHT, ANY_YEAR)
        for text in own
        if sign.search(text)
    )
    year = next((max(map(int, found)) for found in years if found), None)
    work = Work(year=year, isbn=find_isbn(" ".join(line.text for line in lines)))
    for text in texts:
        if catalogued := _CATALOGUED.match(text):
            return Claim("copyright page", replace(work, authors=parse_names(catalogued[1])))
        holder = _HOLDER.match(text)
        if (
            holder
            and not work.authors
            and (byline := read_byline(holder[1], clues))
            and byline.sure
        ):
            work = replace(work, authors=byline.names)
    return Claim("copyright page", work)


def chapter_feet(lines: list[Line]) -> Iterator[Claim]:
    """Some publishers and libraries name the book at the foot of each chapter's first page."""
    foot = sorted(lines, key=lambda line: line.baseline)[-FOOT_LINES:]
    for start in reversed(range(len(foot))):
        first = foot[start]
        if (
            start
            and 0 < first.baseline - foot[start - 1].baseline < NEXT_LINE * first.size
            and abs(first.size - foot[start - 1].size) < SAME_SIZE
        ):
            continue  # the middle of a paragraph
        text = Flow(foot[start:]).text
        if found := next(filter(None, (form.match(text) for form in _FEET)), None):
            years = ANY_YEAR.findall(
                without_false_years(text[found.end("title") :])
            ) or ANY_YEAR.findall(text)
            year = int(years[0]) if years and not text.startswith("©") else _first_year(text)
            edited = bool(found.groupdict().get("edited") or EDITOR_MARK.search(found["names"]))
            book = Work(
                parse_names(found["names"]), year, found["title"].replace(" :", ":"), edited=edited
            )
            authors = parse_names(found.groupdict().get("own") or "") if edited else book.authors
            yield Claim("chapter foot", Work(authors, year), book)
            return


def _first_year(text: str) -> int | None:
    found = ANY_YEAR.search(text)
    return int(found[0]) if found else None
