"""Finding a site's articles: by OAI-PMH, by OJS's archive, or by a description's sections."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import parse_qsl, urlencode, urlsplit

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.formats.elements import attribute, text
from bibgraph.formats.values import people
from bibgraph.model import Work
from bibgraph.read import xml
from bibgraph.read.xml import Element
from bibgraph.web.client import FetchError, Reply
from bibgraph.web.harvest.fetcher import StatusError
from bibgraph.web.harvest.page import Functions, Page, absolute
from bibgraph.web.harvest.site import Section, Site
from bibgraph.works.identifiers import doi_of
from bibgraph.works.years import year_of

MAX_PAGES = 100_000  # of one archive, in case it makes up pages for ever
_OJS_TAIL = re.compile(r"/(?:index|about|issue|article|search)(?:/.*)?$")
_OJS_ARTICLE = re.compile(r"(.*/article/view/[^/?]+)")
_OJS_GALLEY = re.compile(r"/article/view(?:File)?(/[^/]+/(?!version/)[^/]+)")


@dataclass(frozen=True, slots=True)
class Lead:
    """An article's address, and what the list that names it says about it."""

    url: str
    identity: Work = field(default_factory=Work)
    date: str | None = None
    files: tuple[str, ...] = ()


def download_url(url: str) -> str:
    """OJS shows a galley in a viewer, and serves the file itself at another address."""
    return _OJS_GALLEY.sub(r"/article/download\1", url)


@dataclass(slots=True)
class Lister:
    site: Site
    functions: Functions
    get: Callable[[str], Awaitable[Reply]]
    failed: Callable[[str, BibgraphError], None]
    show: Callable[[str, str, list[str]], None]  # what a selector found on a page

    async def sections(self) -> AsyncIterator[Lead]:
        for section in self.site.sections:
            for day in section.days(self.site.first_day, min(self.site.last_day, date.today())):
                async for url in self._section(section, day):
                    yield Lead(url)

    async def _section(self, section: Section, day: date) -> AsyncIterator[str]:
        open_ended = section.uses("page") and section.last_page is None
        last = section.first_page + MAX_PAGES * section.step if open_ended else section.last_page
        numbers = range(section.first_page, (last or 0) + 1, section.step)
        if not section.uses("page"):
            numbers = range(1)
        elif section.backwards and not open_ended:
            numbers = numbers[::-1]
        seen: set[str] = set()
        visited: set[str] = set()
        for number in numbers:
            before = len(seen)
            # A day may have no issue, and counting up ends at a page that is not there.
            optional = section.dated or (open_ended and number != section.first_page)
            start = section.address(day, number)
            async for page in self._chain(start, section.next_page, visited, optional):
                links = page.links(section.links or self.site.links)
                self.show(page.url, "links", links)
                for link in links:
                    if link not in seen:
                        seen.add(link)
                        yield link
            if open_ended and len(seen) == before and start not in self.site.bad_urls:
                return

    async def _chain(
        self, url: str, next_page: str | None, visited: set[str], optional: bool = False
    ) -> AsyncIterator[Page]:
        """A page and those that follow it."""
        while url and url not in visited and len(visited) < MAX_PAGES:
            visited.add(url)
            try:
                page = Page(await self.get(url), self.functions)
            except (FetchError, UnreadableError) as error:
                if not (optional and isinstance(error, StatusError) and error.status in (404, 410)):
                    self.failed(url, error)
                return
            yield page
            following = page.links(next_page)
            if next_page:
                self.show(page.url, "next_page", following)
            url, optional = next((link for link in following if link not in visited), ""), False

    async def journal(self, url: str) -> AsyncIterator[Lead]:
        """From an OAI-PMH address, an OJS journal or issue, or one article's page."""
        parts = urlsplit(url)
        if "verb=" in parts.query or re.search(r"/oai[\w.-]*(?:/request)?/?$", parts.path):
            leads = self._oai(url)
        else:
            leads = self._pages(url)
        try:
            async for lead in leads:
                yield lead
        except (FetchError, UnreadableError) as error:
            self.failed(url, error)

    async def _pages(self, url: str) -> AsyncIterator[Lead]:
        try:
            reply = await self.get(url)
        except StatusError as error:
            if error.status != 400:
                raise
            reply = None  # some OAI-PMH servers give 400 for a request with no verb
        if reply is None or b"<OAI-PMH" in reply.body[:2048]:
            async for lead in self._oai(url):
                yield lead
            return
        page = Page(reply)
        if page.identity().title and "/issue/" not in page.url:
            yield Lead(page.url)
            return
        issues = [page.url]
        if not re.search("/issue/(?:view|current)", page.url):
            parts = urlsplit(page.url)
            base = f"{parts.scheme}://{parts.netloc}{_OJS_TAIL.sub('', parts.path.rstrip('/'))}"
            found = False
            try:
                async for lead in self._oai(f"{base}/oai"):
                    found = True
                    yield lead
            except (FetchError, UnreadableError):
                if found:
                    raise
            if found:
                return
            archive = self._chain(f"{base}/issue/archive", "a.next, a[rel=next]", set(), True)
            links = [link async for one in archive for link in one.links("a")]
            issues = [link for link in links if re.search("/issue/view/[^/]+/?$", link)]
            if not issues:
                raise FetchError(
                    "found neither OAI-PMH nor an OJS archive; describe the site in YAML"
                )
        visited: set[str] = set()
        for issue in issues:
            async for contents in self._chain(issue, None, visited):
                matches = map(_OJS_ARTICLE.match, contents.links("a"))
                articles = list(dict.fromkeys(match[1] for match in matches if match))
                self.show(contents.url, "links", articles)
                for article in articles:
                    yield Lead(article)

    async def _oai(self, url: str) -> AsyncIterator[Lead]:
        base, _, query = url.partition("?")
        given = {
            name: value for name, value in parse_qsl(query) if name in ("set", "from", "until")
        }
        arguments = {"metadataPrefix": "oai_dc", **given}
        tokens = set()
        while True:
            reply = await self.get(f"{base}?{urlencode({'verb': 'ListRecords', **arguments})}")
            # Abstracts pasted from PDFs bring control characters, which XML forbids.
            root = xml.without_namespaces(
                xml.parse(re.sub(rb"[\0-\x08\v\f\x0e-\x1f]", b"", reply.body))
            )
            code = attribute(root, "error", "code")
            if root.tag != "OAI-PMH" or code not in (None, "noRecordsMatch"):
                advice = "; run again with --refresh" if code == "badResumptionToken" else ""
                raise FetchError(f"OAI-PMH answered {code or 'with another kind of page'}{advice}")
            records = root.iterfind("ListRecords/record/metadata/*")
            leads = [lead for record in records if (lead := _lead(record))]
            self.show(reply.url, "records", [lead.url for lead in leads])
            for lead in leads:
                yield lead
            token = (root.findtext("ListRecords/resumptionToken") or "").strip()
            if not token or token in tokens:
                return
            tokens.add(token)
            arguments = {"resumptionToken": token}


def _lead(record: Element) -> Lead | None:
    def values(tag: str) -> list[str]:
        return list(filter(None, map(text, record.iterfind(tag))))

    identifiers = values("identifier")
    urls = sorted(absolute(identifiers, ""), key=lambda url: "doi.org/" in url)
    if not urls:
        return None
    published = text(record, "date")
    identity = Work(
        people(*values("creator")),
        year_of(published),
        text(record, "title"),
        doi=next(filter(None, map(doi_of, identifiers)), None),
    )
    related = [url for url in absolute(values("relation"), "") if _OJS_GALLEY.search(url)]
    files = [url for url in urls[1:] if url.lower().endswith(".pdf")]
    if values("format") == ["application/pdf"]:
        files += related
    return Lead(urls[0], identity, published, tuple(files))
