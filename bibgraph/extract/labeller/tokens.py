"""Cuts a reference string into tokens and describes each one for the labeller."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bibgraph.lexicon import any_of, table
from bibgraph.works.vocabulary import COMMON, FAMILY, GIVEN, listed, roles

# Punctuation that stands alone ("Paris : PUF", "« Titre »") belongs to the word beside it.
_WORD = r"(?:[«“„(\[]\s)?\S+(?:\s[-–—/:;,.»?!”)\]]+(?!\S)){0,3}"
# "In press" is one token, and looks like the year that it stands for.
_FOR_YEAR = frozenset(phrase for phrase in listed("dates", "forthcoming") if "." not in phrase)
_SPACED = re.compile(rf"(?:(?<=[.,)] )|[(\[])(?i:{any_of(_FOR_YEAR)})[.,:;)\]]+(?!\S)|{_WORD}")
# Where a space was lost or never set: "Meier,Hans/Roth,Eva(1999):Titel".
_GLUE = re.compile(
    r"(?<=[^\W\dA-Z]{2}[.,:;])(?=[A-ZÄÖÜ„])|(?<=[\d)][.,:;)])(?=[A-ZÄÖÜ„][^\W\d])"
    r"|(?<=[^\s(\[])(?=\((?:19|20)\d\d)|(?<=[^\W\d]/|\./)(?=[^\W\d])|(?<=[，。：])(?=\w)"
    r"|(?<=[A-Z]\.)(?=[A-Z][a-z]{2}|(?:19|20)\d\d)"
)
_LINK = re.compile(r"https?:|www\.|\b10\.\d{4,9}/|doi:\S|\.(?:org|com|html?|pdf)\b", re.I)
_CORE = re.compile(r"(?![⁰¹²³⁴-⁹])[\w&§](?:.*[\w°](?<![⁰¹²³⁴-⁹]))?", re.S)
_NUMBERS = re.compile(
    r"(?P<year>(?:1[4-9]|20)\d\d[a-z]?(?:;\d.*)?)|(?P<years>(?:1[4-9]|20)\d\d[-–/](?:1[4-9]|20)?\d\d)"
    r"|(?P<n1>\d\d?)|(?P<n3>\d+)|(?P<range>\d+[-–—‑−]+\d+)|(?P<nth>\d+(?:st|nd|rd|th|e|ème))"
)
_DIGIT = re.compile(r"\d")
_ROMAN = re.compile(r"[IVXL]{2,}")
_INITIALS = re.compile(r"\w(?:(?:\.[-‐]?|[-‐])\w){0,3}")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("“”„«»‘’‚‹›'`´", '"')
    | dict.fromkeys("–—‑−", "-")
    | dict(zip("[]，。：；（）…!", "(),.:;().?", strict=True))
    | {" ": None}
)
_CONTINENTAL = listed("labels", "continental")
_ROLES = GIVEN + FAMILY + COMMON
_CUES = {word: cue for cue, words in table("fields")["cues"].items() for word in words}


Features = tuple[bytes, ...]


@dataclass(slots=True)
class Token:
    length: int
    shape: str  # "Aa", "I" (initials), "year", ...
    cue: str  # its class in fields.toml, or ""
    sort: str  # the cue, or the shape with the word's known roles
    role: str  # "I", or "g", "f" or "c" for a given name, surname or ordinary word, or "?"
    opening: str  # the punctuation before the word
    closing: str  # and after it
    ends_phrase: bool
    continental: bool
    # Features, as the token itself and as the neighbour of another:
    own: Features
    as_previous: Features
    as_next: Features


def encoded(lines: str) -> Features:
    """Features written one to a line, as the tagger takes them fastest."""
    return tuple(lines.encode("utf-8", "replace").split(b"\n"))


def _shape(core: str) -> str:
    if not core:
        return "-"
    if _DIGIT.search(core):
        if number := _NUMBERS.fullmatch(core):
            return number.lastgroup or ""
        return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", core)).translate(_PLAIN_MARKS)[:6]
    if core.isupper():
        if _INITIALS.fullmatch(core):
            return "I"
        return "roman" if _ROMAN.fullmatch(core) else "AA" if len(core) < 4 else "AAAA"
    if core[0].isupper():
        return "Aa"
    if core[0].islower():
        return "aa" if core.islower() else "aA"
    return "x" if len(core) < 5 else "xxxx"  # a script with no capitals


def _describe(text: str, known: bool, link: bool) -> Token:
    core, opening, closing = text, "", ""
    if not text.isalpha():
        found = _CORE.search(text)
        start, end = found.span() if found else (0, 0)
        core = text[start:end]
        opening = text[:start].translate(_PLAIN_MARKS)[:2]
        closing = text[end:].translate(_PLAIN_MARKS)[-3:]
    word = core.lower()
    shape = "link" if link else "year" if word in _FOR_YEAR else _shape(core)
    cue = "" if shape == "I" else _CUES.get(word, "")
    if not cue and len(word) > 9:
        cue = _CUES.get(word.rpartition("-")[2], "")  # "Campus-Verlag"
    letters = roles(word) if known and shape != "I" else ""
    sort = cue + shape[0] if cue else shape + letters
    role = "I" if shape in ("I", "AA") else next((r for r in _ROLES if r in letters), "?")
    look = opening + shape + closing
    own, as_previous = f"s={look}\nk={sort}\ne={closing}", f"-s={look}\n-k={sort}{closing[-1:]}"
    if shape in ("Aa", "aa", "AAAA") and len(word) > 4 and not cue:
        own += f"\nz={word[-3:]}"
    if cue or (known and not link and not _DIGIT.search(word)):
        own += f"\nw={word}"
        if cue or len(word) < 4:
            as_previous += f"\n-w={word}{closing[-1:]}"
    short = shape == "I" or cue in ("pages", "volume") or word in ("vs", "st", "a")
    return Token(
        len(text),
        shape,
        cue,
        sort,
        role,
        opening,
        closing,
        bool(closing) and not (short and closing == "."),
        word in _CONTINENTAL,
        encoded(own),
        encoded(as_previous),
        encoded(f"+s={look}\n+k={sort}"),
    )


@lru_cache(maxsize=1 << 15)
def _pieces(spaced: str, known: bool) -> tuple[Token, ...]:
    plain = spaced.rstrip(".,:;").isalpha()
    link = not plain and _LINK.search(spaced) is not None
    if plain or link:
        return (_describe(spaced, known, link),)
    return tuple(_describe(text, known, link) for text in _GLUE.split(spaced))


def tokenize(text: str, unknown: frozenset[int] = frozenset()) -> tuple[list[int], list[Token]]:
    """The tokens and where each starts.

    Words that start at an offset in `unknown` are described as if never seen before, which is how
    training teaches the labeller to do without them.
    """
    starts, tokens = [], []
    for spaced in _SPACED.finditer(text):
        start = spaced.start()
        for token in _pieces(spaced[0], start not in unknown):
            starts.append(start)
            tokens.append(token)
            start += token.length
    return starts, tokens
