"""Titles: folding them, cutting off a subtitle, and how alike two are."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from bibgraph.lexicon import fold, table, words
from bibgraph.works.spelling import (
    begins_with_phrase,
    holds_phrase,
    is_slip,
    plain_words,
    without_digraphs,
    word_set,
)
from bibgraph.works.vocabulary import phrases

LETTERS_PER_SLIP = 30  # in titles that count as the same
MAX_TITLE = 400  # characters that are compared
BREAK = "|"  # between a folded title and its subtitles
LIST_HEADINGS = frozenset(table("bibliography")["headings"])
NOTE_HEADINGS = frozenset(map(fold, table("bibliography")["note_headings"])) - {"note"}

_SUBTITLE = re.compile(
    r"[:;?!(\[]|(?<=\w{3})[\"'”’]?\.\s|(?<=\s[IVX]{2})\.\s|\s-+\s|--|—|\s–\s|,\s[Ii]n\s"
)
_ARTICLE = re.compile(rf"(?i)^\W*{phrases('labels', 'opening_articles')} ")
_RAISED_EDITION = re.compile(r"(?<=[a-z]{5})[2-9²³⁴-⁹]\W*$")  # "Greek Grammar²"
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th|d|e|a)?")


@cache
def _number_words() -> dict[str, str]:
    listed = table("dedupe")["numbers"].items()
    return {without_digraphs(word): number for number, forms in listed for word in forms}


def without_article(title: str) -> str:
    return _ARTICLE.sub("", title)


def main_title(title: str) -> str:
    """The title as printed, up to its subtitle."""
    return next((part.strip() for part in _SUBTITLE.split(title) if part.strip()), title)


@lru_cache(maxsize=1 << 16)
def title_and_numbers(title: str) -> tuple[str, frozenset[str]]:
    """A title's words, with ``BREAK`` before each subtitle, and the numbers that it holds.

    Articles and statements of the edition are left out. "Part II", "Vol. 2" and "II" all become
    "2".
    """
    ignored = word_set("ignored_words")
    parts: list[str] = []
    numbers = set()
    marked = False
    plain = _RAISED_EDITION.sub("", title[:MAX_TITLE])
    for text in _SUBTITLE.split(anyascii(plain.replace("—", " - "))):
        head, comma, tail = text.rpartition(",")
        if (comma or parts) and _names_the_edition(plain_words(tail)):
            text = head
        tokens = _without_edition(plain_words(text))
        kept: list[str] = []
        for n, word in enumerate(tokens):
            following = tokens[n + 1] if n + 1 < len(tokens) else ""
            if number := _number(word, following, marked):
                numbers.add(number)
                del kept[len(kept) - marked :]
                if kept and (marked or not following):  # a part's number begins a subtitle
                    parts.append(" ".join(kept))
                    kept.clear()
                kept.append(number)
            elif word not in ignored or (len(word) == 1 and kept and not following):
                kept.append(word)
            marked = word in word_set("part_words")
        if kept:
            parts.append(" ".join(kept))
    return BREAK.join(parts) or " ".join(plain_words(title[:MAX_TITLE])), frozenset(numbers)


def _number(word: str, following: str, marked: bool) -> str | None:
    if word.isdigit():
        return word.lstrip("0") or "0"
    number = _number_words().get(word)
    if marked and len(word) == 1 and word in "abcd" and not following:
        return str("abcd".index(word) + 1)
    roman = not word.strip("ivx") and (len(word) > 1 or not following)
    return number if marked or roman or following in word_set("part_words") else None


def _names_the_edition(tokens: list[str]) -> bool:
    """Whether the words are only "revised and enlarged" or the like."""
    telling = set(tokens) - word_set("ignored_words")
    return bool(telling) and telling <= word_set("edition_adjectives") - {"r", "package"}


def _without_edition(tokens: list[str]) -> list[str]:
    """Cuts "2nd revised edition" or "version 3.1" off the end."""
    for n, word in enumerate(tokens):
        if word in word_set("edition_words"):
            start = n
            while start and (
                _ORDINAL.fullmatch(before := tokens[start - 1])
                or before in _number_words()
                or before in word_set("edition_adjectives")
            ):
                start -= 1
            if start < n or (tokens[n + 1 :][:1] and tokens[n + 1].isdigit()):
                return tokens[:start]
    return tokens


def title_hash(title: str) -> str:
    """What citation-crawler merges its publications on."""
    return re.sub("[^0-9a-z\u4e00-\u9fa5]", "", title.lower())


@lru_cache(maxsize=1 << 14)
def number_in(text: str | None) -> str:
    """The first number in a volume or a range of pages, or ""."""
    for word in words(text or "")[:6]:
        if digits := re.search(r"\d{1,9}", word):
            return str(int(digits[0]))
        if word in _number_words():
            return _number_words()[word]
    return ""


def is_apparatus(title: str) -> bool:
    """Whether a printed title is that of a book's notes or bibliography."""
    return fold(title) in LIST_HEADINGS or fold(title) in NOTE_HEADINGS


def is_generic(title: str) -> bool:
    """Whether a folded title, such as "introduction", says nothing of which work is meant."""
    return title.replace(BREAK, " ") in word_set("generic_titles")


class Title(NamedTuple):
    letters: str
    openings: tuple[str, ...]  # the letters up to each subtitle, and last of all
    words: tuple[str, ...]  # without the small ones
    main_words: int
    reply: int  # 2: it answers or corrects another work; 1: its subtitle says so


@lru_cache(maxsize=1 << 16)
def title_of(title: str) -> Title:
    """A folded title, prepared for comparing."""
    parts = title.split(BREAK)
    small = word_set("small_words")
    by_part = [[word for word in part.split() if word not in small] for part in parts]
    replies = [begins_with_phrase(part, "reply_words") for part in parts]
    openings = tuple(accumulate(part.replace(" ", "") for part in parts))
    return Title(
        openings[-1],
        openings,
        tuple(word for part in by_part for word in part),
        len(by_part[0]),
        2 if replies[0] or holds_phrase(title, "correction_words") else int(any(replies)),
    )


def unmatched_words(title: Title, other: Title) -> list[str]:
    """The words of one title that the other lacks, even as a slip or run into another word."""
    return [
        word
        for word in title.words
        if word not in other.words
        and not (len(word) > 2 and not word.isdigit() and word in other.letters)
        and not (len(word) > 7 and fuzz.partial_ratio(word, other.letters) >= 88)
        and not any(is_slip(word, candidate) for candidate in other.words)
    ]


def are_opposites(one: Title, other: Title) -> bool:
    """Whether the titles differ in a pair of words such as "definite" and "indefinite"."""
    mine, theirs = set(one.words) - set(other.words), set(other.words) - set(one.words)
    if one.letters == other.letters or not mine or not theirs:
        return False
    return any(
        (
            word.startswith(x)
            and y + word[len(x) :] in theirs
            and (x or y) not in (*one.words, *other.words)
        )
        or (word == x and y in theirs)
        for pair in table("dedupe")["contrasts"]
        for x, y in (pair, pair[::-1])
        for word in mine
    )


def same_title(one: str, other: str) -> bool:
    """Whether printed titles are equal but for a slip, or one lacks the other's subtitle."""
    (folded, numbers), (other_folded, other_numbers) = map(title_and_numbers, (one, other))
    short, long = sorted((title_of(folded), title_of(other_folded)), key=lambda t: len(t.letters))
    if (
        not short.letters
        or numbers != other_numbers
        or short.reply != long.reply
        or are_opposites(short, long)
    ):
        return False
    slips = len(short.letters) // LETTERS_PER_SLIP
    return any(Levenshtein.distance(short.letters, opening) <= slips for opening in long.openings)
