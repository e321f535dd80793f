"""The places that a locator names, each in one spelling and with its rank in the work.

A range counts at its start, and lines count for their page or section: "171a6–c3" is "171a".
"""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from typing import NamedTuple

from bibgraph.lexicon import any_of, table
from bibgraph.works.classics import parts_of, shipped
from bibgraph.works.pagination import NUMERAL, System, number, systems

MOST_PLACES = 8  # in one locator
FRONT_MATTER, STANDARD, DIVISION, PAGE, PART = "01234"  # the order of the kinds of place

_PLACES = table("notes")["places"]
_PAGE = re.compile(rf"(?i:{any_of(_PLACES['pages'])}) ?(?=[\divxlc])")
_UNIT = re.compile(rf"(?:(?<!\w){any_of(table('passages')['words']['units'])} ?)")
_NAMED_PART = re.compile(rf"((?i:{any_of(_PLACES['parts'])})) ?(?=[\dIVXL])")
_RANGE = re.compile(r" ?[-–—‑] ?(?:[\divxlc][\w.:]*|[IVXL]+\b)")
_LIST = re.compile(rf"; ?|(?<=[\df.]), (?=\d)| {any_of(table('notes')['lead']['conjunctions'])} ")
_DIVISIONS = re.compile(rf"(?:{NUMERAL.pattern})(?:[.:, ] ?(?:{NUMERAL.pattern}))*")
_EDITION = re.compile(r"([A-Z]\w*) (\d+(?::\d+)+)")
_SUMMA_PARTS = {(1,): "I", (1, 2): "I-II", (2, 2): "II-II", (3,): "III"}


class Place(NamedTuple):
    rank: str  # sorts as text, and is the same for two spellings of one place
    label: str

    @property
    def is_page(self) -> bool:
        """Whether it is a plain page, which holds other text in another edition."""
        return self.label.isdecimal() or (self.rank[0] == FRONT_MATTER and self.label.islower())


def _rank(kind: str, *numbers: int | str) -> str:
    return kind + "".join(f" {n:05}" if isinstance(n, int) else f" {n}" for n in numbers)


@cache
def _systems() -> dict[str, System]:
    return {system.name: system for system in systems()}


@cache
def _parts() -> dict[str, int]:
    return {forms[0]: n for text in shipped() for n, forms in enumerate(parts_of(text))}


@lru_cache(maxsize=1 << 14)
def places(locator: str) -> tuple[Place, ...]:
    if not locator.isdecimal() and (standard := _standard(locator)):
        return (standard,)
    found = [_plain(part) for part in _LIST.split(locator.strip())[:MOST_PLACES]]
    if named := _NAMED_PART.match(locator):  # "§§ 12, 15"
        found[1:] = [_plain(f"{named[1]} {place.label}") for place in found[1:] if place]
    return tuple(dict.fromkeys(filter(None, found)))


def _standard(locator: str) -> Place | None:
    first, _, rest = locator.partition(" ")
    if first in _parts() and (inner := _plain(rest)):
        return Place(f"{_rank(STANDARD, _parts()[first])} {inner.rank}", f"{first} {inner.label}")
    if edition := _EDITION.match(locator):
        numbers = map(int, edition[2].split(":"))
        return Place(_rank(DIVISION, edition[1], *numbers), edition[0])
    known = _systems()
    if found := known["A/B"].pattern().match(locator):
        return _first_or_second_edition(found["A"], found["B"])
    if found := known["proposition"].pattern().fullmatch(locator):
        kind, part, nth = found["kind"][0].lower(), number(found["part"]), int(found["number"])
        return Place(_rank(STANDARD, part, "dap".index(kind), nth), f"{part}{kind}{nth}")
    found = known["question"].pattern().match(locator)
    if found and re.search(r"[aq-]", locator):
        parts = tuple(map(number, re.findall(r"I+|\d", found["part"])))
        inner_numbers = int(found["question"]), int(found["article"])
        label = ".".join(map(str, (_SUMMA_PARTS.get(parts, found["part"]), *inner_numbers)))
        return Place(_rank(DIVISION, *(*parts, 0)[:2], *inner_numbers), label)
    for start in re.finditer(r"(?<![\w.–-])\d", locator):
        for name in ("Bekker", "Stephanus"):
            if found := known[name].pattern().match(locator, start.start()):
                page, section = int(found["page"]), found["section"].lower()
                section = {"ᵃ": "a", "ᵇ": "b"}.get(section, section)
                return Place(_rank(PAGE, page, section), f"{page}{section}")
    return None


def _first_or_second_edition(a: str | None, b: str | None) -> Place | None:
    """In the order of B. "A51", "B75" and "A51/B75" are one place."""
    pages = {name: page.lower() for name, page in (("A", a), ("B", b)) if page}
    label = "/".join(name + page for name, page in pages.items())
    if not (page := pages.get("B") or pages.get("A")):
        return None
    if not page.isdecimal():
        return Place(_rank(FRONT_MATTER, label[0], number(page)), label)
    if b:
        return Place(_rank(STANDARD, int(page)), label)
    data = table("passages")["systems"]["A/B"]
    anchors = data["concordance"]
    at = max(bisect_right(anchors, int(page), key=lambda pair: pair[0]) - 1, 0)
    if any(first <= int(page) <= last for first, last in data["only_in_A"]):
        return Place(_rank(STANDARD, anchors[at + 1][1] - 1, "A", int(page)), label)
    return Place(_rank(STANDARD, anchors[at][1] + int(page) - anchors[at][0]), label)


def _plain(locator: str) -> Place | None:
    """A page, a numbered part ("ch. 3", "§ 201") or book, chapter and line."""
    text = _RANGE.sub("", locator.strip(" ,.:"))
    named = None if _PAGE.match(text) else _NAMED_PART.match(text)
    if named and _UNIT.search(text, named.end()):
        named = None  # "bk. 2, ch. 3"
    text = text[named.end() :] if named else _UNIT.sub("", _PAGE.sub("", text))
    if not (found := _DIVISIONS.match(text)):
        return None
    numerals = NUMERAL.findall(found[0])
    numbers = list(map(number, numerals))
    label = ".".join(map(str, numbers))
    if named:
        unit = "§" if "§" in named[1] else named[1].lower()
        unit = "ch. " if unit.startswith(("ch", "kap", "cap")) else unit + " " * (unit != "§")
        return Place(_rank(PART, unit, *numbers), unit + label)
    if len(numbers) > 1 or numerals[0].isupper():
        return Place(_rank(DIVISION, *numbers), label if len(numbers) > 1 else numerals[0])
    if not numerals[0].isdecimal():
        return Place(_rank(FRONT_MATTER, *numbers), numerals[0])
    return Place(_rank(PAGE, *numbers), label)
