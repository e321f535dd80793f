"""What follows the names in a full citation: title and year in either order, then pages."""

import re
from dataclasses import dataclass
from typing import Literal

from bibgraph.extract.notes import extent
from bibgraph.extract.notes.grammar import (
    BACK,
    CONTAINED,
    EDITION,
    HELPERS,
    LOCATOR,
    OPENING_QUOTES,
    PAGE,
    QUOTED,
    SIGNAL,
    UNDATED,
    UPPER,
    VOLUME,
    YEAR,
    prose_words,
)
from bibgraph.extract.notes.years import IN_TITLE, best_date
from bibgraph.model import Work
from bibgraph.works.vocabulary import PLACE, PUBLISHER, listed, roles

WORDS_A_SENTENCE = 3  # so many lower-case words after the title count as one of running text

_YEAR_FIRST = re.compile(
    rf"[.,]? ?(?:[(\[]({YEAR})[a-z]?(?:[,/ ][^()]{{1,20}})?[)\]]|({YEAR})[a-z]?(?=[.,:])"
    rf"|\({UNDATED}\))[.,:]? (?=[{UPPER}{OPENING_QUOTES}]|(?<=\): )[^\W\d])(?!{SIGNAL}[ ,:])"
)
_TITLE_START = re.compile(
    rf"(?:[.,]{{1,2}} ?|\.? ?: ?|(?<=[.)]) | (?=[{OPENING_QUOTES}]))(?=[^\s(\[,.;:)])"
)
# A container, an editor, a volume, an edition, an address or the imprint.
_TITLE_STOP = re.compile(
    rf"(?:[,.;]|(?<=[?!])),? (?:{CONTAINED}(?: ?:| (?=[{UPPER}]))|\(?{HELPERS}|{VOLUME} ?[\dIVX]"
    rf"|{EDITION}|[«“„][^,.]+[»”“], \d)| in: |,? <?(?:http|www\.)|,? [(\[](?=[^()\[\]]*$)"
)
_BREAK = re.compile(r"(?<!\b\w)(?<!\b[SDM][tr])(?<!\bvs)\. |, |(?<=[?!]) ")
_PERIOD = re.compile(rf"{YEAR} ?[-–] ?\d+")
_BRACKET_END = re.compile(r"[^()\[\]]{0,90}[)\]]")
_PUNCTUATION = re.compile(r"[,.] | (?=[(\[])")
_LOWER_CASE = re.compile(r" [a-zäöüé]{4,}(?= )")
_LAST_PAGE = re.compile(rf"({PAGE} ?\d+(?: ?ff?\.)?)\.?$")
_IMPRINT_WORDS = listed("cues", "journal") | listed("cues", "publisher") | listed("cues", "school")


@dataclass(frozen=True, slots=True)
class Full:
    title: str
    year: int | None
    end: int
    locator: str | None = None
    original_year: int | None = None
    status: Literal["forthcoming", "n.d."] = "n.d."  # if there is no year
    quoted: bool = False
    imprint: int = 0  # 1 for a year in brackets, 1 for a place or publisher; 2 for "(2004): "
    loose: bool = False  # the title stands alone with the year
    prose: int = 0  # words of running text among the fields

    def work(self) -> Work:
        status = None if self.year else self.status
        return Work((), self.year, self.title, self.original_year, status=status)


def title_start(text: str, names_end: int) -> int | None:
    found = _TITLE_START.match(text, names_end)
    return found.end() if found else None


def clean(title: str, quoted: bool) -> str:
    return (title[1:-1] if quoted else title).strip(" ,.;:")


def year_first(text: str, mask: str, names_end: int) -> Full | None:
    """ "(2004): Title. Place"."""
    date = _YEAR_FIRST.match(text, names_end)
    if not date or LOCATOR.match(text, date.end()) or BACK.match(text, date.end()):
        return None
    start, year = date.end(), date[1] or date[2]
    limit = extent.clause_end(mask, start)
    quoted = _quoted_title(text, start)
    title_end = quoted.end() if quoted else _title_end(mask, start, limit, spare=1)
    end = extent.fields_end(mask, title_end, limit)
    page = _LAST_PAGE.search(mask, title_end, end)
    return Full(
        clean(text[start:title_end], bool(quoted)),
        int(year) if year else None,
        end,
        page[1] if page else None,
        quoted=bool(quoted),
        imprint=2 * (":" in date[0]),
        loose=title_end >= end - 1,
        prose=prose_words(mask[start:title_end]),
    )


def year_last(text: str, mask: str, start: int, known_end: int = 0) -> Full | None:
    """ "Title (Place, 2004), 12". Years before `known_end` are part of a known title."""
    limit = extent.page_end(mask, start, extent.clause_end(mask, start))
    quoted = _quoted_title(text, start)
    date = best_date(mask, start, max(quoted.end() if quoted else start + 1, known_end), limit)
    if not date:
        return None
    if any(BACK.match(mask, at.start()) for at in _PUNCTUATION.finditer(mask, start, date.start)):
        return None
    title_end = quoted.end() if quoted else _title_end(mask, start, date.start, spare=0)
    closes = _BRACKET_END.match(mask, date.end, limit) if date.bracket is not None else None
    end = closes.end() if closes else date.end
    if closes and date.start - title_end < 4:
        end = extent.journal_end(mask, end, limit)
    end, locator, original = extent.trailer(text, mask, end, limit)
    original = original or date.original_year
    wordy = len(_LOWER_CASE.findall(mask, title_end, date.start)) // WORDS_A_SENTENCE
    return Full(
        clean(text[start:title_end], bool(quoted)),
        date.year,
        end,
        locator,
        original if original and original < (date.year or 0) else None,
        "forthcoming" if date.forthcoming else "n.d.",
        quoted=bool(quoted),
        imprint=bool(closes) + _names_publisher(mask[title_end : date.start], bool(closes)),
        loose=date.score < 2 * IN_TITLE,
        prose=prose_words(mask[start : date.start]) + wordy,
    )


def _names_publisher(fields: str, bracketed: bool) -> bool:
    if bracketed and fields.endswith(", "):
        return True
    known = "".join(roles(word.strip(",:(")) for word in fields.split()[-4:] if word.istitle())
    return PLACE in known or PUBLISHER in known


def _quoted_title(text: str, start: int) -> re.Match[str] | None:
    """A quotation that more words follow is only the beginning of a title."""
    quoted = QUOTED.match(text, start)
    if not quoted or quoted[0][-2] in ",.?!":
        return quoted
    following = text[quoted.end() : quoted.end() + 4]
    return None if following[1:2].islower() and following not in (" in ", " in:") else quoted


def _title_end(mask: str, start: int, limit: int, spare: int) -> int:
    """The end of a title with no quotation marks. `spare` is 0 if a year stands at `limit`."""
    stop = _TITLE_STOP.search(mask, start, limit)
    end = stop.start() if stop else limit
    breaks = list(_BREAK.finditer(mask, start, end))
    ends = [found.start() for found in breaks[1:]] + [end]
    for index, found in enumerate(breaks):
        fields_left = len(breaks) - index - 1 + (2 if stop else spare)
        if not _goes_on(mask[found.end() : ends[index]], found[0], fields_left):
            return found.start()
    return end


def _goes_on(part: str, joint: str, fields_left: int) -> bool:
    """Whether the words after a comma or a full stop still belong to the title."""
    words = part.replace(":", " ").split()
    if not words or not fields_left:
        return False
    if _PERIOD.fullmatch(part):
        return True
    if any(word.lower() in _IMPRINT_WORDS for word in words) or words[-1].strip("()").isdigit():
        return False
    if words[0][0].islower():
        return joint != ". "
    known = roles(words[0])
    if PLACE in known or (PUBLISHER in known and len(words) < 4):
        return False
    return fields_left > 1 and (len(words) > 2 or joint == " " or fields_left > 3)
