"""The part of ``Graph`` that explains and corrects."""

import os
from collections.abc import Iterable

from bibgraph.graph.store import Target
from bibgraph.pipeline import correct
from bibgraph.pipeline.correct import Corrected, Deduplicated, Listed
from bibgraph.pipeline.explain import Author, Explained, explain_person, explain_work

File = str | os.PathLike[str]


def _texts(given: File | Iterable[File]) -> list[str]:
    several = [given] if isinstance(given, str | os.PathLike) else given
    return [os.path.expanduser(text) for text in several]


class Correcting:
    """A key may be typed loosely, and a file named by the end of its path."""

    target: Target

    def explain(self, key: str) -> Explained:
        """Each spelling of a work, with its files and the rule that joined it."""
        return explain_work(self.target, key)

    def explain_person(self, name: str) -> Author:
        return explain_person(self.target, name)

    def merge(self, *keys: str, people: bool = False) -> Corrected:
        """Join works; or with ``people``, the people of these names."""
        return correct.merge(self.target, keys, people)

    def split(
        self, key: str, *parts: int | str, files: File | Iterable[File] = (), person: bool = False
    ) -> Corrected:
        """Move spellings, by number, to a work of their own; or with ``person``, works, by key."""
        return correct.split(self.target, key, [*map(str, parts)], _texts(files), person)

    def edit(
        self,
        key: str | None = None,
        *,
        file: File | None = None,
        authors: str | Iterable[str] = (),
        year: int | None = None,
        title: str | None = None,
        pin: str | None = None,
    ) -> Corrected:
        """Describe a work, or say which work a file is. ``pin`` sets its key, and "" frees it."""
        names = [authors] if isinstance(authors, str) else list(authors)
        change = correct.change_of(names, year, title, pin)
        return correct.edit(self.target, key, _texts(file)[0] if file else None, change)

    def cite(self, citing: File, cited: str, count: int = 1, *, new: bool = False) -> Corrected:
        """Set how often a file, or a key, cites a work. With ``new``, ``cited`` is a reference."""
        return correct.cite(self.target, _texts(citing)[0], cited, count, new)

    def ignore(self, key: str, *, files: File | Iterable[File] = ()) -> Corrected:
        """Drop a false reference, from all files or from these."""
        return correct.ignore(self.target, key, _texts(files))

    def corrections(self) -> list[Listed]:
        return correct.listed(self.target)

    def undo(self, number: int) -> Corrected:
        return correct.undo(self.target, [number])[0]

    def dedupe(
        self, *, keep_editions: bool | None = None, reletter: bool = False, dry_run: bool = False
    ) -> Deduplicated:
        """Run the rules over the whole graph. ``reletter`` issues all keys afresh."""
        return correct.dedupe_all(self.target, keep_editions, reletter, dry_run)
