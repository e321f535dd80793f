"""What the rest of a file says about the lines of its title page."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bibgraph.lexicon import fold
from bibgraph.works.vocabulary import is_ordinary

_CAPITALISED_RUN = re.compile(r"(?:[A-ZÀ-Þ][^\W\d]*(?:[-’'][^\W\d]+)?\.? ?){2,6}")


@dataclass(frozen=True, slots=True)
class Clues:
    body_size: float = 10.0
    # These three are folded.
    title: str = ""  # in the file's properties
    named: str = ""  # the file's name, and the author in its properties
    running: str = ""  # the running heads of later pages, and e-mail addresses
    words: frozenset[str] = frozenset()  # of the running text, as printed
    front: str = ""  # the text of the first pages
    scanned: bool = False  # so that the sizes of type are rough
    cover: bool = False  # the page is a repository's cover sheet

    def is_word(self, word: str) -> bool:
        """Whether it is a word of the language, by the lists or by the document's own use."""
        return is_ordinary(word) or (len(word) > 2 and word.lower() in self.words)

    def spelling(self, name: str) -> str:
        """The name's letters as the first pages print them in the fewest words."""
        return _spellings(self.front).get(fold(name), name)


@lru_cache(maxsize=1)
def _spellings(text: str) -> dict[str, str]:
    """Runs of capitalised words, by their folded letters."""
    found: dict[str, str] = {}
    for run in set(_CAPITALISED_RUN.findall(text)):
        words = run.split()
        for end in range(2, len(words) + 1):
            name = " ".join(words[:end]).rstrip(".")
            found[fold(name)] = min(found.get(fold(name), name), name, key=lambda n: (len(n), n))
    return found
