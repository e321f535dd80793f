"""Pictures of a PDF's scanned pages, turned and straightened as their lines were."""

import struct
import zlib
from contextlib import closing
from dataclasses import dataclass

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from scipy.ndimage import affine_transform

from bibgraph.read.document import Line, Page

DPI = 130
LONGEST_SIDE = 2200  # pixels
WHITE = 255
PAPER = 0.88  # of the commonest brightness; anything lighter is whitened, and so compresses
INK = 0.7 * WHITE
LETTER_HEIGHT = 0.6  # type sizes


@dataclass(frozen=True, slots=True)
class Picture:
    pixels: NDArray[np.uint8]
    scale: float  # pixels to a point

    def gaps(self, line: Line) -> list[tuple[float, float]]:
        """From where to where the line has no ink, the widest gap first."""
        box = (line.baseline - LETTER_HEIGHT * line.size, line.baseline, line.left, line.right)
        top, bottom, left, right = (max(round(edge * self.scale), 0) for edge in box)
        inked = np.flatnonzero((self.pixels[top:bottom, left:right] < INK).any(axis=0)) + left
        steps = np.diff(inked)
        widest = np.argsort(-steps, kind="stable")[: np.count_nonzero(steps > 1)]
        return [((inked[n] + 1) / self.scale, inked[n + 1] / self.scale) for n in widest]

    def png(self) -> bytes:
        """In 16 greys, two pixels to a byte."""
        greys = np.pad(self.pixels >> 4, ((0, 0), (0, self.pixels.shape[1] % 2)))
        rows = np.pad(greys[:, ::2] << 4 | greys[:, 1::2], ((0, 0), (1, 0)))  # 0: no filter
        height, width = self.pixels.shape
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", width, height, 4, 0, 0, 0, 0),
            b"IDAT" + zlib.compress(rows.tobytes()),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
        )


def picture_of(data: bytes, page: Page) -> Picture | None:
    """None if PDFium cannot draw the page, or draws it blank."""
    scale = min(DPI / 72, LONGEST_SIDE / max(page.width, page.height))
    try:
        with pypdfium2.PdfDocument(data) as pdf, closing(pdf[page.number - 1]) as source:
            drawn = source.render(scale=scale, rotation=90 * (page.turns % 4), grayscale=True)
            pixels = drawn.to_numpy().astype(np.float32)
    except pypdfium2.PdfiumError:
        return None
    if pixels.min() >= INK:
        return None
    if page.tilt:
        back = np.array([[1, -page.tilt], [page.tilt, 1]])
        middle = np.array(pixels.shape) / 2
        pixels = affine_transform(pixels, back, middle - back @ middle, order=1, cval=WHITE)
    paper = PAPER * max(float(np.median(pixels)), WHITE / 2)
    return Picture(np.minimum(pixels * (WHITE / paper), WHITE).astype(np.uint8), scale)
