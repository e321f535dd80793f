"""Judges whether a line names a document's authors, and reads them."""

import re
from typing import NamedTuple

from bibgraph.extract.identity.clues import Clues
from bibgraph.extract.identity.smallcaps import capitalised, rejoined
from bibgraph.extract.identity.weights import BYLINE, SURE_NAME, total
from bibgraph.extract.identity.words import CLOSING_DATE, ORCID, is_journal, is_rubric, pattern
from bibgraph.lexicon import fold
from bibgraph.model import Name
from bibgraph.read.document import SUPERSCRIPTS
from bibgraph.works.bodies import is_body
from bibgraph.works.names import EDITOR_MARK, parse_names
from bibgraph.works.person import PARTICLES, is_initials
from bibgraph.works.vocabulary import FAMILY, is_given, listed, roles

MAX_NAME_WORDS = 6
MOST_BARE_INITIALS = 3  # without full stops

AFFILIATION = re.compile(rf"@|\b{pattern('affiliations')}")
_LEAD = re.compile(rf"(?:(?P<editors>{pattern('edited_by')})|{pattern('by', 'reviewed_by')}):?\s")
NOT_BY = re.compile(rf"{pattern('not_by')}(?!\w)")
# Marks that point to an affiliation, also as OCR misreads them. Each closes a name.
_MARKS = re.compile(
    rf"[{SUPERSCRIPTS}*∗†‡§¶#✉⋆★\ue000-\uf8ff]+|(?<=[A-Z]{{3}})\d\b"
    rf"|(?<=[A-Z]{{4}}) ?[tf]$|(?<=\w{{3}})[’'\"”]+$"
    rf"|(?<=[a-z.])(?:\d+|[IV]{{1,3}}(?:,[IV]{{1,3}})*\b)"
)
# Raised letters are such marks too. Where no space precedes one, it reads as part of the name.
SPACED_LETTER = re.compile(r"(?<=\w\w) [a-h](?= ?[,*∗]| and | & |$)")
_SPRINGER_DOT = re.compile(r" Æ(?= |$)")  # as its older fonts encode "·"
_ADDRESS = re.compile(r"[a-h][A-Z]")
_ASIDES = re.compile(rf"\([^()]*\)?|<[^<>]*>|\S+@\S+|(?<![\w.-]){pattern('degrees')}(?![\w-])")
_DIVIDER = re.compile(
    r"[,;|·•&/]|\s(?:[-–—]|and|und|et|AND|UND|ET|e|y|en|и)(?:\s|$)|^(?:and|und)\s"
)
# Some fonts of small capitals give a few of their letters as capitals: "ada LunT".
_ODD_CAPITAL = re.compile(r"\b(?!Ma?c|D[aeiu][A-Z]|L[ae][A-Z]|Van|Fitz)[A-Za-z]?[a-z]+[A-Z]")
_NAME_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[-‐.’'\u0300-\u036f])*")
_OPENING_MARKS = f"{SUPERSCRIPTS}*∗†‡&,·•( "
_HONORIFICS = listed("names", "honorifics")


class Byline(NamedTuple):
    names: tuple[Name, ...]
    score: float  # below 0, the words are probably no name
    edited: bool = False

    @property
    def sure(self) -> bool:
        return self.score >= SURE_NAME


def _likeness(words: list[str], clues: Clues) -> float | None:
    """How much the words look like one person's name; None if they cannot be one."""
    inner = {word for word in words[1:-1] if word.isupper() and word.lower() in PARTICLES}
    proper = [word for word in words if word not in PARTICLES and word not in inner]
    if not 2 <= len(proper) <= MAX_NAME_WORDS or words[-1] in PARTICLES:
        return None
    if not all(word.isalpha() or _NAME_WORD.fullmatch(word) for word in proper):
        return None
    if sum(len(word) == 1 for word in proper) > MOST_BARE_INITIALS:
        return None  # letter-spaced words
    spelled = [word for word in proper if not is_initials(word)]
    if len(spelled) == 2 and len(spelled[1]) == 2 and spelled[1].isupper():  # "Okafor MA"
        spelled.pop()
    if not spelled or any(word.islower() for word in proper) or is_rubric(" ".join(spelled)):
        return None
    known = is_given(proper[0]) or len(spelled) < len(proper) - (proper[0] in ("A", "I"))
    score = BYLINE["known given name" if known else "unknown name"]
    score += BYLINE["known surname"] * (FAMILY in roles(spelled[-1]))
    ordinary = [
        word
        for word in spelled
        if clues.is_word(word) and not (word == proper[0] and is_given(word))
    ]
    strange = len(ordinary) == 1 and not roles(spelled[-1]) and spelled[-1] not in ordinary
    score += BYLINE["a word before an unknown surname"] * strange
    return score + sum(
        BYLINE["surname that is a word" if FAMILY in roles(word) else "ordinary word"]
        for word in ordinary
    )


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


def read_byline(text: str, clues: Clues) -> Byline | None:
    """The people that the line names, if it holds nothing else but their titles and addresses."""
    if text.isalpha() or not (text[:1].isalpha() or text[:1] in _OPENING_MARKS):
        return None
    lead = _LEAD.match(text)
    if (not lead and NOT_BY.match(text)) or _ADDRESS.match(text) or is_journal(text):
        return None
    text, editors = EDITOR_MARK.subn("", text[lead.end() if lead else 0 :])
    text = CLOSING_DATE.sub("", ORCID.sub("", text)) if text[-4:-1].isdecimal() else text
    text = rejoined(_SPRINGER_DOT.sub(",", text), clues).strip()
    if _ODD_CAPITAL.search(text) and (lead or text[:1].islower()):
        text = text.lower()
    lower = text.islower()
    text, marks = _MARKS.subn(",", SPACED_LETTER.sub("*", capitalised(text) if lower else text))
    pieces = [piece for piece in _DIVIDER.split(_ASIDES.sub(",", text)) if piece.strip()]
    inverted = len(pieces) == 2 and re.match(r"\S+, ", text)
    if inverted and is_given(pieces[1].split()[0]):
        pieces = [f"{pieces[1]} {pieces[0]}"]  # "Okafor, Marta"
    people: list[str] = []
    scores, strays = [], 0
    for piece in pieces:
        words = [w for w in _without_affiliation(piece).split() if w.lower() not in _HONORIFICS]
        for run in _side_by_side(words) if len(pieces) == 1 else [words]:
            score = _likeness(run, clues)
            acronym = (
                people
                and run[:1]
                and run[0].isupper()
                and not people[0].split()[0].isupper()
                and not is_initials(run[0])
                and not people[0].split()[-1].isupper()
            )
            if (
                score is not None
                and not is_body(" ".join(run))
                and (score > 0 or not people)
                and not acronym
            ):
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
    score = sum(scores) / len(scores)
    if lower and score < SURE_NAME and fold(names[0].family) not in clues.named + clues.running:
        return None
    signs = {
        "after 'by'": lead,
        "marked for a note": marks,
        "several names": names[1:],
        "lower case": lower,
    }
    return Byline(names, score + total(BYLINE, signs), bool(editors or (lead and lead["editors"])))
