"""Builds a `Work` from a reference's labelled segments."""

import re
import unicodedata

from bibgraph.extract.labeller.mend import IN, mend
from bibgraph.extract.labeller.people import people_of
from bibgraph.extract.labeller.segments import MAX_LENGTH, Segment
from bibgraph.lexicon import table, words
from bibgraph.model import Work
from bibgraph.works.dates import read_date
from bibgraph.works.identifiers import find_doi, find_isbn, find_url
from bibgraph.works.names import EDITOR_MARK, OTHERS, parse_names
from bibgraph.works.vocabulary import phrases

_QUOTES = "\"“”„«»‘’‚‹›'`´"
_EDGES = " ,;:.-–—/，。"
_QUOTED_OPENING = re.compile(r"“[^“”]+” \w.*“")  # “Salt” and “Brine”
# An edition's raised number. One that is no longer raised may be a name's: "ggplot2", "Bowtie2".
_EDITION_MARK = re.compile(r"(?:(?<=[a-z]{5})[¹²³⁴-⁹][⁰¹²³⁴-⁹]?|(\b[A-Z][a-z]{6,})[2-9])$")
# A law review's place in a book: "SALT ROADS 12-14", "SALT ROADS, at xii"
_PIN = re.compile(r"(?<=[A-Z]{3})(?: \d{1,3}[-–]\d{1,3}|, at [\divxl]+(?:[-–][\divxl]+)?)$")
_RANGE = r"[A-Za-z]?\d+(?:\s?[-–—‑−]+\s?[A-Za-z]?\d+)?"
_PAGES = re.compile(rf"{_RANGE}|\b[ivxlc]+[-–][ivxlc]+\b")
_DASH = re.compile(r"\s?[-–—‑−]+\s?")
_NUMBER = r"\d+(?:[-–/]\d+)?|\b[IVXLC]+\b"
_ISSUE = re.compile(rf"\b(?i:{phrases('labels', 'issues')})\.?\s?({_NUMBER})")
# "12(3): 45–67", "12.3", "12, 3" and "12:45-67"
_NUMBERING = re.compile(
    rf"(?P<volume>\d+|\b[IVXLC]+\b)(?:\s?[(.,/]\s?(?P<issue>\d{{1,3}}(?:[-–/]\d\d?)?)(?![\d–-])\)?)?"
    rf"(?:\s?[:,.]\s?(?P<pages>{_RANGE}))?"
)


def _tidy(text: str) -> str | None:
    """Without the punctuation, quotation marks and brackets that set a field off."""
    text = " ".join(text.split()).strip(_EDGES)
    if text and text[0] in _QUOTES and not _QUOTED_OPENING.match(text):
        inner = text.lstrip(text[0])
        if inner[-1:] in _QUOTES or not re.search(r"[\"“”»«]|[’'](?!\w)", inner):
            text = inner[:-1].rstrip("'") if inner[-1:] in _QUOTES else inner
    text = text.strip(_EDGES)
    for opener, closer in ("()", "[]"):
        surplus = text.count(opener) - text.count(closer)
        if surplus > 0 or (not surplus and text.find(closer) == len(text) - 1):
            text = text.removeprefix(opener)
        if text.count(closer) > text.count(opener):
            text = text.removesuffix(closer)
    return text.strip(_EDGES) or None


def _spelled_number(text: str) -> str | None:
    """The "2" of "Volume Two"."""
    found = set(words(text))
    numbers = table("dedupe")["numbers"].items() if len(found) > 1 else ()
    return next((n for n, forms in numbers if not found.isdisjoint(forms[1:])), None)


def _numbering(first: dict[str, str], volumes: str) -> tuple[str | None, str | None, str | None]:
    """Volume, issue and pages, which often share a token with each other or with the year."""
    pages = first.get("pages", "")
    numbers = f"{first.get('date', '').partition(';')[2]} {volumes}".strip()
    if not numbers and re.match(r"\d+\s?(?:\([^)]*\))?\s?:\s?\w", pages):
        numbers, pages = pages, ""
    issue = _ISSUE.search(numbers)
    found = _NUMBERING.search(numbers.replace(issue[0], "") if issue else numbers)
    parts = found.groupdict() if found else {}
    span = _PAGES.search(pages or parts.get("pages") or "")
    return (
        parts.get("volume") or _spelled_number(volumes),
        issue[1] if issue else parts.get("issue"),
        _DASH.sub("-", span[0]) if span else None,
    )


def work_from_segments(parts: list[Segment], text: str, in_passage: bool = False) -> Work:
    """The work that `parts`, the segments of `text`, describe.

    An entry must have a date somewhere, but `in_passage` a title or a page is no place to look.
    """
    text = text[:MAX_LENGTH]
    parts = mend(parts, text)
    first = {part.label: unicodedata.normalize("NFC", part.text) for part in reversed(parts)}
    byline = first.get("author", "")
    authors = next((people_of(part) for part in parts if part.label == "author"), ())
    editors = parse_names(first.get("editor", ""))
    edited = bool(authors and EDITOR_MARK.search(byline))
    if not authors and editors:
        authors, editors, byline, edited = editors, (), first["editor"], True
    container = first.get("container", "").strip()
    if lead := IN.match(container):
        container = container[lead.end() :]
    volume, issue, pages = _numbering(first, " ".join(p.text for p in parts if p.label == "volume"))

    dating = read_date(parts, text, in_passage)
    return Work(
        authors=authors,
        year=dating.year,
        title=_tidy(_EDITION_MARK.sub(r"\1", _PIN.sub("", first.get("title", "").rstrip(_EDGES)))),
        original_year=dating.original_year,
        letter=dating.letter,
        status=dating.status,
        et_al=OTHERS.search(byline) is not None,
        edited=edited,
        editors=editors,
        translators=parse_names(first.get("translator", "")),
        container=_tidy(container),
        volume=volume,
        issue=issue,
        pages=pages,
        edition=_tidy(first.get("edition", "")),
        publisher=_tidy(first.get("publisher", "")),
        place=_tidy(first.get("place", "")),
        doi=find_doi(text),
        isbn=find_isbn(text),
        url=find_url(text),
    )
