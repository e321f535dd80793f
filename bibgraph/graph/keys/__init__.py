"""Author Year keys, which never come to mean another work.

The ``register`` keeps every key that was ever issued, with the spellings of its work. ``issuing``
finds each work's key there, and has ``lettering`` make one for a work that has none.
"""

from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.keys.register import RELETTERED, Register
from bibgraph.graph.store import Store, tasks
from bibgraph.graph.store.kept import Kind
from bibgraph.graph.store.settings import get_setting, put_setting

_WITHHELD = "_keys_withheld"
_PROVISIONAL: Kind[list[str]] = Kind("_provisional", list[str])  # groups with keys not yet issued


def withhold(store: Store) -> None:
    """Until ``release``, new works get provisional keys, since more of a corpus is to come."""
    put_setting(store, _WITHHELD, True)


def are_withheld(store: Store) -> bool:
    return bool(get_setting(store, _WITHHELD))


def issue_later(store: Store, groups: list[str]) -> None:
    if groups:
        _PROVISIONAL.put(store, {digest(groups): groups})


def release(store: Store) -> None:
    """Have the next ``dedupe`` issue the keys that were withheld."""

    def change() -> None:
        waiting = _PROVISIONAL.get(store)
        tasks.schedule(store, keys=(group for groups in waiting.values() for group in groups))
        _PROVISIONAL.delete(store, waiting)
        put_setting(store, _WITHHELD, None)

    if are_withheld(store):
        store.transact(change)


def reletter(store: Store) -> None:
    """Give up all keys, so that the next ``dedupe`` issues them as for a new corpus."""

    def change() -> None:
        register = Register(store)
        for entry in register.all():
            entry.void = RELETTERED
        register.save()
        release(store)
        tasks.schedule(store, keys=(row[1] for row in store.rows("derive/works:every_publication")))

    store.transact(change)
