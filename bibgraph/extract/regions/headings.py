"""The headings of notes, of bibliographies, and of what follows them."""

import re
from typing import Literal

from bibgraph.lexicon import any_of, fold, table
from bibgraph.read.document import DIGITS, Document

HEADING_LENGTH = 60  # characters

Heading = Literal["notes", "list", "other"]

_WORDS = table("bibliography")
_MAIN, _OTHER = any_of(_WORDS["headings"]), any_of(_WORDS["heading_words"] + _WORDS["headings"])
_LIST = re.compile(rf"(?:\d{{0,3}}|[ivx]{{1,4}}|[a-h]){_OTHER}{{0,4}}{_MAIN}{_OTHER}{{0,4}}\d?")
_NOTES = re.compile(
    rf"(?i)(?:[\dIVX]{{1,4}}\.? )?{any_of(_WORDS['note_headings'])}"
    rf"(?:\s{any_of(_WORDS['note_heading_links'])}\s[^.]{{1,40}})?"
)
CLOSING = re.compile(rf"(?i)(?:[A-Z\d]{{1,2}}[.:]? )?{any_of(_WORDS['closing_headings'])}\b")


def heading_of(text: str, further: tuple[str, ...] = ()) -> Heading | None:
    """What a line heads. `further` are the user's own headings of a bibliography."""
    if len(text) > HEADING_LENGTH or (text[0].islower() and text[-1] in ".,"):
        return None
    if _NOTES.fullmatch(text) and text != "note":
        return "notes"
    letters = fold(text)
    if _LIST.fullmatch(letters) or (further and letters.lstrip("0123456789") in map(fold, further)):
        return "list"
    return "other" if text[0].isupper() and CLOSING.fullmatch(text) else None


def pages_of_notes(document: Document) -> set[int]:
    """The pages whose running head is like "Notes to pages 12–17"."""
    return {
        line.page
        for line in document.lines("furniture")
        if len(line.text) < HEADING_LENGTH and _NOTES.fullmatch(line.text.strip(DIGITS + " ·•|"))
    }
