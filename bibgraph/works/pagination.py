"""The systems of standard pagination in ``data/passages.toml``, and which works a locus fits."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from bibgraph.lexicon import fold, table
from bibgraph.settings import Classic
from bibgraph.works.classics import library

Position = tuple[int, ...]  # a page, or a volume and a page
Span = tuple[Position, Position]

ROMAN = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})(?![IVXL])"
NUMERAL = re.compile(r"\d{1,9}|\b[ivxlc]+(?=ae?\b|\b)|\b[IVXLC]+(?=ae?\b|\b)")
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}
_SPAN = re.compile(r"((?:\d+:)*)(\d+)(?: ?[-–] ?(\d+))?")
_PARTS = {
    "<roman>": ROMAN,
    "<to>": r"(?:\ ?[-–—‑]\ ?)",
    "<page>": r"(?:[1-9]\d{0,2})",
    "<line>": r"(?:[\d⁰¹²³⁴-⁹]{1,2}(?!\d))",
}
# OCR reads 1 as I or l, and 0 as O, and parts digits: "I47D", "2ooE", "17 lc".
_SCANNED_PARTS = _PARTS | {
    "<page>": r"(?:(?=[IlioO]{0,2}\d|I[oO]{2})[1-9Ili]"
    r"(?:[\dIlioO]?\ (?=[Il1][a-eA-E]))?[\dIlioO]{0,2})",
    "<line>": r"(?:(?:[\d⁰¹²³⁴-⁹][\dIlO]?|(?<!\ )[Ili][\dIlOo]?(?![^\W\df]))(?!\d))",
}
_MISREAD = str.maketrans("IlioO", "11100", " ")


def number(numeral: str) -> int:
    """The value of an Arabic or a Roman numeral."""
    if numeral.isdecimal():
        return int(numeral)
    values = [_ROMAN_VALUES[letter] for letter in numeral.lower()]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def spans_of(printed: str) -> tuple[Span, ...]:
    """From "142-210" or "3, 4:1-252". Raises ``ValueError``."""
    spans = []
    for part in filter(None, map(str.strip, printed.split(","))):
        if not (found := _SPAN.fullmatch(part)):
            raise ValueError(f"{printed!r} is not a span of pages such as 142-210 or 4:385-463")
        volume = tuple(map(int, found[1].split(":")[:-1]))
        spans.append(((*volume, int(found[2])), (*volume, int(found[3] or found[2]))))
    return tuple(spans)


@dataclass(eq=False)
class System:
    name: str
    source: str  # of the pattern
    bare: str = ""
    distinct: bool = False
    anonymous: bool = False
    sigla: tuple[str, ...] = ()
    collected: Classic | None = None
    texts: dict[Classic, tuple[Span, ...]] = field(default_factory=dict)

    def pattern(self, scanned: bool = False) -> re.Pattern[str]:
        return _compiled(self.source, scanned)

    @cached_property
    def authors(self) -> frozenset[str]:
        return frozenset(text.author for text in self.texts)

    def position(self, locus: re.Match[str]) -> Position:
        groups = locus.groupdict()
        volume = map(number, NUMERAL.findall(groups.get("volume") or ""))
        page = groups.get("page")
        return (*volume, int(page.translate(_MISREAD))) if page else ()

    def holds(self, text: Classic, at: Position) -> bool:
        spans = self.texts.get(text)
        return spans is not None and (
            not spans or any(low <= at[: len(low)] <= high for low, high in spans)
        )

    def holding(self, at: Position) -> list[Classic]:
        found = [text for text in self.texts if self.holds(text, at)]
        return found or ([self.collected] if self.collected else [])

    def cited(self, at: Position) -> str:
        """A place in a collected edition: "AA 4:421"."""
        return f"{self.sigla[0]} {':'.join(map(str, at))}"

    def locator(self, locus: re.Match[str]) -> str:
        """The locus as printed, with its edition's siglum, and its page mended after OCR."""
        if not locus.groupdict().get("page"):
            return locus[0]
        rest = locus.string[locus.end("page") : locus.end()]
        at = self.position(locus)
        return f"{self.cited(at) if self.sigla else at[-1]}{rest}"


@cache
def _compiled(source: str, scanned: bool) -> re.Pattern[str]:
    parts = _SCANNED_PARTS if scanned else _PARTS
    return re.compile(re.sub(r"(?<!\?P)<\w+>", lambda name: parts[name[0]], source), re.VERBOSE)


@lru_cache(maxsize=4)
def systems(extra: tuple[Classic, ...] = ()) -> tuple[System, ...]:
    data, known = table("passages"), library(extra)
    found = []
    for name, about in data["systems"].items():
        texts = {
            known.texts[author, title]: spans_of(span)
            for author, works in about.get("spans", {}).items()
            for title, span in works.items()
        }
        texts |= {t: () for author in about.get("authors", ()) for t in known.works_by(author)}
        own = (text for text in known.texts.values() if fold(text.system or "") == fold(name))
        texts |= {text: spans_of(text.span) for text in own}
        plain = {key: about[key] for key in about.keys() & System.__annotations__.keys()}
        plain["sigla"] = tuple(about.get("sigla", ()))
        if "collected" in about:
            plain["collected"] = Classic(next(iter(texts)).author, about["collected"])
        source = about.get("pattern", data["volume_and_page"])
        found.append(System(name, source, texts=texts, **plain))
    return tuple(found)


def check_pagination(text: Classic) -> None:
    """Raises ``ValueError`` if a user's text names an unknown system or a faulty span."""
    spans_of(text.span)
    if text.span and not text.system:
        raise ValueError(f"the span of {text.title!r} needs a system")
    names = list(table("passages")["systems"]) if text.system else []
    if text.system and fold(text.system) not in map(fold, names):
        raise ValueError(f"unknown system {text.system!r}; known are {', '.join(names)}")
