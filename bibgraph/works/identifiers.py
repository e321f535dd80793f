"""DOIs, ISBNs, ISSNs and web addresses, in running text and in fields of their own."""

import re
from urllib.parse import unquote

# A line break leaves a space after a slash, a hyphen or a dot, or before a dot. What follows
# belongs to the address if it looks like part of one rather than like a word or a year.
_BROKEN = (
    r"(?:(?<=[-/._=])\s(?!https?:|doi|[A-Z]\w*:|\d{4}[.,;]?(?:\s|$))"
    r"(?=[a-z\d]\S{0,80}?(?:[\d/_]|\.[a-z])|[A-Z]\S{0,20}?[\d/_])\S+"
    r"|\s[./]\w\S*){0,6}"
)
_DOI = re.compile(rf"(?<![\d.])10\.\s?\d{{4,9}}\s?(?:/|%2[Ff])\s?\S+{_BROKEN}")
_URL = re.compile(rf"(?:(?:https?|ftp)\s?:\s?//\s?|\bwww\.\s?)\S+{_BROKEN}")
_ISBN = re.compile(r"ISBN(?:-1[03])?:?\s*((?:97[89][-– ]?)?(?:\d[-– ]?){9}[\dXx])")
_DOI_IN_FIELD = re.compile(r"\b10\.\d{4,9}/\S+")
_ISSN = re.compile(r"(?<![\d-])(\d{4})[-–]?(\d{3}[\dX])(?![\d-])", re.I)
_CLOSERS = {")": "(", "]": "[", ">": "<", "⟩": "⟨"}


def _trim(address: str) -> str:
    """Without spaces, and without the sentence's punctuation at its end."""
    address = "".join(address.split())
    for _ in range(3):
        address = address.rstrip(".,;:”’\"'»")
        last = address[-1:]
        if last in _CLOSERS and address.count(last) > address.count(_CLOSERS[last]):
            address = address[:-1]
    return address


def find_doi(text: str) -> str | None:
    """The first DOI, bare and in lower case."""
    found = _DOI.search(text) if "10." in text else None
    doi = _trim(unquote(found[0])).lower() if found else ""
    return doi if doi.partition("/")[2] else None


def find_url(text: str) -> str | None:
    """The first web address, unless it is only a DOI's."""
    found = _URL.search(text) if "//" in text or "www." in text else None
    url = _trim(found[0]) if found else None
    return None if url and "doi.org/" in url else url


def find_isbn(text: str) -> str | None:
    """The first ISBN that is marked as one, without hyphens."""
    found = _ISBN.search(text)
    return re.sub(r"[-– ]", "", found[1]).upper() if found else None


def doi_of(text: str | None) -> str | None:
    """The DOI in a field that holds nothing else, but for a prefix."""
    found = _DOI_IN_FIELD.search(text or "")
    return found[0].lower().rstrip(".,;") if found else None


def issns_of(text: str | None) -> list[str]:
    return [f"{a}-{b.upper()}" for a, b in _ISSN.findall(text or "")]


def issn_of(text: str | None) -> str | None:
    return next(iter(issns_of(text)), None)


def isbn_key(text: str | None) -> str | None:
    """The nine digits that a book's ten-digit and thirteen-digit numbers share."""
    digits = "".join(c for c in text or "" if c.isdigit() or c in "xX")
    return {10: digits[:9], 13: digits[3:12]}.get(len(digits))
