"""Lawyers' citations: articles with no title, and commentaries."""

import re

from bibgraph.extract.notes.citation import Citation, Lead, Place
from bibgraph.extract.notes.grammar import (
    EDITION,
    EDITOR_MARK,
    LOCATOR,
    MONTH,
    PAGE,
    UPPER,
    VOLUME,
    WORDS,
    YEAR,
    word,
)
from bibgraph.extract.notes.heads import Head, is_plain_word
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.works.names import parse_names
from bibgraph.works.vocabulary import listed

LONGEST_COMMENTARY = 250  # characters

_NAME = (
    rf"(?:(?:v\.|von|van|de|la|der) ){{0,2}}(?:[{UPPER}]\. ?){{0,2}}[{UPPER}][^\W\d]+(?:-[^\W\d]+)?"
)
_NAMES = rf"{_NAME}(?:/{_NAME}){{0,5}}"
_WORD = rf"[{UPPER}][^\W\d]*+\.?"
_JOURNAL = (
    rf"(?!{MONTH}|{VOLUME})(?P<journal>{_WORD}(?:[ &-]?(?:& |of |für |and )?{_WORD}){{0,5}}+)"
)
_FIRST_PAGE = rf"(?P<marked>{PAGE} ?)?(?P<page>\d{{1,5}})(?:[-–]\d+| ?ff?\b\.?)?(?!\.\d|\d|\. Aufl)"
# "GRUR 2017, 558", "AcP 200 (2000), 1"; "(2016) 79 MLR 561", "[2019] PL 45"
_CONTINENTAL = re.compile(
    rf",? (?:in:? )?{_JOURNAL},? "
    rf"(?:(?P<volume>\d{{1,3}}) \(|\d{{1,2}}/)?(?P<year>{YEAR})\)?, {_FIRST_PAGE}"
)
_ENGLISH = re.compile(
    rf",? [(\[](?P<year>{YEAR})[)\]] (?:(?P<volume>\d{{1,3}})(?:\(\d+\))? )?"
    rf"{_JOURNAL} {_FIRST_PAGE}"
)
_PIN = re.compile(r" \((\d+(?: ?ff?\.?)?)\)")
_ABBREVIATED = re.compile(rf"[{UPPER}][^\W\d]*[{UPPER}]|\.")
_EDITION = rf"(?:, (?:{EDITION}|\d+\. EL|Stand)[.,:]*[^,§]{{0,16}}?)?(?:,? ?(?P<year>{YEAR}))?"
_MARGIN = re.compile(r"(?:R[nz]|Rdnr?|N)\.? ?\d+[a-z]?(?: ?ff?\.)?")
_SECTION = (
    rf",? (?P<section>(?:Vor(?:b\.)? )?{word(WORDS['sources']['articles'])} ?\d+[a-z]?)"
    rf"(?: [^,;]{{1,20}}?)?,? (?P<margin>{_MARGIN.pattern})"
)
_VOLUME = rf"(?:, {VOLUME} [\dIVX]+)?"
_COMMENTARIES = [
    # "Wagner, in: Säcker/Rixecker (Hrsg.), MüKo BGB, 8. Aufl. 2020, § 823 Rn. 5"
    re.compile(
        rf"(?P<author>{_NAMES}),? in:? (?:(?P<editors>{_NAMES})(?: \({EDITOR_MARK}\.\))?, )?"
        rf"(?!Art)(?P<title>[{UPPER}][^,;§]{{1,90}}?){_VOLUME}{_EDITION}{_SECTION}"
    ),
    # "Dreier/Schulze-Schulze, UrhG, § 27 Rn. 15", "Palandt/Ellenberger, BGB, § 1 Rn. 2"
    re.compile(
        rf"(?P<editors>[{UPPER}][\w-]+(?:/[{UPPER}]\w+){{1,5}}(?=[-–])"
        rf"|[{UPPER}][\w-]+(?: [A-Z]\w*[A-Z])?(?:/[{UPPER}]\w+){{0,5}})"
        rf"(?P<joint>[/–-])(?P<author>{_NAME})"
        rf"(?:, (?P<title>(?!Art)[{UPPER}][^,;§]{{1,90}}?))?{_VOLUME}{_EDITION}{_SECTION}"
    ),
]


def untitled_article(place: Place, head: Head) -> Citation | None:
    text, words = place.text, head.chunks[-1].words
    ends = [head.end]
    if len(words) > 1:  # "Stieper GRUR 2020, 1"
        ends.append(head.chunks[-1].end - len(words[-1]) - 1)
    matches = (form.match(text, end) for end in ends for form in (_CONTINENTAL, _ENGLISH))
    found = next(filter(None, matches), None)
    if not found or (place.lead < Lead.CLAUSE and is_plain_word(head.chunks[0].words[0])):
        return None
    journal = found["journal"]
    named = not listed("cues", "journal").isdisjoint(journal.lower().split())
    if not (_ABBREVIATED.search(journal) or found["volume"] or named):
        # "Kant, Werke 1968, 12" might be a book, and "Kant, Werke, 1968, 12" is one.
        if found["marked"] or text[found.end("journal")] == "," or " " in journal:
            return None
    elif text[found.end("journal")] == "," and not (journal.isalpha() and len(journal) < 7):
        return None
    pin = _PIN.match(text, found.end()) or LOCATOR.match(text, found.end())
    work = Work(
        parse_names(text[place.start : found.start()]),
        int(found["year"]),
        container=journal,
        volume=found["volume"],
        pages=found["page"],
    )
    return Citation(
        place.start, (pin or found).end(), "untitled", pin[1] if pin else None, work=work
    )


def commentary(place: Place) -> Citation | None:
    """One contributor's part of a commentary. Its title names the commentary and the section."""
    text, start = place.text, place.start
    if not _MARGIN.search(text, start, start + LONGEST_COMMENTARY):
        return None
    found = next(filter(None, (form.match(text, start) for form in _COMMENTARIES)), None)
    if not found:
        return None
    editors, title = found["editors"] or "", found["title"]
    if title and found.groupdict().get("joint"):
        coded = _ABBREVIATED.search(title) or "kommentar" in fold(title)
        if not coded and not (found["joint"] != "/" and "/" in editors):
            return None  # a textbook by several authors
    series = bool(_ABBREVIATED.search(editors.partition("/")[0].replace("-", " ")))
    container = " ".join(filter(None, [editors if series or not title else "", title]))
    work = Work(
        parse_names(found["author"]),
        int(found["year"]) if found["year"] else None,
        f"{container}, {found['section']}",
        editors=() if series or not editors else parse_names(editors),
        container=container,
    )
    return Citation(start, found.end(), "commentary", found["margin"], work=work)
