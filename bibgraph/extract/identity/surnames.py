"""Settles where an author's surname begins, and how it is spelled, from the document itself."""

import re
from collections.abc import Iterable

from bibgraph.extract.identity.words import pattern
from bibgraph.lexicon import fold
from bibgraph.model import Name
from bibgraph.works.namesakes import surname_key
from bibgraph.works.person import is_initials, with_second_surname
from bibgraph.works.spelling import is_slip
from bibgraph.works.vocabulary import is_given

SHORTEST_MISSPELLED = 5  # letters

_SPANISH = re.compile(rf"\b{pattern('spanish')}\b")


def with_both_surnames(names: Iterable[Name], page: str) -> tuple[Name, ...]:
    """On a page that places its authors in Spain or Spanish America, two surnames are usual."""
    return tuple(map(_two_surnames, names) if _SPANISH.search(page) else names)


def _two_surnames(name: Name) -> Name:
    longer = with_second_surname(name)
    if not longer or " " in name.family or "-" in name.family:
        return name
    last = name.given.split()[-1]
    if is_initials(last) or len(last) < 3 or (is_given(last) and not last.lower().endswith("ez")):
        return name
    return longer


def as_cited(name: Name, cited: Iterable[Name], from_file_name: bool) -> Name:
    """Takes a double surname, or the spelling of one from a file's name, from self-citations."""
    others = {surname_key(other.family): other for other in cited if not other.corporate}
    own = surname_key(name.family)
    if own in others:
        return name
    if from_file_name and not name.given:
        alike = [other for key, other in others.items() if is_slip(own, key)]
        sure = len(alike) == 1 and len(own) >= SHORTEST_MISSPELLED
        return Name(alike[0].family) if sure else name
    longer = with_second_surname(name)
    twin = others.get(surname_key(longer.family)) if longer else None
    if longer and twin and fold(twin.given)[:1] == fold(longer.given.split()[0])[:1]:
        return longer
    return name
