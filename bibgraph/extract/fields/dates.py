"""Reads a reference's year, its letter and its original year."""

import re
from typing import Literal, NamedTuple

from bibgraph.extract.fields.labeller import Segment
from bibgraph.extract.fields.vocabulary import phrases

YEAR = re.compile(r"(?<!\d)((?:1[4-9]|20)\d\d)(?!\d)(?:\s?([a-z])(?![\w’']|\.\s?\d|\s\w))?")
_MISREAD = re.compile(r"\b(?:[1lIi]\s?[5-9]|2[0Oo])\s?[\dOolI]\s?[\dOolI](?=[a-h]?\b)")
_DIGITS = str.maketrans("lIiOo", "11100", " ")
_NO_YEARS = re.compile(r"(?:https?:|www\.|\b10\.\d{4}|arXiv:|abs/)\S*|\d+[-–]+\d+|\d{4}\.\d{4,5}")
_FORTHCOMING = re.compile(rf"\b{phrases('dates', 'forthcoming')}(?:\W{{0,2}}([a-h]))?(?!\w)", re.I)
_UNDATED = re.compile(rf"\b{phrases('dates', 'undated')}(?:\W{{0,2}}([a-h]))?(?!\w)", re.I)
_ORIGINAL = re.compile(rf"\b{phrases('dates', 'original')}\D{{0,12}}(\d{{4}})\b", re.I)
_ACCESSED = re.compile(rf"\b{phrases('dates', 'accessed')}\b[^;()]{{0,28}}$", re.I)
_BRACKETED = re.compile(r"\[((?:1[4-9]|20)\d\d)\]")
_LATEST = 2040
# Where to look when no date is labelled, likeliest first.
_FALLBACKS = ("author", "volume", "publisher", "place", "edition", "container", "editor", "pages")


class Dating(NamedTuple):
    year: int | None = None
    letter: str = ""
    original_year: int | None = None
    status: Literal["forthcoming", "n.d."] | None = None


def _years(date: str) -> Dating | None:
    """The years in a date: "1973a", "[1781] 1998", "1781/1998"; of "1910–1913", the first."""
    found = list(YEAR.finditer(date)) or list(
        YEAR.finditer(_MISREAD.sub(lambda digits: digits[0].translate(_DIGITS), date))
    )
    found = [year for year in found if int(year[1]) <= _LATEST]
    if not found:
        return None
    if len(found) > 1:
        between = date[found[0].end() : found[1].start()]
        old, new = sorted(found[:2], key=lambda year: year[1])
        gap = int(new[1]) - int(old[1])
        reissue = gap > 1 if between.strip() == "/" else gap and re.search(r"[(\[\])]", between)
        if reissue and not re.search(r"\d", between):
            return Dating(int(new[1]), new[2] or old[2] or "", int(old[1]))
    return Dating(int(found[0][1]), found[0][2] or "")


def _status(text: str) -> Dating | None:
    if found := _FORTHCOMING.search(text):
        return Dating(letter=found[1] or "", status="forthcoming")
    if found := _UNDATED.search(text):
        return Dating(letter=found[1] or "", status="n.d.")
    return None


def _printed(parts: list[Segment], text: str) -> Dating:
    dates = [part for part in parts if part.label == "date"]
    for part in dates:
        if part is parts[min(1, len(parts) - 1)] or not _is_visit(text, part.start):
            if dating := _years(part.text) or _status(part.text):
                return dating
    for label in (*_FALLBACKS, "note", "other"):
        for part in parts:
            if part.label == label:
                plain = _NO_YEARS.sub(lambda found: " " * len(found[0]), part.text)
                for year in reversed(list(YEAR.finditer(plain))):
                    if int(year[1]) <= _LATEST and not _is_visit(text, part.start + year.start()):
                        return Dating(int(year[1]), year[2] or "")
    rest = " ".join(part.text for part in parts if part.label not in ("author", "title"))
    return _status(rest) or Dating()


def _is_visit(text: str, position: int) -> bool:
    """Whether the date here is the day on which a web page was read."""
    return _ACCESSED.search(text, max(position - 40, 0), position) is not None


def read_date(parts: list[Segment], text: str) -> Dating:
    dating = _printed(parts, text)
    if dating.year and not dating.original_year and len(YEAR.findall(text)) > 1:
        earlier = _ORIGINAL.search(text) or _BRACKETED.search(text)
        if earlier and 1400 <= int(earlier[1]) < dating.year:
            return dating._replace(original_year=int(earlier[1]))
    return dating
