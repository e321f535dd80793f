"""Finds a document's own year and DOI among all those that its first pages print."""

import re
from collections import Counter
from collections.abc import Iterator

from bibgraph.extract.identity.claims import Claim
from bibgraph.extract.identity.front import Front
from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.running import running_lines
from bibgraph.extract.identity.weights import SOURCES
from bibgraph.extract.identity.words import is_date, is_stamp, pattern
from bibgraph.model import Work
from bibgraph.read.document import SUPERSCRIPTS, Document, Line
from bibgraph.works.identifiers import find_doi
from bibgraph.works.vocabulary import phrases
from bibgraph.works.years import YEAR_DIGITS

MARGIN_PAGES = 8  # whose margins are read
FOOT_LINES = 4  # among which a journal may name itself under the notes
PARAGRAPH = 3  # lines of running text
IMPRINT_WORDS = 6
EVENT_REACH, SHORT_FOOT, LONGEST_SUBJECT = 70, 30, 150  # characters
SHORT_LINE = 25  # characters; such a line labels the next, or ends the stamp before it

# Not in a decimal number or a range of pages; but in a date such as "3.5.2021".
_YEAR = re.compile(
    rf"(?<![\d.–])(?<!\d\d-){YEAR_DIGITS}(?!\d|[-–]\d{{3}})|(?<=\d\.)(?=20){YEAR_DIGITS}\b"
)
_DIGITS = re.compile("[12][0-9]{3}")  # many times faster to search for
_NO_YEARS = re.compile(r"(?:https?:|www\.|\b10\.\d{4}|arXiv:)\S*|\d{4}-\d{3}[\dX]|\bpp?\. ?[\d–-]+")
_EVENT = re.compile(
    r"(?P<copyright>©|&copy;|^ ?[q#r] (?=$)|\([cC]\)|ª|(?i:copyright))|\b(?:"
    + "|".join(
        f"(?P<{kind}>{pattern(kind)})" for kind in ("in_print", "published", "accepted", "received")
    )
    + ")"
)
_ISSUE = re.compile(
    r"\b(?:[Vv]ol(?:ume)?|VOL|Jg|Jahrgang|Heft|Band|No|Nr|ISSN)\b|\d ?[–-] ?\d|\d ?\(\d|\d[/-]Y"
)
_DOI_LINE = re.compile(r"(?i)\W*(?:doi\b|https?://(?:dx\.)?doi\.org|10\.\d{4}|to link|digital obj)")


_JOURNAL_LINE = re.compile(
    rf"(?:\d{{1,4}} )?[A-Z][^“”\"«;]*?"
    rf"(?:\b(?i:vol(?:ume)?|jg|jahrgang|heft|no|n[r°º])\b\.? ?[\dIVXL]"
    rf"|(?i:{phrases('cues', 'journal')}.*\b{phrases('cues', 'month')}) \d{{4}}(?: \d+)?$)"
)


def year_claims(document: Document, front: Front, title: str, doi: str | None) -> list[Claim]:
    stated = set(_embedded_years(document.metadata, doi))
    stated.update(_running_years(running_lines(front.text[1:MARGIN_PAGES]), title))
    for lines in front.pages:
        stated.update(_year_statements(lines, front.heading, document.body_size))
    return [Claim(kind, Work(year=year)) for kind, year in sorted(stated) if kind in SOURCES]


def _is_imprint(text: str, place: str) -> bool:
    """Whether the line gives a volume, an issue or pages, or is like "Oslo 1987"."""
    text = _YEAR.sub("Y", text)
    words = text.rstrip(".").split()
    placed = (
        len(words) <= IMPRINT_WORDS and words[-1] == "Y" and not any(map(str.islower, words[-2:]))
    )
    return (placed and place == "head") or _ISSUE.search(text) is not None


def _kinds(line: Line, before: str, place: str) -> Iterator[tuple[str, int]]:
    """Each year in a line, with what it is the year of."""
    text = _NO_YEARS.sub("", line.text)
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
        prose = [
            o for o in lines if len(o.text) > 45 and 3 * _lower_words(o) > o.text.count(" ") + 6
        ]
        if line.baseline < top and sum(o.baseline < top for o in prose) < PARAGRAPH:
            return "margin"
        if (line not in prose or line.bold) and sum(
            bottom < o.baseline < line.baseline for o in prose
        ) < PARAGRAPH:
            return "head"
    lower = [o for o in lines if o.baseline > line.baseline + 2 and o.zone != "furniture"]
    if len(lower) < FOOT_LINES and _JOURNAL_LINE.match(line.text) and not line.text.endswith("."):
        return "margin"
    if len(lower) < 2 and (line.size < body_size or len(line.text) < SHORT_FOOT):
        numbered = [o for o in lines if o.zone == "note" and o.text[0] in SUPERSCRIPTS]
        if line.zone == "body" or not numbered:
            return "foot"
    return "text"


def _lower_words(line: Line) -> int:
    return sum(map(str.islower, line.text.split()))


def _year_statements(
    lines: list[Line], heading: Heading | None, body_size: float
) -> Iterator[tuple[str, int]]:
    for before, line in zip([None, *lines], lines, strict=False):
        if not (_DIGITS.search(line.text) and _YEAR.search(line.text)):
            continue
        stamp = is_stamp(line.text) or (
            before
            and len(line.text) < SHORT_LINE
            and is_stamp(before.text)
            and before.size == line.size
        )
        if not stamp:
            label = before.text if before and len(before.text) < SHORT_LINE else ""
            place = _place(line, lines, heading, body_size)
            running_text = place == "text" and line.size >= body_size and line.zone == "body"
            for kind, year in _kinds(line, label, place):
                if not running_text or kind == "copyright" or _EVENT.match(line.text):
                    yield kind, year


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

    Of two that begin alike the longer is taken, since the other was cut by a line's end.
    """
    found = []
    for line in lines:
        if doi := find_doi(line.text):
            alone = line.zone == "body" and _DOI_LINE.match(line.text)
            placed = alone or _place(line, lines, heading, body_size) != "text"
            if placed and not line.text.endswith(("/", "-", "_")):
                found.append(doi)
    return max((doi for doi in found if doi.startswith(found[0])), key=len, default=None)
