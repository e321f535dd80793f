"""The scanned pages of one PDF, from the cache or read on all cores.

PDFium is not thread-safe, so the calling thread renders the pages. Other threads run Tesseract.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from functools import cache, partial
from pathlib import Path

import pypdfium2 as pdfium

from bibgraph.errors import UnreadableError
from bibgraph.read import ocr_cache, ocr_page, tesseract
from bibgraph.read.ocr import NeedsOcr, Pace
from bibgraph.read.ocr_cache import Reading
from bibgraph.read.page_image import THUMBNAIL_DPI, rendered
from bibgraph.read.tesseract import Image

SAMPLED = (0.5, 0.25, 0.75)  # places in the file at which its language is looked for


def read_scans(data: bytes, numbers: Sequence[int], language: str, pace: Pace) -> list[Reading]:
    found = []
    try:
        with pdfium.PdfDocument(data) as pdf:
            for reading in _readings(pdf, numbers, language, pace):
                found.append(reading)
                pace.tell(len(numbers) - len(found))
    except pdfium.PdfiumError as error:
        raise UnreadableError(f"its pages cannot be rendered for OCR: {error}") from error
    return sorted(found, key=lambda reading: reading.page.number)


def _readings(
    pdf: pdfium.PdfDocument, numbers: Sequence[int], language: str, pace: Pace
) -> Iterator[Reading]:
    habits = cache(partial(_habits, pdf, numbers, language))
    running: set[Future[Reading]] = set()
    pool = ThreadPoolExecutor(pace.threads or 1)
    try:
        for done, number in enumerate(numbers):
            with closing(pdf[number - 1]) as page:
                thumbnail = tesseract.portable(rendered(page, THUMBNAIL_DPI)[0])
                entry = ocr_cache.entry_for(thumbnail, language)
                if reading := ocr_cache.load(entry, number):
                    yield reading
                    continue
                if not pace.threads:
                    raise NeedsOcr(len(numbers) - done)
                image, scale = rendered(page)
            running.add(pool.submit(_read, image, scale, number, habits(), entry))
            while len(running) > pace.threads:  # one page waits, rendered, for a free thread
                yield from _finished(running)
        while running:
            yield from _finished(running)
    finally:
        pool.shutdown(cancel_futures=True)


def _finished(running: set[Future[Reading]]) -> list[Reading]:
    done, _ = wait(running, return_when=FIRST_COMPLETED)
    running -= done
    return [future.result() for future in done]


def _read(image: Image, scale: float, number: int, habits: ocr_page.Habits, entry: Path) -> Reading:
    reading = ocr_page.read_page(image, scale, number, habits)
    ocr_cache.save(entry, reading)
    return reading


def _habits(pdf: pdfium.PdfDocument, numbers: Sequence[int], language: str) -> ocr_page.Habits:
    def images() -> Iterator[Image]:
        for number in dict.fromkeys(numbers[int(share * len(numbers))] for share in SAMPLED):
            with closing(pdf[number - 1]) as page:
                yield rendered(page)[0]

    return ocr_page.habits_of(images(), language)
