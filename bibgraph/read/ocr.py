"""Pages with no readable text layer go through Tesseract and come back as positioned lines."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from bibgraph.limits import all_cores
from bibgraph.read.document import Page
from bibgraph.settings import Settings

FEWEST_LETTERS = 20  # a page number or a library's stamp is no text layer
SAMPLE_LINES = 12
LARGEST_GARBLED_SHARE = 0.3
SPEAKABLE = 0.26  # of the characters are vowels; prose has 0.3, and a wrong map far fewer
IN_A_PAGE, IN_A_LINE = (25, 40), (0, 1)

_LETTER = re.compile(r"[^\W\d_]")
# What fonts with no character map give: control codes, private-use and replacement characters, and
# for TeX's bitmap fonts, dingbats.
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u2700-\u27bf\ue000-\uf8ff\ufffd]")
_LATIN_WORD = re.compile(r"\b[A-Za-z]{3,}\b")
_UNSPEAKABLE = re.compile(r"[^aeiouy ]{5}|\b[^aeiouy ]+\b")


@dataclass(frozen=True)
class Pace:
    """How OCR may run. None of it changes the result."""

    threads: int = field(default_factory=all_cores)  # with 0, only the cache is used
    tell: Callable[[int], None] = lambda left: None  # after each page, how many are left


class NeedsOcr(Exception):
    """There are no threads for OCR, and up to so many pages are not in the cache."""

    def __init__(self, pages: int) -> None:
        self.pages = pages


def is_garbled(text: str, fewest: tuple[int, int]) -> bool:
    """`fewest` is how many unmapped characters, or how many words, it takes to tell."""
    if "(cid:" in text:  # pdfminer.six's way of writing them
        text = re.sub(r"\(cid:\d+\)", "\ufffd", text)
    unmapped = 0 if text.isascii() and text.isprintable() else len(_UNMAPPED.findall(text))
    if unmapped > max(fewest[0], LARGEST_GARBLED_SHARE * len(text)):
        return True
    if sum(map(text.count, "aeiou")) > SPEAKABLE * len(text):
        return False
    words = _LATIN_WORD.findall(text)
    if len(words) < fewest[1]:
        return False
    odd = _UNSPEAKABLE.findall(" ".join(words).lower())  # a wrong map loses the vowels
    return len(odd) > LARGEST_GARBLED_SHARE * len(words)


def needs_ocr(page: Page) -> bool:
    """Whether the page's text layer is missing or garbled, judged by a sample of its lines."""
    sample = " ".join(line.text for line in page.lines[:: len(page.lines) // SAMPLE_LINES or 1])
    letters = (letter for line in page.lines for letter in _LETTER.finditer(line.text))
    return (
        is_garbled(sample, IN_A_PAGE) or len(list(islice(letters, FEWEST_LETTERS))) < FEWEST_LETTERS
    )


def recognise(
    data: bytes, numbers: Sequence[int], settings: Settings, pace: Pace | None = None
) -> tuple[list[Page], list[str]]:
    """Read these pages (from 1) of a PDF from their images. Lines come in no set order.

    Also gives warnings.
    """
    # NumPy is slow to import, and few files need it.
    from bibgraph.read.languages import missing
    from bibgraph.read.ocr_file import read_scans

    found = read_scans(data, numbers, settings.ocr_language, pace or Pace())
    return [r.page for r in found], missing([r.seems for r in found if r.page.lines])
