"""The people in a segment. Where rules and labeller differ on a surname, the labeller decides."""

import re

from bibgraph.extract.labeller.segments import Segment
from bibgraph.model import Name
from bibgraph.works.bodies import opens_with_body
from bibgraph.works.names import CHARACTERS, parse_names
from bibgraph.works.namesakes import surname_key
from bibgraph.works.person import PLAIN_AND, in_asian_order, name_words, person
from bibgraph.works.vocabulary import is_given

GENITIVE = re.compile(r"(?:[’'‘´]s|(?<=s)[’'])\W*$")
_SETTLED = re.compile(rf"{CHARACTERS}| [ae]l-")  # signs of the surname that leave no doubt
_ENDS_NAME = re.compile(rf"[,;:/&]| {PLAIN_AND} |\((?![A-Z]\.)")


def _first_person(part: Segment) -> tuple[Name, str] | None:
    """The first name by the labeller's marks, and the text after it."""
    text, (start, end) = part.text, part.families[0]
    for following, stop in part.families[1:]:
        if text[end:following] != " " or not (text[end - 1].isalpha() or text[start:end] == "St."):
            break
        end = stop
    family = name_words(GENITIVE.sub("", text[start:end].lstrip("([")))[0]
    given, rest = text[:start].lstrip("(["), text[end:]
    if _ENDS_NAME.search(given) or not family or "," in family[0]:
        return None
    if not given:
        next_family = next((at for at, _ in part.families if at >= end), len(text))
        given = _ENDS_NAME.split(text[end:next_family].replace("(", " "))[0]
        rest = rest[len(given) :]
    return person(family, name_words(given.replace(".", ". "))[0]), rest


def people_of(part: Segment) -> tuple[Name, ...]:
    names = parse_names(GENITIVE.sub("", part.text))
    first = _first_person(part) if part.families and names else None
    if not first or not first[0].given or _SETTLED.search(part.text):
        return names
    if in_asian_order([names[0].family, names[0].given]):
        return names
    name, rest = first
    longer = name.family.endswith(f" {names[0].family}")
    if longer and part.text.isupper() and is_given(name.given.split()[0]):
        return names  # in capitals, the labeller takes middle names for surnames
    if surname_key(name.family) == surname_key(names[0].family):
        return names
    if names[0].corporate and ("." not in name.given or opens_with_body(part.text)):
        return names
    others = parse_names(rest.lstrip(" ,;/&"))
    left_over = len(names) == len(others) == 1 and not others[0].given
    if left_over and not is_given(name.given.split()[0]) and "." not in name.given:
        return names  # "Ruiz Zafra, Pelayo" is inverted
    return (name, *(other for other in others if other.given))
