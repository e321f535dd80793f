"""Writes labelled references in the styles that the public strings lack.

``styles.toml`` is the grammar. Titles, journals and publishers come from it and from the public
strings, and people from Faker.
"""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from bibgraph.extract.labeller.training.corpus import Example
from bibgraph.extract.labeller.training.words import faker_names

GRAMMAR: dict[str, list[str]] = {
    rule: options.split("|") if isinstance(options, str) else options
    for file in ("styles.toml", "phrases.toml")
    for rule, options in tomllib.loads(Path(__file__).with_name(file).read_text("utf-8")).items()
}

_RULE = re.compile(r"\{(=?)([\w-]+)(\??)\}")
_LABEL = re.compile(r"<(\w+)>")
_MISREADINGS = ("rn m", "m rn", "l 1", "e c", "ü ii", "ü u", "I l", ". ,", ", .", "h b", ": ;")


def _pools(examples: Iterable[Example]) -> dict[str, list[str]]:
    """Bare fields of the public strings, to be set again in other styles."""
    pools = defaultdict(set)
    for example in examples:
        labels = {label for label, _ in example}
        for label, text in example:
            text = re.sub(r"^(?:[Ii]n|dans)\b ?:? ", "", text).strip(" .,;:\"“”«»‘’'()")
            if not text[:1].isupper() or re.search(r"[{}<>()\[\]“”«»\"]", text):
                continue
            if label == "container" and not re.search(r"\d|,", text):
                pools["some-journal" if "volume" in labels else "some-book"].add(text)
            elif label == "title" and len(text) < 160 and ". " not in text:
                english = re.search(r"\b(?:the|of|and|for|on|to)\b", text, re.I)
                pools["some-title" if english else "some-other-title"].add(text)
            elif label in ("publisher", "place") and len(text) < 40 and ":" not in text:
                pools[f"some-{label}"].add(text)
    return {rule: sorted(texts) for rule, texts in pools.items()}


class Generator:
    def __init__(self, examples: Iterable[Example], rng: random.Random) -> None:
        self._rng = rng
        self._rules = GRAMMAR | _pools(examples)
        self._names = {"first-name": faker_names("first"), "last-name": faker_names("last")}
        self._fixed: dict[str, str] = {}

    def example(self) -> Example:
        self._fixed = {}
        _, *parts = _LABEL.split(self._expand("{reference}"))
        example: Example = []
        for label, text in zip(parts[::2], parts[1::2], strict=True):
            if text := " ".join(text.split()):
                example.append((label, re.sub(r"(?<!\.)\.\.(?!\.)|(?<=[?!])\.", _one_stop, text)))
        if self._rng.random() < 0.1:
            example = [(label, self._misread(text)) for label, text in example]
        return example

    def _expand(self, template: str) -> str:
        return _RULE.sub(self._choose, template)

    def _choose(self, call: re.Match[str]) -> str:
        fixed, rule, optional = call.groups()
        rng = self._rng
        if optional and rng.random() < 0.7:
            return ""
        if rule.startswith("upper-"):
            return self._expand(f"{{{rule.removeprefix('upper-')}}}").upper()
        if rule.startswith("headline-"):
            words = self._expand(f"{{{rule.removeprefix('headline-')}}}").split()
            return " ".join(w[0].upper() + w[1:] if len(w) > 3 else w for w in words)
        if rule in self._names:
            return rng.choice(rng.choice(self._names[rule]))
        if bounds := re.fullmatch(r"(\d+)-(\d+)", rule):
            return str(rng.randint(int(bounds[1]), int(bounds[2])))
        option = rng.choice(self._rules[rule])
        return self._expand(self._fixed.setdefault(rule, option) if fixed else option)

    def _misread(self, text: str) -> str:
        """As OCR might give it."""
        if self._rng.random() < 0.4:
            right, wrong = self._rng.choice(_MISREADINGS).split()
            return text.replace(right, wrong, 1)
        if self._rng.random() < 0.2:
            return text.rstrip(".,:") or text
        return text


def _one_stop(found: re.Match[str]) -> str:
    return found[0][1:]
