"""Tidying the values that structured files and services give."""

import html
import re
import unicodedata

from bibgraph.model import Name
from bibgraph.works.names import parse_name

_ENTITY = re.compile(r"&#?\w+;")
_TAG = re.compile(r"</?(?:i|b|em|strong|su[bp]|sc|scp|span|italic|(?:mml|jats):\w+)\b[^<>]*>", re.I)
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def clean(text: str | None) -> str | None:
    """One line of plain text, or None if nothing is left."""
    if not text:
        return None
    text = _TAG.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub("", text).split())) or None


def page_range(first: str | None, last: str | None) -> str | None:
    return f"{first}-{last}" if first and last and first != last else first


def people(*names: str | None) -> tuple[Name, ...]:
    """Names that are each one string, family name first or last."""
    parsed = (parse_name(name) for name in map(clean, names) if name)
    return tuple(name for name in parsed if name.family)


def person(family: str | None, given: str | None, suffix: str | None = None) -> tuple[Name, ...]:
    """A name that is split already; none if it is empty."""
    family, given = clean(family), clean(given)
    return (Name(family, given or "", clean(suffix) or ""),) if family else people(given)


def body(name: str | None) -> tuple[Name, ...]:
    """An organisation as an author."""
    name = clean(name)
    return (Name(name, corporate=True),) if name else ()


def ids(**values: str | None) -> tuple[tuple[str, str], ...]:
    return tuple((scheme, value) for scheme, value in values.items() if value)
