"""A page's picture before OCR: rendering it, cleaning it, and finding how its text lies."""

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from bibgraph.read.tesseract import Image

DPI = 300
THUMBNAIL_DPI = 72
MOST_PIXELS = 40e6  # larger pages are rendered more coarsely
LONGEST_SIDE = 20_000
WHITE, INK = 255, 150
SPECKLED = 100  # lone dark pixels on a page that needs cleaning

STEP, TILE = 3, 64  # every third pixel is looked at, in tiles of two thirds of an inch
INKED = (0.02, 0.4)  # the share of dark pixels in a tile of text
STRIPED = 1.5  # how much more such a tile varies across its lines than along them
SAMPLE_TILES = (3, 5)  # high and wide

DARK, LIGHT = 60, 220
GREY_SHARE = 0.08  # of the pixels, at most, lie between those in a black-and-white scan
STROKE, LETTERS = 9, 13  # steps: wider than any stroke, and about two letters
FAINTEST = 0.45  # contrast; what is fainter shows through from the back, and is not made black

SPREAD_SHAPE = 1.1  # width over height
GUTTER_ZONE = (0.38, 0.62)  # of the width
GUTTER_WIDTH = 13  # steps
BLANK = 0.15  # of the strokes that a column of pixels meets in the text


def rendered(page: pdfium.PdfPage, dpi: float = DPI) -> tuple[Image, float]:
    """The page without highlights and comments, and its pixels to a point."""
    width, height = page.get_size()
    most = min((MOST_PIXELS / (width * height)) ** 0.5, LONGEST_SIDE / max(width, height))
    scale = min(DPI / 72, most) * dpi / DPI
    bitmap = page.render(scale=scale, grayscale=True, draw_annots=False, may_draw_forms=False)
    return bitmap.to_numpy().copy(), scale


def evened(image: Image) -> Image:
    """Local contrast stretching, for the shadow and the faint print beside a book's fold.

    A black-and-white scan only loses the greys that rendering gave its edges.
    """
    grey = image[::STEP, ::STEP]
    if min(image.shape) < TILE:
        return image
    if np.mean((grey > DARK) & (grey < LIGHT)) < min(2 * np.mean(grey <= DARK), GREY_SHARE):
        return (image >= INK) * np.uint8(WHITE)
    from scipy.ndimage import grey_closing, minimum_filter, uniform_filter

    def enlarged(small: NDArray[np.floating]) -> NDArray[np.floating]:
        return small.repeat(STEP, 0).repeat(STEP, 1)[: image.shape[0], : image.shape[1]]

    paper = uniform_filter(grey_closing(grey, (STROKE, STROKE)).astype(np.float32), STROKE // 2)
    paper = np.maximum(paper, DARK)
    ink = uniform_filter(minimum_filter(grey / paper, LETTERS), LETTERS)
    gain = 1 / np.maximum(1 - ink, FAINTEST)
    darkness = (1 - image / enlarged(paper)) * enlarged(gain)
    return np.asarray(WHITE * (1 - darkness.clip(0, 1)), dtype=np.uint8)


def despeckled(image: Image) -> Image:
    """Whiten specks of up to four pixels, which Tesseract would read as punctuation."""
    dark = (image < INK).astype(np.uint8)
    near, wide = _window_sums(dark, 1), _window_sums(dark, 2)
    specks = (dark > 0) & (near <= 4) & (near == wide)
    if np.count_nonzero(specks) > SPECKLED:
        image[specks] = WHITE
    return image


def _window_sums(values: Image, reach: int) -> Image:
    for axis in (0, 1):
        total = values.copy()
        for step in range(1, reach + 1):
            total += np.roll(values, step, axis) + np.roll(values, -step, axis)
        values = total
    return values


def _text_tiles(image: Image) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The tiles with level lines of text, and those with upright ones, by projection profiles."""
    ink = image[::STEP, ::STEP] < INK
    high, wide = ink.shape[0] // TILE, ink.shape[1] // TILE
    tiles = ink[: high * TILE, : wide * TILE].reshape(high, TILE, wide, TILE).swapaxes(1, 2)
    # In bands of four, which hide the strokes of letters but not the gaps between lines.
    rows, columns = (
        tiles.mean(axis).reshape(high, wide, TILE // 4, 4).mean(3).var(2) for axis in (3, 2)
    )
    share = tiles.mean((2, 3))
    text = (share > INKED[0]) & (share < INKED[1])
    return text & (rows > STRIPED * columns), text & (columns > STRIPED * rows)


def is_sideways(image: Image) -> bool:
    level, upright = _text_tiles(image)
    return bool(upright.sum() > 2 * level.sum())


def sample(image: Image) -> Image:
    """A few lines from where the page is fullest of text."""
    level, _ = _text_tiles(image)
    high, wide = np.minimum(SAMPLE_TILES, level.shape)
    if not level.size:
        return image
    counts = np.lib.stride_tricks.sliding_window_view(level, (high, wide)).sum((2, 3))
    top, left = (TILE * STEP * at for at in np.unravel_index(counts.argmax(), counts.shape))
    return image[top : top + high * TILE * STEP, left : left + wide * TILE * STEP]


def fold_of(image: Image) -> int | None:
    """Where the picture of an open book parts into its two pages."""
    if image.shape[1] < SPREAD_SHAPE * image.shape[0] or image.shape[1] < 2 * TILE * STEP:
        return None
    strokes = np.diff(image[::STEP, ::STEP] < INK, axis=0).sum(axis=0)
    strokes = np.convolve(strokes, np.ones(GUTTER_WIDTH), "same")
    first, last = (int(share * len(strokes)) for share in GUTTER_ZONE)
    fullest = min(strokes[:first].max(), strokes[last:].max())
    fold = first + int(strokes[first:last].argmin())
    return fold * STEP if strokes[fold] < BLANK * fullest else None
