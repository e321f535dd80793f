"""Finding the entry of a library or table that describes a file."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Self
from unicodedata import normalize

import msgspec

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.formats.managers import Entry
from bibgraph.lexicon import fold, words
from bibgraph.model import Work
from bibgraph.sources.library import entries_of, files_of, one_work, problems
from bibgraph.sources.listing import absolute
from bibgraph.works.compare import share_an_author
from bibgraph.works.titles import main_title

DISTINCT_TITLE_WORDS = 5  # a shorter title matches only if the author or year agrees too


def _ends(path: str) -> list[str]:
    """The path's ends, longest first, whatever their letter case or encoding of accents."""
    parts = re.split(r"[/\\]", normalize("NFC", path).casefold())
    parts = [part for part in parts if part not in ("", ".", "..")]
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _stem(path: str) -> str:
    return os.path.splitext(path)[0]


def _titles(title: str | None) -> list[str]:
    """The title in full and without its subtitle, folded."""
    return list(filter(None, map(fold, (title or "", main_title(title or "")))))


class Catalogue:
    """A library or table. An entry that names a file describes no other."""

    def __init__(self, path: str, entries: Sequence[Entry]) -> None:
        self.path, self.entries = path, entries
        self._exact: defaultdict[str, list[Entry]] = defaultdict(list)  # by the path stated
        self._by_end: defaultdict[str, list[tuple[Entry, str]]] = defaultdict(list)
        self._by_content: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
        self._paths: set[str] = set()
        self._knows_corpus = False  # without that, a name cannot be told to mean one file
        self._ending_in: Counter[str] = Counter()  # how many of those, with or without a suffix
        self._claimed: set[int] = set()  # ids of the entries that have their file
        self.by_label = {entry.label: entry for entry in entries if not entry.is_empty}
        for entry in entries:
            self._index(entry)

    @classmethod
    def load(cls, path: str) -> Self:
        try:
            return cls(path, entries_of(Path(path)))
        except UnreadableError as error:
            raise BibgraphError(f"{path}: {error}") from error

    @cached_property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self.entries)).hexdigest()

    def _index(self, entry: Entry) -> None:
        for name in files_of(entry):
            stated = absolute(os.path.join(os.path.dirname(self.path), os.path.expanduser(name)))
            self._exact[normalize("NFC", stated)].append(entry)
            # A manager's path may match by its end alone; a typed one must match in full.
            loose = not entry.typed or bool(PureWindowsPath(name).anchor)
            for end in _ends(name)[: None if loose else 1]:
                self._by_end[end].append((entry, name))
        work = entry.work
        keys = [("key", end) for end in _ends(entry.key)[:1]] + [("doi", work.doi or "")]
        keys += [("stem", fold(work.doi or "")), ("stem", fold(work.title or ""))]
        for key in (*keys, *(("title", title) for title in _titles(work.title))):
            if key[1]:
                self._by_content[key].append(entry)

    def among(self, paths: Iterable[str]) -> Self:
        """Tells it of the corpus's files, so that it knows which names several of them share."""
        self._paths, self._knows_corpus = set(paths), True
        whole = set(map(absolute, self._paths))
        for form in (set(map(_stem, whole)), whole):
            self._ending_in.update(end for path in form for end in _ends(path))
        self._claimed = {id(entry) for path in self._paths for entry in self._naming(path)}
        return self

    def _naming(self, path: str) -> list[Entry]:
        """The entries that name this file and can mean no other."""
        whole = absolute(path)
        if exact := self._exact.get(normalize("NFC", whole)):
            return exact
        for end in (*_ends(whole), *_ends(_stem(whole))):
            if end in self._by_end and self._ending_in[end] <= (path in self._paths):
                found = [
                    e for e, name in self._by_end[end] if not self._means_another(name, end, path)
                ]
                if found:
                    return found
        return []

    def _means_another(self, name: str, end: str, path: str) -> bool:
        """Whether more of the name fits another file, in the corpus or beside the table."""
        ends = _ends(name)
        if any(self._ending_in[longer] for longer in ends[: ends.index(end)]):
            return True
        stated = os.path.join(os.path.dirname(self.path), name)
        both = end != ends[0] and os.path.isfile(stated) and os.path.isfile(path)
        return both and os.path.getsize(stated) != os.path.getsize(path)

    def naming(self, path: str) -> Entry | None:
        return one_work(self._naming(path))

    def has_its_file(self, entry: Entry) -> bool:
        return id(entry) in self._claimed

    def match(self, path: str, found: Work) -> Entry | None:
        """By the file's name, else by the DOI or title found in it; never one of several."""
        if self._knows_corpus and (naming := self._naming(path)):
            return one_work(naming)

        def free(field: str, value: str) -> list[Entry]:
            candidates = self._by_content.get((field, value), ())
            return [entry for entry in candidates if not self.has_its_file(entry)]

        stem = _stem(_ends(path)[-1])
        by_key = free("key", stem) if self._ending_in[stem] <= 1 else []
        if entry := one_work(by_key) or one_work(free("doi", found.doi or "")):
            return entry
        for key in [("stem", fold(stem)), *(("title", title) for title in _titles(found.title))]:
            plausible = [entry for entry in free(*key) if _plausible(entry.work, found)]
            same_year = [entry for entry in plausible if entry.work.year == found.year]
            if entry := one_work(plausible) or one_work(same_year):
                return entry
        return None

    def complaints(self, used: set[str]) -> list[str]:
        """A line for each odd entry, and for each whose label is not among those ``used``."""
        lines = problems(self.path, self.entries)
        for entry in self.entries:
            if not entry.is_empty and (fault := self._fault(entry, entry.label in used)):
                lines.append(f"{os.path.basename(self.path)}, {entry.where}: {fault}")
        return lines

    def _fault(self, entry: Entry, used: bool) -> str | None:
        if used:
            return None
        what = entry.label or entry.work.key
        if self.has_its_file(entry):
            rivals = [e for name in files_of(entry) for e, _ in self._by_end[_ends(name)[0]]]
            return None if one_work(rivals) else f"another entry describes {what} differently"
        shared = max((self._ending_in[_ends(n)[0]] for n in files_of(entry)), default=0)
        if shared > 1:
            return f"{what} could be any of {shared} files; add its folder"
        return f"{what} matches no file"


def _plausible(entry: Work, found: Work) -> bool:
    """Whether a shared title is enough: reviews and replies bear another author's title."""
    if entry.authors and found.authors:
        return share_an_author(entry, found)
    same_year = entry.year is not None and entry.year == found.year
    return same_year or len(words(entry.title or "")) >= DISTINCT_TITLE_WORDS
