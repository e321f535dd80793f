"""PDFs that hold only pictures of pages, as a scanner makes them."""

import io
import math

import numpy as np
import pypdfium2 as pdfium


def scanned(data, dpi=300, degrees=0.0, speckle=0.0):
    """The PDF rasterised, turned by some degrees, and with this share of its pixels blackened."""
    chance = np.random.default_rng(0)
    with pdfium.PdfDocument(data) as source, pdfium.PdfDocument.new() as scan:
        for page in source:
            bitmap = page.render(scale=dpi / 72, grayscale=True)
            pixels = bitmap.to_numpy()
            if speckle:
                pixels[chance.random(pixels.shape) < speckle] = 0
            picture = pdfium.PdfImage.new(scan)
            picture.set_bitmap(bitmap)
            width, height = page.get_size()
            sideways = abs(math.sin(math.radians(degrees))) > 0.5
            size = (height, width) if sideways else (width, height)
            centred = pdfium.PdfMatrix().translate(-0.5, -0.5).scale(width, height)
            picture.set_matrix(centred.rotate(degrees).translate(size[0] / 2, size[1] / 2))
            copy = scan.new_page(*size)
            copy.insert_obj(picture)
            copy.gen_content()
        saved = io.BytesIO()
        scan.save(saved)
    return saved.getvalue()
