"""Finds a document's own year and DOI among all those that its first pages print."""

import re
from collections import Counter
from collections.abc import Iterator

from bibgraph.extract.identity.heading import Heading
from bibgraph.extract.identity.words import is_date, pattern
from bibgraph.extract.labeller import parse_reference
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.read.document import SUPERSCRIPTS, Line
from bibgraph.read.flow import Flow
from bibgraph.works.identifiers import find_doi

CITATION_LINES = 5

# How far each kind of statement is believed. Each kind counts once for a year.
WEIGHTS = {
    "citation": 16.0,  # the document says how to cite it
    "front matter": 16.0,
    "masthead": 6.0,  # in the first page's margin, or above the title
    "running head": 4.0,  # on two later pages or more
    "issue": 4.0,  # beside a volume or pages
    "date": 3.5,  # a date alone on a line
    "copyright": 3.0,
    "published": 2.5,  # often the day it went online, before its issue
    "subject": 2.0,
    "accepted": 1.0,
    "doi": 1.0,
    "later page": 1.0,  # in the margin of one
    "created": 0.75,  # when the file was made: it settles ties, and dates nothing alone
}

_YEAR = re.compile(
    r"(?<![\d.–])(?<!\d\d-)(?:1[6-9]\d\d|20[0-3]\d)(?![\d]|[-–]\d{3})|(?<=\d\.)20[0-3]\d\b"
)
_NO_YEARS = re.compile(r"(?:https?:|www\.|\b10\.\d{4}|arXiv:)\S*|\d{4}-\d{3}[\dX]|\bpp?\. ?[\d–-]+")
_STAMP = re.compile(rf"{pattern('stamps')}|\d:\d\d:\d\d|\d:\d\d ?[ap]m")
_CITE_AS = re.compile(rf"\b{pattern('cite_as')}\W*")
_EVENT = re.compile(
    r"(?P<copyright>©|\([cC]\)|ª|(?i:copyright))|\b(?:"
    + "|".join(f"(?P<{kind}>{pattern(kind)})" for kind in ("published", "accepted", "received"))
    + ")"
)
_ISSUE = re.compile(
    r"\b(?:[Vv]ol(?:ume)?|VOL|Jg|Jahrgang|Heft|Band|No|Nr|ISSN)\b|\d ?[–-] ?\d|\d ?\(\d|\d[/-]Y"
)
_DOI_LINE = re.compile(r"(?i)\W*(?:doi\b|https?://(?:dx\.)?doi\.org|10\.\d{4}|to link|digital obj)")


def own_citation(lines: list[Line], heading: Heading | None) -> Work | None:
    """The reference that the page gives to the document itself."""
    family = fold(heading.authors[0].family) if heading and heading.authors else ""
    title = fold(heading.title)[:16] if heading else ""
    for n, line in enumerate(lines):
        lead = _CITE_AS.search(line.text)
        if not lead and not (family and len(line.text) > 40 and family in fold(line.text[:40])):
            continue
        if heading and line in heading.lines:
            continue
        run = [line]
        for following in lines[n + 1 : n + CITATION_LINES]:
            if not 0 < following.baseline - run[-1].baseline < 2.5 * following.size:
                break
            run.append(following)
        text = Flow(run).text[lead.end() if lead else 0 :]
        if title in fold(text) and not _STAMP.search(text[:60]):
            work = parse_reference(text)
            cited = fold(work.authors[0].family) if work.authors else ""
            own = cited and (lead or cited == family)
            if own and work.year and work.title and title in fold(work.title):
                return work
    return None


def _is_imprint(text: str, place: str) -> bool:
    """Whether the line gives a volume, an issue or pages, or is like "Oslo 1987"."""
    text = _YEAR.sub("Y", text)
    words = text.rstrip(".").split()
    placed = len(words) < 7 and words[-1] == "Y" and not any(map(str.islower, words[-2:]))
    return (placed and place == "head") or _ISSUE.search(text) is not None


def _kinds(line: Line, before: str, place: str) -> Iterator[tuple[str, int]]:
    """Each year in a line, with what it is the year of."""
    text = _NO_YEARS.sub("", line.text)
    for found in _YEAR.finditer(text):
        context = f"{before} {text[: found.start()]}"[-70:]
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
        if line.baseline < top and sum(o.baseline < top for o in prose) < 3:
            return "margin"
        if (line not in prose or line.bold) and sum(
            bottom < o.baseline < line.baseline for o in prose
        ) < 3:
            return "head"
    lower = [o for o in lines if o.baseline > line.baseline + 2 and o.zone != "furniture"]
    if len(lower) < 2 and (line.size < body_size or len(line.text) < 30):
        numbered = [o for o in lines if o.zone == "note" and o.text[0] in SUPERSCRIPTS]
        if line.zone == "body" or not numbered:
            return "foot"
    return "text"


def _lower_words(line: Line) -> int:
    return sum(word.islower() for word in line.text.split())


def year_statements(
    lines: list[Line], heading: Heading | None, body_size: float
) -> Iterator[tuple[str, int]]:
    for before, line in zip([None, *lines], lines, strict=False):
        if _YEAR.search(line.text) and not _STAMP.search(line.text):
            label = before.text if before and len(before.text) < 20 else ""
            place = _place(line, lines, heading, body_size)
            running_text = place == "text" and line.size >= body_size and line.zone == "body"
            for kind, year in _kinds(line, label, place):
                if not running_text or kind == "copyright" or _EVENT.match(line.text):
                    yield kind, year


def running_years(running: list[Line], title: str) -> Iterator[tuple[str, int]]:
    """The years in later pages' margins, but for those that only repeat the title."""
    pages = Counter(
        year
        for line in running
        if not _STAMP.search(line.text)
        for year in set(_YEAR.findall(_NO_YEARS.sub("", line.text)))
        if year not in title and year != line.text
    )
    for year, count in pages.items():
        yield "running head" if count > 1 else "later page", int(year)


def embedded_years(metadata: dict[str, str], doi: str | None) -> Iterator[tuple[str, int]]:
    subject = metadata.get("Subject", "")
    sources = {
        "front matter": metadata.get("Date", ""),
        "subject": _NO_YEARS.sub("", subject) if len(subject) < 150 else "",
        "created": metadata.get("CreationDate", "").removeprefix("D:")[:4],
        "doi": re.sub(r"\d{4}-\d{3}[\dx]|\D", " ", (doi or "").partition("/")[2]),
    }
    return ((kind, int(year)) for kind, text in sources.items() for year in _YEAR.findall(text))


def likeliest_year(statements: set[tuple[str, int]]) -> int | None:
    """None if no year is well attested, or if two are equally so."""
    votes: Counter[int] = Counter()
    for kind, year in statements:
        votes[year] += round(4 * WEIGHTS.get(kind, 0))
    (year, most), (_, next_most) = [*votes.most_common(2), (0, 0), (0, 0)][:2]
    return year if most > max(next_most, 4 * WEIGHTS["created"]) else None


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
