"""The model as it is stored: JSON that leaves out defaults, and ids made from content."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache
from hashlib import blake2b
from typing import Any, get_args, get_origin

import msgspec

from bibgraph.model import Name, Record, Work


class Brief(msgspec.Struct, gc=False):
    """The fields of a Work that keys and people need, which are far quicker to decode."""

    authors: tuple[Name, ...] = ()
    edited: bool = False
    title: str | None = None
    letter: str = ""
    volume: str | None = None
    pages: str | None = None


decode_work = msgspec.json.Decoder(Work).decode
decode_brief = msgspec.json.Decoder(Brief).decode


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
    return msgspec.defstruct(kind.__name__, members, kw_only=True, omit_defaults=True, gc=False)


_terse: Callable[[Any], Any] = cache(_twin)


def encode(value: Work | Record) -> str:
    terse = msgspec.convert(value, _terse(type(value)), from_attributes=True)
    return msgspec.json.encode(terse).decode()


def encode_record(record: Record) -> str:
    """Without its path, which the record's files give."""
    return encode(replace(record, path=""))


def encode_with_works(record: Record) -> tuple[str, dict[int, str]]:
    """``encode_record``, and cheaply also ``encode`` of each cited work, by its ``id``."""
    terse = msgspec.convert(replace(record, path=""), _terse(Record), from_attributes=True)
    pairs = zip(record.references, terse.references, strict=True)
    works = {id(cited.work): msgspec.json.encode(twin.work).decode() for cited, twin in pairs}
    return msgspec.json.encode(terse).decode(), works


def decode_record(path: str, text: str) -> Record:
    return replace(msgspec.json.decode(text, type=Record), path=path)


def skim_record(text: str) -> Any:
    """A record's fields without its methods, in a quarter of the time of ``decode_record``."""
    return msgspec.json.decode(text, type=_terse(Record))


def digest(*parts: Any) -> str:
    """Twenty hexadecimal digits that depend on the parts alone."""
    return blake2b(msgspec.json.encode(parts), digest_size=10).hexdigest()
