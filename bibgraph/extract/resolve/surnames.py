"""Where an entry leaves a surname in doubt, the text's citations of it settle the matter."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bibgraph.extract.ledger import Entry
from bibgraph.lexicon import words
from bibgraph.model import Name
from bibgraph.read.flow import Flow
from bibgraph.works.person import UPPER

MERGED_LETTERS = 20

_CONFUSIONS = [
    ("m", "rn"),
    ("rn", "m"),
    ("c", "e"),
    ("b", "h"),
    ("li", "h"),
    ("i", "l"),
    ("ii", "ü"),
]
_INNER_I = re.compile(r"(?<=^[A-Z])I(?=[a-z]{2})|(?<=[a-z]{2})I(?=[a-z]|$)")
_CAPITALISED = re.compile(rf"[{UPPER}][^\W\d]{{3,}}")
_NAMING = ("narrative", "parenthetical", "name in entry")


def mend_surnames(entries: Iterable[Entry], flows: Iterable[Flow]) -> None:
    """Where OCR may have misread a surname, take the spelling that the document has elsewhere."""
    printed = Counter(word for flow in flows for word in _CAPITALISED.findall(flow.text))
    for entry in entries:
        for name in entry.work.authors[:1]:
            family = _INNER_I.sub("l", name.family)
            readings = [
                family[: found.start()] + right + family[found.end() :]
                for wrong, right in _CONFUSIONS
                for found in re.finditer(wrong, family)
            ]
            best = max(readings, key=printed.__getitem__, default=family)
            # "rn" is read as "m" more often than rightly, so a few right readings decide.
            weight = MERGED_LETTERS if len(best) > len(family) else 1
            family = best if weight * printed[best] > printed[family] else family
            if family != name.family:
                authors = replace(name, family=family), *entry.work.authors[1:]
                entry.work = replace(entry.work, authors=authors)


def learn_surnames(entries: Iterable[Entry]) -> None:
    """Turn the name in "Okafor Marta (2006)" if every citation says "Okafor 2006"."""
    for entry in entries:
        for name in entry.work.authors[:1]:
            if len(name.given) > 2 and entry.raw.startswith(name.given) and _cited_by_given(entry):
                authors = Name(name.given, name.family), *entry.work.authors[1:]
                entry.work = replace(entry.work, authors=authors)


def _cited_by_given(entry: Entry) -> bool:
    name = entry.work.authors[0]
    given, family = words(name.given), set(words(name.family))
    cited = [words(mention.text) for mention in entry.mentions if mention.pattern in _NAMING]
    return bool(cited) and all(text[:1] == given and family.isdisjoint(text) for text in cited)
