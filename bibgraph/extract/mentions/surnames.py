"""Where an entry leaves a surname in doubt, the text's citations of it settle the matter."""

from collections.abc import Iterable
from dataclasses import replace

from bibgraph.extract.ledger import Entry
from bibgraph.lexicon import words
from bibgraph.model import Name

_NAMING = ("narrative", "parenthetical", "name in entry")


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
