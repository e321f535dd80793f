"""What cannot be made again, such as records, corrections and keys: named values of some kind.

To keep a new kind of thing, declare a ``Kind``. It then travels in backups and pushes by itself,
unless its name begins with "_".
"""

import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from bibgraph.errors import BibgraphError
from bibgraph.graph.store import Store

T = TypeVar("T")

PACK_ABOVE = 1000  # characters; shorter values stay readable in any SQLite or Neo4j browser


def pack(text: str) -> str | bytes:
    return zlib.compress(text.encode(), 1) if len(text) > PACK_ABOVE else text


def unpack(value: str | bytes) -> str:
    return value if isinstance(value, str) else zlib.decompress(value).decode()


def is_private(name: str) -> bool:
    """Whether a kind or a setting is left out of backups and pushes."""
    return name.startswith("_")


@dataclass(frozen=True)
class Kind(Generic[T]):
    name: str
    type: Any  # of the values: whatever msgspec can write as JSON

    def get(self, store: Store, names: Collection[str] | None = None) -> dict[str, T]:
        """Those of these names that exist, or all; in the order of their names."""
        found = sorted(store.kept(self.name, names).items())
        try:
            return {name: msgspec.json.decode(text, type=self.type) for name, text in found}
        except msgspec.DecodeError as error:
            raise BibgraphError(f"{store.target} is damaged: a {self.name}: {error}") from error

    def put(self, store: Store, values: Mapping[str, T]) -> None:
        texts = {name: msgspec.json.encode(value).decode() for name, value in values.items()}
        if texts:
            store.transact(lambda: store.keep(self.name, texts))

    def delete(self, store: Store, names: Iterable[str]) -> None:
        if gone := dict.fromkeys(names):
            store.transact(lambda: store.keep(self.name, gone))
