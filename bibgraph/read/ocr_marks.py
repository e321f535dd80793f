"""What Tesseract misses or misreads on a page: labels and dashes in lists, and note marks."""

import numpy as np

from bibgraph.read import tesseract
from bibgraph.read.document import RAISE
from bibgraph.read.page_image import DPI, INK, WHITE
from bibgraph.read.tesseract import Image, Row, Word

# Shares of the type size:
MARK_RISE = 0.2  # a note mark clears the baseline
MARK_HEIGHT = 0.32  # and is taller than a quotation mark
LABEL_WIDTH = 3.0
LABEL_HEIGHT = 0.5
DASH_REACH, DASH_LENGTH, DASH_THICKNESS = 6.0, 1.4, 0.2

CROPS_A_ROW = 8


def mend(leaves: list[tuple[Image, list[Row]]], language: str) -> None:
    """Tesseract reads raised digits as quotes and asterisks, so they are cut out and read again.

    Starting it takes a while, so all of a page's small pictures share two runs.
    """
    labels: list[tuple[Row, Image, Word]] = []
    cuts: list[tuple[Word, tuple[Image, Image, Image]]] = []
    for image, rows in leaves:
        _read_dashes(image, rows)
        labels += _unread_labels(image, rows)
        cuts += [(w, cut) for r in rows for w in r.words if (cut := _cut_at_mark(image, r, w))]
    enlarged = [mark.repeat(2, 0).repeat(2, 1) for _, (_, mark, _) in cuts]
    digits = _read_crops(enlarged, language, "-c", "tessedit_char_whitelist=0123456789 ")
    marked = [(*found, mark) for found, mark in zip(cuts, digits, strict=True) if mark]
    sides = [side for _, (before, _, after), _ in marked for side in (before, after)]
    texts = _read_crops(sides + [picture for _, picture, _ in labels], language)
    for i, (word, _, mark) in enumerate(marked):
        word.text = texts[2 * i] + mark.translate(RAISE) + texts[2 * i + 1]
    for (row, _, label), text in zip(labels, texts[len(sides) :], strict=True):
        if text.strip("[]().").isdecimal():
            label.text = text + (row.words.pop(0).text if row.words[0].text == "." else "")
            row.words.insert(0, label)


def _read_dashes(image: Image, rows: list[Row]) -> None:
    """Tesseract takes the long dash that stands for the same author for a ruled line."""
    for row in rows:
        first = row.words[0]
        baseline, left = row.baseline(first.left), max(round(first.left - DASH_REACH * row.size), 0)
        top, bottom = (max(round(baseline + n * row.size), 0) for n in (-0.6, 0.15))
        thickness = (image[top:bottom, left : max(first.left - 1, 0)] < INK).sum(axis=0)
        thin = (thickness > 0) & (thickness <= DASH_THICKNESS * row.size)
        edges = np.flatnonzero(np.diff(thin, prepend=False, append=False))
        for start, end in edges.reshape(-1, 2)[::-1].tolist():
            near = len(thin) - end < row.size
            if start and near and end - start > DASH_LENGTH * row.size and "—" not in first.text:
                first.text = "———" + " " * first.text[0].isalnum() + first.text
                first.left = left + start


def _unread_labels(image: Image, rows: list[Row]) -> list[tuple[Row, Image, Word]]:
    """Tesseract may drop the numbers beside a list, taking their column for a picture."""
    unread = image.copy()
    for word in (word for row in rows for word in row.words):
        unread[max(word.top - 2, 0) : word.bottom + 2, max(word.left - 2, 0) : word.right + 2] = (
            WHITE
        )
    found = []
    for row in rows:
        right = row.words[0].left
        left, baseline = max(round(right - LABEL_WIDTH * row.size), 0), round(row.baseline(right))
        top = max(round(baseline - row.size), 0)
        picture = unread[top : round(baseline + row.size / 4), left:right]
        ys, xs = np.nonzero(picture < INK)
        if len(ys) and xs.min() > 0 and LABEL_HEIGHT < np.ptp(ys) / row.size < 1:
            found.append((row, picture, Word("", left + int(xs.min()), top, right, baseline, 0)))
    return found


def _cut_at_mark(image: Image, row: Row, word: Word) -> tuple[Image, Image, Image] | None:
    """The pictures of what stands before the word's raised glyphs, of them, and of the rest."""
    baseline = row.baseline((word.left + word.right) / 2)
    top = max(0, round(baseline - row.size))
    picture = image[top : round(baseline + row.size / 4), max(0, word.left - 1) : word.right + 1]
    ink = picture < INK
    edges = np.flatnonzero(np.diff(ink.any(axis=0), prepend=False, append=False))
    raised: list[tuple[int, int]] = []
    for left, right in edges.reshape(-1, 2):
        inked = np.flatnonzero(ink[:, left:right].any(axis=1))
        clear = baseline - top - inked[-1] > MARK_RISE * row.size
        if clear and len(inked) > MARK_HEIGHT * row.size:
            raised.append((left, right))
        elif raised:
            break
    if not raised:
        return None
    left, right = raised[0][0], raised[-1][1]
    return picture[:, :left], picture[:, left:right], picture[:, right:]


def _read_crops(crops: list[Image], language: str, *options: str) -> list[str]:
    """Read many small pictures in one run of Tesseract, pasted on a sheet as lines of words."""
    texts = [""] * len(crops)
    inked = [i for i, crop in enumerate(crops) if crop.size and crop.min() < INK]
    if not inked:
        return texts
    space = max(crops[i].shape[0] for i in inked)
    rows = [inked[i : i + CROPS_A_ROW] for i in range(0, len(inked), CROPS_A_ROW)]
    width = max(sum(crops[i].shape[1] + space for i in row) for row in rows) + space
    sheet = np.full(((2 * len(rows) + 1) * space, width), WHITE, np.uint8)
    centres = {}
    for place, row in enumerate(rows, 1):
        x, bottom = space, 2 * place * space
        for i in row:
            tall, wide = crops[i].shape
            sheet[bottom - tall : bottom, x : x + wide] = crops[i]
            centres[i] = x + wide / 2
            x += wide + space
    for paragraph in tesseract.read(sheet, language, DPI, "--psm", "6", *options):
        for word in (word for line in paragraph for word in line.words):
            row = rows[min(max(0, word.bottom - space) // (2 * space), len(rows) - 1)]
            middle = (word.left + word.right) / 2
            texts[min((abs(centres[i] - middle), i) for i in row)[1]] += word.text
    return texts
