"""The lines of a page that name people, scored by their place as the document's byline."""

import re

from bibgraph.extract.identity.byline import AFFILIATION, NOT_BY, Byline, read_byline
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.title import RAISED, alike
from bibgraph.extract.identity.weights import BYLINE, LIKELY_NAME, total
from bibgraph.extract.identity.words import finder, is_date, pattern
from bibgraph.lexicon import fold
from bibgraph.read.document import DIGITS, Line
from bibgraph.works.vocabulary import FAMILY, is_ordinary, phrases, roles

SMALL_PRINT, LARGEST_LABEL = 0.78, 1.4  # of the body's size
# In characters:
LONGEST_SPACED_NAME, LONGEST_LABEL, LONGEST_NAMES, LONGEST_RUBRIC = 40, 50, 60, 80
OPENING_WORDS = 5
BYLINE_REACH = 12  # lines below a title or another name
LETTERS_PER_PIECE = 4  # with fewer, a line is letter-spaced
SHORTEST_CLUE = 3  # letters; a shorter surname stands in any text by chance

BY = re.compile(
    rf"{pattern('by')}:?|.{{0,24}} by the authors?"
    rf"|.{{0,60}}\b{pattern('submitted')}.{{0,40}} {pattern('by')} ?:?"
)
_REVIEWER = re.compile(pattern("reviewed_by"))
_EDITED_BY = re.compile(rf"{pattern('edited_by')}:?")
_EDITORS = re.compile(rf"\(?(?i:{phrases('names', 'editor_marks')})\.?\)?")
_STAFF = re.compile(pattern("staff"))
_THESIS = re.compile(rf"\b{pattern('thesis')}\b")
_may_say_thesis, _may_say_jury = finder("thesis"), finder("jury")
_JURY = re.compile(rf".{{0,30}}\b{pattern('jury')}(?!\w).{{0,30}}")
# An epigraph's source, after a dash or with the years of a life; or a title's span of years.
_NO_BYLINE = re.compile(
    r"[—–―-] ?\w|.*(?:\(\d{2,4} ?[-–] ?\d{2,4}[^)]*\)|(?<!-)\d{4} ?[-–] ?\d{4}\.?)$"
)


def bylines_of(lines: list[Line], clues: Clues) -> dict[Line, Byline]:
    """``lines`` run from top to bottom."""
    found: dict[Line, Byline] = {}
    rubrics = " | ".join(line.text for line in lines if len(line.text) < LONGEST_RUBRIC)
    thesis = _may_say_thesis(rubrics) and _THESIS.search(rubrics) is not None
    jury = False  # the names that follow are those of examiners, or of a series' editors
    anchor = 0  # the last line that may be a title's or a byline's
    neighbours = zip([None, *lines], lines, [*lines[1:], None], strict=False)
    for n, (before, line, following) in enumerate(neighbours):
        if line.size > RAISED * clues.body_size or line.bold or before in found:
            anchor = n
        far = n - anchor > BYLINE_REACH and not (line.text.isupper() or clues.cover)
        if jury or _opens_jury(line, thesis, clues):
            jury = not (before and BY.fullmatch(before.text))
        if jury or far or not _may_name(line.text) or _names_others(line, before, following):
            continue
        if byline := read_byline(line.text, clues):
            found[line] = _in_place(byline, line, before, following, clues)
    reviewers = [line for line in found if _REVIEWER.match(line.text)]
    # In a review, the other names are those of the book under review.
    return {line: found[line] for line in reviewers if not _is_aside(line, clues)} or found


def _names_others(line: Line, before: Line | None, following: Line | None) -> bool:
    """A translator, a journal's staff, or a name in mid-sentence: "was praised / by Anna Berg"."""
    if before and NOT_BY.fullmatch(before.text.removesuffix(" by")):
        return True
    if following and _STAFF.match(following.text):
        return True
    if not line.text[0].islower():
        return False
    prose = [o for o in (before, following) if o and alike(o, line) and not _may_name(o.text)]
    return len(prose) >= (1 if line.text.islower() else 2)


def may_credit(lines: list[Line], among: str) -> bool:
    """A quick test for a byline; with ``among``, for one whose surname is in that text."""
    texts = (line.text for line in lines if line.zone != "furniture" and _may_name(line.text))
    later = (word for text in texts for word in text.replace(",", " ").split()[1:])
    surnames = (fold(word) for word in later if FAMILY in roles(word) or not is_ordinary(word))
    return any(
        len(surname) > 1 and (not among or surname.rstrip(DIGITS) in among) for surname in surnames
    )


def _opens_jury(line: Line, thesis: bool, clues: Clues) -> bool:
    if thesis and _EDITED_BY.match(line.text):  # "sous la direction de" names its supervisor
        return True
    label = len(line.text) < LONGEST_LABEL and line.size < LARGEST_LABEL * clues.body_size
    return label and _may_say_jury(line.text) and _JURY.fullmatch(line.text) is not None


def _may_name(text: str) -> bool:
    """A quick test that spares running text the reading as a byline."""
    opening = text.split(maxsplit=OPENING_WORDS)[:OPENING_WORDS]
    capitalised = 2 * sum(map(str.islower, opening)) <= len(opening) or "@" in text
    spaced = len(text) < min(LONGEST_SPACED_NAME, LETTERS_PER_PIECE * text.count(" "))
    small_capitals = len(text) < LONGEST_NAMES and (text.islower() or text.startswith("by "))
    return (capitalised or spaced or small_capitals) and not _NO_BYLINE.match(text)


def _is_aside(line: Line, clues: Clues) -> bool:
    """Margins and small print name editors and referees."""
    small = line.size < SMALL_PRINT * clues.body_size and not line.bold
    margin = line.zone == "furniture" and line.size <= RAISED * clues.body_size
    return not clues.cover and (margin or (small and not line.text.isupper()))


def _runs_on(line: Line, following: Line | None) -> bool:
    """Whether a line that opens with a name is the first of a paragraph."""
    if not following or not alike(following, line) or AFFILIATION.search(line.text):
        return False
    return len(line.text) > LONGEST_LABEL and all(map(str.islower, line.text.split()[-2:]))


def _called_editors(line: Line, before: Line | None, following: Line | None, clues: Clues) -> bool:
    if before and _EDITED_BY.fullmatch(before.text):
        return True
    if not following or following.size <= max(SMALL_PRINT * line.size, clues.body_size):
        return False
    return _EDITORS.fullmatch(following.text) is not None


def _in_place(
    byline: Byline, line: Line, before: Line | None, following: Line | None, clues: Clues
) -> Byline:
    """The byline, with its score adjusted for its position and its neighbours."""
    family = fold(byline.names[0].family)
    editors = _called_editors(line, before, following, clues)
    is_word = clues.is_word(family) and byline.score < LIKELY_NAME
    telling = len(family) >= SHORTEST_CLUE and not is_word
    addressed = following and AFFILIATION.search(following.text, 0, LONGEST_NAMES)
    dated = following and alike(following, line) and is_date(following.text)
    signs = {
        "in the file's name or properties": telling and family in clues.named,
        "in a running head or address": telling and family in clues.running,
        "above an affiliation or date": addressed or dated,
        "after 'by'": editors or (before and BY.fullmatch(before.text)),
        "runs on as a sentence": _runs_on(line, following),
        "small print": _is_aside(line, clues),
        "editors": byline.edited or editors,
    }
    return Byline(byline.names, byline.score + total(BYLINE, signs), byline.edited or editors)
