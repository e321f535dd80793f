"""What is known of single words: the lists in ``fields.toml`` and those that training collects."""

from functools import cache, lru_cache

from bibgraph.lexicon import DATA, any_of, table

WORDS_FILE = DATA / "fields-words.txt"

# A word's roles are a string of these letters.
GIVEN, FAMILY, PLACE, PUBLISHER, COMMON = "gfpbc"


@cache
def _roles() -> dict[str, str]:
    known: dict[str, str] = {}
    for line in WORDS_FILE.read_text("utf-8").splitlines():
        letters, *words = line.split(" ")
        known.update(dict.fromkeys(words, letters))
    return known


def roles(word: str) -> str:
    """What the word is known to serve as; empty if it is not known."""
    return _roles().get(word.lower(), "")


@lru_cache(maxsize=1 << 14)
def is_given(word: str) -> bool:
    return GIVEN in roles(word.partition("-")[0])


def has_word_ending(word: str) -> bool:
    """Whether it ends as words do and names seldom do: "-tion", "-keit"."""
    return word.lower().endswith(tuple(listed("names", "word_endings")))


@lru_cache(maxsize=1 << 14)
def is_ordinary(word: str) -> bool:
    """Whether it is a word of the language, though it may be a surname too."""
    return (COMMON in roles(word) or has_word_ending(word)) and not is_given(word)


def is_only_ordinary(word: str) -> bool:
    """Whether it is a word of the language, and no known surname."""
    return is_ordinary(word) and FAMILY not in roles(word)


@cache
def listed(section: str, name: str) -> frozenset[str]:
    return frozenset(table("fields")[section][name])


def phrases(section: str, *names: str) -> str:
    """A pattern for any phrase of the named lists."""
    return any_of(phrase for name in names for phrase in listed(section, name))
