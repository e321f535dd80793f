"""Finds the blocks of a page that may be its title, and scores them."""

import re
from collections.abc import Container
from math import log2

from bibgraph.extract.identity.byline import AFFILIATION
from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.weights import TITLE, total
from bibgraph.extract.identity.words import (
    CHAPTER,
    OPENINGS,
    STAMP_OPENING,
    finder,
    is_date,
    is_journal,
    is_rubric,
    pattern,
)
from bibgraph.lexicon import fold, table
from bibgraph.read.document import SUPERSCRIPTS, Line
from bibgraph.read.flow import Flow
from bibgraph.works.years import ANY_YEAR

MAX_TITLE_LINES = 10
MAX_TITLE_LENGTH = 400  # characters
MAX_SUBTITLE_LINES = 3
OPEN_BLOCKS = 9  # the latest, which a line may continue
OPEN_LINES = 3  # a block of fewer may be a title that runs on
FULL_LINE = 50  # characters
# Sizes, as multiples of the body's:
PLAIN, RAISED, LARGE, HUGE = 0.95, 1.05, 1.3, 1.5
SAME_SIZE, SAME_IN_A_SCAN = 0.06, 0.16  # of a line's own; OCR measures each line anew
# From one baseline of a title to the next, in its type size:
CLOSE, NORMAL, CAPITALS, BOLD, TO_SUBTITLE = 1.5, 1.8, 2.3, 2.8, 3.0

_LINKING_WORDS = frozenset({*table("dedupe")["ignored_words"], "of", "v.", "vs."})
# Note marks, and the number of a paper in a society's proceedings: "IV*—".
_TITLE_MARKS = re.compile(rf"^[IVX]+ ?\*? ?— ?|\s?[{SUPERSCRIPTS}*∗†‡⋆]+(?=\s|$)")
_SLUG = re.compile(r"[a-z]{3,5}_\d+ \d+\.\.\d+$")  # a typesetter's
_NO_TITLE = re.compile(r"www\.|https?:|@|©|ISSN|\bdoi\b|\b[Vv]ol(?:\.|ume) ?[\d¹²³⁴-⁹]|\.{4}")
_states_degree = finder("degree_statements")
_JURY = re.compile(pattern("jury"))
_SECTION = re.compile(r"\d\.?\d? (?=\w)")  # a number before a heading
# The text of a font with no usable encoding.
_GARBLED = re.compile(r"[A-Z\d&\\]{2}\S*[\d&\\\[]\S*[A-Z]{3}\S{6}")
_ISSUE = re.compile(r"(?i)\bvol(?:\.|ume) ?\S{1,6},? (?:no|issue|number)\b")
_NUMBERED = re.compile(r"\b\d{1,3} ?[-–/(] ?\d|\s\d{1,3}$")  # as issues and pages are


def alike(a: Line, b: Line, tolerance: float = SAME_SIZE) -> bool:
    return abs(a.size - b.size) < tolerance * a.size


def overlap(a: Line, b: Line) -> bool:
    return a.left < b.right and b.left < a.right


def _blocks(lines: list[Line], bylines: Container[Line], clues: Clues) -> list[list[Line]]:
    """Runs of lines in one size that stand under one another. `lines` run from top to bottom."""
    blocks: list[list[Line]] = []
    for line in lines:
        for block in blocks[: -OPEN_BLOCKS - 1 : -1]:
            if overlap(block[-1], line) and _continues(block, line, bylines, clues):
                block.append(line)
                break
        else:
            blocks.append([line])
    return blocks


def _continues(block: list[Line], line: Line, bylines: Container[Line], clues: Clues) -> bool:
    last = block[-1]
    large = line.size > LARGE * clues.body_size
    rough = clues.scanned and large and line not in bylines
    step = (line.baseline - last.baseline) / line.size
    if step >= BOLD or not alike(last, line, SAME_IN_A_SCAN if rough else SAME_SIZE):
        return False
    capitals = line.text.isupper() and last.text.isupper()
    if len(block) < OPEN_LINES and line.size > RAISED * clues.body_size and _breaks_off(last.text):
        return step < CAPITALS or line.bold
    spread = capitals and line.size > RAISED * clues.body_size
    widest = BOLD if line.bold else CAPITALS if spread else NORMAL
    if step >= (NORMAL if line in bylines else widest):
        return False
    if line in bylines and last not in bylines:
        return large and step <= CLOSE
    # A text layer may call only some of a title's lines bold.
    runs_over = len(block) < OPEN_LINES and len(last.text) > FULL_LINE and last.text[-1].isalpha()
    return large or last.bold == line.bold or (runs_over and (capitals or line.bold))


def _breaks_off(text: str) -> bool:
    """Whether the line ends as no title does: "The Harbour and", "Roux v."."""
    last = text.rpartition(" ")[2]
    return len(last) > 1 and last.lower() in _LINKING_WORDS and last != "V."


def _may_entitle(line: Line, above: Line | None, clues: Clues) -> bool:
    if (not line.text[1:].islower() and _GARBLED.search(line.text)) or STAMP_OPENING.match(
        line.text
    ):
        return False
    large = line.size > HUGE * clues.body_size
    opening = (
        line.size > RAISED * clues.body_size
        and line.text.isalpha()
        and fold(line.text) in OPENINGS
        and (large or above is None)
    )
    continuing = (
        large
        and above
        and alike(above, line)
        and not is_rubric(above.text)
        and line.baseline - above.baseline < CLOSE * line.size
    )
    return not is_rubric(line.text) or opening or bool(continuing)


def _text(block: list[Line]) -> str:
    text = _TITLE_MARKS.sub("", Flow(block).text)
    text = (_SLUG.sub("", text) if "_" in text else text).strip()
    first, _, translation = text.partition(" | ")
    text = first if min(len(first), len(translation)) > FULL_LINE / 2 else text
    chapter = CHAPTER.match(text) or _SECTION.match(text)
    return text[chapter.end() :] if chapter else text


def _score(block: list[Line], clues: Clues, largest: float, page: list[Line]) -> float | None:
    """How much a block looks like a title; None if it cannot be one."""
    if len(block) > MAX_TITLE_LINES:
        return None
    text, first, numbered = _text(block), block[0], is_numbered(block, page, clues.body_size)
    sized = 2 < len(text) < MAX_TITLE_LENGTH
    section = _SECTION.match(first.text) and (not numbered or is_rubric(text))
    if not sized or section or _NO_TITLE.match(text):
        return None
    folded = fold(text)
    shared = min(len(folded), len(clues.title))
    signs = {
        "in the file's properties": shared > 7 and folded[:shared] == clues.title[:shared],
        "in the file's name": len(folded) > 11 and folded[:24] in clues.named,
        "largest": first.size >= largest,
        "bold": first.bold,
        "capitals": first.text.isupper() and not first.bold,
        "under a chapter's number": numbered,
        "begins in lower case": text[0].islower() and ":" not in text,
        "ends as a sentence": text[-1] in ".," and not first.bold,
        "in the margin": first.zone == "furniture" and not clues.cover,
        "numbered like an issue": _NUMBERED.search(text),
        "affiliation": AFFILIATION.search(text, 0, 12 if len(text) > 40 else 40),
        "states a degree": _states_degree(text),
        "address or imprint": _NO_TITLE.search(text),
        "journal": is_journal(text) or _ISSUE.search(Flow(block).text) or _dates(text, page),
    }
    size = TITLE["for each doubling of the body's size"] * log2(first.size / clues.body_size)
    length = min(sum(map(str.isalpha, text)) - 20, 16) / 20  # from -1 to 0.8
    return min(size, TITLE["most for size"]) + length + total(TITLE, signs)


def _dates(text: str, page: list[Line]) -> bool:
    """Whether another line follows the text with a year and a volume, as a journal's name."""
    if len(text) > FULL_LINE:
        return False
    opening, name = text[:4].lower(), re.escape(fold(text))
    others = (line.text for line in page if line.text[:4].lower() == opening)
    return any(
        re.match(rf"{name}(?:vol|volume)?\d{{5}}", fold(other)) and ANY_YEAR.search(other)
        for other in others
        if len(other) > len(text)
    )


def is_numbered(block: list[Line], page: list[Line], body_size: float) -> bool:
    """Whether a chapter's number stands before the block, with nothing else between them."""
    first = block[0]
    if CHAPTER.match(first.text):
        return True
    above = [line for line in page if line.baseline < first.baseline - 2]
    if _SECTION.match(first.text):
        return first.size > LARGE * body_size and all(line.zone == "furniture" for line in above)
    number = max(above, key=lambda line: line.baseline, default=None)
    if not number or not CHAPTER.fullmatch(number.text) or first.size < RAISED * body_size:
        return False
    return not number.text[0].isdigit() or number.size > LARGE * body_size


def find_titles(
    lines: list[Line], bylines: Container[Line], clues: Clues, page: list[Line]
) -> tuple[list[list[Line]], list[tuple[float, list[Line]]]]:
    """All the page's blocks from the top; and those that may be the title, the best first."""
    pairs = zip([None, *lines], lines, strict=False)
    eligible = [line for above, line in pairs if _may_entitle(line, above, clues)]
    blocks = _blocks(eligible, bylines, clues)
    phrases = (b[0] for b in blocks if " " in b[0].text)
    by_size = sorted(phrases, key=lambda line: -line.size)
    largest = PLAIN * next((line.size for line in by_size if not is_journal(line.text)), 0)
    titles = []
    for n, block in enumerate(blocks):
        size = block[0].size / clues.body_size
        capitals = block[0].text.isupper()
        if size <= RAISED and not (size > PLAIN - 0.1 * capitals and (n < 4 or block[0].bold)):
            continue
        score = _score(block, clues, largest, page)
        if score is not None:
            named = len(block) == 1 and block[0] in bylines
            score += n * TITLE["for each block above"] + named * TITLE["reads as a name"]
            titles.append((score, block))
    return blocks, sorted(titles, key=lambda title: -title[0])


def _is_main_title(above: list[Line], title: list[Line], named: list[Line]) -> bool:
    """Whether the block that scored best is only the subtitle of a larger one right above it."""
    text = _text(above)
    larger = RAISED < above[0].size / title[0].size < HUGE
    close = title[0].baseline - above[-1].baseline < CAPITALS * above[0].size and overlap(
        above[-1], title[0]
    )
    other = (
        above[0] in named or is_journal(text) or _NO_TITLE.search(text) or _NUMBERED.search(text)
    )
    return larger and close and " " in text and not other and above[0].zone == "body"


def full_title(
    title: list[Line], blocks: list[list[Line]], named: list[Line], body_size: float
) -> str:
    """The title, with the subtitle if one stands right under it."""
    text = _text(title)
    above = blocks[blocks.index(title) - 1]
    if above is not blocks[-1] and _is_main_title(above, title, named):
        return f"{_text(above).rstrip(':')}: {text}"
    below = next((b for b in blocks[blocks.index(title) + 1 :] if overlap(b[0], title[-1])), None)
    if not below or below[0] in named or len(below) > MAX_SUBTITLE_LINES:
        return text
    more = _text(below).strip("–—- ")
    near = below[0].baseline - title[-1].baseline < TO_SUBTITLE * title[0].size
    enclosed = bool(named) and named[0].baseline > below[0].baseline
    prominent = below[0].size > RAISED * body_size or below[0].bold
    if (
        not more
        or not near
        or is_rubric(more)
        or _NO_TITLE.search(more)
        or _SECTION.match(below[0].text)
        or AFFILIATION.match(more)
        or is_journal(more)
        or _JURY.match(more)
        or _states_degree(more)
        or more.lower().endswith(" by")
    ):
        return text
    # The title again in another language is about as long.
    translated = len(text) > 70 and 0.75 < len(more) / len(text) < 1.35
    enclosed = enclosed or below[0].size > LARGE * body_size or below[0].text[0] in "–—"
    dated = is_date(more)
    if text.endswith(":") or (enclosed and prominent and not translated and not dated):
        return f"{text} {more}" if text[-1] in ":?!.–" or more[0].islower() else f"{text}: {more}"
    return text
