"""A citation that describes its work in full: names, then title and year in either order."""

import re
from dataclasses import dataclass

from bibgraph.extract.notes import grammar
from bibgraph.extract.notes.grammar import (
    ACCESSED,
    ADDRESS,
    BACK,
    CONTAINED,
    FORTHCOMING,
    HELPERS,
    LOCATOR,
    MONTH,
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

_HIDDEN = re.compile(rf"{QUOTED.pattern}|{ADDRESS.pattern}")
_STRUCTURE = re.compile(
    rf"[()\[\];]|[.,?!] (?:But )?(?={SIGNAL}[ ,:])(?!u\. ?a|Source)|{grammar.QUOTED_IN.pattern}"
)
_EDITORS_GO_ON = re.compile(r"[^;:()\d]{2,50}(?:;[^;:()\d]{2,50}){0,8}\((?:[Ee]ds?|Hr?s?g+|dir|éd)")
_DATE = re.compile(
    rf"(?<![\d§])(?P<year>{YEAR})(?:[a-z]\b|(?P<span> ?[-–‑/] ?\d{{2,4}}))?(?![^\W¹²³⁴-⁹])"
    rf"|(?<=[(,] )(?:(?P<soon>{FORTHCOMING})|{UNDATED})|(?<=\()(?:(?P<coming>{FORTHCOMING})|{UNDATED})"
)
_NO_DATE_BEFORE = re.compile(
    rf"(?:\b(?:{PAGE}|{VOLUME}) ?|\d ?[-–‑] ?|\): |\b{ACCESSED}[^()]{{0,22}})$"
)
_SET_OFF = re.compile(rf"(?:[,.(\[/] ?|\b{MONTH}\.? )$")
_FIELD_END = re.compile(r"[,.:?!] |[(\[]|\0 ")
_CLOSES = re.compile(r"[^()\[\]]{0,30}[)\]]")
_PAST_PAGE = re.compile(rf"(?:, |\b{PAGE} ?)\d+(?:[-–]\d+)?\. (?=[{UPPER}][^:]{{30}})(?!Aufl|{MONTH})")
_YEAR_FIRST = re.compile(
    rf"[.,]? ?(?:[(\[](?P<a>{YEAR})[a-z]?(?:[,/ ][^()]{{1,20}})?[)\]]|(?P<b>{YEAR})[a-z]?(?=[.,:]))"
    rf"[.,:]? (?=[{UPPER}{OPENING_QUOTES}]|(?<=\): )\w)"
)
_TITLE_START = re.compile(rf"(?:[.,:]{{1,2}} ?|(?<=[.)]) | (?=[{OPENING_QUOTES}]))(?=[^\s(\[,.;:)])")
_TITLE_STOP = re.compile(
    rf"(?:[,.]|(?<=[?!])),? (?:{CONTAINED}(?::| :| (?=[{UPPER}]))|{HELPERS}|{VOLUME} ?[\dIVX]"
    rf"|\d+(?:st|nd|rd|th|\.|e|ª) ?(?:[Eeé]d|Aufl|rev)|\(?{HELPERS})| in: |,? <?(?:http|www\.)"
)
_IMPRINT = re.compile(r",? [(\[](?=[^()\[\]]*$)")
_BREAK = re.compile(r"(?<!\b\w)(?<!\b[SDM][tr])(?<!\bvs)\. |, |(?<=[?!]) ")
_JOURNAL_TAIL = re.compile(
    rf",? ?(?:\d+(?: ?\([\d/–-]+\))? )?[{UPPER}][^;\d\0]{{1,90}}? \d+(?:\([\d/–-]+\):?)?"
)
_TRAILER = re.compile(
    rf"[.,:]? ?(?:\0+|\((?:{YEAR}|[^()a-z]{{1,20}}|{PAGE}[^()]{{1,20}})\)|\[{YEAR}[)\]]"
    rf"|[(\[]?{ACCESSED}[^;()\[\]]{{0,24}}{YEAR}[)\]]?|{VOLUME} ?[\dIVXL]+\b|{YEAR}[-–]\d+)"
)
_SENTENCE = re.compile(rf"(?<=[^\W\d]{{3}}|..[\d)\0])[.?!] (?!{CONTAINED}|\0)|,? (?:and|und|sowie) (?=[^()]{{3,50}}\({YEAR})")


@dataclass(frozen=True, slots=True)
class Full:
    title: str
    year: int | None
    forthcoming: bool
    end: int
    locator: str | None
    quoted: bool
    imprint: bool  # the year stands in brackets or right after a colon's names
    prose: int  # how many words of running text stand among the fields


def masked(text: str) -> str:
    """The text with quotations and addresses blanked, so that nothing in them is structure."""
    return _HIDDEN.sub(lambda found: "\0" * len(found[0]), text)


def clause_end(mask: str, start: int) -> int:
    """Where a citation that goes on at `start` must end at the latest."""
    limit = min(start + grammar.LONGEST_CITATION, len(mask))
    depth = 0
    for found in _STRUCTURE.finditer(mask, start, limit):
        mark = found[0]
        if mark in "([":
            depth += 1
        elif mark in ")]":
            depth -= 1
            if depth < 0:
                return found.start()
        elif not depth and not (mark == ";" and _EDITORS_GO_ON.match(mask, found.end()) and _in_editors(mask, start, found.start())):
            return found.start()
    return limit


def _in_editors(mask: str, start: int, at: int) -> bool:
    opening = max(mask.rfind(" in: ", start, at), mask.rfind(" In: ", start, at))
    return opening >= 0 and not any(c.isdigit() for c in mask[opening:at])


def title_start(text: str, at: int) -> int | None:
    """Where a title begins after the names that end at `at`."""
    found = _TITLE_START.match(text, at)
    return found.end() if found else None


def read_year_first(text: str, mask: str, at: int) -> Full | None:
    """ "(2004): Title. Place", after the names."""
    date = _YEAR_FIRST.match(text, at)
    if not date or LOCATOR.match(text, date.end()) or BACK.match(text, date.end()):
        return None
    start = date.end()
    limit = clause_end(mask, start - 2)
    if limit <= start:
        return None
    quoted = QUOTED.match(text, start)
    stop = _BREAK.search(mask, start, limit)
    while stop and stop[0] == ", " and not _TITLE_STOP.match(mask, stop.start()):
        following = _BREAK.search(mask, stop.end(), limit)
        if not following or ":" in mask[start : following.start()] or any(map(str.isdigit, mask[stop.end() : following.start()])):
            break
        stop = following
    title_end = quoted.end() if quoted else stop.start() if stop else limit
    end = limit
    for sentence in _SENTENCE.finditer(mask, title_end, limit):
        rest = mask[sentence.end() : limit].partition(". ")[0]
        if prose_words(rest) or _DATED_NAME.match(rest) or sentence[0][0] in ", ":
            end = sentence.start()
            break
    title = _clean(text[start:title_end], bool(quoted))
    colon = ":" in date[0]
    prose = 0 if colon else prose_words(mask[start:title_end])
    year = int(date["a"] or date["b"])
    pin = _PIN.search(mask, title_end, end)
    return Full(title, year, False, end, pin[1] if pin else None, bool(quoted), colon, prose)


_DATED_NAME = re.compile(rf"[^():]{{3,80}}\({YEAR}[a-z]?\)")
_PIN = re.compile(rf"({PAGE} ?\d+(?: ?ff?\.)?)\.?$")


def read_year_last(text: str, mask: str, start: int, known_end: int = 0) -> Full | None:
    """ "Title (Place, 2004), 12", from the title's start. A known title's years date nothing."""
    limit = clause_end(mask, start)
    if stop := _PAST_PAGE.search(mask, start, limit):
        limit = stop.end()
    quoted = QUOTED.match(text, start)
    if quoted and mask[quoted.end() : quoted.end() + 2].strip()[:1].isalpha() and text[quoted.end() - 2] not in ",.?!" and not text.startswith(" in", quoted.end()):
        quoted = None  # a title that only begins with a quotation
    date = _date(mask, start, max(quoted.end() if quoted else start + 1, known_end), limit)
    if not date:
        return None
    back = _LATER_BACK.search(mask, start, date.start())
    if back and BACK.match(mask, back.start()):
        return None
    title_end = quoted.end() if quoted else _title_end(mask, start, date.start())
    closes = _CLOSES.match(mask, date.end(), limit)
    end = closes.end() if closes else date.end()
    if closes and date.start() - title_end < 4 and (tail := _JOURNAL_TAIL.match(mask, end, limit)):
        end = end if prose_words(tail[0]) else tail.end()
    end, locator = trailer(mask, end, limit)
    return Full(
        _clean(text[start:title_end], bool(quoted)),
        int(date["year"]) if date["year"] else None,
        bool(date["soon"] or date["coming"]),
        end,
        locator,
        bool(quoted),
        bool(closes),
        prose_words(mask[start : date.start()]),
    )


_LATER_BACK = re.compile(r"[,(] ?(?:op|art|loc|cit|a\. ?a|supra|wie|n|Fn)\b")


def trailer(mask: str, end: int, limit: int) -> tuple[int, str | None]:
    """The end of the pages, addresses and dates that close a citation, and the last place named."""
    locator = None
    while found := _TRAILER.match(mask, end, limit) or LOCATOR.match(mask, end, limit):
        locator = found[1] if found.re is LOCATOR else locator
        end = found.end()
    return end, locator


def _date(mask: str, start: int, first: int, limit: int) -> re.Match[str] | None:
    """Of the years in a citation, the one that stands where a date of publication does."""
    field = _FIELD_END.search(mask, max(start, first - 1), limit)
    if not field:
        return None
    best, best_score = None, 0.0
    for date in _DATE.finditer(mask, field.end(), limit):
        at = date.start()
        if _NO_DATE_BEFORE.search(mask, max(at - 40, start), at):
            continue
        before = mask[max(at - 30, start) : at].split()
        opened = max(mask.rfind("(", start, at), mask.rfind("[", start, at))
        bracketed = opened > max(mask.rfind(")", start, at), mask.rfind("]", start, at))
        placed = bool(before) and (before[-1][0].isupper() or before[-1][-1] in "\0)" or before[-1][-1].isdigit())
        if not (placed or _SET_OFF.search(mask, max(at - 12, start), at)):
            continue
        goes_on = mask[date.end() : date.end() + 2].strip()[:1]
        score = 2.0 + 0.5 * bracketed - (goes_on.isalpha() or goes_on in ("–", "-"))
        score -= 1.2 * (bool(date["span"]) and "/" not in date["span"])
        score -= 0.6 * (not date["year"])
        if best and best_score >= 2:
            between = mask[best.end() : at]
            if prose_words(between) or not bracketed or not _IN_TITLE.fullmatch(between):
                break
        if score > best_score or (best_score < 2 and score == best_score):
            best, best_score = date, score
    return best


# Between a year that closes a title and the imprint that follows it.
_IN_TITLE = re.compile(r",? \([^()]{4,80}")


def _title_end(mask: str, start: int, date: int) -> int:
    stop = _TITLE_STOP.search(mask, start, date)
    imprint = _IMPRINT.search(mask, start, date)
    end = min((found.start() for found in (stop, imprint) if found), default=date)
    breaks = list(_BREAK.finditer(mask, start, end))
    if not breaks:
        return end
    if end < date and not any(map(str.isdigit, mask[breaks[-1].start() : end])):
        return end
    # The fields after the title are short; a part with small words still belongs to it.
    for found, following in zip(breaks, [*breaks[1:], None], strict=True):
        part = mask[found.end() : following.start() if following else end]
        if not following or not _continues_title(part, len(breaks) - breaks.index(found)):
            return found.start()
    return end


def _continues_title(part: str, remaining: int) -> bool:
    from bibgraph.extract.fields.vocabulary import PLACE, PUBLISHER, listed, roles

    words = part.replace(":", " ").split()
    if not words or words[0][0].islower():
        return bool(words) and not any(map(str.isdigit, part))
    cues = listed("cues", "journal") | listed("cues", "publisher") | listed("cues", "school")
    if any(w.lower() in cues or w[0].isdigit() for w in words) or PLACE in roles(words[0]):
        return False
    return remaining > 1 and len(words) > 2 and PUBLISHER not in roles(words[0])


def _clean(title: str, quoted: bool) -> str:
    return (title[1:-1] if quoted else title).strip(" ,.;:")
