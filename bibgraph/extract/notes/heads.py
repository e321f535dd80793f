"""The names that open a citation, and where they give way to its title."""

import re
from dataclasses import dataclass, replace

from bibgraph.extract.notes.grammar import (
    AND,
    EDITOR_MARK,
    HELPERS,
    LINKS,
    OPENING_QUOTES,
    OTHERS,
    SIGNALS,
    UPPER,
    VOLUME,
    YEAR,
    prose_words,
)
from bibgraph.lexicon import any_of
from bibgraph.works.bodies import is_body
from bibgraph.works.vocabulary import COMMON, FAMILY, GIVEN, PLACE, is_given, listed, roles

MOST_CHUNKS = 24
MOST_WORDS = 13  # in an organisation's name

PARTICLES = listed("names", "particles") - {"op", "das", "des", "zum", "zur", "las", "los", "st."}
_PARTICLE = any_of(PARTICLES)
_LETTERS = r"[^\W\d_⁰¹²³⁴-⁹]"
_INITIAL = rf"(?:(?:[{UPPER}]|Ch|Chr|Th|Ph|St|Fr|Wm)\.(?: ?-[{UPPER}a-z]\.)?|[{UPPER}]-[{UPPER}]\.)"
_NO_PAGE = rf"(?! ?(?!{YEAR})\d)"
_WORD = rf"(?:[dl][’']|[ae]l-)?[{UPPER}]{_LETTERS}*+(?:[-‐‑’'](?!s\b|[{UPPER}]\.){_LETTERS}++)*+"
_TOKEN = rf"(?:{_INITIAL}{_NO_PAGE}|(?!{_INITIAL}){_WORD})"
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
# What only names stand before: a quoted title, or a year that a title follows.
_DEFINITE = re.compile(rf"[,:.]? ?[{OPENING_QUOTES}]|\.?,? \({YEAR}[a-z]?\)[:.] ")
_NAME_END = re.compile(
    rf"[,:.] (?!{HELPERS}|{VOLUME})| ?[:{OPENING_QUOTES}]| \((?:{EDITOR_MARK}|{YEAR}\)[.:,]? \D)"
)
_BODY = re.compile(rf"[{UPPER}][^\d,:;.()“‘„«\"]{{3,110}}?(?=[,:.] | \()(?<! Dr)")
_DATED_BODY = re.compile(
    rf"[^\W\d][^\d:;()“‘„«\"]{{3,130}}?(?=(?: \([^()]{{2,12}}\))? \({YEAR}\): )"
)


@dataclass(frozen=True, slots=True)
class Chunk:
    """A run of capitalised words: a person, half of an inverted name, or the start of a title."""

    words: list[str]
    end: int
    weak: bool  # only a comma or a semicolon joins it to the chunk before
    personal: bool  # it has initials or a known given name

    @property
    def bare(self) -> bool:
        return sum(w.lower() not in PARTICLES for w in self.words) == 1 and not self.personal


@dataclass(frozen=True, slots=True)
class Head:
    start: int
    end: int  # after any "et al." and "(eds)"
    chunks: list[Chunk]
    et_al: bool = False
    edited: bool = False
    corporate: bool = False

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
    """Only the `first` chunk can be no title, so less will do there."""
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


def author_lists(text: str, start: int, chunks: list[Chunk]) -> list[Head]:
    """Where the names may end if no known work can say, the likeliest first."""
    counts = [1]
    inverted = False
    while (count := counts[-1]) < len(chunks):
        before, chunk = chunks[count - 1], chunks[count]
        after = chunks[count + 1] if count + 1 < len(chunks) else None
        lacks_given = not inverted and not before.personal and (count == 1 or not before.weak)
        if not chunk.weak:
            inverted = False
            counts[-1] += 1
        elif lacks_given and _completes(text, before, chunk):
            inverted = True
            counts.append(count + 1)
        elif inverted and after and after.weak and _completes(text, chunk, after):
            counts.append(count + 2)
        elif _is_person(text, chunk, after):
            counts.append(count + 1)
        else:
            break
    if counts[-1] < len(chunks) and _all_names(text, head_of(text, start, chunks), counts[-1]):
        counts.append(len(chunks))
    return [head_of(text, start, chunks[:count]) for count in reversed(counts[-3:])]


def _all_names(text: str, head: Head, sure: int) -> bool:
    """Whether what follows the head vouches for its doubtful chunks, and none is like a title."""
    closed = head.et_al or (head.edited and text[head.end - 1] == ")")
    return bool(closed or _DEFINITE.match(text, head.end)) and all(
        chunk.personal or (len(chunk.words) < 4 and not is_plain_word(chunk.words[-1]))
        for chunk in head.chunks[sure:]
    )


def _completes(text: str, family: Chunk, given: Chunk) -> bool:
    """Whether the two chunks are one inverted name."""
    if _given_only(given):
        return True
    if len(given.words) > 2 or is_plain_word(given.words[0]):
        return False
    shouted = family.words[-1].isupper() and not given.words[0].isupper()
    fenced = text[given.end : given.end + 1] in ("/", ";")
    return shouted or (family.bare and (fenced or _is_initial(given.words[-1])))


def _is_person(text: str, chunk: Chunk, after: Chunk | None) -> bool:
    """Whether a chunk after a comma is a further author rather than the title."""
    if len(chunk.words) > 5 or not (after or _NAME_END.match(text, chunk.end)):
        return False
    if after and not after.weak and not after.personal and any(map(is_plain_word, after.words)):
        return False
    strange = len(chunk.words) > 1 and not any(map(is_plain_word, chunk.words))
    return chunk.personal or (strange and after is not None and after.personal and not after.weak)


def body_at(text: str, start: int) -> Head | None:
    """An organisation's name, which may hold small words, and before a year even commas."""
    dated = _DATED_BODY.match(text, start)
    found = dated or _BODY.match(text, start)
    if not found:
        return None
    words = found[0].split()
    if len(words) > MOST_WORDS or prose_words(found[0]) or any(map(_is_initial, words[:2])):
        return None
    if is_given(words[0]) or not is_body(found[0].partition(",")[0]):
        # Whatever else stands before "(2004): Title" is a body too, if it is no list of people.
        chunks = chunks_at(text, start) if dated and "," not in found[0] else None
        people = chunks is None or (chunks and head_of(text, start, chunks).end >= found.end())
        if people or not (LINKS | SIGNALS).isdisjoint(w for w in words if not re.fullmatch(AND, w)):
            return None
    head = head_of(text, start, [Chunk(words, found.end(), False, False)])
    return replace(head, corporate=True)
