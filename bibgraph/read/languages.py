"""Which language a page is in, by its commonest words or its script."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from bibgraph.lexicon import table, words
from bibgraph.read import tesseract

FEWEST_WORDS = 4  # of a language's commonest, to tell it by
LEAD = 2.0  # over the next language
WORTH_A_WARNING = 1 / 3  # of a file's pages


@cache
def _by_word() -> dict[str, str]:
    known = table("languages").items()
    return {word: code for code, about in known for word in about.get("words", "").split()}


def language_of(text: str) -> str | None:
    """The text may have been read in another language, so accents count for nothing."""
    votes = Counter(filter(None, map(_by_word().get, words(text))))
    (best, most), (_, second) = [*votes.most_common(2), ("", 0), ("", 0)][:2]
    return best if most >= max(FEWEST_WORDS, LEAD * second) else None


def written_in(script: str) -> str | None:
    known = table("languages").items()
    return next((code for code, about in known if about.get("script") == script), None)


def first_guess() -> str:
    installed = [code for code in tesseract.languages() if code != "osd"]
    return "eng" if "eng" in installed or not installed else installed[0]


def missing(seen: Sequence[str | None]) -> list[str]:
    """A warning for each language that many of these pages are in, and Tesseract lacks."""
    return [
        f"it seems to be in {table('languages')[code]['name']}, which Tesseract lacks, so it may "
        f"be misread. {tesseract.how_to_install(code)}"
        for code, pages in Counter(seen).most_common()
        if code and code not in tesseract.languages() and pages >= WORTH_A_WARNING * len(seen)
    ]
