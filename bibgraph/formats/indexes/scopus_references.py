"""The references in a Scopus record: one cell, parted by semicolons, in one of two styles.

older: Lewis, D., Causation (1973) Journal of Philosophy, 70 (17), pp. 556-567
newer: Lewis D., Causation, Journal of Philosophy, 70, 17, pp. 556-567, (1973)
"""

import re
from dataclasses import replace

from bibgraph.extract.labeller import parse_reference
from bibgraph.formats.indexes.scopus_names import byline, is_lone_author
from bibgraph.model import Name, Reference, Work
from bibgraph.works.identifiers import find_doi, find_url
from bibgraph.works.names import EDITOR_MARK, parse_name
from bibgraph.works.person import PLAIN_AND
from bibgraph.works.vocabulary import phrases
from bibgraph.works.years import ANY_YEAR

MIN_PRINTED = 60  # characters; a shorter piece with a year is a publisher or a date
CHAPTER_WORDS = 3  # fewer before a comma are the start of a list inside a title

_YEAR_WITHIN = re.compile(r"(?:^| )\((\d{4})\)(?: |(?=,)|$)")
_YEAR_LAST = re.compile(r"(?:^|, )\((\d{4})\)\.?$")
_LINK_FIELD = re.compile(r"(?:^|, )(?:https?://|www\.)\S*?(?=, |$)")
_PAGES = re.compile(r"pp?\. ?(\S+?)\.?")
_NUMBER = re.compile(r"([A-Z]{0,2}-?\d[\d/-]*[A-Z]?(?: [A-Z]{1,3})?|[IVXLC]+)(?: \((.*)\))?\.?")
_ISSUE = re.compile(r"(?i)(?:suppl|part|pt|spec|no)\b.{0,15}|\d+ (?:suppl|part|pt)\b.{0,8}")
# What goes on with a title: "Second Edition", "Volume Two", "Art and Law", "Paris 1900-1940"
_OF_THE_TITLE = re.compile(
    rf"(?i)\b(?:{phrases('cues', 'edition')}|{phrases('labels', 'volumes')})(?!\w)"
    rf"|^\w+ {PLAIN_AND} \w+$|\d\d[-–]\d\d"
)


def references(cell: str) -> tuple[Reference, ...]:
    pieces = [piece for piece in cell.split("; ") if piece.strip()]
    ending = sum(bool(_YEAR_LAST.search(piece)) for piece in pieces)
    newer = 2 * ending > sum(bool(_YEAR_WITHIN.search(piece)) for piece in pieces)
    whole = _joined_newer(pieces) if newer else _joined_older(pieces)
    read = _newer if newer else _older
    return tuple(Reference(_with_links(read(raw), raw), raw, origin="markup") for raw in whole)


def _joined_older(pieces: list[str]) -> list[str]:
    """Semicolons also stand in titles, between editors and before publishers."""
    whole: list[str] = []
    for piece in pieces:
        names, _, rest = byline(piece.split(", "))
        if _YEAR_WITHIN.search(piece):
            ends_a_title = whole and not _YEAR_WITHIN.search(whole[-1]) and ", ," not in whole[-1]
            begins = bool(names) or piece.startswith("(") or not ends_a_title
        else:
            described = any(EDITOR_MARK.sub("", f" {part}").strip(" .") for part in rest)
            begins = bool(names and described) or ", ," in piece or _is_unstructured(piece)
        whole.append(piece if begins or not whole else f"{whole.pop()}; {piece}")
    return whole


def _is_unstructured(piece: str) -> bool:
    """Scopus passes on as printed what it could not split into fields."""
    return bool(find_url(piece) or (len(piece) >= MIN_PRINTED and ANY_YEAR.search(piece)))


def _joined_newer(pieces: list[str]) -> list[str]:
    """Semicolons also stand in titles and, in some exports, between authors."""
    whole: list[str] = []
    unfinished = only_names = False
    for piece in pieces:
        names, _, rest = byline(piece.split(", "))
        goes_on = only_names or (unfinished and not names and bool(_YEAR_LAST.search(piece)))
        whole.append(f"{whole.pop()}; {piece}" if goes_on else piece)
        only_names = bool(names) and not rest
        unfinished = not _YEAR_LAST.search(piece) and not find_url(piece)
    return whole


def _older(raw: str) -> Work:
    dated = _YEAR_WITHIN.search(raw)
    before, after = (raw[: dated.start()], raw[dated.end() :]) if dated else (raw, "")
    names, et_al, rest = byline(before.rstrip(",").split(", "))
    if not (dated or names or ", ," in raw):
        return parse_reference(raw)
    title = ", ".join(rest)
    after = _LINK_FIELD.sub("", after)
    if not dated:
        title, after = "", title  # a title and a source run together
    # What follows an empty field, or the full stop after the pages, is a remark.
    parts = re.split(r",? , ", after)[0].split(", ")
    end = next((n for n, p in enumerate(parts) if n and _is_locator(p)), len(parts))
    work = Work(names, int(dated[1]) if dated else None, et_al=et_al)
    source = ", ".join(parts[:end])
    return _described(work, *((title, source) if dated else (source, "")), parts[end:])


def _newer(raw: str) -> Work:
    dated = _YEAR_LAST.search(raw)
    text = raw[: dated.start()] if dated else raw
    *earlier, last = text.split("; ")
    first_names: tuple[Name, ...] = ()
    while earlier and not (found := byline(earlier[0].split(", ")))[2]:
        first_names += found[0]
        del earlier[0]
    names, et_al, parts = byline("; ".join([*earlier, last]).split(", "))
    if not (names or first_names) and len(parts) > 1 and is_lone_author(parts[0]):
        names = (parse_name(parts.pop(0)),)
    end = len(parts)
    while end > 1 and (_is_locator(parts[end - 1]) or _ISSUE.fullmatch(parts[end - 1])):
        end -= 1
    has_source = end < len(parts) or _ends_with_book(parts)
    cut = end - 1 if has_source and parts[end - 1][:1].isupper() else 0
    work = Work(first_names + names, int(dated[1]) if dated else None, et_al=et_al)
    return _described(work, ", ".join(parts[:cut]), ", ".join(parts[cut:end]), parts[end:])


def _ends_with_book(parts: list[str]) -> bool:
    """Whether the last part is a chapter's book, and not as in "Language, Truth and Logic"."""
    if len(parts) < 2 or len(parts[-2].split()) < CHAPTER_WORDS or " " not in parts[-1]:
        return False
    return not _OF_THE_TITLE.search(parts[-1])


def _is_locator(part: str) -> bool:
    return bool(_PAGES.fullmatch(part) or _NUMBER.fullmatch(part))


def _described(work: Work, title: str, source: str, locators: list[str]) -> Work:
    """Scopus gives a book's title as the source."""
    pages = next((found[1] for part in locators if (found := _PAGES.fullmatch(part))), None)
    numbers = [found for part in locators if (found := _NUMBER.fullmatch(part))]
    volume = numbers[0][1] if numbers else None
    issue = numbers[0][2] or (numbers[1][1] if numbers[1:] else None) if numbers else None
    if title and source and not (work.authors or volume) and is_lone_author(title.rstrip(",")):
        work, title = replace(work, authors=(parse_name(title),)), ""
    if not title and not (volume and pages):
        return replace(work, title=source.strip(" ,.") or None, volume=volume)
    return replace(
        work,
        title=title or None,
        container=source.strip(" ,") or None,
        volume=volume,
        issue=issue,
        pages=pages,
    )


def _with_links(work: Work, raw: str) -> Work:
    url = find_url(raw)
    if url and not work.year and raw.startswith(("http", "www.")):
        return Work(url=url, kind="url")
    return replace(work, doi=find_doi(raw), url=url)
