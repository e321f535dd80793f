"""The model as it is stored: JSON that leaves out defaults, and ids made from content."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from hashlib import blake2b
from typing import Any, get_args, get_origin

import msgspec

from bibgraph.model import Record, Work

decode_work = msgspec.json.Decoder(Work).decode
decode_record = msgspec.json.Decoder(Record).decode


@cache
def _terse(kind: Any) -> Any:
    """A twin of a model type that msgspec writes without its defaults, as dataclasses are not."""
    if get_origin(kind) is tuple and is_dataclass(member := get_args(kind)[0]):
        return tuple[_terse(member), ...]  # type: ignore[misc]
    if not isinstance(kind, type) or not is_dataclass(kind):
        return kind
    members: list[Any] = [
        (f.name, _terse(f.type), *([] if f.default is MISSING else [f.default]))
        for f in fields(kind)
    ]
    return msgspec.defstruct(kind.__name__, members, kw_only=True, omit_defaults=True)


def encode(value: Work | Record) -> str:
    terse = msgspec.convert(value, _terse(type(value)), from_attributes=True)
    return msgspec.json.encode(terse).decode()


def digest(*parts: Any) -> str:
    """Twenty hexadecimal digits that depend on the parts alone."""
    return blake2b(msgspec.json.encode(parts), digest_size=10).hexdigest()
