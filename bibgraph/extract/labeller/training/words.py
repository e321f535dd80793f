"""Collects the lists of given names, surnames, places, publishers and ordinary words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from importlib import import_module

from bibgraph.extract.labeller.training.corpus import Example
from bibgraph.works.vocabulary import COMMON, FAMILY, GIVEN, PLACE, PUBLISHER

_LOCALES = (
    "en_US en_GB en_IE en_IN de_DE de_AT de_CH fr_FR it_IT es_ES pt_BR pt_PT nl_NL sv_SE da_DK "
    "no_NO fi_FI pl_PL cs_CZ hu_HU tr_TR ro_RO ja_JP zh_CN"
)
_WORD = r"[^\W\d_]{2,}"
# Only spellings that leave no doubt which word is which.
_INVERTED = re.compile(rf"({_WORD}), ({_WORD})(?: [A-Z])?(?:[.,:;/]|$| \(| and )")
_BESIDE_INITIAL = re.compile(rf"({_WORD}),? [A-Z]{{1,2}}[.,]|(?:^|, )(?:[A-Z]\. ?)+({_WORD})")
_NATURAL = re.compile(rf"(?:^|, |and )([A-Z][^\W\dA-Z_]+) [A-Z]\. {_WORD}")


def faker_names(kind: str, locales: str = _LOCALES) -> list[list[str]]:
    """Faker's "first" or "last" names in Latin letters, one list for each country."""
    lists = []
    for locale in locales.split():
        provider = import_module(f"faker.providers.person.{locale}").Provider
        names = getattr(provider, f"{kind}_romanized_names", None)
        lists.append(sorted(set(names or getattr(provider, f"{kind}_names"))))
    return lists


def _found(examples: Iterable[Example]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for label, text in {segment for example in examples for segment in example}:
        words = re.findall(_WORD, text)
        if label == "author":
            if inverted := _INVERTED.match(text):
                counts[FAMILY][inverted[1].lower()] += 1
                counts[GIVEN][inverted[2].lower()] += 2 * inverted[2].istitle()
            counts[GIVEN].update(name.lower() for name in 2 * _NATURAL.findall(text))
            if not _NATURAL.search(text) and not inverted:
                counts[FAMILY].update((a or b).lower() for a, b in _BESIDE_INITIAL.findall(text))
        elif label in ("place", "publisher") and len(words) <= 2:
            role = PLACE if label == "place" else PUBLISHER
            counts[role].update(word.lower() for word in words if word[0].isupper())
        elif label in ("title", "container", "note"):
            counts[COMMON].update(word for word in words if word.islower())
    return counts


def word_lists(examples: Iterable[Example], further: dict[str, list[str]]) -> str:
    """The text of the words file: on each line some roles, then the words that have just those.

    A word of the examples must occur twice, or the labeller would learn that every word is known.
    """
    members = {
        role: {word for word, count in counts.items() if count > 1}
        for role, counts in _found(examples).items()
    }
    for role, kind in ((GIVEN, "first"), (FAMILY, "last")):
        members[role].update(name.lower() for names in faker_names(kind) for name in names)
    for locale in ("en_US", "fr_FR", "it_IT"):
        members[COMMON].update(import_module(f"faker.providers.lorem.{locale}").Provider.word_list)
    for role, texts in further.items():
        members[role].update(word.lower() for text in texts for word in re.findall(_WORD, text))
    lines = defaultdict(list)
    for word in sorted(set().union(*members.values())):
        if re.fullmatch(_WORD, word) and word.islower():
            lines["".join(role for role in sorted(members) if word in members[role])].append(word)
    return "".join(f"{roles} {' '.join(words)}\n" for roles, words in sorted(lines.items()))
