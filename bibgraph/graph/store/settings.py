"""Settings that are kept with the graph. Their values are JSON."""

import json
from typing import Any

from bibgraph.graph.store import Store
from bibgraph.graph.store.kept import Kind, is_private

KEEP_EDITIONS = "keep_editions"
STORE_ID = "_id"  # by which the stores that it is pushed to know it

SETTINGS: Kind[Any] = Kind("setting", Any)


def all_settings(store: Store) -> dict[str, Any]:
    """Those that describe the graph. A name that begins with "_" is private to this store."""
    names = [name for name in store.kept_names(SETTINGS.name) if not is_private(name)]
    return {
        name: json.loads(text) for name, text in sorted(store.kept(SETTINGS.name, names).items())
    }


def get_setting(store: Store, name: str, default: Any = None) -> Any:
    found = store.kept(SETTINGS.name, [name])
    return json.loads(found[name]) if found else default


def put_setting(store: Store, name: str, value: Any) -> None:
    """None deletes the setting."""
    text = json.dumps(value, sort_keys=True)
    if get_setting(store, name) != json.loads(text):
        store.transact(lambda: store.keep(SETTINGS.name, {name: None if value is None else text}))
