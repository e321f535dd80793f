"""How the graph's files were read, kept for ``bibgraph report``."""

import os
from collections.abc import Iterable
from typing import Any

import msgspec

from bibgraph import __version__, extract
from bibgraph.graph.evidence.load import known_files
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import get_setting, put_setting
from bibgraph.pipeline.extraction import Options, digest_of, settings_digest
from bibgraph.settings import Settings

SETTING = "extraction"


def _changed(settings: Settings) -> dict[str, Any]:
    default, given = msgspec.to_builtins((Settings(), settings))
    return {name: value for name, value in given.items() if value != default[name]}


def note_method(store: Store, options: Options, used: Iterable[Settings], prune: bool) -> None:
    """``prune`` drops the earlier settings that no file is read with any longer."""
    earlier = get_setting(store, SETTING, {})
    known = msgspec.convert(earlier.get("settings", []), list[Settings])
    by_digest = {digest_of(settings): settings for settings in (*known, *used)}
    digests = set(by_digest)
    if prune:
        digests &= {settings_digest(file.fingerprint) for file in known_files(store).values()}
    metadata = options.metadata and os.path.basename(options.metadata)
    method = {
        "bibgraph": __version__,
        "extractor": extract.VERSION,
        "grobid": bool(options.grobid or earlier.get("grobid")),
        "metadata": metadata or earlier.get("metadata"),
        "settings": [_changed(by_digest[digest]) for digest in sorted(digests)],
    }
    put_setting(store, SETTING, method)
