"""Reads the public labelled strings and brings their labels into line with the labeller's."""

import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from bibgraph.works.dates import YEAR

Example = list[tuple[str, str]]  # (label, text); the texts run together give the string
CITE = "cite"  # labels an empty text where a citation begins

_RENAMED = {"location": "place", "url": "note", "doi": "note"}
# Sets that repeat one style thousands of times are sampled.
_MOST = {"grobid-science": 1500, "venice": 2200}
_BACK = re.compile(r"\bcit\.")
_LINK = re.compile(r"https?:|www\.")


def _is_sound(example: Example) -> bool:
    """False for the kinds of slip that are common in the public labels."""
    labels = [label for label, _ in example]
    if not labels or labels.count("title") > 1 or "author" in labels[1:]:
        return False
    for label, text in example:
        text = text.rstrip()
        if label in ("author", "editor", "translator") and re.search(r"\d|https?:", text):
            return False
        if label == "editor" and len(text.split()) < 2:
            return False
        if label in ("title", "container", "publisher", "place") and _LINK.search(text):
            return False
        if label in ("publisher", "place") and YEAR.search(text):
            return False
        if label == "title" and re.search(r"[.,] [Ii]n:|[”»\"][.,]? [A-Z].*\w\.$|, \d{4}\.", text):
            return False
    return True


def _example(segments: list[list[str]]) -> Example:
    example = [(_RENAMED.get(label, label), text) for label, text in segments if label != "marker"]
    labels = [label for label, _ in example]
    if labels[:1] == ["editor"] or labels[:2] in (["publisher", "title"], ["publisher", "date"]):
        example[0] = ("author", example[0][1])
    return [
        ("back" if label == "note" and _BACK.search(text) else label, f"{text} ")
        for label, text in example
    ]


def read_examples(folder: Path, rng: random.Random) -> Iterator[Example]:
    """The sound examples in the folder's ``*.jsonl`` files."""
    for path in sorted(folder.glob("*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            examples = [_example(json.loads(line)["segments"]) for line in lines]
        sound = list(filter(_is_sound, examples))
        rng.shuffle(sound)
        yield from sound[: _MOST.get(path.stem)]
