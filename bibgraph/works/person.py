"""Divides one person's name into family and given names."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from bibgraph.model import Name
from bibgraph.works.vocabulary import FAMILY, is_given, listed, phrases, roles

# Capital letters, for a character class. The dotted ones are those of scholarly transliteration.
UPPER = "A-ZÀ-ÖØ-ÞĀĂĄĆČĎĐĒĖĘĚĞǦĠĢĪİĶĻĽŁŃŅŇŌŐŒŘŚŞŠȘŢŤȚŪŮŰŹŻŽḌḎḤḪṆṚṢṬṮẒΑ-ΩЁА-Я"
PARTICLES = listed("names", "particles")
PLAIN_AND = phrases("names", "plain_conjunctions")  # a pattern
WEAK_CONJUNCTIONS = listed("names", "weak_conjunctions")
DEBRIS = ' ,;:-–—*†‡"“”„«»‚‹›_\\0123456789⁰¹²³⁴⁵⁶⁷⁸⁹)]'
MAX_ACRONYM = 6  # letters; a longer word in capitals is taken for a surname

_SUFFIXES = listed("names", "suffixes")
_HONORIFICS = listed("names", "honorifics")
_INITIALS = re.compile(r"(?:[-‐]?(?:\w|Ch|Chr|Th|Ph|St|Yu|Fr|Wm)\.|[-‐]?\w(?=[-‐]|$)){1,5}")
_SYLLABLE = (
    r"(?:[zcs]h|[bcdfghjklmnpqrstwxyz])"
    r"(?:i?[ao]ng|uang|[ei]ng|[iu]?an|[eiu]n|u?[ae]i|i?ao|ou|[iu][ae]|iu|u[io]|[aeiouü])"
)
_PINYIN_GIVEN = re.compile(rf"{_SYLLABLE}(?:-?{_SYLLABLE}|[’'][aeo][a-z]{{0,2}})")
_HYPHENATED_GIVEN = re.compile(r"[A-Z][a-zü’']{0,6}-[a-zü’']{1,6}")


@lru_cache(maxsize=1 << 13)
def is_initials(word: str) -> bool:
    """Whether the word is like "J.", "J.-P.", "Th." or "J"."""
    return word[0].isupper() and _INITIALS.fullmatch(word) is not None


def is_bare_initials(word: str) -> bool:
    """Initials, also as medical journals run them together: "JA"."""
    letters = word.replace("-", "").replace(".", "")
    return (len(letters) <= 3 and letters.isupper()) or is_initials(word)


def name_words(text: str) -> tuple[list[str], str]:
    """The words of a name without titles and marks, and apart from them its suffix ("Jr.")."""
    words, suffix = [], ""
    for word in text.split():
        word = word.strip(DEBRIS).lstrip(".")
        word = word[:-1] if word[-1:] == "." and word[:-1] in PARTICLES else word
        if word.lower().rstrip(".") in _SUFFIXES and word.rstrip(".") not in ("JR", "SR"):
            suffix = word
        elif (word.lower() not in _HONORIFICS or word.isupper()) and any(map(str.isalpha, word)):
            words.append(word)
    return words, suffix


def _recase(words: list[str]) -> str:
    """The words as one name; those set in capitals get their usual case."""
    cased = []
    for n, word in enumerate(words):
        if word.isupper() and word.lower() in PARTICLES and n + 1 < len(words):
            word = word.lower()
        elif len(word) > 1 and word.removeprefix("Mc").replace("ß", "").isupper():
            word = re.sub(r"^Mc(.)", lambda found: "Mc" + found[1].upper(), word.title())
        cased.append(word)
    return " ".join(cased)


def person(family: list[str], given: list[str], suffix: str = "") -> Name:
    particles = list(takewhile(PARTICLES.__contains__, given[:0:-1]))  # "Fintel, Kai von"
    family, given = particles[::-1] + family, given[: len(given) - len(particles)]
    if given and not is_initials(given[-1]):
        given = [*given[:-1], given[-1].rstrip(".")]
    in_capitals = family[-1].isupper()
    spelled = [
        word if is_bare_initials(word) and not (in_capitals and is_given(word)) else _recase([word])
        for word in given
    ]
    return Name(_recase(family).strip(DEBRIS + "."), " ".join(spelled), suffix)


def with_second_surname(name: Name) -> Name | None:
    """The name with the last of several given names taken for its first surname."""
    *given, last = name.given.split() or [""]
    return replace(name, given=" ".join(given), family=f"{last} {name.family}") if given else None


def _before_initials(words: list[str]) -> int:
    """How many words make the family name in "van Dijk T. A.", "Smith JA" or "Smith John A."."""
    cut = len(words)
    while cut > 1 and (is_bare_initials(words[cut - 1]) or words[cut - 1] in PARTICLES):
        cut -= 1
    last, given_first = words[-1].rstrip("."), is_given(words[0])
    if cut == len(words):
        four = len(last) == 4 and last.isupper() and words[0].istitle() and not roles(last)
        return cut - 1 if four and not given_first else 0
    if len(last) > 2 and given_first and (FAMILY in roles(last) or words[0].isupper()):
        return 0  # "Bruno LEE"
    surname = not given_first and words[0].lower() not in PARTICLES
    return 1 if cut == 2 and surname and is_given(words[1]) and is_initials(words[2]) else cut


def _in_capitals(words: list[str]) -> int:
    """How many words make the family name in "LE GOFF Jacques"."""
    run = list(takewhile(lambda w: (w.isupper() and not is_initials(w)) or w in PARTICLES, words))
    if not 0 < len(run) < len(words) or not run[-1].isupper() or words[-1].isupper():
        return 0
    return len(run) if len(run[-1]) > 2 or is_given(words[-1]) else 0


def _before_given(words: list[str]) -> int:
    """How many words make the family name in "Bourdieu Pierre" or "Le Goff Jacques"."""
    lead = [word for word in words[:-1] if word.lower() not in PARTICLES]
    last = words[-1].rstrip(".")
    if len(lead) != 1 or lead[0] != words[-2] or is_given(lead[0]) or not is_given(last):
        return 0
    signs = (FAMILY in roles(lead[0])) + (FAMILY not in roles(last)) + (len(words) > 2)
    return len(words) - 1 if signs >= 2 else 0


def in_asian_order(words: list[str]) -> bool:
    """Whether the words are like "Wang Xiaoming" or "Kim Dae-jung".

    Chinese and Korean surnames have one syllable, and most given names two.
    """
    if len(words) != 2:
        return False
    family, given = words[0].lower(), words[1].rstrip(".,:;")
    pinyin = listed("names", "pinyin_surnames")
    if _HYPHENATED_GIVEN.fullmatch(given):
        return family in pinyin or family in listed("names", "other_asian_surnames")
    if family not in pinyin or given.lower() in pinyin or roles(given) == FAMILY:
        return False
    return not given.isupper() and _PINYIN_GIVEN.fullmatch(given.lower()) is not None


def family_first(words: list[str]) -> int:
    """How many words make the family name, if it stands first with no comma; else 0."""
    if len(words) < 2 or is_initials(words[0]):
        return 0
    if in_asian_order(words):
        return 1
    return _before_initials(words) or _in_capitals(words) or _before_given(words)


def _family_last(words: list[str]) -> int:
    """Where the family name begins, if the given names stand first."""
    for n, word in enumerate(words[:-1]):
        particle = word in PARTICLES or (word.lower() in PARTICLES and not is_initials(word))
        if particle and (n or not is_given(word)):  # but "Al Gore"
            return n
        if word in WEAK_CONJUNCTIONS and n:  # "Ortega y Gasset"
            return n - 1
    cut = len(words) - 1
    if cut > 1 and words[-2].lower().endswith("ez") and not is_given(words[-2]):
        return cut - 1  # a Spanish patronymic is the first of two surnames
    if not words[0].isupper() or is_initials(words[0]):  # "Gabriel GARCÍA MÁRQUEZ"
        while cut > 1 and words[cut - 1].isupper() and not is_bare_initials(words[cut - 1]):
            cut -= 1
    return cut


def uninverted(words: list[str], suffix: str = "") -> Name:
    """A name that holds no comma. One word in capitals may be an acronym."""
    word = words[0].rstrip(".")
    acronym = word.isupper() and len(word) <= MAX_ACRONYM and FAMILY not in roles(word)
    if len(words) == 1 and acronym:
        return Name(word, corporate=True)
    if cut := family_first(words):
        return person(words[:cut], words[cut:], suffix)
    cut = _family_last(words)
    return person(words[cut:], words[:cut], suffix)
