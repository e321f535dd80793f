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


def highlighted(data):
    """The pages in reverse order, with a highlight over the first."""
    with pdfium.PdfDocument(data) as pdf, pdfium.PdfDocument.new() as copy:
        copy.import_pages(pdf, list(range(len(pdf)))[::-1])
        page = copy[0]
        mark = pdfium.raw.FPDFPage_CreateAnnot(page, pdfium.raw.FPDF_ANNOT_HIGHLIGHT)
        pdfium.raw.FPDFAnnot_SetRect(mark, pdfium.raw.FS_RECTF(10, 100, 200, 70))
        pdfium.raw.FPDFAnnot_SetColor(mark, 0, 255, 200, 0, 255)
        corners = pdfium.raw.FS_QUADPOINTSF(10, 100, 200, 100, 10, 70, 200, 70)
        pdfium.raw.FPDFAnnot_AppendAttachmentPoints(mark, corners)
        pdfium.raw.FPDFPage_CloseAnnot(mark)
        copy.save(saved := io.BytesIO())
    return saved.getvalue()
