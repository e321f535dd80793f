"""Names, titles, journals and words for the grammar to set again in its styles."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable

from bibgraph.extract.labeller import vectors
from bibgraph.extract.labeller.training.corpus import Example
from bibgraph.extract.labeller.training.words import faker_names
from bibgraph.works.names import parse_names

NAMES_A_COUNTRY = 400
_LANGUAGES = {
    "some-title": r"the|of|and|for|on|to",
    "some-german-title": r"der|und|im|zur|das",
    "some-french-title": r"les|des|du|et|au",
    "some-italian-title": r"di|della|nel|nella|il|dei",
    "some-spanish-title": r"y|el|los|las|da|do",
}
_MARKUP = re.compile(r"[{}<>]")


def _of_title(text: str) -> Iterable[tuple[str, str]]:
    found = (rule for rule, words in _LANGUAGES.items() if re.search(rf"(?i)\b(?:{words})\b", text))
    rule = next(found, "some-other-title")
    yield rule, text
    if rule != "some-title":
        yield "some-other-title", text
        return
    yield from (("some-word", word) for word in re.findall(r"(?<!\S)[a-z]{4,}\b", text.lower()))
    if text[1:].islower() and len(text) < 60:
        yield "some-term", text.lower()


def _of_example(example: Example) -> Iterable[tuple[str, str]]:
    labels = [label for label, _ in example]
    if any(_MARKUP.search(text) for _, text in example):
        return
    if labels[0] == "author" and "date" in labels:
        yield "some-reference", "".join(f"<{k}>{text}" for k, text in example).rstrip(" .,;")
    for label, text in example:
        text = re.sub(r"^(?:[Ii]n|dans)\b ?:? ", "", text).strip(" .,;:\"“”«»‘’'()")
        if not text[:1].isupper() or re.search(r"[()\[\]“”«»\"]", text):
            continue
        if label == "container" and not re.search(r"\d|,", text):
            yield "some-journal" if "volume" in labels else "some-book", text
        elif label == "title" and len(text) < 160 and ". " not in text:
            yield from _of_title(text)
        elif label in ("publisher", "place") and len(text) < 40 and ":" not in text:
            yield f"some-{label}", text
        elif label == "author" and len(text) < 70:
            yield "some-authors", text
            for name in parse_names(text):
                if name.given and name.family.isalpha():
                    yield "last-name", name.family
                if name.given.isalpha() and name.given[1:].islower():
                    yield "first-name", name.given


def pools(examples: Iterable[Example], rng: random.Random) -> dict[str, list[str]]:
    found = defaultdict(set)
    for example in examples:
        for rule, text in _of_example(example):
            found[rule].add(text)
    for word in vectors.load()[0]:
        if len(word) > 3 and word.isalpha() and word[1:].islower():
            found["known-name" if word[0].isupper() else "known-word"].add(word)
    rules = {rule: sorted(texts) for rule, texts in found.items()}
    for kind in ("first", "last"):
        drawn = [
            name for names in faker_names(kind) for name in rng.choices(names, k=NAMES_A_COUNTRY)
        ]
        own = rules.get(f"{kind}-name") or drawn
        rules[f"{kind}-name"] = drawn + rng.choices(own, k=len(drawn))
    rules["spanish-name"] = faker_names("last", "es_ES")[0]
    return rules
