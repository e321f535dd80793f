"""Tells organisations from people."""

import re

from bibgraph.model import Name
from bibgraph.works.person import DEBRIS, PARTICLES, PLAIN_AND, is_bare_initials, is_initials
from bibgraph.works.vocabulary import (
    FAMILY,
    has_word_ending,
    is_given,
    is_only_ordinary,
    listed,
    roles,
)

_WORDS = listed("names", "bodies")
_ENDINGS = tuple(listed("names", "body_endings"))
_EDGES = listed("names", "body_edges")
_WORD = re.compile(r"[^\W\d]+(?:’[lnty]\b)?")  # lawyers write "Dep’t"
_ABBREVIATED = re.compile(  # "Off. of Policy", "N.J. Off. of Policy", "U. of Kent"
    r"(?:U\.[SN]\. \S+ |(?:\S+\. )?(?:U|[^\W\d]{3,})\. (?i:of|for) )\S"
)
_FIRST_NAME = re.compile(rf"[^,;/&]*?(?=\s{PLAIN_AND}\s|[,;/&]|$)")


def is_body(text: str) -> bool:
    """Whether one of the words marks an organisation: "Institute", "Bundesministerium"."""
    words = _WORD.findall(text.lower().replace("'", "’"))
    if words[1:] and (is_initials(text.split()[0]) or is_given(words[0])):
        return not _WORDS.isdisjoint(words)  # "Ada Brookbank" is no bank
    compounds = (word for word in words if word.endswith(_ENDINGS) and len(word) > 7)
    return not _WORDS.isdisjoint(words) or any(FAMILY not in roles(word) for word in compounds)


def _is_joint(words: list[str]) -> bool:
    """ "Health and Safety Commission", where the first word is no author of its own."""
    joined = len(words) > 3 and words[1] == "and" and words[-1].lower() in _WORDS
    return joined and is_only_ordinary(words[0])


def opens_with_body(text: str) -> bool:
    """Whether a list of names opens with an organisation, whose "and" and commas divide nothing."""
    head, comma, rest = text.partition(",")
    all_words = head.rstrip(". ").split()
    if len(all_words) < 2 and not (all_words and is_body(rest or head)):
        return False  # "Bank, Roland"
    if _ABBREVIATED.match(head):
        return True
    last = all_words[-1]  # in "Lind AG" it may be initials, in "Lind A/S" not
    if not comma and last in _EDGES and (len(all_words) > 2 or head.isupper() or "/" in last):
        return True
    if _is_joint(all_words) and not any(map(is_initials, rest.split())):
        return True
    first = _FIRST_NAME.match(head)
    words = first[0].split() if first else []
    if not words or any(map(is_initials, words[1:])) or (len(words) == 2 and is_given(words[0])):
        return False
    if is_body(" ".join(words)):
        return not any(map(is_initials, rest.split()))
    if comma or is_given(words[0]) or is_initials(words[0]):
        return False
    proper = [
        w.rstrip(".") for w in words if w.lower() not in PARTICLES and not is_bare_initials(w)
    ]
    ordinary = sum(map(is_only_ordinary, proper))
    if len(proper) < 2 or words[0] in _EDGES:
        return words[0] in _EDGES
    if len(proper) == 2:  # "Kit Fine" is a person, though both are words
        return proper[1].islower() or (ordinary > 0 and has_word_ending(proper[1]))
    return 2 * ordinary > len(proper) and FAMILY not in roles(proper[-1])


def bodies(text: str) -> tuple[Name, ...]:
    """The organisations in a list that `opens_with_body`."""
    parts = re.split(r";|/(?=\s|\w\w)", text)
    joined = text.split(" & ")
    if len(parts) == 1 and all(map(is_body, joined)):
        parts = joined
    names = (" ".join(part.split()).strip(DEBRIS + ".") for part in parts)
    return tuple(Name(name, corporate=True) for name in names if name)
