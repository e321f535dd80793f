"""What follows the names in a full citation: title and year in either order, then pages."""

import re
from dataclasses import dataclass
from typing import Literal

from bibgraph.extract.fields.vocabulary import PLACE, PUBLISHER, listed, roles
from bibgraph.extract.notes.grammar import (
    ACCESSED,
    BACK,
    CONTAINED,
    EDITION,
    FORTHCOMING,
    HELPERS,
    LOCATOR,
    MONTH,
    OPENING_QUOTES,
    PAGE,
    QUOTED,
    SECOND_HAND,
    SIGNAL,
    UNDATED,
    UPPER,
    VOLUME,
    YEAR,
    prose_words,
)
from bibgraph.model import Work

LONGEST_CITATION = 700  # characters

_STRUCTURE = re.compile(
    rf"(?=[()\[\];.,?!])(?:[.,] (?=(?:as )?{SECOND_HAND})|[()\[\];]|. (?:But )?(?={SIGNAL}[ ,:])(?!u\. ?a|Sour|Quel))"
)
_AMONG_EDITORS = re.compile(r"(?:;[^;:()\d]{2,50}){1,8}\((?:[Ee]ds?|Hr?s?g+|dir|éd)")
_DATE = re.compile(
    rf"(?<![\d§])(?P<year>{YEAR})(?:[a-z]\b|(?P<span> ?[-–‑] ?\d{{2,4}})|[2-9](?=[.,]))?(?![^\W¹²³⁴-⁹])"
    rf"|(?:(?<=[,.] )|(?<=\())(?:(?P<soon>{FORTHCOMING})|{UNDATED})(?=[.,;)]|$| [^a-z])"
)
_ANY_DATE = re.compile(rf"(?=[12,.(])(?:{YEAR}|[,.(] ?(?:{FORTHCOMING}|{UNDATED}))")
_NOT_BEFORE_DATE = re.compile(
    rf"(?:\b(?:{PAGE}|{VOLUME}) ?|\d[-–‑]|\d\): |\b{ACCESSED}[^()]{{0,22}})$"
)
_FIELD = re.compile(r"[,.:;?!] |[(\[\0]")
_BRACKET_END = re.compile(r"[^()\[\]]{0,90}[)\]]")
_PAST_PAGE = re.compile(
    rf"(?:, |\b{PAGE} ?)\d{{1,3}}(?:[-–]\d+)?\. (?=[{UPPER}][^:]{{30}})(?!Aufl|{MONTH})"
)
_AFTER_DATE = re.compile(
    rf"\b{PAGE} ?\d|\0\0|\)[,:.]? |\. [{UPPER}][a-z]+ [a-z]|(?: and| und| et|,) [{UPPER}][\w.]+ [^,:;()]{{2,30}}, "
)
_BEFORE_HELPER = re.compile(rf"\)?, (?:{HELPERS}|{CONTAINED}:)")
_SENTENCE_LIKE = re.compile(r" [a-zäöüé]{4,}(?= )")
_LATER_BACK = re.compile(r"[,.]? [(\[]?(?:[Oo]p|art|loc|cit|a\. ?a|supra|wie|n|Fn|Anm)\b")
_YEAR_FIRST = re.compile(
    rf"[.,]? ?(?:[(\[](?P<a>{YEAR})[a-z]?(?:[,/ ][^()]{{1,20}})?[)\]]|\({UNDATED}\)|(?P<b>{YEAR})[a-z]?(?=[.,:]))"
    rf"[.,:]? (?=[{UPPER}{OPENING_QUOTES}]|(?<=\): )[^\W\d])(?!{SIGNAL}[ ,:])"
)
_TITLE_START = re.compile(
    rf"(?:[.,]{{1,2}} ?|\.? ?: ?|(?<=[.)]) | (?=[{OPENING_QUOTES}]))(?=[^\s(\[,.;:)])"
)
_TITLE_STOP = re.compile(
    rf"(?:[,.]|(?<=[?!])),? (?:{CONTAINED}(?: ?:| (?=[{UPPER}]))|\(?{HELPERS}|{VOLUME} ?[\dIVX]"
    rf"|{EDITION}|[«“„][^,.]+[»”“], \d)| in: |,? <?(?:http|www\.)|,? [(\[](?=[^()\[\]]*$)"
)
_BREAK = re.compile(r"(?<!\b\w)(?<!\b[SDM][tr])(?<!\bvs)\. |, |(?<=[?!]) ")
_JOURNAL_TAIL = re.compile(
    rf",? ?(?:\d+(?: ?\([\d/–-]+\))? )?[{UPPER}][^;\d\0]{{1,90}}? \d+(?:[-–]\d+|\([\d/–-]+\):?)?"
)
_TRAILER = re.compile(
    rf"[.,:]? ?(?:\((?:[^()a-z]{{1,20}}|{PAGE}[^()]{{1,20}})\)|\[(?P<original>{YEAR})[)\]]"
    rf"|[(\[]?{ACCESSED}[^;()\[\]]{{0,24}}{YEAR}[)\]]?|{VOLUME} ?[\dIVXL]+\b|{YEAR}[-–]\d+)"
)
_TO_ADDRESS = re.compile(r"[^\0;]{0,70}\0+")
_SENTENCE = re.compile(
    rf"(?<=[^\W\d]{{3}}|..[\d)\0])[.?!] (?!{CONTAINED}|\0)|,? (?:and|und) (?=[^()]{{3,50}}\({YEAR})"
)
_DATED_NAME = re.compile(rf"[^():\d]{{3,80}}\({YEAR}[a-z]?\)[.:] \D")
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
    imprint: int = 0  # 1 for a year in brackets; 2 with a place there, or before ": Title"
    loose: bool = False  # nothing sets the year off from the title
    prose: int = 0  # words of running text among the fields

    def work(self) -> Work:
        status = None if self.year else self.status
        return Work((), self.year, self.title, self.original_year, status=status)


def clause_end(mask: str, start: int) -> int:
    """Where a citation that goes on at `start` must end at the latest."""
    limit = min(start + LONGEST_CITATION, len(mask))
    depth = 0
    for found in _STRUCTURE.finditer(mask, start, limit):
        depth += (found[0] in "([") - (found[0] in ")]")
        if depth < 0 or (
            not depth and found[0] not in ")]" and not _AMONG_EDITORS.match(mask, found.start())
        ):
            return found.start()
    return limit


def last_date(mask: str) -> int:
    """Where a note's last year, "n.d." or "forthcoming" stands; no full citation starts later."""
    return max((found.start() for found in _ANY_DATE.finditer(mask)), default=-1)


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
    start = date.end()
    end = clause_end(mask, start)
    quoted = _quoted_title(text, start)
    title_end = quoted.end() if quoted else _title_end(mask, start, end, dated=False)
    for sentence in _SENTENCE.finditer(mask, title_end, end):
        rest = mask[sentence.end() : end]
        if (
            sentence[0][0] in ", "
            or prose_words(rest.partition(". ")[0])
            or _DATED_NAME.match(rest)
        ):
            end = sentence.start()
            break
    page = _LAST_PAGE.search(mask, title_end, end)
    return Full(
        clean(text[start:title_end], bool(quoted)),
        int(year) if (year := date["a"] or date["b"]) else None,
        end,
        page[1] if page else None,
        quoted=bool(quoted),
        imprint=2 * (":" in date[0]),
        loose=title_end >= end - 1,
        prose=prose_words(mask[start:title_end]),
    )


def year_last(text: str, mask: str, start: int, known_end: int = 0) -> Full | None:
    """ "Title (Place, 2004), 12". Years before `known_end` are part of a known title."""
    limit = clause_end(mask, start)
    if stop := _PAST_PAGE.search(mask, start, limit):
        limit = stop.end()
    quoted = _quoted_title(text, start)
    dates = _dates(mask, start, max(quoted.end() if quoted else start + 1, known_end), limit)
    if not dates:
        return None
    score, date = max(dates, key=lambda scored: scored[0])
    if any(
        BACK.match(mask, back.start()) for back in _LATER_BACK.finditer(mask, start, date.start())
    ):
        return None
    title_end = quoted.end() if quoted else _title_end(mask, start, date.start(), dated=True)
    bracket = _open_bracket(mask, start, date.start())
    closes = _BRACKET_END.match(mask, date.end(), limit) if bracket else None
    end = closes.end() if closes else date.end()
    tail = (
        _JOURNAL_TAIL.match(mask, end, limit) if closes and date.start() - title_end < 4 else None
    )
    end, locator, original = _trailer(
        text, mask, tail.end() if tail and not prose_words(tail[0]) else end, limit
    )
    year = int(date["year"]) if date["year"] else None
    for _, other in dates:  # "(1972; Cambridge, 1980)", "1972/1980"
        if other["year"] and (other.start() - 1 == bracket or other.end() + 1 == date.start()):
            original = original or int(other["year"])
    return Full(
        clean(text[start:title_end], bool(quoted)),
        year,
        end,
        locator,
        original if original and year and original < year else None,
        "forthcoming" if date["soon"] else "n.d.",
        bool(quoted),
        bool(closes) * (1 + mask.endswith(", ", 0, date.start())),
        score < 1,
        prose_words(mask[start : date.start()])
        + len(_SENTENCE_LIKE.findall(mask, title_end, date.start())) // 3,
    )


def _quoted_title(text: str, start: int) -> re.Match[str] | None:
    """A quotation that more words follow is only the beginning of a title."""
    quoted = QUOTED.match(text, start)
    if not quoted or quoted[0][-2] in ",.?!":
        return quoted
    following = text[quoted.end() : quoted.end() + 4]
    return None if following[1:2].islower() and following not in (" in ", " in:") else quoted


def _open_bracket(mask: str, start: int, at: int) -> int | None:
    opened = max(mask.rfind("(", start, at), mask.rfind("[", start, at))
    return opened if opened > max(mask.rfind(")", start, at), mask.rfind("]", start, at)) else None


def _dates(mask: str, start: int, first: int, limit: int) -> list[tuple[float, re.Match[str]]]:
    """The citation's years, each scored by how like a date of publication it stands."""
    found: list[tuple[float, re.Match[str]]] = []
    for date in _DATE.finditer(mask, first, limit):
        at = date.start()
        if found:
            between = mask[found[-1][1].end() : at]
            if prose_words(between) or (found[-1][0] >= 2 and _AFTER_DATE.search(between)):
                break
            if between in (" [", " ("):  # the original year
                continue
            if between == "/":  # "1781/1998"
                found.append((found[-1][0] + 0.01, date))
                continue
        if _NOT_BEFORE_DATE.search(mask, max(at - 40, start), at):
            continue
        *earlier, field = _FIELD.split(mask[start:at])
        words = field.split()
        if words and words[-1][0].islower() and not re.match(MONTH, words[-1]):
            continue
        bracket = _open_bracket(mask, start, at)
        following = mask[date.end() : date.end() + 2].strip()[:1]
        if not earlier and (following.isalpha() and mask[date.end() + 1].isupper() or date["span"]):
            continue
        score = 2.0 if earlier else 0.5
        score += 0.5 * bool(bracket) + 0.1 * (following in ")]" and mask[at - 2 : at] == ", ")
        score -= 0.3 * (following.isalpha() or following in ("–", "-", ";") and bool(bracket))
        score -= 0.9 * bool(date["span"]) + 0.6 * (not date["year"]) + 0.3 * (len(words) > 2)
        score -= 0.6 * bool(_BEFORE_HELPER.match(mask, date.end()))
        found.append((score, date))
    return found


def _trailer(text: str, mask: str, end: int, limit: int) -> tuple[int, str | None, int | None]:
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


def _title_end(mask: str, start: int, limit: int, dated: bool) -> int:
    """The end of a title that has no quotation marks. If `dated`, the year follows `limit`."""
    stop = _TITLE_STOP.search(mask, start, limit)
    end = stop.start() if stop else limit
    breaks = list(_BREAK.finditer(mask, start, end))
    ends = [found.start() for found in breaks[1:]] + [end]
    for index, found in enumerate(breaks):
        part = mask[found.end() : ends[index]]
        fields_left = len(breaks) - index - 1 + (2 if stop else 0 if dated else 1)
        if not _goes_on(part, found[0], fields_left):
            return found.start()
    return end


def _goes_on(part: str, joint: str, fields_left: int) -> bool:
    """Whether the words after a comma or a full stop still belong to the title."""
    words = part.replace(":", " ").split()
    if not words or not fields_left:
        return False
    if re.fullmatch(rf"{YEAR} ?[-–] ?\d+", part):
        return True
    if any(word.lower() in _IMPRINT_WORDS for word in words) or words[-1].strip("()").isdigit():
        return False
    if words[0][0].islower():
        return joint != ". "
    known = roles(words[0])
    if PLACE in known or (PUBLISHER in known and len(words) < 4):
        return False
    return fields_left > 1 and (len(words) > 2 or joint == " " or fields_left > 3)
