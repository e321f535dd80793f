"""What a file's name says: "Lewis 1973.pdf", "Lewis - 1973 - Causation.pdf", "lewis1973"."""

import re
import unicodedata
from dataclasses import replace

from bibgraph.extract.identity.words import is_rubric
from bibgraph.lexicon import fold, table
from bibgraph.model import Work
from bibgraph.works.names import OTHERS, parse_names
from bibgraph.works.person import is_initials
from bibgraph.works.vocabulary import COMMON, FAMILY, is_given, roles

_NAMED = re.compile(
    r"(?P<names>[^\W\d]\D{1,80}?)[\s,(\[–-]*(?P<year>(?:1[5-9]|20)\d\d)(?:[a-h]\b)?"
    r"(?![\d]|[-.]\d)[\s)\],.:–-]*(?P<title>.*)"
)
_COPY = re.compile(r"\s?\(\d\)$")


def from_filename(path: str) -> Work:
    """Empty unless the name has the form "names year [title]". The names may be any words."""
    stem = re.sub(r"\.\w{2,4}$", "", re.split(r"[/\\]", path)[-1])
    stem = _COPY.sub("", unicodedata.normalize("NFC", stem)).replace("_", " ")
    found = _NAMED.fullmatch(stem)
    if not found:
        return Work()
    names = re.sub(r"(?i)[\s-]?et[\s-]?al\b\.?", " et al.", found["names"])
    authors = tuple(
        replace(name, family=name.family.title()) if name.family.islower() else name
        for name in parse_names(names)
    )
    title = found["title"].strip() or None
    return Work(authors, int(found["year"]), title, et_al=OTHERS.search(names) is not None)


def names_a_person(named: Work, printed: bool) -> bool:
    """Whether what `from_filename` found is a name, and not "Scan 2019" or "Lecture notes 2021".

    `printed` says that the word also stands on the document's first pages.
    """
    first = named.authors[0]
    text = f"{first.given} {first.family}".strip()
    if is_rubric(text) or fold(text.split()[0]) in table("identity")["not_names"]:
        return False
    if first.corporate:
        return printed or named.title is not None
    known = roles(first.family.split()[-1])
    if first.given and not (is_given(first.given.split()[0]) or is_initials(first.given)):
        return False
    return len(first.family) > 1 and (COMMON not in known or FAMILY in known or named.et_al)
