"""From one page's picture to its lines: which way up, in which language, and how crooked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median

import numpy as np

from bibgraph.read import languages, tesseract
from bibgraph.read.document import Line, Page
from bibgraph.read.ocr_cache import Reading
from bibgraph.read.ocr_marks import mend
from bibgraph.read.page_image import DPI, INK, despeckled, evened, fold_of, is_sideways, sample
from bibgraph.read.tesseract import Image, Row

LEAST_CONFIDENCE = 55  # below it, the page may be upside down or in another script
NOISE = 30

# Shares of the type size:
GUTTER = 1.2
SAME_SIZE = 0.09


@dataclass(frozen=True, slots=True)
class Habits:
    """What holds for most pages of a file."""

    language: str
    recognised: bool  # and not stated by the user
    turns: int = 1  # quarter turns anticlockwise for a page that lies on its side


@dataclass(frozen=True, slots=True)
class _Leaf:
    """A page of the book. A picture may show two."""

    image: Image
    left: int  # in the whole picture
    paragraphs: list[list[Row]]

    @property
    def rows(self) -> list[Row]:
        return [row for paragraph in self.paragraphs for row in paragraph]

    @property
    def skew(self) -> float:
        return median([row.slope for row in self.rows for _ in row.words] or [0.0])

    def without_noise(self) -> "_Leaf":
        paragraphs = (rows for rows in self.paragraphs if not _is_noise(rows))
        return replace(self, paragraphs=[[r for r in rows if r.upright] for rows in paragraphs])


@dataclass(frozen=True, slots=True)
class _Attempt:
    turns: int
    language: str
    leaves: list[_Leaf]

    @property
    def confidence(self) -> float:
        rows = [row for leaf in self.leaves for row in leaf.rows]
        return fmean([word.confidence * row.upright for row in rows for word in row.words] or [0])

    @property
    def text(self) -> str:
        return " ".join(w.text for leaf in self.leaves for row in leaf.rows for w in row.words)


def habits_of(images: Iterable[Image], language: str) -> Habits:
    """From a few lines of the first of these pages that tells."""
    recognised = language == "auto"
    language = languages.first_guess() if recognised else language
    tesseract.require(language)
    for image in images:
        sideways = is_sideways(image)
        if image.min() > INK or not (recognised or sideways):
            continue
        for turns in (1, 3) if sideways else (0,):
            lines = sample(np.rot90(image, turns))
            leaf = _Leaf(lines, 0, tesseract.read(lines, language, DPI, "--psm", "6"))
            tried = _Attempt(turns, language, [leaf])
            if tried.confidence >= LEAST_CONFIDENCE:
                seems = languages.language_of(tried.text) if recognised else None
                if seems or not recognised:
                    known = seems if seems and seems in tesseract.languages() else language
                    return Habits(known, recognised, turns or 1)
                break
    return Habits(language, recognised)


def read_page(image: Image, scale: float, number: int, habits: Habits) -> Reading:
    image = despeckled(evened(image))
    height, width = (side / scale for side in image.shape)
    if image.min() > INK:
        return Reading(Page(number, width, height, [], scanned=True), habits.language)
    found, seems = _best_attempt(image, scale * 72, habits)
    leaves = [leaf.without_noise() for leaf in found.leaves]
    mend([(leaf.image, leaf.rows) for leaf in leaves], found.language)
    lines = [line for leaf in leaves for line in _lines(leaf, scale, number)]
    tilt = -fmean(leaf.skew for leaf in leaves)
    size = (height, width) if found.turns % 2 else (width, height)
    page = Page(number, *size, lines, scanned=True, turns=-found.turns, tilt=tilt)
    return Reading(page, found.language, seems)


def _is_noise(rows: list[Row]) -> bool:
    """The edge of a shadow or a picture, read as one line of letters."""
    return len(rows) == 1 and max(word.confidence for word in rows[0].words) < NOISE


def _best_attempt(image: Image, dpi: float, habits: Habits) -> tuple[_Attempt, str | None]:
    """Also gives the language that the page seems to be in."""
    found = _attempt(image, dpi, habits.turns * is_sideways(image), habits.language)
    if found.text and found.confidence < LEAST_CONFIDENCE:
        turns, script = tesseract.orientation(image) or (found.turns, "")
        wanted = languages.written_in(script) if habits.recognised else None
        language = wanted if wanted and wanted in tesseract.languages() else found.language
        if (turns, language) != (found.turns, found.language):
            other = _attempt(image, dpi, turns, language)
            found = max(found, other, key=lambda tried: tried.confidence)
        lacking = wanted not in tesseract.languages() and not languages.language_of(found.text)
        if wanted and (wanted == found.language or lacking):
            return found, wanted
    seems = languages.language_of(found.text) if habits.recognised else None
    if seems != found.language and seems in tesseract.languages():
        # With the file's language too, which the names in a foreign bibliography may be in.
        found = _attempt(image, dpi, found.turns, f"{seems}+{found.language}")
    return found, seems


def _attempt(image: Image, dpi: float, turns: int, language: str) -> _Attempt:
    """The two pages of an open book are read apart, since each is crooked in its own way."""
    image = np.rot90(image, turns)
    fold = fold_of(image)
    halves = [(image[:, :fold], 0), (image[:, fold:], fold)] if fold else [(image, 0)]
    leaves = [_Leaf(half, left, tesseract.read(half, language, dpi)) for half, left in halves]
    return _Attempt(turns, language, leaves)


def _lines(leaf: _Leaf, scale: float, number: int) -> Iterator[Line]:
    """Lines where they would stand on a straight page, cut at gaps as wide as a gutter."""
    middle_y, middle_x = leaf.image.shape[0] / 2, leaf.image.shape[1] / 2
    skew = leaf.skew
    for rows in filter(None, leaf.paragraphs):
        usual = median(row.size for row in rows for _ in row.words)
        for row in rows:
            size = usual if abs(row.size - usual) < SAME_SIZE * usual else row.size
            words = row.words
            gaps = (b.left - a.right for a, b in pairwise(words))
            cuts = [i for i, gap in enumerate(gaps, 1) if gap > GUTTER * size]
            for start, end in pairwise([0, *cuts, len(words)]):
                left, right = words[start].left, words[end - 1].right
                x = (left + right) / 2
                y = row.baseline(x)
                shift = leaf.left + skew * (y - middle_y)
                yield Line(
                    " ".join(word.text for word in words[start:end]),
                    number,
                    left=(left + shift) / scale,
                    right=(right + shift) / scale,
                    baseline=(y - skew * (x - middle_x)) / scale,
                    size=round(size / scale, 1),
                )
