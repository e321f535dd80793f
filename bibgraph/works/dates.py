"""Reads a reference's year, its letter and its original year."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from bibgraph.works.vocabulary import phrases
from bibgraph.works.years import YEAR_DIGITS, YEARS, without_false_years

YEAR = re.compile(rf"(?<!\d)({YEAR_DIGITS})(?!\d)(?:\s?([a-z])(?![\w’']|\.\s?\d|\s\w))?")
_MISREAD = re.compile(r"\b(?:[1lIi]\s?[5-9]|2[0Oo])\s?[\dOolI]\s?[\dOolI](?=[a-h]?\b)")
# "²1993" and "1993²", with the digits no longer raised; and OCR's "[19731" for "[1973]"
_EDITION = re.compile(rf"\b(?:[2-9]|1\d)(?={YEAR_DIGITS}\b)|(?<=\b{YEAR_DIGITS})\d\d?\b")
_REPRINT = phrases("dates", "reprint")
_FIRST_PRINTED = re.compile(
    rf"(?i)\b({YEAR_DIGITS})[.,;] \(?{_REPRINT}|\b{_REPRINT} from [^()]*\b({YEAR_DIGITS})\)"
    rf"|[^\s(] {YEAR_DIGITS}\) \(({YEAR_DIGITS})[-–,)]"  # a law review's "(Kai 1987) (1901)"
)
_PAGE_AFTER = re.compile(rf"\(({YEAR_DIGITS})\) ({YEAR_DIGITS})\b")  # "72 (2012) 1896"
_DIGITS = str.maketrans("lIiOo", "11100", " ")
_FORTHCOMING = re.compile(rf"\b{phrases('dates', 'forthcoming')}(?:\W{{0,2}}([a-h]))?(?!\w)", re.I)
_UNDATED = re.compile(rf"\b{phrases('dates', 'undated')}(?:\W{{0,2}}([a-h]))?(?!\w)", re.I)
_ORIGINAL = re.compile(rf"\b{phrases('dates', 'original')}\D{{0,12}}(\d{{4}})\b", re.I)
_ACCESSED = re.compile(rf"\b{phrases('dates', 'accessed')}\b[^;()]{{0,28}}$", re.I)
_ADDRESS = re.compile(r"\W*(?:https?:|www\.|doi)")
_SPAN = re.compile(r"\(?\d{4}\s?[-–]\s?\d{4}")
_BRACKETED = re.compile(rf"\[({YEAR_DIGITS})\]")

# Two years further apart than this are two editions, and no span.
_REISSUE_GAPS = {"/": 1, "–": 40, "-": 40}
# Where to look when no date is labelled, likeliest first.
_IMPRINT = ("volume", "publisher", "place", "edition", "container", "pages", "note")
_FALLBACKS = ("author", *_IMPRINT[:-2], "editor", "pages", "note", "other", "title")


class Field(Protocol):
    """A labelled stretch of a reference."""

    @property
    def label(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...


class Dating(NamedTuple):
    year: int | None = None
    letter: str = ""
    original_year: int | None = None
    status: Literal["forthcoming", "n.d."] | None = None


def _years(date: str) -> Dating | None:
    """The years in a date: "1973a", "[1781] 1998", "1781/1998"; of "1910–1913", the first."""
    if not YEAR.search(_BRACKETED.sub("", date)):
        date = _MISREAD.sub(lambda digits: digits[0].translate(_DIGITS), _EDITION.sub("", date, 1))
    paged = _PAGE_AFTER.search(date)
    found = list(YEAR.finditer(paged[1] if paged and paged[1] > paged[2] else date))
    if not found:
        return None
    if len(found) > 1:
        between = date[found[0].end() : found[1].start()]
        old, new = sorted(found[:2], key=lambda year: year[1])
        gap = int(new[1]) - int(old[1])
        reissue = gap > _REISSUE_GAPS.get(
            between.strip(), 0 if re.search(r"[(\[\])]", between) else 999
        )
        if reissue and not re.search(r"\d", between):
            return Dating(int(new[1]), new[2] or old[2] or "", int(old[1]))
    return Dating(int(found[0][1]), found[0][2] or "")


def _status(text: str) -> Dating | None:
    if found := _FORTHCOMING.search(text):
        return Dating(letter=found[1] or "", status="forthcoming")
    if found := _UNDATED.search(text):
        return Dating(letter=found[1] or "", status="n.d.")
    return None


def parse_date(field: str) -> Dating | None:
    """A field that holds nothing but a date: "1998 [1781]", "2006-03-01", "in press"."""
    return _years(field) or _status(field)


def _labelled(parts: Sequence[Field], text: str) -> Dating | None:
    """The first date; or the publisher's, if a conference's or a first edition's precedes it."""
    found: list[tuple[str, Dating]] = []  # with the label before each
    for label, part in zip(["", *(part.label for part in parts)], parts, strict=False):
        dating = part.label == "date" and not _ADDRESS.match(part.text) and parse_date(part.text)
        if dating and (label == "author" or not _is_visit(text, part.start)):
            span = label == "title" and _SPAN.match(part.text)
            found.append(("span" if span else label, dating))
    if not found:
        return None
    place, first = found[0]
    later = next((dating for label, dating in found if label in ("publisher", "pages")), first)
    if place == "span":  # the period that the title names
        return found[-1][1]
    if place in ("", "author", "other", "publisher") or not later.year:
        return first
    if place == "title" and first.year and first.year < later.year - 3:  # as MLA gives a reprint
        return later._replace(original_year=first.year)
    return later


def _unlabelled(parts: Sequence[Field], text: str, in_passage: bool) -> Dating:
    for label in _IMPRINT if in_passage else _FALLBACKS:
        for part in (part for part in parts if part.label == label):
            plain = without_false_years(part.text)
            for year in reversed(list(YEAR.finditer(plain))):
                apart = label != "title" or plain[: year.start()].endswith((", ", ". ", "("))
                apart &= label != "pages" or plain.startswith(
                    ":" if in_passage else (":", ";"), year.end()
                )
                if apart and not _is_visit(text, part.start + year.start()):
                    return Dating(int(year[1]), year[2] or "")
    rest = " ".join(part.text for part in parts if part.label not in ("author", "title"))
    return _status(rest) or Dating()


def _is_visit(text: str, position: int) -> bool:
    """Whether the date here is the day on which a web page was read."""
    return _ACCESSED.search(text, max(position - 40, 0), position) is not None


def read_date(parts: Sequence[Field], text: str, in_passage: bool = False) -> Dating:
    dating = _labelled(parts, text) or _unlabelled(parts, text, in_passage)
    if dating.year and not dating.original_year and len(YEAR.findall(text)) > 1:
        earlier = _ORIGINAL.search(text) or _BRACKETED.search(text) or _FIRST_PRINTED.search(text)
        first = int(earlier[earlier.lastindex or 0]) if earlier else 0
        if YEARS.start <= first < dating.year:
            return dating._replace(original_year=first)
        if earlier and first == dating.year and earlier.re is _FIRST_PRINTED:
            reprinted = YEAR.search(without_false_years(text), earlier.end())
            if reprinted and int(reprinted[1]) > first:
                return dating._replace(year=int(reprinted[1]), original_year=first)
    return dating
