"""Settings that are kept in the graph. Their values are JSON."""

import json
from typing import Any

from bibgraph.graph.store import Store

KEEP_EDITIONS = "keep_editions"


def all_settings(store: Store) -> dict[str, Any]:
    """Those that describe the graph. A name that begins with "_" is this store's own affair."""
    rows = sorted(store.rows("store/settings:read"))
    return {name: json.loads(value) for name, value in rows if not name.startswith("_")}


def get_setting(store: Store, name: str, default: Any = None) -> Any:
    values = (value for found, value in store.rows("store/settings:read") if found == name)
    return next(map(json.loads, values), default)


def put_setting(store: Store, name: str, value: Any) -> None:
    text = json.dumps(value, sort_keys=True)
    if get_setting(store, name) != json.loads(text):
        store.transact(lambda: store.each("store/settings:save", [{"id": name, "value": text}]))
