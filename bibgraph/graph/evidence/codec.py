"""The model as it is stored: JSON that leaves out defaults, and ids made from content."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from hashlib import blake2b
from typing import Any, get_args, get_origin

import msgspec

from bibgraph.model import Record, Reference, Work

decode_work = msgspec.json.Decoder(Work).decode


def _twin(kind: Any) -> Any:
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


_terse: Callable[[Any], Any] = cache(_twin)


def encode(value: Work | Record) -> str:
    terse = msgspec.convert(value, _terse(type(value)), from_attributes=True)
    return msgspec.json.encode(terse).decode()


def encode_record(record: Record) -> tuple[str, str]:
    """The record without its path and references, and the references, which are compressed."""
    references = msgspec.convert(
        record.references, _terse(tuple[Reference, ...]), from_attributes=True
    )
    packed = b64encode(zlib.compress(msgspec.json.encode(references), 1)).decode()
    return encode(replace(record, path="", references=())), packed


def decode_record(path: str, record: str, packed: str) -> Record:
    references = msgspec.json.decode(zlib.decompress(b64decode(packed)), type=tuple[Reference, ...])
    return replace(msgspec.json.decode(record, type=Record), path=path, references=references)


def digest(*parts: Any) -> str:
    """Twenty hexadecimal digits that depend on the parts alone."""
    return blake2b(msgspec.json.encode(parts), digest_size=10).hexdigest()
