"""Brings a store of format 1 to format 2. If that is cut short, the next command does it again."""

import logging

from bibgraph.graph.store import Store

KIND = "_upgrade"  # in Neo4j, the old store's contents while it is being upgraded
WHOLE = "whole"  # the name of a mark that is kept once they are all there
KEYS_SHOWN = 20

log = logging.getLogger(__name__)


def is_under_way(store: Store) -> bool:
    return not store.embedded and not store.derivation() and bool(store.kept(KIND, [WHOLE]))


def upgrade(store: Store) -> None:
    from bibgraph.graph.store.embedded import EmbeddedStore

    if isinstance(store, EmbeddedStore):
        from bibgraph.graph.upgrade.embedded import upgrade_folder

        upgrade_folder(store)
    else:
        from bibgraph.graph.store.server import Neo4jStore
        from bibgraph.graph.upgrade.server import upgrade_database

        assert isinstance(store, Neo4jStore)
        upgrade_database(store)
    _name_changed_keys(store)


def _name_changed_keys(store: Store) -> None:
    """Today's rules join more editions than those of format 1, and date classics otherwise."""
    from bibgraph.graph.keys.lookup import retired_keys

    changed = [f"{old} is now {new}" for old, new in sorted(retired_keys(store).items())]
    if len(changed) > KEYS_SHOWN:
        changed[KEYS_SHOWN:] = [f"and {len(changed) - KEYS_SHOWN:,} more"]
    if changed:
        log.warning("Changed keys, which still find their works: %s.", "; ".join(changed))
