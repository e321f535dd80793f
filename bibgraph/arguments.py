"""Keyword arguments of the Python API, which may be written as on the command line."""

import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from bibgraph.errors import BibgraphError

T = TypeVar("T")


def local_path(path: str | os.PathLike[str]) -> Path:
    """With "~" expanded, as a shell would."""
    return Path(os.path.expanduser(path))


def take(shape: type[Any], given: dict[str, Any]) -> dict[str, Any]:
    """Removes from ``given`` the arguments that are fields of a dataclass, and returns them."""
    return {field.name: given.pop(field.name) for field in fields(shape) if field.name in given}


def built(shape: type[T], given: Mapping[str, Any]) -> T:
    """A dataclass from keyword arguments. Text such as "5" or "2020-01-31" becomes its type."""
    types = get_type_hints(shape)
    if unknown := given.keys() - types.keys():
        raise BibgraphError(f"there is no option {min(unknown)!r}")
    return shape(**{name: _typed(name, value, types[name]) for name, value in given.items()})


def _typed(name: str, value: Any, wanted: Any) -> Any:
    if isinstance(value, str | os.PathLike) and Path in (wanted, *get_args(wanted)):
        return local_path(value)
    value = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(value, str):
        return value
    choices = [c for form in (wanted, *get_args(wanted)) for c in get_args(form) if type(c) is str]
    if choices and value.lower() not in choices:
        raise BibgraphError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    try:
        return msgspec.convert(value.lower() if choices else value, wanted, strict=False)
    except msgspec.ValidationError as error:
        raise BibgraphError(f"{name}={value!r}: {error}") from error
