"""The names that open a short form."""

import re
from dataclasses import dataclass

from bibgraph.extract.grammar import (
    AND,
    EDITOR_MARK,
    OTHERS,
    YEAR,
)
from bibgraph.lexicon import any_of
from bibgraph.works.person import UPPER
from bibgraph.works.vocabulary import COMMON, FAMILY, GIVEN, PLACE, is_given, listed, roles

MOST_CHUNKS = 24

PARTICLES = listed("names", "particles") - {"op", "das", "des", "zum", "zur", "las", "los", "st."}
_PARTICLE = any_of(PARTICLES)
_LETTERS = r"[^\W\d_⁰¹²³⁴-⁹]"
_INITIAL = rf"(?:(?:[{UPPER}]|Ch|Chr|Th|Ph|St|Fr|Wm)\.(?: ?-[{UPPER}a-z]\.)?|[{UPPER}]-[{UPPER}]\.)"
_NO_PAGE = rf"(?! ?(?!{YEAR})\d)"
_WORD = rf"(?:[dl][’']|[ae]l-)?[{UPPER}]{_LETTERS}*+(?:[-‐‑’'](?!s\b|[{UPPER}]\.){_LETTERS}++)*+"
_TOKEN = rf"(?:{_INITIAL}{_NO_PAGE}|(?!{_INITIAL}|ET AL\b){_WORD})"
_INITIALS = re.compile(rf"(?:{_INITIAL}{_NO_PAGE} ?){{1,4}}(?:{_PARTICLE}(?=[,:]))?(?<! )")
_NAME_PART = rf"(?:{_PARTICLE} ){{0,2}}{_TOKEN}"
_CHUNK = re.compile(
    rf"(?P<name>{_NAME_PART}(?:(?: |(?<=\.)){_NAME_PART}){{0,6}})"
    rf"(?:,? (?:Jr|Sr|JR)\b\.?| {_PARTICLE}(?=[,:/]| \())?"  # "King, Jr.", "Fintel, Kai von"
    rf"(?: \((?!{EDITOR_MARK})(?P<given>{_TOKEN}(?: ?{_TOKEN}){{0,3}}(?: {_PARTICLE})?)\))?"
)
_SEPARATOR = re.compile(
    rf",? (?:{AND}|&) | en | ?/ ?| [–‒—-] |[-–](?={_INITIAL})|(?P<weak>, | ?; )"
)
_CLOSER = re.compile(
    rf"(?P<others>,? \[?{OTHERS}\]?)?"
    rf"(?P<edited>,? ?[(\[]{EDITOR_MARK}[^()\[\]]{{0,14}}[)\]]"
    rf"|,? (?=[a-zé]|Hr?s?g){EDITOR_MARK}\.?(?=[,:]))?"
)


@dataclass(slots=True)
class Chunk:
    """A run of capitalised words: a person, half of an inverted name, or the start of a title."""

    words: list[str]
    end: int
    weak: bool  # only a comma or a semicolon joins it to the chunk before
    personal: bool  # it has initials or a known given name

    @property
    def bare(self) -> bool:
        return sum(w.lower() not in PARTICLES for w in self.words) == 1 and not self.personal


@dataclass(slots=True)
class Head:
    start: int
    end: int  # after any "et al." and "(eds)"
    chunks: list[Chunk]
    et_al: bool = False
    edited: bool = False

    @property
    def personal(self) -> bool:
        """Whether this can hardly be anything but names."""
        first, *rest = self.chunks
        inverted = bool(rest) and rest[0].weak and _given_only(rest[0])
        return first.personal or inverted or self.et_al or self.edited


def _is_initial(token: str) -> bool:
    return token[-1] == "." or (len(token) == 1 and token != "A")


def _given_only(chunk: Chunk) -> bool:
    return all(
        _is_initial(w) or w in PARTICLES or is_given(w) or (len(w) < 4 and w.isupper())
        for w in chunk.words
    )


def is_plain_word(token: str) -> bool:
    """Whether the word is known as an ordinary one or a place, and not as a surname."""
    known = roles(token)
    return (COMMON in known or PLACE in known) and FAMILY not in known


def chunks_at(text: str, start: int) -> list[Chunk]:
    """As many name-like chunks as follow one another. The last ones may belong to the title."""
    chunks: list[Chunk] = []
    at, weak = start, False
    while len(chunks) < MOST_CHUNKS and (found := _CHUNK.match(text, at)):
        words, end = found["name"].replace(".", ". ").replace(" -", "-").split(), found.end()
        if weak and chunks[-1].bare and (initials := _INITIALS.match(text, at)):
            words, end = initials[0].split(), initials.end()  # "Rawls, J. A Theory"
        bracketed = bool(found["given"]) and not is_plain_word(found["given"])  # "Bloch (M.)"
        personal = bracketed or _is_personal(words, first=not chunks)
        chunks.append(Chunk(words, end, weak, personal))
        if not (separator := _SEPARATOR.match(text, end)):
            break
        if ";" in separator[0] and not (personal or (len(chunks) > 1 and _given_only(chunks[-1]))):
            break
        at, weak = separator.end(), bool(separator["weak"])
    return chunks


def _is_personal(words: list[str], first: bool) -> bool:
    """Whether the words are a person's name. Stricter after the `first` chunk: titles follow."""
    if len(words) < 2:
        return False
    start, end = words[0], words[-1]
    if any(map(_is_initial, words)) or (start.isupper() != end.isupper() and "A" not in words):
        return True
    if is_given(start) and (COMMON not in roles(start) or FAMILY in roles(end)):
        return first or not is_plain_word(end)
    return first and roles(end.partition("-")[0]) == GIVEN and not is_plain_word(start)


def head_of(text: str, start: int, chunks: list[Chunk]) -> Head:
    """The head that is made of exactly these chunks."""
    closer = _CLOSER.match(text, chunks[-1].end)
    assert closer  # every part of it is optional
    return Head(start, closer.end(), chunks, bool(closer["others"]), bool(closer["edited"]))
