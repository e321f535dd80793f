"""What the rest of a file says about the lines of its title page."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bibgraph.lexicon import fold
from bibgraph.works.person import UPPER
from bibgraph.works.vocabulary import is_ordinary

_CAPITALISED_RUN = re.compile(rf"(?:[{UPPER}][^\W\d]*(?:[-’'][^\W\d]+)?\.? ?){{2,6}}")


@dataclass(frozen=True, slots=True)
class Clues:
    body_size: float = 10.0
    # These three are folded.
    title: str = ""  # in the file's properties
    named: str = ""  # the file's name, and the author in its properties
    running: str = ""  # the running heads of later pages, and e-mail addresses
    prose: str = ""  # the running text of the first pages, between spaces
    front: str = ""  # all their lines, with " | " between them
    scanned: bool = False  # so that the sizes of type are rough
    cover: bool = False  # the page is a repository's cover sheet

    def is_word(self, word: str) -> bool:
        """Whether it is a word of the language, by the lists or by the document's own use."""
        return is_ordinary(word) or (len(word) > 2 and self.prints(word.lower()))

    def prints(self, word: str) -> bool:
        """Whether the running text has the word, in this case."""
        start = self.prose.find(word)
        while start > 0:
            if self.prose[start - 1] in " (“" and self.prose[start + len(word)] in " .,;:)”’":
                return True
            start = self.prose.find(word, start + 1)
        return False

    def spelling(self, name: str) -> str:
        """The name's letters as the first pages print them in the fewest words."""
        letters, lines = _unspaced(name), _unspaced_lines(self.front)
        if lines.count(letters) < 2:
            return name
        pairs = zip(self.front.split("|"), lines.split("|"), strict=True)
        runs = (run for line, own in pairs if letters in own for run in _capitalised_runs(line))
        found = [name, *(run for run in runs if fold(run) == fold(name))]
        return min(found, key=lambda spelling: (len(spelling), spelling))


def _unspaced(text: str) -> str:
    return text.replace(" ", "").replace(".", "").lower()


_unspaced_lines = lru_cache(maxsize=1)(_unspaced)


def _capitalised_runs(line: str) -> Iterator[str]:
    for run in _CAPITALISED_RUN.findall(line):
        words = run.split()
        yield from (" ".join(words[:end]).rstrip(".") for end in range(2, len(words) + 1))
