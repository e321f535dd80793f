"""What a graph remembers from one run to the next: settings files, tables and identities."""

import os
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from bibgraph.config import FILE_NAME, Config, SettingsFile
from bibgraph.errors import BibgraphError
from bibgraph.graph.store import DEFAULT_PATH, Store
from bibgraph.graph.store.kept import Kind
from bibgraph.graph.store.settings import get_setting, put_setting
from bibgraph.pipeline.extraction import Options, load_table
from bibgraph.pipeline.identities import Described, Identities
from bibgraph.pipeline.inherited import SOME_LIBRARY, inherited_identities
from bibgraph.pipeline.known import Known, Leftovers
from bibgraph.sources.listing import Listing, absolute, is_gone
from bibgraph.sources.location import Location, as_root, roots

PROJECT = "project"
IDENTITIES: Kind[Described] = Kind("identity", Described)  # by path


@dataclass(slots=True)
class _Remembered:
    settings: SettingsFile | None = None  # the current folder's, when the graph was first given one
    named: dict[str, SettingsFile] = field(default_factory=dict)  # with --config, by source
    tables: list[str] = field(default_factory=list)  # named with --metadata, newest first


def keep_identities(store: Store, described: Mapping[str, Described]) -> None:
    """Adds to what the graph remembers of how its files were identified."""
    IDENTITIES.put(store, {path: one for path, one in described.items() if one.source or one.found})


class Project:
    """Opens a run: adds what earlier runs were given to this one's options."""

    def __init__(self, store: Store, options: Options, sources: Collection[str]) -> None:
        self._store, self._options = store, options
        self._sources = set(map(as_root, sources))
        self._kept = msgspec.convert(get_setting(store, PROJECT, {}), _Remembered)
        self._stored = IDENTITIES.get(store)
        inherited = inherited_identities(store, self._stored)
        self._described = self._stored | inherited
        self.notes: list[str] = []
        if not options.metadata and not options.afresh:
            self.notes += (
                f"the files that were read with {table} keep their identities; give --metadata"
                " once more, so that its rows can be told from what was only guessed"
                for table in {one.source for one in inherited.values()} - {SOME_LIBRARY}
            )
        if options.afresh:
            self._forget()
        if table := options.metadata and absolute(options.metadata):
            self._kept.tables = list(dict.fromkeys([table, *self._kept.tables]))

    def _forget(self) -> None:
        self._kept = _Remembered()
        self._described = {p: d for p, d in self._described.items() if not self._covers(p)}

    def _covers(self, path: str) -> bool:
        return bool(self._sources & roots(path))

    def config(self) -> Config:
        kept, given = self._kept, self._options.config
        if given.named:
            if given.default:
                kept.named = {s: file for s, file in kept.named.items() if not self._covers(s)}
                kept.named |= dict.fromkeys(self._sources, given.default)
            return given
        fresh = {file: self._refreshed(file) for file in {*kept.named.values()}}
        kept.named = {source: now for source, file in kept.named.items() if (now := fresh[file])}
        kept.settings = (
            self._refreshed(kept.settings, given.default) or given.default or self._beside()
        )
        if given.default and kept.settings and given.default.text != kept.settings.text:
            self.notes.append(
                f"this graph keeps to the settings in {kept.settings.path}, not the current"
                f" folder's {FILE_NAME}; --afresh changes that"
            )
        return replace(given, default=kept.settings, named_before=kept.named)

    def _beside(self) -> SettingsFile | None:
        """The settings in the folder that holds the default store, ``.bibgraph``."""
        target = self._store.target
        file = target.path.absolute().with_name(FILE_NAME)
        at_home = not target.uri and target.path.name == DEFAULT_PATH.name
        return SettingsFile.read(file) if at_home and file.is_file() else None

    def _refreshed(
        self, file: SettingsFile | None, current: SettingsFile | None = None
    ) -> SettingsFile | None:
        """The file as it is now. If its whole folder has gone, its last text stands in."""
        if file is None:
            return None
        if os.path.isfile(file.path):
            return SettingsFile.read(Path(file.path))
        if os.path.isdir(os.path.dirname(file.path)):
            self.notes.append(f"{file.path} is gone, so its settings no longer apply")
            return None
        moved = os.path.basename(file.path) == FILE_NAME and (current or self._beside())
        return moved or file

    def identities(self, listing: Listing | None, known: Iterable[str]) -> Identities:
        """``known`` are the paths in the graph. A queue's worker has no listing."""
        tables = []
        for path in self._kept.tables:
            try:
                tables.append(load_table(path))
            except BibgraphError as error:
                if self._options.metadata and path == self._kept.tables[0]:
                    raise
                if not is_gone(path):
                    self.notes.append(f"{error}; the identities that it gave before are kept")
        named = bool(self._options.metadata)
        if tables:
            paths = set(listing.paths(remote=named) if listing else ())
            paths |= {path for path in known if path not in paths and not is_gone(path)}
            for table in tables[named and not listing :]:  # else the sender has matched the names
                table.among(paths)
        return Identities(tables, named, self._described)

    def begin(self, listed: Iterable[Location] = ()) -> None:
        """Stores what the run was given before any file is read, in case it is killed."""
        attached = {
            one.path: Described(identity=one.identity, source=one.library)
            for one in listed
            if one.library and not one.problem and one.path not in self._described
        }
        kept = None if self._kept == _Remembered() else msgspec.to_builtins(self._kept)
        put_setting(self._store, PROJECT, kept)
        self._put(self._described | attached)

    def end(
        self, listing: Listing, identities: Identities, known: Known, unmet: Leftovers
    ) -> list[str]:
        """Stores how each file was identified, and gives the notes for the run's summary.

        The files that a library has dropped are added to those that are missing.
        """
        files = (known.files.keys() | known.now.keys()) - set(unmet.forget)
        described = {
            path: one
            for path, one in (self._described | identities.now).items()
            if path in files and (one.source or one.found)
        }
        self._put(described)
        if not self._options.selection.match:
            libraries = {location.library for location in listing.found}
            accounted = known.now.keys() | set(unmet.missing)
            unmet.missing.extend(
                path
                for path, one in described.items()
                if one.source in libraries and not one.label and path not in accounted
            )
        if known.other_settings:
            self.notes.append(
                f"other settings than last time applied to {known.other_settings:,} of the files;"
                f" options hold for one run, and {FILE_NAME} for all"
            )
        return [*self.notes, *listing.notes, *identities.complaints()]

    def _put(self, described: dict[str, Described]) -> None:
        IDENTITIES.put(
            self._store, {p: d for p, d in described.items() if d != self._stored.get(p)}
        )
        IDENTITIES.delete(self._store, self._stored.keys() - described.keys())
        self._stored = described
