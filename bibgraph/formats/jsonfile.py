"""Reading JSON, with errors that say where."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from bibgraph.errors import UnreadableError

T = TypeVar("T")
_SPACE = re.compile(r"\s*")


def objects(text: str, wrapper: str) -> Iterator[Any]:
    """The objects in a file: one, one a line, a list, or a list under the key ``wrapper``."""
    decoder, position = json.JSONDecoder(), 0
    if not text.strip():
        raise UnreadableError("the file is empty")
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, space.end())
        except (ValueError, RecursionError) as error:
            raise UnreadableError(f"not valid JSON: {error}") from error
        if isinstance(value, dict):
            value = value.get(wrapper, value)
        yield from value if isinstance(value, list) else [value]


def shaped(value: object, shape: type[T], what: str) -> T:
    try:
        return msgspec.convert(value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise UnreadableError(f"not {what}: {error}") from error
