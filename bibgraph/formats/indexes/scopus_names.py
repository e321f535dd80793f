"""The names that open a reference in Scopus, where only commas part them from the title."""

from dataclasses import replace

from bibgraph.model import Name
from bibgraph.works.bodies import is_body
from bibgraph.works.classics import is_classic_author
from bibgraph.works.names import OTHERS, parse_name
from bibgraph.works.person import PARTICLES, is_bare_initials, is_initials, name_words
from bibgraph.works.vocabulary import is_given, is_ordinary

MAX_NAME_WORDS = 4
MAX_BODY_WORDS = 5


def _is_surname(words: list[str]) -> bool:
    capitals = [word[0].isupper() or word in PARTICLES for word in words]
    return 0 < len(words) <= MAX_NAME_WORDS and all(capitals)


def _are_given(words: list[str]) -> bool:
    """Known as given names or, at least, not as words."""
    return _is_surname(words) and all(is_given(w) or not is_ordinary(w) for w in words)


def byline(parts: list[str]) -> tuple[tuple[Name, ...], bool, list[str]]:
    """The names that the parts begin with, whether others follow, and the remaining parts.

    A name is "Lewis, D.", "Lewis D.", "Lewis, David" or "Lewis David".
    """
    names: list[Name] = []
    taken, initialled = 0, False  # in a list with initials, anything else is the title
    while taken < len(parts):
        words, suffix = name_words(parts[taken])
        following = name_words(parts[taken + 1])[0] if taken + 1 < len(parts) else []
        if names and suffix and not words:
            names[-1] = replace(names[-1], suffix=suffix)
            taken += 1
            continue
        cut = next((n for n, word in enumerate(words) if n and _is_dotted(word)), 0)
        if cut and _is_surname(words[:cut]) and all(map(is_initials, words[cut:])):
            size, initialled = 1, True
        elif _is_surname(words) and following and _are_initials(parts[taken + 1]):
            size, initialled = 2, True
        elif initialled or not _is_surname(words):
            break
        elif _is_unparted(words, following) and _has_text(parts[taken + 1 :]):
            parts = [*parts[:taken], words[0], " ".join(words[1:]), *parts[taken + 1 :]]
            size = 2
        elif _are_given(following) and _has_text(parts[taken + 2 :]):
            size = 2
        else:
            break
        names.append(parse_name(", ".join(parts[taken : taken + size])))
        taken += size
    et_al = bool(names) and taken < len(parts) and bool(OTHERS.fullmatch(parts[taken].lower()))
    return tuple(names), et_al, parts[taken + et_al :]


def _is_unparted(words: list[str], following: list[str]) -> bool:
    """ "Lewis David", but not the "García Márquez" of "García Márquez, Gabriel"."""
    surname_only = bool(following) and is_given(following[0]) and len(following) == 1
    plain = len(words) > 1 and words[0].lower() not in PARTICLES
    return plain and not surname_only and _are_given(words[1:])


def _has_text(parts: list[str]) -> bool:
    """Whether a title can be among them, and not only a volume and pages."""
    return any(sum(map(str.isalpha, part.removeprefix("pp."))) > 1 for part in parts)


def _are_initials(part: str) -> bool:
    words = name_words(part)[0]
    return all(is_bare_initials(word) or word in PARTICLES for word in words) and part[0].isupper()


def _is_dotted(word: str) -> bool:
    return "." in word and is_initials(word)


def is_lone_author(part: str) -> bool:
    return (len(part.split()) <= MAX_BODY_WORDS and is_body(part)) or is_classic_author(part)
