"""Which authors and texts a document is discussing."""

import re
from collections import Counter
from functools import cache, cached_property, lru_cache

from bibgraph.extract.resolve.passages.names import Names
from bibgraph.lexicon import any_of, table
from bibgraph.settings import Classic
from bibgraph.works.classics import is_siglum

DISCUSSED = 3  # times that an author or a title is named
MUCH_DISCUSSED = 6
NEAR = 250  # characters within which an author or a text that was just named is still meant
CITATION_WEIGHT, DECLARED_WEIGHT = 3, 20  # against one naming of the title
DECLARATION_REACH = 120  # characters to either side of "I cite"

_WORDS = table("passages")["words"]
_CAPITALISED = re.compile("[A-Z][A-Za-z]{2}[a-z]*")
_BY_DEFAULT = re.compile(any_of(_WORDS["by_default"]), re.I)


@lru_cache(maxsize=1 << 12)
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
        self.declaring = cache(self._declaring)

    def _author_count(self, author: str) -> int:
        return sum(map(self._count, self.names.printed_names(author)))

    def _title_count(self, text: Classic) -> int:
        return sum(map(self._count, printed_titles(text)))

    def _count(self, form: str) -> int:
        """How often the form occurs. A prefilter on capitalised words spares most searches."""
        first = _CAPITALISED.match(form)
        return 0 if first and first[0] not in self._capitalised else self.whole.count(form)

    @cached_property
    def _capitalised(self) -> str:
        return " ".join(set(_CAPITALISED.findall(self.whole)))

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
        found = [s for form in printed_titles(text) for s in self.declarations() if form in s]
        return found if found and self.author_count(text.author) else []

    def is_declared(self, text: Classic) -> bool:
        return bool(self.declaring(text))

    def is_default(self, text: Classic) -> bool:
        """ "References in the text are to the Groundwork"."""
        return any(map(_BY_DEFAULT.search, self.declaring(text)))

    def discusses(self, author: str) -> bool:
        return self.author_count(author) >= DISCUSSED or any(
            text.author == author for text in self.cited
        )

    def is_at_hand(self, author: str, text: str, at: int) -> bool:
        """Whether the document discusses the author, or names them just before this place."""
        return self.discusses(author) or self.last_named(author, text, at) >= 0

    def last_named(self, author: str, text: str, at: int) -> int:
        """Where the author is named shortly before this place, or -1."""
        names = self.names.printed_names(author)
        return max(text.rfind(name, max(at - NEAR, 0), at) for name in names)

    def weight(self, text: Classic) -> int:
        return (
            self.title_count(text)
            + CITATION_WEIGHT * self.cited[text]
            + DECLARED_WEIGHT * self.is_declared(text)
        )
