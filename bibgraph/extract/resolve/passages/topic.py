"""Which authors and texts a document is discussing."""

import re
from collections import Counter
from functools import cache

from bibgraph.extract.resolve.passages.names import Names
from bibgraph.lexicon import any_of, table
from bibgraph.settings import Classic
from bibgraph.works.classics import is_siglum

DISCUSSED = 3  # times that an author or a title is named
MUCH_DISCUSSED = 6
CITATION_WEIGHT, DECLARED_WEIGHT = 3, 20  # against one naming of the title
DECLARATION_REACH = 120  # characters to either side of "I cite"

_WORDS = table("passages")["words"]
_BY_DEFAULT = re.compile(any_of(_WORDS["by_default"]), re.I)


def printed_titles(text: Classic) -> list[str]:
    forms = (text.title.removeprefix("The "), *text.title_forms)
    return [form for form in forms if form and not is_siglum(form)]


class Topic:
    """Counts are made when they are first asked for, since most documents need few."""

    def __init__(self, whole: str, names: Names) -> None:
        self.whole = whole
        self.names = names
        self.cited: Counter[Classic] = Counter()  # by title or siglum
        self.author_count = cache(self._author_count)
        self.title_count = cache(self._title_count)
        self.declarations = cache(self._declarations)

    def _author_count(self, author: str) -> int:
        forms = {author, author.upper(), *self.names.library.forms.get(author, ())}
        own = [f for f in forms if not is_siglum(f) and not (author in f and f != author)]
        return sum(self.whole.count(form) for form in {author, *own})

    def _title_count(self, text: Classic) -> int:
        return sum(self.whole.count(form) for form in printed_titles(text))

    def _declarations(self) -> list[str]:
        """The sentences in which the document says how it cites."""
        found, lower = [], self.whole.lower()
        for cue in map(str.lower, _WORDS["declarations"]):
            at = lower.find(cue)
            while at >= 0:
                before = self.whole[max(at - DECLARATION_REACH, 0) : at]
                after = self.whole[at : at + DECLARATION_REACH]
                found.append(re.split(r"\. |\n", before)[-1] + re.split(r"\. |\n", after)[0])
                at = lower.find(cue, at + DECLARATION_REACH)
        return found

    def _declaring(self, text: Classic) -> list[str]:
        if not (self.author_count(text.author) and self.title_count(text)):
            return []
        return [s for s in self.declarations() if any(form in s for form in printed_titles(text))]

    def is_declared(self, text: Classic) -> bool:
        return bool(self._declaring(text))

    def is_default(self, text: Classic) -> bool:
        """ "References in the text are to the Groundwork"."""
        return any(map(_BY_DEFAULT.search, self._declaring(text)))

    def discusses(self, author: str) -> bool:
        return self.author_count(author) >= DISCUSSED or any(
            text.author == author for text in self.cited
        )

    def weight(self, text: Classic) -> int:
        return (
            self.title_count(text)
            + CITATION_WEIGHT * self.cited[text]
            + DECLARED_WEIGHT * self.is_declared(text)
        )
