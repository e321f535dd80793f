"""``bibgraph.toml`` and the matching options: which Settings each file is read with."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any, Self
from unicodedata import normalize

import msgspec

from bibgraph.arguments import local_path
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.read.packed import decode
from bibgraph.settings import Classic, Settings, TextBox
from bibgraph.sources.location import is_url, roots
from bibgraph.works.pagination import check_pagination

FILE_NAME = "bibgraph.toml"

Values = dict[str, Any]  # checked values, by their names in Settings

_RANGE = re.compile(r"(\d*)\s*([-–]?)\s*(\d*)")
_ADDED_UP = frozenset({"headings", "patterns", "stop_names", "classics"})


def _choice(*choices: str) -> Callable[[Any], str]:
    def check(value: Any) -> str:
        if (choice := str(value).strip().lower()) not in choices:
            raise ValueError(f"{value!r} is not one of {', '.join(choices)}")
        return choice

    return check


def _several(check: Callable[[Any], Any], value: Any) -> tuple[Any, ...]:
    return tuple(map(check, value if isinstance(value, list | tuple) else [value]))


def _text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"expected text in quotes, not {value!r}")
    return normalize("NFC", value)


def _words(value: Any) -> tuple[str, ...]:
    return tuple(" ".join(word.split()) for word in _several(_text, value))


def _regex(value: Any) -> str:
    try:
        return re.compile(_text(value)).pattern
    except re.error as error:
        raise ValueError(f"{value!r} is not a regular expression: {error}") from error


def _pattern(value: Any) -> str:
    if not {"author", "year"} <= re.compile(_regex(value)).groupindex.keys():
        raise ValueError(f"{value!r} needs the groups (?P<author>...) and (?P<year>...)")
    return _text(value)


def _page_range(text: str) -> tuple[int, int | None]:
    match = _RANGE.fullmatch(text.strip())
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        raise ValueError(f"{text.strip()!r} is not a page or a range such as 3-40 or 50-")
    first = int(match[1] or 1)
    last = int(match[3]) if match[3] else None if match[2] else first
    if first < 1 or (last is not None and last < first):
        raise ValueError(f"{text.strip()!r} holds no page; pages count from 1")
    return first, last


def _pages(value: Any) -> tuple[tuple[int, int | None], ...]:
    if isinstance(value, list) and len(value) == 2 and all(type(v) is int for v in value):
        first, last = value
        raise ValueError(f'{value} is ambiguous: write "{first}-{last}" or "{first}, {last}"')
    return tuple(map(_page_range, re.split("[,;]", ",".join(_several(str, value)))))


def _name(key: str, known: Mapping[str, Any]) -> str:
    name = key.strip().lower().replace("-", "_").replace(" ", "_")
    if name not in known:
        close = get_close_matches(name, known, n=1)
        hint = f"did you mean {close[0]!r}?" if close else f"known are {', '.join(known)}"
        raise ValueError(f"unknown setting {key!r}; {hint}")
    return name


def _table(value: Any, shape: type) -> Values:
    return {_name(k, shape.__annotations__): v for k, v in msgspec.convert(value, Values).items()}


def _box(value: Any) -> TextBox:
    """A table, or the option's form ``[PAGE:]LEFT,TOP,RIGHT,BOTTOM``."""
    if isinstance(value, str):
        page, _, edges = value.rpartition(":")
        if len(numbers := [edge.strip() for edge in edges.split(",")]) != 4:
            raise ValueError(f"{value!r} is not [PAGE:]LEFT,TOP,RIGHT,BOTTOM")
        value = dict(zip(TextBox.__annotations__, [*numbers, page or None], strict=True))
    box = msgspec.convert(_table(value, TextBox), TextBox, strict=False)
    if not (box.left < box.right and box.top < box.bottom):
        raise ValueError("a box needs left < right and top < bottom, from the top left corner")
    if box.page is not None and box.page < 1:
        raise ValueError("pages count from 1")
    return box


def _classic(value: Any) -> Classic:
    table = _table(value, Classic)
    forms = {name: _words(table[name]) for name in table.keys() - {"year"}}
    names = {name: " ".join(forms[name]) for name in forms if not name.endswith("_forms")}
    classic = msgspec.convert(table | forms | names, Classic, strict=False)
    check_pagination(classic)
    return classic


def _languages(value: Any) -> str:
    codes = re.split(r"[+,\s]+", "+".join(_words(value)))
    if not all(re.fullmatch(r"\w{3,}(/\w+)?", code) for code in codes):
        raise ValueError(f"{value!r} is not a Tesseract language such as eng or deu+fra")
    return "+".join(code.lower() if len(code) == 3 else code for code in codes)


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "pdf_engine": _choice("pdfium", "pdfminer"),
    "ocr": _choice("auto", "never", "always"),
    "ocr_language": _languages,
    "pages": _pages,
    "start": _regex,
    "end": _regex,
    "boxes": partial(_several, _box),
    "headings": _words,
    "patterns": partial(_several, _pattern),
    "stop_names": _words,
    "classics": partial(_several, _classic),
}


def check_values(given: Mapping[str, Any]) -> Values:
    """Settings as users write them, as ``Settings`` holds them. Raises ``ValueError``."""
    values = {}
    for key, value in given.items():
        name = _name(key, _CHECKS)
        try:
            values[name] = _CHECKS[name](value)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from error
    return values


def _comparable(path: str) -> str:
    return normalize("NFC", path).replace("\\", "/").lower()


@dataclass(frozen=True, slots=True)
class _Section:
    globs: tuple[str, ...]  # none: every file
    values: Values

    def covers(self, path: str) -> bool:
        """A glob matches the end of the path, or a folder on it."""
        path = "/" + _comparable(path)
        globs = (_comparable(glob).removeprefix("./").strip("/") for glob in self.globs)
        forms = (form for glob in globs for form in (glob, glob.replace("**/", "")))
        return not self.globs or any(
            fnmatchcase(path, f"*/{form}{below}") for form in forms for below in ("", "/*")
        )


def _pop(table: Values, name: str) -> Any:
    return next((table.pop(key) for key in list(table) if key.lower() == name), [])


def _override(value: Any) -> _Section:
    table = dict(msgspec.convert(value, Values))
    if not (globs := _words(_pop(table, "match"))):
        raise ValueError('each [[files]] needs a pattern, such as match = "scans/*.pdf"')
    try:
        return _Section(globs, check_values(table))
    except ValueError as error:
        raise ValueError(f"[[files]] for {globs[0]!r}: {error}") from error


@dataclass(frozen=True, slots=True)
class SettingsFile:
    path: str  # absolute
    text: str

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            return cls(str(file.absolute()), decode(file.read_bytes()))
        except OSError as error:
            raise BibgraphError(f"{file}: {error.strerror}") from error
        except UnreadableError as error:
            raise BibgraphError(f"{file}: {error}") from error


@cache
def _sections(file: SettingsFile | None) -> tuple[_Section, ...]:
    if file is None:
        return ()
    try:
        table = tomllib.loads(file.text)
        overrides = _several(_override, _pop(table, "files"))
        return (_Section((), check_values(table)), *overrides)
    except ValueError as error:
        raise BibgraphError(f"{file.path}: {error}") from error


@dataclass(slots=True)
class Config:
    """A named file; or else the ``bibgraph.toml`` nearest above each document; then the options."""

    options: Values = field(default_factory=dict)
    default: SettingsFile | None = None  # for documents with none above them
    named: bool = False  # `default` holds for every document
    named_before: Mapping[str, SettingsFile] = field(default_factory=dict)  # by source
    _nearest: dict[Path, SettingsFile | None] = field(default_factory=dict)

    @classmethod
    def fixed(cls, settings: Settings) -> Self:
        """The same settings for every file."""
        return cls({f.name: getattr(settings, f.name) for f in fields(settings)}, named=True)

    def _above(self, folder: Path) -> SettingsFile | None:
        if folder not in self._nearest:
            if (file := folder / FILE_NAME).is_file():
                self._nearest[folder] = SettingsFile.read(file)
            else:
                at_root = folder.parent == folder
                self._nearest[folder] = None if at_root else self._above(folder.parent)
        return self._nearest[folder]

    def _file_for(self, path: str) -> SettingsFile | None:
        if self.named:
            return self.default
        if self.named_before and (sources := roots(path) & self.named_before.keys()):
            return self.named_before[max(sources, key=len)]
        return (None if is_url(path) else self._above(Path(path).parent)) or self.default

    def settings_for(self, path: str | PathLike[str]) -> Settings:
        path = str(path if is_url(str(path)) else Path(path).absolute())
        sections = _sections(self._file_for(path))
        settings = Settings()
        for values in (*(s.values for s in sections if s.covers(path)), self.options):
            added = {k: getattr(settings, k) + v for k, v in values.items() if k in _ADDED_UP}
            settings = replace(settings, **values | added)
        return settings


def load_config(file: str | PathLike[str] | None = None, **options: Any) -> Config:
    """``options`` are written as in the file, and win over it."""
    try:
        values = check_values(options)
    except ValueError as error:
        raise BibgraphError(str(error)) from error
    default = None
    if file is not None or Path(FILE_NAME).is_file():
        default = SettingsFile.read(local_path(file or FILE_NAME))
        _sections(default)  # a mistake in it is reported before any work is done
    return Config(values, default, named=file is not None)
