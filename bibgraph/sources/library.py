"""A reference manager's library: its attached files, and who wrote them when."""

import hashlib
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from bibgraph.errors import UnreadableError
from bibgraph.formats.managers import Entry, read_entries
from bibgraph.lexicon import fold, words
from bibgraph.model import Record, Work
from bibgraph.works.compare import share_an_author
from bibgraph.works.titles import main_title

SUFFIXES = (".bib", ".ris")
DOCUMENTS = (".pdf", ".docx")
DISTINCT_TITLE_WORDS = 5  # a shorter title matches only if the author or year agrees too


@dataclass(frozen=True, slots=True)
class Attachment:
    path: Path  # it may not exist
    identity: Work


def attachments(library: Path) -> Iterator[Attachment]:
    claims: defaultdict[Path, list[Work]] = defaultdict(list)
    for entry in read_entries(_read(library), library.name):
        documents = [name for name in _files(entry) if name.lower().endswith(DOCUMENTS)]
        paths = [_locate(name, library) for name in documents]
        by_key = library.parent / f"{entry.key}.pdf"  # JabRef's convention
        if not paths and re.fullmatch(r"[\w.:+-]{1,200}", entry.key) and by_key.is_file():
            paths = [by_key]
        for path in paths:
            claims[path].append(entry.work)
    if not claims:
        raise UnreadableError(
            "none of its entries has an attached PDF; export it with its files, or run "
            f"`bibgraph ingest FOLDER --metadata {library.name}`"
        )
    for path, works in claims.items():
        # A volume that is attached to each of its chapters is none of them.
        yield Attachment(path, _only(works) or Work())


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(error.strerror) from error


def _files(entry: Entry) -> Iterator[str]:
    """The entry's files, as paths with forward slashes."""
    for name in entry.files:
        if name.startswith("file:"):
            name = unquote(re.sub(r"^file:(?://(?:localhost)?)?(?:/(?=[A-Za-z]:))?", "", name))
        name = name.replace("internal-pdf://", "PDF/").replace("\\", "/")
        # Two slashes would make Windows contact another machine.
        if "://" not in name and "\0" not in name:
            yield re.sub("^/+", "/", name)


def _locate(name: str, library: Path) -> Path:
    """Where the export says or, for a library that was moved, the path's end beside the export."""
    folder = library.parent
    stated = folder / (Path.home() / name[2:] if name.startswith("~/") else name)
    parts = name.split("/")
    ends = ["/".join(parts[start:]) for start in range(1, len(parts))]
    endnote = [data / name for data in sorted(folder.glob("*.Data"))] if parts[0] == "PDF" else []
    # Mendeley leaves out the first slash.
    for path in (stated, *endnote, Path("/", name), *(folder / end for end in ends)):
        for form in ("NFC", "NFD"):
            if os.path.isfile(spelled := unicodedata.normalize(form, str(path))):
                return Path(spelled)
    return stated


def _only(works: Iterable[Work]) -> Work | None:
    """The work, unless there are several different ones."""
    distinct = {(work.key, fold(work.title or "")): work for work in works}
    return next(iter(distinct.values())) if len(distinct) == 1 else None


def _ends(path: str) -> list[str]:
    """The path's ends, longest first, whatever their letter case or encoding of accents."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", path).casefold())
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _titles(title: str | None) -> list[str]:
    """The title in full and without its subtitle, folded."""
    forms = (title or "", main_title(title or ""))
    return list(filter(None, map(fold, forms)))


class Metadata:
    """A library or table, for finding the entry that describes a file."""

    def __init__(self, entries: Iterable[Entry], digest: str) -> None:
        self.digest = digest
        self._index: defaultdict[tuple[str, str], list[Work]] = defaultdict(list)
        for entry in entries:
            work = entry.work
            keys = [("file", end) for name in _files(entry) for end in _ends(name)]
            keys += [("key", _ends(entry.key)[0]), ("doi", work.doi or "")]
            keys += [("stem", fold(work.doi or "")), ("stem", fold(work.title or ""))]
            keys += [("title", title) for title in _titles(work.title)]
            for key in keys:
                if key[1]:
                    self._index[key].append(work)

    @classmethod
    def load(cls, path: Path) -> Self:
        data = _read(path)
        return cls(read_entries(data, path.name), hashlib.sha256(data).hexdigest())

    def match(self, path: str, found: Work) -> Work | None:
        """By the file's name, else by the DOI or title found in it; never one of several."""
        ends = _ends(path)
        stem = ends[-1].rpartition(".")[0]
        keys = [*(("file", end) for end in ends), ("key", stem), ("doi", found.doi or "")]
        for key in keys:
            if work := _only(self._index.get(key, ())):
                return work
        for key in [("stem", fold(stem)), *(("title", title) for title in _titles(found.title))]:
            candidates = self._index.get(key, ())
            plausible = [work for work in candidates if _plausible(work, found)]
            if work := _only(plausible) or _only(w for w in plausible if w.year == found.year):
                return work
        return None


def _plausible(entry: Work, found: Work) -> bool:
    """Whether a shared title is enough: reviews and replies bear another author's title."""
    if entry.authors and found.authors:
        return share_an_author(entry, found)
    same_year = entry.year is not None and entry.year == found.year
    return same_year or len(words(entry.title or "")) >= DISTINCT_TITLE_WORDS


def with_identity(record: Record, identity: Work) -> Record:
    """The record as a document of this work. What the identity leaves empty is kept as read."""
    found = record.publication
    if identity.authors:
        found = replace(found, et_al=False, edited=False)
    if identity.year:
        found = replace(found, original_year=None, status=None)
    stated = {name: value for name in identity.__slots__ if (value := getattr(identity, name))}
    return replace(record, publication=replace(found, **stated))
