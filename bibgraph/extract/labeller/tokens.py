"""Cuts text into tokens, each a word with its punctuation, and describes them for the labeller."""

import re
import struct
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from bibgraph.extract.labeller.vectors import NO_PIECE, pieces_of
from bibgraph.lexicon import table
from bibgraph.read.document import SUPERSCRIPTS, Run
from bibgraph.works.vocabulary import roles
from bibgraph.works.years import YEAR_DIGITS

BUCKETS = 2048  # features are hashed to so many rows of weights
# A token's row: its two pieces, then its features, of which the first three tell which word it is.
PIECES, LEXICAL, FEATURES = slice(0, 2), slice(2, 5), slice(2, None)
_ROW = struct.Struct("=12i")
_FACE, _SETTING = -2, -1

# Punctuation that stands alone ("Paris : PUF", "« Titre »") belongs to the word beside it.
_WORD = re.compile(r"\s*(?:[«“„(\[]\s)?\S+(?:\s[-–—/:;,.»?!”)\]]+(?!\S)){0,3}")
# Where a space was lost or never set: "Meier,Hans/Roth,Eva(1999):Titel".
_GLUE = re.compile(
    r"(?<=[^\W\dA-Z]{2}[.,:;])(?=[A-ZÄÖÜ„])|(?<=[\d)][.,:;)])(?=[A-ZÄÖÜ„][^\W\d])"
    rf"|(?<=[^\s(\[])(?=\({YEAR_DIGITS}|\([A-Z][a-z]{{3}})|(?<=[^\W\d]/|\./)(?=[^\W\d])"
    rf"|(?<=[，。：])(?=\w)|(?<=[^\W\d]—)(?=\w)|(?<=[a-z][,:])(?={YEAR_DIGITS}|[“‘«])"
    rf"|(?<=[A-Z]\.)(?=[A-Z][a-z]{{2}}|{YEAR_DIGITS})|(?<=[a-z]{{3}})(?=[A-Z]\.)"
    rf"|(?<=[^\W\d]{{3}}[-–])(?=[A-Z]\.)|(?<=\))(?=\()|(?<=[’”])(?=\[{YEAR_DIGITS})"
)
_LINK = re.compile(r"https?:|www\.|\b10\.\d{4,9}/|doi:\S|\.(?:org|com|html?|pdf)\b", re.I)
_CORE = re.compile(rf"(?![{SUPERSCRIPTS}])[\w&§](?:.*[\w°](?<![{SUPERSCRIPTS}]))?", re.S)
_NUMBERS = re.compile(
    rf"(?P<year>{YEAR_DIGITS}[a-z]?(?:;\d.*)?|[Il]9[\dIlO]\d|19\d[Il])"
    rf"|(?P<years>{YEAR_DIGITS}[-–/](?:{YEAR_DIGITS}|\d\d))|(?P<marked>{YEAR_DIGITS}\d)"
    r"|(?P<n1>\d\d?)|(?P<n3>\d{3,4})|(?P<range>\d+[-–—‑−]+\d+)|(?P<nth>\d+(?:st|nd|rd|th|d|e|ème))"
)
_DIGIT = re.compile(r"\d")
_ROMAN = re.compile(r"[IVXL]{2,}|[ivxl]{2,}")
_INITIALS = re.compile(r"\w(?:(?:\.[-‐]?|[-‐])\w){0,3}")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys('“”„«»‹›"', '"')
    | dict.fromkeys("‘’‚'`´", "'")
    | dict.fromkeys("–—‑−", "-")
    | dict(zip("，。：；（）…!", ",.:;().?", strict=True))
    | dict.fromkeys(" " + SUPERSCRIPTS)
)
_CUES = {word: cue for cue, words in table("fields")["cues"].items() for word in words}


class Tokens(NamedTuple):
    starts: list[int]
    ends: list[int]
    rows: NDArray[np.int32]


@lru_cache(maxsize=1 << 13)
def _bucket(feature: str) -> int:
    return crc32(feature.encode("utf-8", "replace")) % (BUCKETS - 1) + 1


def _shape(core: str) -> str:
    if not core:
        return "-"
    if _DIGIT.search(core):
        if number := _NUMBERS.fullmatch(core):
            century = core[:2] if number.lastgroup == "year" and core[1] in "45678" else ""
            return f"{number.lastgroup}{century}"
        return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", core)).translate(_PLAIN_MARKS)[:5]
    if _ROMAN.fullmatch(core):
        return "II" if core.isupper() else "ii"
    if core.isupper():
        return "I" if _INITIALS.fullmatch(core) else "AA" if len(core) < 4 else "AAAA"
    if core[0].isupper():
        return "Aa" if core[1:].islower() else "AaA"
    if core[0].islower():
        return "aa" if core.islower() else "aA"
    return "x" if len(core) < 5 else "xxxx"  # a script with no capitals


@lru_cache(maxsize=1 << 16)
def _of_word(core: str) -> tuple[int, ...]:
    possessive = core.endswith(("’s", "'s", "´s", "’S", "'S"))
    core = core[:-2] if possessive else core
    word, shape = core.lower(), _shape(core)
    spelled = shape != "I" and not _DIGIT.search(core)
    cue = _CUES.get(word, "") if spelled else ""
    if not cue and len(word) > 9:
        cue = _CUES.get(word.rpartition("-")[2], "")  # "Campus-Verlag"
    inner = "".join(mark for mark in "-.’/" if mark in core) if spelled else ""
    return (
        *(pieces_of(core) if spelled or len(core) == 1 else (NO_PIECE, NO_PIECE)),
        _bucket(f"w{word}") if cue or (len(word) < 3 and word.isalpha()) else 0,
        _bucket(f"r{roles(word)}{shape[0]}") if spelled else 0,
        _bucket(f"c{cue}"),
        _bucket(f"s{shape}{possessive}"),
        _bucket(f"l{min(len(word), 12) // 2}{inner}"),
    )


def _row(text: str, link: bool) -> bytes:
    core, opening, closing = text, "", ""
    if not text.isalpha():
        found = _CORE.search(text)
        start, end = found.span() if found else (0, 0)
        core = text[start:end]
        opening = text[:start].translate(_PLAIN_MARKS)[:2]
        closing = text[end:].translate(_PLAIN_MARKS)[-3:]
    word = (NO_PIECE, NO_PIECE, 0, 0, 0, _bucket("link"), 0) if link else _of_word(core)
    marks = _bucket(f"o{opening}"), _bucket(f"e{closing}"), _bucket(f"f{closing[-1:]}")
    return _ROW.pack(*word, *marks, 0, 0)


@lru_cache(maxsize=1 << 16)
def _parts(spaced: str) -> tuple[bytes, tuple[int, ...]]:
    """The rows of the tokens between two spaces; and for each, the gap before it and its length."""
    word = spaced.lstrip()
    plain = word.rstrip(".,:;").isalpha()
    link = not plain and _LINK.search(word) is not None
    texts = [word] if link or (plain and word[1:].islower()) else _GLUE.split(word)
    steps = [step for text in texts for step in (0, len(text))]
    return b"".join([_row(text, link) for text in texts]), (len(spaced) - len(word), *steps[1:])


def tokenize(text: str, runs: Sequence[Run], entry: bool) -> Tokens:
    """`entry` says that the text is one reference, and no note or paragraph."""
    words = list(map(_parts, _WORD.findall(text.rstrip())))
    edges = list(accumulate(chain.from_iterable([steps for _, steps in words])))
    starts, ends, packed = edges[::2], edges[1::2], [rows for rows, _ in words]
    rows = np.frombuffer(bytearray().join(packed), np.int32).reshape(-1, _ROW.size // 4)
    rows[:, _SETTING] = _bucket(f"entry{entry}")
    for start, end, face in runs:
        rows[bisect_left(ends, start + 1) : bisect_left(starts, end), _FACE] = _bucket(face)
    return Tokens(starts, ends, rows)
