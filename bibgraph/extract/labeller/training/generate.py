"""Writes labelled entries, notes and paragraphs from the grammar in ``grammar/*.toml``."""

import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path

from bibgraph.extract.labeller.training.corpus import CITE, Example

_CALL = re.compile(r"\{([^{}]+)\}")
_LABEL = re.compile(r"<(\w+)>")
_DOUBLE_STOP = re.compile(r"(?<!\.)\.(?:(?=\.(?!\.))|(?<=[?!]\.))")
_FIRST_LETTER = re.compile(r"(?<![<\w])\w")
OPTIONAL_SHARE = 0.3
LANGUAGES = ("fr", "fr", "fr", "it", "it", "it", "es", "es", "pt", "nl")


def _headline(text: str) -> str:
    return " ".join(
        w[0].upper() + w[1:] if len(w) > 3 or not n else w for n, w in enumerate(text.split())
    )


_CASES: dict[str, Callable[[str], str]] = {
    "upper-": str.upper,
    "headline-": _headline,
    "capital-": lambda text: _FIRST_LETTER.sub(lambda found: found[0].upper(), text, count=1),
}


@cache
def grammar() -> dict[str, list[str]]:
    """Each rule's options. A language's rules are named like "fr.title"."""
    rules: dict[str, str | list[str]] = {}
    for path in sorted(Path(__file__).with_name("grammar").glob("*.toml")):
        for name, value in tomllib.loads(path.read_text("utf-8")).items():
            if isinstance(value, dict):
                rules.update({f"{name}.{rule}": options for rule, options in value.items()})
            else:
                rules[name] = value
    return {
        name: re.split(r"[|\n]", options.strip("\n")) if isinstance(options, str) else options
        for name, options in rules.items()
    }


@cache
def _template(option: str) -> list[str]:
    """Text and calls by turns."""
    return _CALL.split(option)


class Generator:
    def __init__(self, pools: dict[str, list[str]], rng: random.Random) -> None:
        self._rng = rng
        self._rules = grammar() | pools
        self._fixed: defaultdict[str, str] = defaultdict(str)
        self._language = LANGUAGES[0]

    def example(self, rule: str) -> Example:
        """The rule "reference" gives an entry, and "passage" a note or a paragraph."""
        self._fixed.clear()
        self._language = self._rng.choice(LANGUAGES)
        lead, *parts = _LABEL.split(self._call(rule))
        example: Example = []
        for label, text in zip(["other", *parts[::2]], [lead, *parts[1::2]], strict=True):
            if text or label == CITE:
                example.append((label, _DOUBLE_STOP.sub("", re.sub("  +", " ", text))))
        return example

    def _expand(self, option: str) -> str:
        if "{" not in option:
            return option
        parts = _template(option)[:]
        parts[1::2] = map(self._call, parts[1::2])
        return "".join(parts)

    def _call(self, rule: str) -> str:
        rng = self._rng
        if options := self._rules.get(rule):
            return self._expand(options[int(rng.random() * len(options))])
        if rule[-1] == "?":
            return self._call(rule[:-1]) if rng.random() < OPTIONAL_SHARE else ""
        if rule[0].isdigit():
            return str(rng.randint(*map(int, rule.split("-"))))
        if rule[0] == "=":
            if rule not in self._fixed:
                self._fixed[rule] = rng.choice(self._rules[rule[1:]])
            return self._expand(self._fixed[rule])
        own = "@" * (rule[0] == "@")
        for prefix, recase in _CASES.items():
            if rule.startswith(own + prefix):
                return recase(self._call(rule.replace(prefix, "", 1)))
        return self._expand(rng.choice(self._rules[rule.replace("@", f"{self._language}.")]))
