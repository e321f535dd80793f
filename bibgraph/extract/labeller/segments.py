"""Cuts entries, notes and prose into labelled segments."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, starmap
from typing import NamedTuple

import numpy as np

from bibgraph.extract.labeller.cascade import scores
from bibgraph.extract.labeller.network import FAMILY, LABELS, OPENS, Matrix, softmax
from bibgraph.extract.labeller.tokens import Tokens, tokenize
from bibgraph.read.document import Run

MAX_LENGTH = 20_000  # characters; the rest of a longer reference is not read
NAMING = ("author", "person")
FIRST_NAME_WORDS = 3
SURE_OF_END = 0.65  # the chance of the label that follows a title
SURE_OF_FAMILY = 0.4  # log odds

_LIST_LABEL = re.compile(
    r"\s*(?:(?:\[(?!\d{4}\])[^\]\s]{1,12}\]|\(\d{1,3}\)|\d{1,3}[.)](?!\d)|[•*▪⁰¹²³⁴-⁹]+)\s*"
    r"|\d{1,3}\s+(?=[^\W\d]))?"
)
# Some lists put the key before the reference: "Lewis 1973 = D. Lewis, Counterfactuals".
_KEY = re.compile(
    r"(?P<names>(?P<surname>[^\W\d]{3,30})[^\d(:]{0,50}?) (?P<year>\d{4}[a-z]?)\s?[:=–—-]?\s"
)
_KEY_REACH = 40  # characters after a key in which its surname stands again


class Segment(NamedTuple):
    """Part of a string: ``text`` is ``string[start:end]``.

    The label is one of `network.LABELS`. Editors who open a reference count as its author.
    """

    label: str
    start: int
    end: int
    text: str
    opens: bool = False  # a citation begins here
    chance: float = 1.0  # that the label is right, averaged over the tokens
    families: tuple[tuple[int, int], ...] = ()  # among names, each word that is surely a surname's


class Stretch(NamedTuple):
    """``text[start:end]``, to be labelled. The runs count from the start of `text`."""

    text: str
    start: int
    end: int
    runs: Sequence[Run] = ()


# Tokens of one label: the first and the stop within their text, the label, whether they open a
# citation, their mean chance, and for names each one's log odds of being a surname's.
_Alike = tuple[int, int, str, bool, float, list[float]]


def _alike(logits: Matrix, texts: Sequence[range], entry: bool) -> Iterator[list[_Alike]]:
    labels = logits[:, :OPENS].argmax(axis=1)
    opens = (logits[:, OPENS] > 0) & (not entry)
    begins = opens.copy()
    begins[[text.start for text in texts]] = True
    begins[1:] |= labels[1:] != labels[:-1]
    firsts = begins.nonzero()[0]
    totals = np.add.reduceat(softmax(logits).max(axis=1), firsts).tolist()
    edges = pairwise([*firsts.tolist(), len(labels)])
    found = zip(edges, labels[firsts].tolist(), opens[firsts].tolist(), totals, strict=True)
    odds = logits[:, FAMILY]
    for text in texts:
        own = []
        for (first, stop), number, opening, total in found:
            label, chance = LABELS[number], total / (stop - first)
            family = odds[first:stop].tolist() if label in NAMING else []
            own.append((first - text.start, stop - text.start, label, opening, chance, family))
            if stop == text.stop:
                break
        yield own


def _families(tokens: Tokens, odds: list[float], first: int) -> tuple[tuple[int, int], ...]:
    """Counted from the segment's start. There are none if one of the first words is in doubt."""
    if min(map(abs, odds[:FIRST_NAME_WORDS])) < SURE_OF_FAMILY:
        return ()
    own, zero = (n for n, value in enumerate(odds, first) if value > 0), tokens.starts[first]
    return tuple((tokens.starts[n] - zero, tokens.ends[n] - zero) for n in own)


def _segments(stretch: Stretch, tokens: Tokens, groups: list[_Alike]) -> list[Segment]:
    found: list[Segment] = []
    text, shift = stretch.text, stretch.start
    for first, stop, label, opens, chance, odds in groups:
        start, end = shift + tokens.starts[first], shift + tokens.ends[stop - 1]
        families = _families(tokens, odds, first) if odds else ()
        part = Segment(label, start, end, text[start:end], opens, chance, families)
        if found and found[-1].label == "title" and _continues_title(found[-1], part):
            found[-1] = found[-1]._replace(end=end, text=text[found[-1].start : end])
        else:
            found.append(part)
    return found


def _continues_title(title: Segment, part: Segment) -> bool:
    """A title seldom ends with no mark, so it takes a sure label to end it there."""
    unmarked = title.text[-1].isalpha() and part.text[0].isalpha()
    return unmarked and (part.label == "title" or part.chance < SURE_OF_END) and not part.opens


def label_stretches(stretches: Sequence[Stretch], entry: bool = False) -> list[list[Segment]]:
    """The segments of each stretch. `entry` says that each is one reference."""
    tokenized = [
        tokenize(text[start:end], [(a - start, b - start, face) for a, b, face in runs], entry)
        for text, start, end, runs in stretches
    ]
    ends = accumulate((len(tokens.starts) for tokens in tokenized), initial=0)
    texts = list(filter(None, starmap(range, pairwise(ends))))
    if not texts:
        return [[] for _ in stretches]
    logits = scores(np.concatenate([tokens.rows for tokens in tokenized]), texts)
    groups = _alike(logits, texts, entry)
    return [
        _segments(stretch, tokens, next(groups)) if tokens.starts else []
        for stretch, tokens in zip(stretches, tokenized, strict=True)
    ]


def label_references(references: Sequence[tuple[str, Sequence[Run]]]) -> list[list[Segment]]:
    """The labelled parts of each reference, in order, without its list label ("[12]")."""
    whole, keyed = [], {}
    for n, (text, runs) in enumerate(references):
        label = _LIST_LABEL.match(text)
        whole.append(Stretch(text, label.end() if label else 0, MAX_LENGTH, runs))
        key = _KEY.match(text, whole[-1].start)
        if key and key["surname"].lower() in text[key.end() : key.end() + _KEY_REACH].lower():
            keyed[n] = key
    rests = [whole[n]._replace(start=key.end()) for n, key in keyed.items()]
    found = label_stretches(whole + rests, entry=True)
    for (n, key), rest in zip(keyed.items(), found[len(whole) :], strict=True):
        if [part.label for part in rest[:2]] == ["author", "title"]:
            names = rest[0].text.strip(" .,:").lower()
            if " " in names and key["surname"].lower() in names:
                before = Segment("other", *key.span("names"), key["names"])
                found[n] = [before, Segment("date", *key.span("year"), key["year"]), *rest]
    return found[: len(whole)]
