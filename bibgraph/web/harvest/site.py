"""A portal's description, from a YAML file."""

import calendar
import re
import runpy
from collections.abc import Hashable, Iterator
from datetime import date, timedelta
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, Literal

import msgspec
import yaml
from msgspec import Meta, Struct

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.read.packed import decode
from bibgraph.web.client import FetchError, parse_url
from bibgraph.web.harvest.page import PYTHON, Functions, absolute, compile_selector
from bibgraph.works.years import year_of

_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:[T ].*)?")
_PLACEHOLDER = re.compile(r"(?:page|year|month|day):(?:0?\dd?)?")
_Count = Annotated[int, Meta(ge=0)]


def period(text: str) -> tuple[date, date]:
    """The first and last day of "2004", "2004-06" or "2004-06-30". Raises ``ValueError``."""
    found = _DATE.fullmatch(text.strip())
    if not found:
        raise ValueError(f"{text!r} is not a date such as 2004, 2004-06 or 2004-06-30")
    year, month, day = (int(part or 0) for part in found.groups())
    last = day or calendar.monthrange(year, month or 12)[1]
    return date(year, month or 1, day or 1), date(year, month or 12, last)


class Section(Struct, forbid_unknown_fields=True):
    """One archive: a page, or a template with {page}, {year}, {month} and {day}."""

    url: str
    links: str | None = None  # instead of the site's
    next_page: str | None = None
    first_page: _Count = 1
    last_page: _Count | None = None
    step: Annotated[int, Meta(ge=1)] = 1
    backwards: bool = False

    def __post_init__(self) -> None:
        for _, name, form, conversion in Formatter().parse(self.url):
            if name is not None and (conversion or not _PLACEHOLDER.fullmatch(f"{name}:{form}")):
                raise ValueError(f"{{{name}}} is not one of {{page}}, {{year}}, {{month}}, {{day}}")
        try:
            parse_url(self.address(date.today(), 1))
        except FetchError as error:
            raise ValueError(f"url: {error}") from error
        if self.backwards and self.uses("page") and not self.dated and self.last_page is None:
            raise ValueError("paging backwards needs last_page")
        if self.last_page is not None and self.last_page < self.first_page:
            raise ValueError("last_page is below first_page; to count down, set backwards")

    def uses(self, placeholder: str) -> bool:
        return any(name == placeholder for _, name, _, _ in Formatter().parse(self.url))

    @property
    def dated(self) -> bool:
        return any(map(self.uses, ("year", "month", "day")))

    def address(self, day: date, page: int) -> str:
        return self.url.format(page=page, year=day.year, month=day.month, day=day.day)

    def days(self, first: date, last: date) -> list[date]:
        """One day for each address that the template gives."""
        span = range((last - first).days + 1) if self.dated else range(1)
        days = (first + timedelta(offset) for offset in span)
        distinct = list({self.address(day, 1): day for day in days}.values())
        return distinct[::-1] if self.backwards else distinct


class ArticleRules(Struct, forbid_unknown_fields=True):
    files: str | None = None
    next_page: str | None = None
    text: str | None = None
    remove: list[str] | str = []
    title: str | None = None
    author: str | None = None
    date: str | None = None

    @property
    def removed(self) -> tuple[str, ...]:
        return (self.remove,) if isinstance(self.remove, str) else tuple(self.remove)


class Site(Struct, forbid_unknown_fields=True):
    sections: list[Section] = []
    links: str | None = None
    article: ArticleRules = msgspec.field(default_factory=ArticleRules)
    since: str | None = None
    until: str | None = None
    bad_urls: list[str] | str = []  # a list, or the name of a file with one a line
    known_urls: list[str] | str = []
    version: Literal[1, "1"] = 1

    @property
    def first_day(self) -> date:
        return period(self.since)[0] if self.since else date.min

    @property
    def last_day(self) -> date:
        return period(self.until)[1] if self.until else date.max

    def in_range(self, published: str | None) -> bool:
        """An article whose date is unknown, or partly inside the range, is in it."""
        try:
            first, last = period(published or "")
        except ValueError:
            year = year_of(published)
            return not year or self.first_day.year <= year <= self.last_day.year
        return last >= self.first_day and first <= self.last_day

    def selectors(self) -> Iterator[str]:
        rules = self.article
        own = (self.links, rules.files, rules.next_page, rules.title, rules.author, rules.date)
        listed = (s for section in self.sections for s in (section.links, section.next_page))
        return filter(None, (*own, *listed, rules.text, *rules.removed))

    def check(self, functions: Functions) -> None:
        """Raises ``ValueError``."""
        if self.first_day > self.last_day:
            raise ValueError("since is later than until")
        for number, section in enumerate(self.sections, 1):
            if not (section.links or self.links):
                raise ValueError(f"section {number} needs links, the selector of its articles")
            if section.dated and not self.since:
                raise ValueError(f"section {number} has dates in its url, so it needs since")
        for selector in self.selectors():
            if not selector.startswith(PYTHON):
                compile_selector(selector)
            elif selector in (self.article.text, *self.article.removed):
                raise ValueError("text and remove are applied at ingest, so they cannot be Python")
            elif selector.removeprefix(PYTHON) not in functions:
                raise ValueError(f"{selector} needs --functions FILE.py with that function in it")


def load_site(path: Path) -> Site:
    """With the lists of URLs read from their files."""
    try:
        data = yaml.load(decode(path.read_bytes()), _Loader)
        site = msgspec.convert(data or {}, Site, strict=False)
        if not site.sections:
            raise ValueError("it has no sections")
        site.bad_urls = _urls(site.bad_urls, path.parent)
        site.known_urls = _urls(site.known_urls, path.parent)
    except OSError as error:
        raise BibgraphError(f"{error.filename}: {error.strerror}") from error
    except (ValueError, RecursionError, yaml.YAMLError, BibgraphError) as error:
        raise BibgraphError(f"{path}: {' '.join(str(error).split())}") from error
    return site


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, and leaves numbers and dates for their fields to interpret."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        names = [key.value for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"line {node.start_mark.line + 1} on: {twice[0]} is given twice")
        return super().construct_mapping(node, deep)


for _tag in ("int", "float", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda loader, node: node.value)


def _urls(given: list[str] | str, folder: Path) -> list[str]:
    if isinstance(given, list):
        return absolute(given, "")
    return absolute([given], "") if "://" in given else read_urls(folder / given)


def read_urls(path: Path) -> list[str]:
    """The first word of each line, as in the lists that a harvest writes."""
    try:
        lines = decode(path.read_bytes()).splitlines()
    except UnreadableError as error:
        raise BibgraphError(f"{path}: {error}") from error
    return absolute((line.split()[0] for line in lines if line.strip()), "")


def load_functions(path: Path | None) -> Functions:
    """Only the command line can name code to run, never a site's description."""
    try:
        names = runpy.run_path(str(path)) if path else {}
    except Exception as error:  # the user's own code may raise anything
        raise BibgraphError(f"{path}: {error!r}") from error
    return {name: value for name, value in names.items() if callable(value)}
