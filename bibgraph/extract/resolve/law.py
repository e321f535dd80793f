"""Lawyers' citations: articles with no title, and commentaries."""

import re

from bibgraph.extract.grammar import (
    EDITION,
    EDITOR_MARK,
    VOLUME,
    WORDS,
    YEAR,
    word,
)
from bibgraph.extract.resolve.citation import Citation, Place
from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.works.names import parse_names
from bibgraph.works.person import UPPER

LONGEST_COMMENTARY = 250  # characters

_NAME = (
    rf"(?:(?:v\.|von|van|de|la|der) ){{0,2}}(?:[{UPPER}]\. ?){{0,2}}[{UPPER}][^\W\d]+(?:-[^\W\d]+)?"
)
_NAMES = rf"{_NAME}(?:/{_NAME}){{0,5}}"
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
