"""The titles, sigla and authors that stand before a locus."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from bibgraph.lexicon import fold
from bibgraph.settings import Classic
from bibgraph.works.classics import LONGEST_SIGLUM, is_siglum, library, parts_of
from bibgraph.works.pagination import System, systems
from bibgraph.works.titles import without_article

REACH = 90  # characters from the start of a name to the locus
MOST_WORDS = 12  # in a name or a title

_WORD = re.compile(r"(?<![\w’'-])(?:[123] ?(?=[A-Z])|[^\W\d_])")
_POSSESSIVE = re.compile(r"[’']s?(?=\W*$)")
_NO_LETTER = re.compile(r"\W")


@lru_cache(maxsize=1 << 14)
def spelling(form: str) -> str:
    """What forms are compared by. Letter case tells only in short ones: "AT" is not "At"."""
    letters = _NO_LETTER.sub("", form)
    return letters if len(letters) < LONGEST_SIGLUM else fold(form)


def last_word(text: str) -> str:
    return text.rstrip('.,:?”’"').rpartition(" ")[2].rpartition(".")[2].lstrip('([“‘"').lower()


def phrases_before(text: str, end: int, most: int = MOST_WORDS) -> Iterator[tuple[str, int]]:
    """The runs of words that end here, longest first, each with its start."""
    starts = [word.start() for word in _WORD.finditer(text, max(end - REACH, 0), end)]
    for start in starts[-most:]:
        yield text[start:end], start


class Names:
    """An index of the table by printed form."""

    def __init__(self, extra: tuple[Classic, ...]) -> None:
        self.library = library(extra)
        self.systems = systems(extra)
        self.titles: defaultdict[str, list[Classic]] = defaultdict(list)
        self.sigla: set[tuple[str, Classic]] = set()
        self.parts: dict[str, str] = {}  # a part's printed form: its usual one
        self.only_works: dict[str, Classic] = {}  # of authors who are cited with no title
        self.editions: defaultdict[str, list[System]] = defaultdict(list)
        self.last_words: dict[str, int] = {}  # a form's last word: the longest such form's length
        self.only_authors: set[str] = set()  # the last words of their names
        self.printed_names = cache(self._printed_names)
        for text in self.library.texts.values():
            self._add(text)
        for system in self.systems:
            for siglum in system.sigla:
                self.editions[spelling(siglum)].append(system)
                self._note_ending(siglum)

    def _add(self, text: Classic) -> None:
        parts = {form: forms[0] for forms in parts_of(text) for form in forms}
        self.parts |= {spelling(form): short for form, short in parts.items()}
        for form in (text.title, *text.title_forms, *parts):
            if not form:
                self.only_works[text.author] = text
                self.only_authors.update(map(last_word, self.library.forms[text.author]))
                continue
            shorter = without_article(form)
            for key in {spelling(form), spelling(shorter if " " in shorter else form)}:
                if text not in self.titles[key]:
                    self.titles[key].append(text)
            if is_siglum(form):
                self.sigla.add((spelling(form), text))
            self._note_ending(form)

    def _note_ending(self, form: str) -> None:
        last = last_word(form)
        self.last_words[last] = max(self.last_words.get(last, 1), len(_WORD.findall(form)))

    def _printed_names(self, author: str) -> set[str]:
        """The spellings to count an author by, less those that contain the usual one."""
        forms = {author.upper(), *self.library.forms.get(author, ())}
        return {author, *(form for form in forms if not is_siglum(form) and author not in form)}

    def is_anothers(self, word: str, system: System) -> bool:
        """Whether the word is the title or siglum of a text with another system of pages."""
        key = spelling(word)
        editions, texts = self.editions.get(key, ()), self.titles.get(key, ())
        ours = system in editions or any(text.author in system.authors for text in texts)
        return bool(editions or texts) and not ours

    def author_before(self, text: str, end: int) -> tuple[str, int] | None:
        """The author whose name ends here, and where it starts."""
        for phrase, start in phrases_before(text, end):
            name = _POSSESSIVE.sub("", phrase)
            if phrase[0].isupper() and (author := self.library.authors.get(fold(name))):
                return author, start
        return None

    def title_at(self, text: str, start: int) -> list[Classic]:
        """The works whose title, spelled out, starts here."""
        words = text[start : start + REACH].split()[:MOST_WORDS]
        for count in range(len(words), 0, -1):
            key = spelling(" ".join(words[:count]))
            if count < len(words) and words[count].islower() and words[count - 1].isalpha():
                continue  # the title goes on
            if found := [t for t in self.titles.get(key, ()) if (key, t) not in self.sigla]:
                return found
        return []


@lru_cache(maxsize=4)
def names(extra: tuple[Classic, ...]) -> Names:
    return Names(extra)
