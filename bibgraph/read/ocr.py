"""Pages with no readable text layer go through Tesseract and come back as positioned lines."""

import re
from collections.abc import Sequence

from bibgraph.read.document import Page
from bibgraph.settings import Settings

FEWEST_LETTERS = 20  # a page number or a library's stamp is no text layer
SAMPLE_LINES = 12
LARGEST_GARBLED_SHARE = 0.3
FEWEST_GARBLED = 25

_LETTER = re.compile(r"[^\W\d_]")
# What fonts with no character map give: control codes, private-use and replacement characters.
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]|\(cid:\d+\)")
_LATIN_WORD = re.compile(r"[A-Za-z]{5,}")
_VOWELS = re.compile(r"[aeiouy]", re.IGNORECASE)
LEAST_VOWEL_SHARE = 0.2  # European prose has twice this
FEWEST_LATIN_LETTERS = 200


def needs_ocr(page: Page) -> bool:
    """Whether the page's text layer is missing or garbled, judged by a sample of its lines."""
    sample = " ".join(line.text for line in page.lines[:: len(page.lines) // SAMPLE_LINES or 1])
    garbled = sum(map(len, _UNMAPPED.findall(sample)))
    if garbled > max(FEWEST_GARBLED, LARGEST_GARBLED_SHARE * len(sample)):
        return True
    latin = "".join(_LATIN_WORD.findall(sample))
    if len(latin) >= FEWEST_LATIN_LETTERS:  # a wrong map shifts letters, and the vowels are lost
        return len(_VOWELS.findall(latin)) < LEAST_VOWEL_SHARE * len(latin)
    if len(latin) >= FEWEST_LETTERS:
        return False
    return sum(len(_LETTER.findall(line.text)) for line in page.lines) < FEWEST_LETTERS


def recognise(data: bytes, numbers: Sequence[int], settings: Settings) -> list[Page]:
    """Read these pages (from 1) of a PDF from their images. Lines come in no set order."""
    from bibgraph.read.scan import read_scans  # NumPy is slow to import, and few files need it

    return read_scans(data, numbers, settings.ocr_language)
