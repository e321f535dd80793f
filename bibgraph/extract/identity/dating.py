"""Finds a document's own year and DOI among all those that its first pages print."""

import re
from collections import Counter
from collections.abc import Iterator

from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.front import FULL_LINE, Front
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.running import running_lines
from bibgraph.extract.identity.title import PLAIN, alike
from bibgraph.extract.identity.weights import SOURCES
from bibgraph.extract.identity.words import CLOSING_DATE, is_date, is_stamp, pattern
from bibgraph.model import Work
from bibgraph.read.document import SUPERSCRIPTS, Document, Line
from bibgraph.works.identifiers import find_doi
from bibgraph.works.pagination import number
from bibgraph.works.vocabulary import phrases
from bibgraph.works.years import YEAR_DIGITS

MARGIN_PAGES = 8  # whose margins are read
FOOT_LINES = 4  # among which a journal may name itself under the notes
NEXT_LINE = 1.5  # in type sizes
PARAGRAPH = 3  # lines of running text
IMPRINT_WORDS = 6
EVENT_REACH, SHORT_FOOT, LONGEST_SUBJECT = 70, 30, 150  # characters
SHORT_LINE = 25  # characters; such a line labels the next, or ends the stamp before it

# Not in a decimal number or a range of pages; but in a date such as "3.5.2021".
_YEAR = re.compile(
    rf"(?<![\d.–])(?<!\d\d-){YEAR_DIGITS}(?!\d|[-–]\d{{3}})|(?<=\d\.)(?=20){YEAR_DIGITS}\b"
)
_DIGITS = re.compile("[12][0-9]{3}")  # many times faster to search for
_TWO_YEARS = re.compile(rf"({YEAR_DIGITS})[-–/]({YEAR_DIGITS})")
_ROMAN_YEAR = re.compile(r"M(?:M|CM|DC{0,4})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})(?=\.?$)")
_NO_YEARS = re.compile(r"(?:https?:|www\.|\b10\.\d{4}|arXiv:)\S*|\d{4}-\d{3}[\dX]|\bpp?\. ?[\d–-]+")
_EVENT = re.compile(
    r"(?P<copyright>©|&copy;|^ ?[q#r] (?=$)|\([cC]\)|ª|(?i:copyright))|\b(?:"
    + "|".join(
        f"(?P<{kind}>{pattern(kind)})" for kind in ("in_print", "published", "accepted", "received")
    )
    + ")"
)
_ISSUE = re.compile(
    rf"\b(?i:{phrases('labels', 'volumes', 'issues')})\.? ?[\dIVXL]|\bISSN\b"
    r"|\d ?[–-] ?\d|\d ?\(\d|\d[/-]Y|Y/\d|[\dIVXL],? \(Y\)"
)
_NOTE_NUMBER = re.compile(rf"[{SUPERSCRIPTS}]|\d\d?\.? (?![A-Z]{{3}})[^\W\d]")
_PAGE_OF_A_SITE = re.compile(r"https?://.* \d+/\d+$")  # a browser's footer
_PRINTED_ON = re.compile(r"\d\d?[/.]\d\d?[/.]\d{4}\b")
_DOI_LINE = re.compile(r"(?i)\W*(?:doi\b|https?://(?:dx\.)?doi\.org|10\.\d{4}|to link|digital obj)")


_JOURNAL_LINE = re.compile(
    rf"{YEAR_DIGITS}, n[or]?\. ?\d|(?:\d{{1,4}} )?[A-Z][^“”\"«;]*?"
    rf"(?:\b(?i:vol(?:ume)?|jg|jahrgang|heft|no|n[r°º])\b\.? ?[\dIVXL]"
    rf"|(?i:{phrases('cues', 'journal')}.*\b{phrases('cues', 'month')}) \d{{4}}(?: \d+)?$)"
)


def year_claims(document: Document, front: Front, title: str, doi: str | None) -> list[Claim]:
    stated = set(_embedded_years(document.metadata, doi))
    later = _without_print_date(running_lines(front.text[1:MARGIN_PAGES]))
    stated.update(_running_years(later, title))
    for lines in map(_without_print_date, front.pages):
        stated.update(_year_statements(lines, front.heading, document.body_size))
    if len(front.text) > len(front.pages) and not front.copyright_page:
        stated.update(_closing_years(front.text[-1].lines))
    return [Claim(kind, Work(year=year)) for kind, year in sorted(stated) if kind in SOURCES]


def _without_print_date(lines: list[Line]) -> list[Line]:
    """A browser heads each page with the day on which it printed it."""
    if not any(line.zone == "furniture" and _PAGE_OF_A_SITE.match(line.text) for line in lines):
        return lines
    return [line for line in lines if not _PRINTED_ON.search(line.text)]


def _is_imprint(text: str, place: str) -> bool:
    """Whether the line gives a volume, an issue or pages, or is like "Oslo 1987"."""
    text = _YEAR.sub("Y", text)
    words = text.rstrip(".").split()
    placed = (
        len(words) <= IMPRINT_WORDS and words[-1] == "Y" and not any(map(str.islower, words[-2:]))
    )
    return (placed and place == "head") or _ISSUE.search(text) is not None


def _first_of_two(span: re.Match[str]) -> str:
    """A volume of "2008–2009" is cited by its first year."""
    return span[1] if int(span[2]) == int(span[1]) + 1 else span[0]


def _kinds(line: Line, before: str, place: str) -> Iterator[tuple[str, int]]:
    """Each year in a line, with what it is the year of."""
    text = _TWO_YEARS.sub(_first_of_two, _NO_YEARS.sub("", line.text))
    for found in _YEAR.finditer(text):
        context = f"{before} {text[: found.start()]}"[-EVENT_REACH:]
        events = [event.lastgroup for event in _EVENT.finditer(context)]

        if place == "margin" and events[-1:] in ([], ["copyright"]):
            yield "masthead", int(found[0])
        if events:
            yield events[-1] or "", int(found[0])
        elif place != "text" and is_date(text):
            yield "date", int(found[0])
        elif place in ("head", "foot") and _is_imprint(text, place):
            yield "issue", int(found[0])


def _place(line: Line, lines: list[Line], heading: Heading | None, body_size: float) -> str:
    """Where a line stands: "margin", "head" (around the title), "foot" or "text"."""
    if heading and line in heading.lines:
        return "text"
    if line.zone == "furniture":
        return "margin" if any(other.zone != "furniture" for other in lines) else "head"
    if heading and heading.lines[0] in lines:
        top = min(own.baseline for own in heading.lines)
        bottom = max(own.baseline for own in heading.lines)
        prose = list(filter(_is_full_line, lines))
        if line.baseline < top and sum(o.baseline < top for o in prose) < PARAGRAPH:
            return "margin"
        if (line not in prose or line.bold) and sum(
            bottom < o.baseline < line.baseline for o in prose
        ) < PARAGRAPH:
            return "head"
    lower = [o for o in lines if o.baseline > line.baseline + 2 and o.zone != "furniture"]
    if len(lower) < FOOT_LINES and _JOURNAL_LINE.match(line.text) and not line.text.endswith("."):
        return "margin"
    small = line.size < PLAIN * body_size or (len(line.text) < SHORT_FOOT and line.text[-1] != ".")
    return "foot" if len(lower) < 2 and small and not _in_a_note(line, lines) else "text"


def _in_a_note(line: Line, lines: list[Line]) -> bool:
    """Whether the line opens a numbered note, or follows on one with no space between."""
    for above in reversed(lines[: lines.index(line)]):
        if _NOTE_NUMBER.match(line.text):
            return True
        if not alike(above, line) or not 0 < line.baseline - above.baseline < NEXT_LINE * line.size:
            return False
        line = above
    return False


def _is_full_line(line: Line) -> bool:
    """Whether it is a long line with many words in lower case, as an imprint's is not."""
    if len(line.text) <= FULL_LINE:
        return False
    words = line.text.split()
    return 3 * sum(map(str.islower, words)) > len(words) + 5


def _year_statements(
    lines: list[Line], heading: Heading | None, body_size: float
) -> Iterator[tuple[str, int]]:
    for before, line in zip([None, *lines], lines, strict=False):
        roman = len(line.text) < SHORT_FOOT and _ROMAN_YEAR.match(line.text.rpartition(" ")[2])
        if roman and len(roman[0]) > len("MDC"):
            yield "date", number(roman[0])
        if not _DIGITS.search(line.text):
            continue
        stamp = is_stamp(line.text) or (
            before
            and len(line.text) < SHORT_LINE
            and is_stamp(before.text)
            and before.size == line.size
        )
        if heading and line in heading.lines[1:] and (date := CLOSING_DATE.search(line.text)):
            yield "date", int(date[1])  # after the author's name
        elif not stamp:
            label = before.text if before and len(before.text) < SHORT_LINE else ""
            place = _place(line, lines, heading, body_size)
            running_text = place == "text" and line.size >= body_size and line.zone == "body"
            for kind, year in _kinds(line, label, place):
                if not running_text or kind == "copyright" or _EVENT.match(line.text):
                    yield kind, year


def _closing_years(lines: list[Line]) -> Iterator[tuple[str, int]]:
    """Some journals date an article under its last line."""
    for line in lines:
        if _DIGITS.search(line.text) and _EVENT.search(line.text) and not is_stamp(line.text):
            for kind, year in _kinds(line, "", "text"):
                if kind == "accepted":
                    yield kind, year
                elif "©" in line.text or (kind == "published" and _EVENT.match(line.text)):
                    yield "last page", year


def _running_years(running: list[Line], title: str) -> Iterator[tuple[str, int]]:
    """The years in later pages' margins, but for those that only repeat the title."""
    pages = Counter(
        year
        for line in running
        for year in set(_YEAR.findall(_NO_YEARS.sub("", line.text)))
        if year not in title and year != line.text
    )
    for year, count in pages.items():
        yield "running head" if count > 1 else "later page", int(year)


def _embedded_years(metadata: dict[str, str], doi: str | None) -> Iterator[tuple[str, int]]:
    subject = metadata.get("Subject", "")
    sources = {
        "subject": _NO_YEARS.sub("", subject) if len(subject) < LONGEST_SUBJECT else "",
        "created": metadata.get("CreationDate", "").removeprefix("D:")[:4],
        "doi": re.sub(r"\d{4}-\d{3}[\dx]|\D", " ", (doi or "").partition("/")[2]),
    }
    return ((kind, int(year)) for kind, text in sources.items() for year in _YEAR.findall(text))


def own_doi(lines: list[Line], heading: Heading | None, body_size: float) -> str | None:
    """A DOI in a margin or by the title, or on a line of its own outside the notes.

    If one DOI is a prefix of another, a line break cut it, and the longer is taken.
    """
    found = []
    for line in lines:
        if doi := find_doi(line.text):
            alone = (
                line.zone == "body" and _DOI_LINE.match(line.text) and not _in_a_note(line, lines)
            )
            placed = alone or _place(line, lines, heading, body_size) != "text"
            if placed and not line.text.endswith(("/", "-", "_")):
                found.append(doi)
    return max((doi for doi in found if doi.startswith(found[0])), key=len, default=None)
