"""Tidying the values that structured files and services give."""

import html
import re
import unicodedata

from bibgraph.extract.fields.names import parse_name
from bibgraph.model import Name

_ENTITY = re.compile(r"&#?\w+;")
_TAG = re.compile(r"</?(?:i|b|em|strong|su[bp]|sc|scp|span|italic|(?:mml|jats):\w+)\b[^<>]*>", re.I)
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\ud800-\udfff]")
_YEAR = re.compile(r"(?<!\d)(1\d{3}|2[01]\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_ISSN = re.compile(r"(?<![\d-])(\d{4})[-–]?(\d{3}[\dX])(?![\d-])", re.I)


def clean(text: str | None) -> str | None:
    """One line of plain text, or None if nothing is left."""
    if not text:
        return None
    text = _TAG.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    return unicodedata.normalize("NFC", " ".join(_CONTROL.sub("", text).split())) or None


def year_of(date: object) -> int | None:
    """The first year in a date, however the date is spelled."""
    found = _YEAR.search(unicodedata.normalize("NFKC", str(date)))
    return int(found[1]) if found else None


def doi_of(text: str | None) -> str | None:
    """The DOI in a field that holds nothing else, but for a prefix."""
    found = _DOI.search(text or "")
    return found[0].lower().rstrip(".,;") if found else None


def issns_of(text: str | None) -> list[str]:
    return [f"{a}-{b.upper()}" for a, b in _ISSN.findall(text or "")]


def issn_of(text: str | None) -> str | None:
    return next(iter(issns_of(text)), None)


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
