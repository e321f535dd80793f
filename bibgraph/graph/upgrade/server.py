"""Upgrades a Neo4j database: its contents are kept as a backup in it, and restored from there."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from bibgraph.batches import batches
from bibgraph.graph import schema
from bibgraph.graph.backup import as_line
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.notes import finding
from bibgraph.graph.restore import restore
from bibgraph.graph.store import FORMAT
from bibgraph.graph.store.server import Neo4jStore
from bibgraph.graph.store.statements import statement
from bibgraph.graph.upgrade import KIND, WHOLE, format1

LINES_AT_ONCE = 200
ERASING = 0  # the format of a store whose reset was cut short

log = logging.getLogger(__name__)


def upgrade_database(store: Neo4jStore) -> None:
    store.transact(lambda: store.set_derivation(None))
    with store.target.watch("Upgrading the store"):
        store.create_schema()
        if not store.kept(KIND, [WHOLE]):
            _keep_backup(store)
        store.clear_graph()
        store.delete_nodes(format1.BOOKKEEPING)
        for kind in set(store.kept_kinds()) - {KIND}:  # from an attempt that was cut short
            _forget(store, kind)
        store.drop_schema()
        store.create_schema()
        # The loader reads ahead in a thread, which must not share the store's session.
        with closing(Neo4jStore(store.target)) as reader:
            restore(store, _kept_lines(reader), str(store.target))
        dedupe(store)

    def finish() -> None:
        _forget(store, KIND)
        store.set_derivation(schema.derivation())

    store.transact(finish)
    log.warning("Upgraded %s to format 2.", store.target)


def _forget(store: Neo4jStore, kind: str) -> None:
    store.transact(lambda: store.keep(kind, dict.fromkeys(store.kept_names(kind))))


def _keep_backup(store: Neo4jStore) -> None:
    def ask(name: str, **parameters: Any) -> Sequence[Sequence[Any]]:
        return store.run_text(statement(f"upgrade/format1:{name}"), parameters).rows

    _forget(store, KIND)
    items = format1.items(ask, finding.scan(store, own=format1.OWN))
    if store.stored_format() == ERASING:
        items = (item for item in items if "note" in item)
    for number, lines in enumerate(batches(map(as_line, items), LINES_AT_ONCE)):
        _keep(store, f"{number:09}", "".join(lines))

    def seal() -> None:
        """Marks the copy complete and raises the format, so that older versions refuse it."""
        store.keep(KIND, {WHOLE: ""})
        store.rows("store/store:set_format", format=FORMAT)

    store.transact(seal)


def _keep(store: Neo4jStore, name: str, text: str) -> None:
    store.transact(lambda: store.keep(KIND, {name: text}))


def _kept_lines(store: Neo4jStore) -> Iterator[str]:
    for name in sorted(set(store.kept_names(KIND)) - {WHOLE}):
        yield from store.kept(KIND, [name])[name].split("\n")
