"""Judges whether a line names a document's authors, and reads them."""

import re
from typing import NamedTuple

from bibgraph.extract.identity.words import is_rubric, pattern
from bibgraph.model import Name
from bibgraph.read.document import SUPERSCRIPTS
from bibgraph.works.bodies import is_body
from bibgraph.works.names import parse_names
from bibgraph.works.person import PARTICLES, is_initials
from bibgraph.works.vocabulary import FAMILY, is_given, is_ordinary, listed, roles

MAX_NAME_WORDS = 6

AFFILIATION = re.compile(rf"@|\b{pattern('affiliations')}")
_LEAD = re.compile(rf"(?:(?P<editors>{pattern('edited_by')})|{pattern('by', 'reviewed_by')}):?\s")
_NOT_BY = re.compile(rf"{pattern('not_by')}(?!\w)")
# Marks that point to an affiliation; each closes a name.
_MARKS = re.compile(
    rf"[{SUPERSCRIPTS}*∗†‡§¶#✉⋆★]+|(?<=[a-z.])(?:\d+|[IV]{{1,3}}(?:,[IV]{{1,3}})*\b)"
)
# Raised letters are such marks too. Where no space precedes one, it reads as part of the name.
SPACED_LETTER = re.compile(r"(?<=\w\w) [a-h](?= ?[,*∗]| and | & |$)")
_ADDRESS = re.compile(r"[a-h][A-Z]")
_ASIDES = re.compile(rf"\([^()]*\)?|<[^<>]*>|\S+@\S+|(?<![\w.-]){pattern('degrees')}(?![\w-])")
_DIVIDER = re.compile(
    r"[,;|·•&/]|\s(?:Æ|[-–—]|and|und|et|AND|UND|ET|e|y|en|и)(?:\s|$)|^(?:and|und)\s"
)
_HONORIFICS = listed("names", "honorifics")


class Byline(NamedTuple):
    names: tuple[Name, ...]
    score: float  # 2.5 for a known given name; below 0, the words are probably no name
    edited: bool = False


def _likeness(words: list[str]) -> float | None:
    """How much the words look like one person's name; None if they cannot be one."""
    proper = [word for word in words if word not in PARTICLES]
    if not 2 <= len(proper) <= MAX_NAME_WORDS or words[-1] in PARTICLES:
        return None
    if not all(re.fullmatch(r"(?:[dl][’'])?[^\W\d_](?:[^\W\d_]|[-‐.’'])*", w) for w in proper):
        return None
    spelled = [word for word in proper if not is_initials(word)]
    if len(spelled) == 2 and len(spelled[1]) == 2 and spelled[1].isupper():  # "Okafor MA"
        spelled.pop()
    if not spelled or any(word.islower() for word in proper) or is_rubric(" ".join(spelled)):
        return None
    score = 2.5 if is_given(proper[0]) or len(spelled) < len(proper) else 0.5
    score += FAMILY in roles(spelled[-1])
    ordinary = filter(is_ordinary, spelled)
    return score - sum(0.75 if FAMILY in roles(word) else 1.75 for word in ordinary)


def _side_by_side(words: list[str]) -> list[list[str]]:
    """Parts names that only white space divided: "Ada Okoye Jan de Wit"."""
    starts = [0]
    for n in range(2, len(words) - 1):
        before = words[n - 1]
        closed = n - starts[-1] > 1 and not is_initials(before) and before not in PARTICLES
        surname = FAMILY in roles(before) or not is_given(before)
        after_initial = is_initials(words[n - 2]) and words[n] not in PARTICLES
        if closed and surname and (is_given(words[n]) or is_initials(words[n]) or after_initial):
            starts.append(n)
    return [words[a:b] for a, b in zip(starts, [*starts[1:], len(words)], strict=True)]


def _without_affiliation(piece: str) -> str:
    found = AFFILIATION.search(piece)
    if not found:
        return piece
    before = piece[: found.start()].split()
    return " ".join(before) if before and is_given(before[0]) else ""


def read_byline(text: str) -> Byline | None:
    """The people that the line names, if it holds nothing else but their titles and addresses."""
    lead = _LEAD.match(text)
    if (not lead and _NOT_BY.match(text)) or _ADDRESS.match(text):
        return None
    text, marks = _MARKS.subn(",", SPACED_LETTER.sub("*", text[lead.end() if lead else 0 :]))
    pieces = [piece for piece in _DIVIDER.split(_ASIDES.sub(",", text)) if piece.strip()]
    inverted = len(pieces) == 2 and re.match(r"\S+, ", text)
    if inverted and is_given(pieces[1].split()[0]):
        pieces = [f"{pieces[1]} {pieces[0]}"]  # "Okafor, Marta"
    people: list[str] = []
    scores, strays = [], 0
    for piece in pieces:
        words = [w for w in _without_affiliation(piece).split() if w.lower() not in _HONORIFICS]
        for run in _side_by_side(words) if len(pieces) == 1 else [words]:
            score = _likeness(run)
            if score is not None and not is_body(" ".join(run)) and (score > 0 or not people):
                people.append(" ".join(run))
                scores.append(score)
            elif not people:
                return None
            else:
                strays += sum(word.islower() and len(word) > 3 for word in run)
        if AFFILIATION.search(piece):
            break
    names = parse_names("; ".join(people))
    if not names or strays > 1:
        return None
    score = sum(scores) / len(scores) + 1.5 * bool(lead) + bool(marks) + 0.5 * (len(names) > 1)
    return Byline(names, score, bool(lead and lead["editors"]))
