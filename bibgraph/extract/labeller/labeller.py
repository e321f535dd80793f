"""Labels the parts of a reference string with a trained conditional random field."""

import re
import threading
from functools import cache
from typing import Any, NamedTuple

import pycrfsuite

from bibgraph.extract.labeller.features import features
from bibgraph.extract.labeller.tokens import tokenize
from bibgraph.lexicon import DATA

MODEL_FILE = DATA / "fields.crfsuite"
MAX_LENGTH = 20_000  # characters; the rest of a longer string is not read

# The model's tags are labels, with FIRST before those that begin a segment. A date that precedes
# the title has a label of its own, so that the model remembers that the title is still to come.
FIRST, EARLY_DATE = "^", "year"

_LIST_LABEL = re.compile(
    r"\s*(?:(?:\[(?!\d{4}\])[^\]\s]{1,12}\]|\(\d{1,3}\)|\d{1,3}[.)](?!\d)|[•*▪⁰¹²³⁴-⁹]+)\s*"
    r"|\d{1,3}\s+(?=[^\W\d]))?"
)
# Some lists put the key before the reference: "Lewis 1973 = D. Lewis, Counterfactuals".
_KEY = re.compile(
    r"(?P<names>(?P<surname>[^\W\d]{3,30})[^\d(:]{0,50}?) (?P<year>\d{4}[a-z]?)\s?[:=–—-]?\s"
)
_LOCK = threading.Lock()  # a tagger holds the string that it is working on


class Segment(NamedTuple):
    """Part of a string: ``text`` is ``string[start:end]``.

    The label is one of author, editor, translator, date, title, container, volume, pages, edition,
    publisher, place, note and other (commentary). Editors who open a reference count as its author.
    """

    label: str
    start: int
    end: int
    text: str


@cache
def _tagger() -> tuple[Any, bytes]:
    model = MODEL_FILE.read_bytes()  # the tagger reads these bytes in place, so they must be kept
    tagger = pycrfsuite.Tagger()
    tagger.open_inmemory(model)
    return tagger, model


def segments(text: str) -> list[Segment]:
    """The labelled parts of one reference, in order, without its list label ("[12]")."""
    label = _LIST_LABEL.match(text)
    offset = label.end() if label else 0
    key = _KEY.match(text, offset)
    if key and key["surname"].lower() in text[key.end() : key.end() + 40].lower():
        rest = _tagged(text, key.end())
        named = len(rest) > 1 and rest[0].label == "author" and rest[1].label == "title"
        if (
            named
            and " " in rest[0].text.strip(" .,:")
            and key["surname"].lower() in rest[0].text.lower()
        ):
            return [
                Segment("other", *key.span("names"), key["names"]),
                Segment("date", *key.span("year"), key["year"]),
                *rest,
            ]
    return _tagged(text, offset)


def _tagged(text: str, offset: int) -> list[Segment]:
    starts, tokens = tokenize(text[offset:MAX_LENGTH])
    if not tokens:
        return []
    rows = features(tokens)
    with _LOCK:
        tags: list[str] = _tagger()[0].tag(rows)
    names = [tag.lstrip(FIRST) for tag in tags]
    firsts = [i for i, name in enumerate(names) if not i or name != names[i - 1]]
    found = []
    for first, stop in zip(firsts, [*firsts[1:], len(names)], strict=True):
        start, end = offset + starts[first], offset + starts[stop - 1] + tokens[stop - 1].length
        name = "date" if names[first] == EARLY_DATE else names[first]
        found.append(Segment(name, start, end, text[start:end]))
    return found
