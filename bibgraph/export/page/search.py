"""The words by which the page finds a node. The page itself only looks letters up in a table."""

import re
from collections.abc import Iterable

from bibgraph.lexicon import words
from bibgraph.model import Json
from bibgraph.works.spelling import plain_words

LATIN = (*range(0xC0, 0x250), *range(0x1E00, 0x1F00))
APOSTROPHES = "'’‘ʼ`´"

_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue"})


def spellings(text: str) -> str:
    """Each word however it may be typed: "Gödel" and "Goedel" both give "godel goedel"."""
    whole = _APOSTROPHE.sub("", text).lower()
    found = [*words(whole), *words(text), *words(whole.translate(_UMLAUTS)), *plain_words(whole)]
    return " ".join(dict.fromkeys(found))


def add_search_words(nodes: list[Json]) -> dict[str, str]:
    """Returns the table that folds what is typed."""
    letters = set(map(chr, LATIN))
    for node in nodes:
        names, title = f"{node['key']} {node.get('authors', '')}", node.get("title", "")
        node["names"] = spellings(names.replace("&", "and").replace(";", " and"))
        node["words"] = spellings(title)
        letters.update(names.lower(), title.lower())
    return _plain(letters) | dict.fromkeys(APOSTROPHES, "")


def _plain(letters: Iterable[str]) -> dict[str, str]:
    return {c: " ".join(words(c)) for c in sorted(letters) if c.isalnum() and not c.isascii()}
