"""Finding links, text and an article's identity on a web page."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from cssselect import HTMLTranslator, SelectorError
from lxml import etree

from bibgraph.errors import BibgraphError
from bibgraph.formats.values import clean, page_range, people
from bibgraph.model import Work
from bibgraph.read.html import DATE_TAGS, meta, parse_html
from bibgraph.web.client import FetchError, Reply, parse_url
from bibgraph.works.identifiers import doi_of, issn_of
from bibgraph.works.years import year_of

Functions = Mapping[str, Callable[..., Any]]
PYTHON = "python:"


@cache
def compile_selector(selector: str) -> etree.XPath:
    """XPath if it starts like a path, else CSS. Raises ``ValueError``."""
    try:
        is_path = selector.startswith(("/", "./", "(", "xpath:"))
        path = (
            selector.removeprefix("xpath:") if is_path else HTMLTranslator().css_to_xpath(selector)
        )
        compiled = etree.XPath(path)
        compiled(etree.Element("html"))
    except (SelectorError, etree.XPathError) as error:
        raise ValueError(f"{selector!r} is neither a CSS selector nor XPath: {error}") from error
    return compiled


class Page:
    def __init__(self, reply: Reply, functions: Functions | None = None) -> None:
        self.url = reply.url
        charset = re.search(r"charset=\W?([\w-]+)", reply.headers.get("content-type", ""), re.I)
        self.tree = parse_html(reply.body, charset[1] if charset else None)
        self._functions = functions or {}
        self._base = self.url
        self._base = next(iter(self.links("//base[@href]")), self.url)

    def select(self, selector: str | None) -> list[Any]:
        """Elements or strings."""
        if selector is None:
            return []
        try:
            if selector.startswith(PYTHON):
                found = self._functions[selector.removeprefix(PYTHON)](self.tree, self.url)
            else:
                found = compile_selector(selector)(self.tree)
            single = isinstance(found, str | etree._Element) or not isinstance(found, Iterable)
            return [one for one in ([found] if single else found) if one is not None]
        except Exception as error:  # the user's own code may raise anything
            raise BibgraphError(f"{selector} failed on {self.url}: {error!r}") from error

    def texts(self, selector: str | None) -> list[str]:
        found = (
            (one.get("content") or one.get("datetime") or one.text_content())
            if isinstance(one, etree._Element) and hasattr(one, "text_content")
            else str(one)
            for one in self.select(selector)
        )
        return list(filter(None, map(clean, found)))

    def links(self, selector: str | None) -> list[str]:
        """What the selector finds, or else the first link inside each thing that it finds."""
        values: list[str] = []
        for one in self.select(selector):
            if isinstance(one, etree._Element):
                values += (one.xpath("@href|@src|@content") or one.xpath(".//@href"))[:1]
            else:
                values.append(str(one))
        return absolute(values, self._base)

    def meta_links(self, name: str) -> list[str]:
        return absolute(meta(self.tree, name), self._base)

    def date(self) -> str | None:
        return self._first(*DATE_TAGS)

    def _first(self, *names: str) -> str | None:
        return clean(next(iter(meta(self.tree, *names)), None))

    def identity(self) -> Work:
        """From the ``citation_*`` meta tags, or Dublin Core's."""
        names = meta(self.tree, "citation_author", "citation_authors", "dc.creator.personalname")
        return Work(
            authors=people(*(one for name in names for one in (clean(name) or "").split(";"))),
            year=year_of(self.date()),
            title=self._first("citation_title", "dc.title"),
            container=self._first("citation_journal_title", "citation_conference_title"),
            volume=self._first("citation_volume"),
            issue=self._first("citation_issue"),
            pages=page_range(self._first("citation_firstpage"), self._first("citation_lastpage")),
            doi=doi_of(self._first("citation_doi", "dc.identifier.doi")),
            issn=issn_of(self._first("citation_issn")),
        )


def absolute(links: Iterable[str], base: str) -> list[str]:
    """Each web address once; "mailto:" and the like are left out."""
    found = []
    for link in links:
        with suppress(FetchError):
            found.append(str(parse_url(link, base)))
    return list(dict.fromkeys(found))
