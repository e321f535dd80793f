"""Identities that the user has stated, in a table or a library, for this run or an earlier one."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bibgraph.doubts import unsettled
from bibgraph.model import STATED, Record, Work
from bibgraph.sources.location import Location

if TYPE_CHECKING:
    from bibgraph.sources.catalogue import Catalogue


@dataclass(frozen=True, slots=True)
class Described:
    """How a file was identified. It outlasts the table, and follows the file when that moves."""

    sha256: str = ""
    found: Work | None = None  # what its pages say, by which entries are matched
    identity: Work | None = None
    source: str = ""  # the path of the table or library
    label: str = ""  # of the entry there; empty if the library itself was ingested


class Identities:
    """``tables`` come newest first. The first was named for this run if ``named`` is true."""

    def __init__(
        self,
        tables: Sequence["Catalogue"] = (),
        named: bool = False,
        earlier: Mapping[str, Described] | None = None,
    ) -> None:
        self._tables = {table.path: table for table in tables}
        self.named = tables[0] if named else None
        self.earlier = earlier or {}
        self._by_content = {d.sha256: d for d in self.earlier.values() if d.identity and d.sha256}
        self.now: dict[str, Described] = {}  # of the files met in this run

    @property
    def tables(self) -> Collection["Catalogue"]:
        return self._tables.values()

    def describe(
        self, location: Location, digest: str = "", found: Work | None = None
    ) -> Described:
        """Before the file is opened, or before it is read, what is remembered of it stands in."""
        before = self.earlier.get(location.path, Described())
        if digest and (digest != before.sha256 or not before.identity):
            before = self._by_content.get(digest, before)
        same = digest in ("", before.sha256)
        if found:
            found = Work(found.authors, found.year, found.title, doi=found.doi)
        found = found or (before.found if same else None)
        plain = Described(digest or before.sha256, found if self._tables else None)
        if location.identity:
            return replace(
                plain,
                identity=location.identity,
                source=location.library or "",
                label=location.label,
            )
        for table in self.tables:
            # A library that was ingested later overrides a remembered table.
            superseded = before.identity and not before.label and table is not self.named
            if not superseded and (entry := table.match(location.path, found or Work())):
                return replace(plain, identity=entry.work, source=table.path, label=entry.label)
        if identity := self._kept(before):
            return replace(plain, identity=identity, source=before.source, label=before.label)
        return plain

    def _kept(self, before: Described) -> Work | None:
        """An identity lapses only when its table is named again and has lost the entry."""
        if self.named and before.source == os.path.basename(self.named.path):
            return None  # inherited from a version that kept only the table's name
        table = self._tables.get(before.source) if before.label else None
        if table is None:
            return before.identity
        entry = table.by_label.get(before.label)
        if entry is None:
            return None if table is self.named else before.identity
        return before.identity if table.has_its_file(entry) else entry.work

    def by_name(self, location: Location) -> Location:
        """The location with its entry in the named table, for a worker that has no listing."""
        entry = self.named and not location.identity and self.named.naming(location.path)
        if not (self.named and entry):
            return location
        return replace(location, identity=entry.work, library=self.named.path, label=entry.label)

    def basis(self, described: Described) -> object:
        """What a file's record depends on: until its pages have been read, any entry may match."""
        if described.identity or described.found or not self._tables:
            return described.identity
        return [table.digest for table in self.tables]

    def complaints(self) -> list[str]:
        """What the user should hear of the table that she named."""
        if self.named is None:
            return []
        name = os.path.basename(self.named.path)
        lapsed = [
            f"{name} no longer describes {os.path.basename(path)}"
            for path, now in sorted(self.now.items())
            if not now.identity and self.earlier.get(path, now).source == self.named.path
        ]
        described = {**self.earlier, **self.now}.values()
        used = {one.label for one in described if one.source == self.named.path}
        return [*lapsed, *self.named.complaints(used)]


def with_identity(record: Record, identity: Work) -> Record:
    """The record as a document of this work. What the identity leaves empty is kept as read."""
    found = record.publication
    if identity.authors:
        found = replace(found, et_al=False, edited=False)
    if identity.year or identity.status:
        found = replace(found, year=None, original_year=None, status=None)
    stated = {name: value for name in identity.__slots__ if (value := getattr(identity, name))}
    given = {
        "author": identity.authors,
        "year": identity.year or identity.status,
        "title": identity.title,
    }
    basis = dict(record.basis) | {field: STATED for field, value in given.items() if value}
    return replace(
        record,
        publication=replace(found, **stated),
        basis=tuple(basis.items()),
        warnings=unsettled(record.warnings, author=bool(given["author"]), year=bool(given["year"])),
    )
