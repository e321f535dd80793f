"""Where a citation ends."""

import re

from bibgraph.extract.notes.grammar import (
    ACCESSED,
    AND,
    CONTAINED,
    EDITION,
    EDITOR_MARK,
    LOCATOR,
    MONTH,
    OPENING_QUOTES,
    OTHERS,
    PAGE,
    SECOND_HAND,
    SIGNAL,
    UPPER,
    VOLUME,
    YEAR,
    prose_words,
)

LONGEST_CITATION = 700  # characters

_STRUCTURE = re.compile(
    r"(?=[()\[\];.,?!])(?:[()\[\]]|;(?! [Ii]n:)"  # the look-ahead only saves time
    rf"|. (?:But )?(?=(?:as )?{SECOND_HAND}|(?!{OTHERS}){SIGNAL}[ ,:]))"
)
_AMONG_EDITORS = re.compile(rf"(?:;[^;:()\d]{{2,50}}){{1,8}}\({EDITOR_MARK}")
# A page number and a full stop, then a new sentence.
_PAST_PAGE = re.compile(
    rf"(?:, |\b{PAGE} ?)(?!{EDITION})\d{{1,3}}(?:[-–]\d+)?\. (?=[{UPPER}][^:]{{30}})(?!{MONTH})"
)
# After the year in "‘Title’ (2015) 59 Modern Law Review 55".
_JOURNAL = re.compile(
    rf",? ?(?:\d+(?: ?\([\d/–-]+\))? )?[{UPPER}][^;\d\0]{{1,90}}? \d+(?:[-–]\d+|\([\d/–-]+\):?)?"
)
_TRAILER = re.compile(
    rf"[.,:]? ?(?:\((?:[^()a-z]{{1,20}}|{PAGE}[^()]{{1,20}})\)|\[(?P<original>{YEAR})[)\]]"
    rf"|[(\[]?{ACCESSED}[^;()\[\]]{{0,24}}{YEAR}[)\]]?|{VOLUME} ?[\dIVXL]+\b|{YEAR}[-–]\d+)"
)
_TO_ADDRESS = re.compile(r"[^\0;]{0,70}\0+")
_SENTENCE = re.compile(
    rf"(?<=[^\W\d]{{3}}|..[\d)\0])[.?!] (?!{CONTAINED}|\0)"
    rf"|(?P<joined>,? {AND} (?=[^()]{{3,50}}\({YEAR}))"
)
_DATED_NAME = re.compile(rf"[^():\d]{{3,80}}\({YEAR}[a-z]?\)[.:] \D")


def clause_end(mask: str, start: int) -> int:
    """The semicolon, closing bracket or "see also" that no citation at `start` goes past."""
    limit = min(start + LONGEST_CITATION, len(mask))
    depth = 0
    for found in _STRUCTURE.finditer(mask, start, limit):
        depth += (found[0] in "([") - (found[0] in ")]")
        outside = not depth and found[0] not in ")]"
        if depth < 0 or (outside and not _AMONG_EDITORS.match(mask, found.start())):
            return found.start()
    return limit


def page_end(mask: str, start: int, limit: int) -> int:
    """The end of the first sentence that closes with a page number."""
    found = _PAST_PAGE.search(mask, start, limit)
    return found.end() if found else limit


def fields_end(mask: str, start: int, limit: int) -> int:
    """Where fields that end in full stops give way to commentary or to another citation."""
    for stop in _SENTENCE.finditer(mask, start, limit):
        rest = mask[stop.end() : limit]
        if stop["joined"] or prose_words(rest.partition(". ")[0]) or _DATED_NAME.match(rest):
            return stop.start()
    return limit


def journal_end(mask: str, start: int, limit: int) -> int:
    found = _JOURNAL.match(mask, start, limit)
    return found.end() if found and not prose_words(found[0]) else start


def trailer(text: str, mask: str, end: int, limit: int) -> tuple[int, str | None, int | None]:
    """The end of the pages and addresses that close a citation, its place and its original year."""
    locator = original = None
    while True:
        if found := _TRAILER.match(mask, end, limit):
            original = original or found["original"]
        elif found := LOCATOR.match(mask, end, limit):
            locator = found[1]
        else:
            found = _TO_ADDRESS.match(mask, end, limit)
            if not found or prose_words(found[0]) or text[mask.index("\0", end)] in OPENING_QUOTES:
                return end, locator, int(original) if original else None
        end = found.end()
