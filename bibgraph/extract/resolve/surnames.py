"""Where an entry leaves a surname in doubt, the text's citations of it settle the matter."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bibgraph.extract.ledger import Entry
from bibgraph.lexicon import words
from bibgraph.model import Name
from bibgraph.read.flow import Flow
from bibgraph.works.person import PARTICLES, UPPER, is_bare_initials, person, with_second_surname
from bibgraph.works.vocabulary import is_given

MERGED_LETTERS = 20
FEWEST_TURNED = 3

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


def _rename_first(entry: Entry, name: Name) -> None:
    entry.work = replace(entry.work, authors=(name, *entry.work.authors[1:]))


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
                _rename_first(entry, replace(name, family=family))


def turn_as_cited(entries: Iterable[Entry]) -> None:
    """Turn the name in "Okafor Marta (2006)" if every citation says "Okafor 2006"."""
    for entry in entries:
        for name in entry.work.authors[:1]:
            if len(name.given) > 2 and entry.raw.startswith(name.given) and _cited_by_given(entry):
                _rename_first(entry, Name(name.given, name.family))


def _cited_by_given(entry: Entry) -> bool:
    name = entry.work.authors[0]
    given, family = words(name.given), set(words(name.family))
    cited = [words(mention.text) for mention in entry.mentions if mention.pattern in _NAMING]
    return bool(cited) and all(text[:1] == given and family.isdisjoint(text) for text in cited)


def learn_surname(entry: Entry, short_form: str) -> None:
    """A short form shows where the surname begins in a name of three words.

    "Ruiz Zafra, op. cit." lengthens it. Only a law review's "ORR, supra" shortens it, since other
    writers may drop a first surname.
    """
    for first in entry.work.authors[:1]:
        longer = with_second_surname(first)
        if longer and len(first.given.split()[-1]) > 2 and short_form.startswith(longer.family):
            _rename_first(entry, longer)
            return
        printed = entry.raw.partition(",")[0].split()
        if len(printed) == 3 and short_form.startswith(f"{printed[2]},"):
            plain = is_given(printed[0]) and printed[1].lower() not in PARTICLES
            if plain and printed[2].isupper() and len(entry.work.authors) == 1:
                _rename_first(entry, person(printed[2:], printed[:2]))


def turn_names(entries: list[Entry]) -> None:
    """Puts the surname first if most of the document's names read like "Bloch Marc"."""
    entries = [entry for entry in entries if entry.origin != "list"]
    openings = [entry.raw.partition(",")[0].split() for entry in entries if entry.work.title]
    openings = [words for words in openings if not any(map(is_bare_initials, words))]
    orders = Counter((is_given(a), is_given(b)) for a, b in (w for w in openings if len(w) == 2))
    if orders[False, True] < max(FEWEST_TURNED, 2 * orders[True, False]):
        return
    for entry in entries:
        authors = tuple(_turned(name, entry.raw) for name in entry.work.authors)
        entry.work = replace(entry.work, authors=authors)


def _turned(name: Name, raw: str) -> Name:
    printed = f"{name.given} {name.family}"
    family, _, given = printed.partition(" ")
    return Name(family, given) if len(family) > 2 and family.isalpha() and printed in raw else name
