"""Sets an example as a page would give it: with italics, OCR's misreadings and cut ends."""

import random
import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bibgraph.extract.labeller.cascade import WINDOW
from bibgraph.extract.labeller.network import LABELS, Rows
from bibgraph.extract.labeller.tokens import tokenize
from bibgraph.extract.labeller.training.corpus import CITE, Example
from bibgraph.read.document import Run

WITH_FACES, SCANNED, CARELESS, CUT = 0.45, 0.22, 0.15, 0.15  # shares of the examples
MISREAD_FIELDS, CARELESS_FIELDS = 0.3, 0.2  # in those examples
UNKNOWN = -1
_NAMING = ("author", "editor", "translator", "person")
_FAMILY = re.compile("⟦([^⟧]*)⟧")
_MENTION = "mention"  # a title named in commentary: it is "other", but may be in italics
_MISREADINGS = [
    ("rn", "m"), ("m", "rn"), ("l", "1"), ("e", "c"), ("ü", "ii"), ("é", "i"), ("I", "l"),
    (".", ","), (",", "."), ("h", "b"), (":", ";"), (":", ""), (",", ""), (".", ""), ("19", "I9"),
    ("19", "l9"), ("]", "1"), ("–", " "), ("–", "-"), ("–", ""), (". ", "."), (", ", ","),
    ("(", "{"), ("a", "a "), ("t", " t"), ("i", "-"), ("o", "0"), ("”", '"'), ("“", '"'),
    ("’", "'"), ("‘", "'"), (",”", "/"), (")", " )"), (",", " ,"), (" (", "("), ("S", "5"),
    (".", " ."), ("n", "\\i"), ("”", ""), (" ", " R "), ("19", "1 9"), ("-", ""), ("fi", "fi "),
]  # fmt: skip
_CLOSING_MARK = re.compile("[,.:] $")
_WORD_START = re.compile(r"\w")


class Labelled(NamedTuple):
    rows: Rows
    labels: NDArray[np.int8]
    opens: NDArray[np.bool_]  # a citation
    family: NDArray[np.int8]  # 1 in a family name, 0 elsewhere among names, else UNKNOWN


def _misread(text: str, rng: random.Random) -> str:
    if rng.random() > MISREAD_FIELDS:
        return text
    possible = [pair for pair in _MISREADINGS if pair[0] in text.rstrip()]
    if not possible:
        return text
    right, wrong = rng.choice(possible)
    at = rng.choice([found.start() for found in re.finditer(re.escape(right), text)])
    return text[:at] + wrong + text[at + len(right) :]


def _careless(text: str, rng: random.Random) -> str:
    """With another mark at its end, as authors who follow no style have it."""
    if rng.random() > CARELESS_FIELDS or not (end := _CLOSING_MARK.search(text)):
        return text
    return text[: end.start()] + rng.choice([", ", ". ", " ", "; ", ": ", " , ", " - "])


def _runs(example: Example, starts: list[int], rng: random.Random) -> list[Run]:
    """Books and journals are in italics; in law reviews and in Italy, articles are instead.

    German lawyers set only the names so.
    """
    articles, small_names, latin = (rng.random() < share for share in (0.3, 0.2, 0.5))
    plain_titles = small_names and rng.random() < 0.6
    runs: list[Run] = []
    for n, (label, text) in enumerate(example):
        start, end = starts[n], starts[n + 1] - len(text) + len(text.rstrip())
        following = [later for later, _ in example[n + 1 : n + 3]]
        part = not {"container", "back"}.isdisjoint(following)
        if label == "title":
            italic = text[:1].isalnum() and (articles or not part)
        elif label == "container":
            italic = not articles or rng.random() < 0.5
            start += len(text) - len(re.sub(r"^(?i:in|dans|en):? ", "", text))
        elif label in ("other", "source") and rng.random() < 0.2 and text.strip():
            word = rng.choice(
                list(re.finditer(r"\S+(?: \S+ \S+)?" if label == "source" else r"\S+", text))
            )
            italic, start, end = True, start + word.start(), start + word.end()
        else:
            italic = label == _MENTION or (label == "back" and latin)
        if label == "author" and small_names:
            runs.append((start, end, rng.choice(["small caps", "italic"])))
        elif label in ("title", "container") and plain_titles:
            continue
        elif italic and rng.random() < 0.88:
            runs.append((start, end, "italic"))
    return runs


def _unmarked(example: Example) -> tuple[Example, list[int]]:
    """Without the marks round family names; and for each character, whether it is in one."""
    plain, family = [], []
    for label, text in example:
        parts = _FAMILY.split(text)
        known = label in _NAMING and len(parts) > 1
        family += [n % 2 if known else UNKNOWN for n, part in enumerate(parts) for _ in part]
        plain.append((label, "".join(parts)))
    return plain, family


def printed(example: Example, entry: bool, rng: random.Random) -> Labelled:
    if rng.random() < CARELESS:
        example = [(label, _careless(text, rng)) for label, text in example]
    if rng.random() < SCANNED:
        example = [(label, _misread(text, rng)) for label, text in example]
    elif entry and example[-1][1][-1:].isalnum() and rng.random() < 0.8:
        example = [*example[:-1], (example[-1][0], example[-1][1] + ".")]
    example, family = _unmarked(example)
    starts = [0, *accumulate(len(text) for _, text in example)]
    text = "".join(part for _, part in example)
    tokens = tokenize(text, _runs(example, starts, rng) if rng.random() < WITH_FACES else [], entry)
    numbers = [LABELS.index(label) if label in LABELS else 0 for label, _ in example]
    letters = [
        found.start() if (found := _WORD_START.search(text, start, end)) else start
        for start, end in zip(tokens.starts, tokens.ends, strict=True)
    ]
    labels = np.array([numbers[bisect_right(starts, at) - 1] for at in letters], np.int8)
    opens = np.zeros(len(letters) + 1, np.bool_)
    cited = [start for (label, _), start in zip(example, starts, strict=False) if label == CITE]
    if entry:
        opens[np.argmax(labels > LABELS.index("person")) if len(labels) else 0] = True
    else:
        opens[np.searchsorted(letters, cited)] = True
    first, last = 0, len(letters)
    if not entry and (last > WINDOW or rng.random() < CUT):
        first = rng.choice([0, rng.randrange(last // 2 + 1)])
        last = min(first + WINDOW, rng.choice([last, rng.randint((first + last + 1) // 2, last)]))
    kept = slice(first, min(last, first + WINDOW))
    return Labelled(
        tokens.rows[kept],
        labels[kept],
        opens[kept],
        np.array([family[at] for at in letters[kept]], np.int8),
    )
