"""A harvest: list the articles, then fetch each with its pages and files."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Literal

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.model import Work
from bibgraph.web.client import Client, FetchError, Options, Reply, StoppedError, parse_url
from bibgraph.web.guard import Guard
from bibgraph.web.harvest.archive import Article, create_archive, is_pdf, open_archive
from bibgraph.web.harvest.fetcher import Fetcher, SkippedError
from bibgraph.web.harvest.listing import Lead, Lister, download_url
from bibgraph.web.harvest.page import Functions, Page
from bibgraph.web.harvest.site import Site
from bibgraph.web.tasks import each
from bibgraph.works.names import parse_names
from bibgraph.works.years import year_of

MAX_ARTICLE_PAGES = 500


@dataclass(frozen=True, slots=True)
class Job:
    site: Site
    url: str | None = None  # a journal that needs no sections
    output: Path | None = None
    caches: Sequence[Path] = ()
    functions: Functions = field(default_factory=dict)
    only: Literal["archive", "articles"] | None = None
    refresh: bool = False  # fetch the archive's pages even if they are cached
    allowed_hosts: Sequence[str] = ()
    show: Callable[[str, str, list[str]], None] = lambda url, selector, found: None
    progress: Callable[[int, int], None] | None = None


@dataclass(slots=True)
class Outcome:
    listed: list[str] = field(default_factory=list)
    good: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    requests: int = 0
    cached: int = 0
    stopped: str | None = None


@asynccontextmanager
async def _fetcher(job: Job, homes: Sequence[str], options: Options) -> AsyncIterator[Fetcher]:
    hosts = [parse_url(home).host for home in homes]
    guard = None if options.offline else await Guard.around(hosts, job.allowed_hosts)
    with ExitStack() as stack:
        caches = [stack.enter_context(open_archive(path)) for path in job.caches]
        async with Client(options, homes, guard=guard) as client:
            writer = None
            harvested = bool(job.url or job.site.sections)
            if job.output:
                writer = stack.enter_context(create_archive(job.output, harvested))
            yield Fetcher(client, caches, writer, set(job.site.bad_urls))


async def harvest(job: Job, options: Options) -> Outcome:
    homes = [job.url] if job.url else [s.address(date.today(), 1) for s in job.site.sections]
    async with _fetcher(job, homes, options) as fetcher:
        run = _Run(job, fetcher)
        try:
            await run.fetch_all()
        except StoppedError as error:
            run.outcome.stopped = str(error)
        return replace(run.outcome, requests=fetcher.client.requests, cached=fetcher.cached)


async def download(
    urls: Sequence[str], homes: Sequence[str], job: Job, options: Options
) -> dict[str, str]:
    """Stores these URLs, and gives the cause for each that failed."""
    failed = {}
    async with _fetcher(job, homes, options) as fetcher:

        async def fetch(url: str) -> None:
            try:
                await fetcher.get(url)
            except FetchError as error:
                failed[url] = str(error)

        await each(fetch, urls, options.concurrency)
    return failed


class _Run:
    def __init__(self, job: Job, fetcher: Fetcher) -> None:
        self.job, self.fetcher, self.rules = job, fetcher, job.site.article
        self.outcome = Outcome()

    def _failed(self, url: str, error: BibgraphError) -> None:
        book = self.outcome.skipped if isinstance(error, SkippedError) else self.outcome.failed
        book[url] = str(error)

    async def _listing(self, url: str) -> Reply:
        return await self.fetcher.get(url, self.job.refresh, cache_only=self.job.only == "articles")

    async def fetch_all(self) -> None:
        job, known = self.job, set(self.job.site.known_urls)
        lister = Lister(job.site, job.functions, self._listing, self._failed, job.show)
        leads: dict[str, Lead] = {}
        async for lead in lister.journal(job.url) if job.url else lister.sections():
            if lead.url in known:
                self.outcome.skipped[lead.url] = "known already"
            elif not job.site.in_range(lead.date):
                self.outcome.skipped[lead.url] = "outside the date range"
            else:
                leads.setdefault(lead.url, lead)
        self.outcome.listed = list(leads)
        done = 0

        async def fetch(lead: Lead) -> None:
            nonlocal done
            try:
                await self._article(lead)
            except (FetchError, UnreadableError) as error:
                self._failed(lead.url, error)
            done += 1
            if job.progress:
                job.progress(done, len(leads))

        if job.only != "archive":
            await each(fetch, leads.values(), self.fetcher.client.options.concurrency)

    async def _article(self, lead: Lead) -> None:
        reply = await self.fetcher.get(lead.url)
        article = Article(lead.url, lead.identity, files=(reply.url,))
        whole = True
        if not is_pdf(reply.body):
            page = self._page(reply)
            published = next(iter(self._texts(page, "date")), page.date())
            if not self.job.site.in_range(published):
                raise SkippedError("outside the date range")
            article, whole = await self._contents(lead, page, self._identity(lead, page, published))
        if self.fetcher.writer:
            self.fetcher.writer.article(article)
        if whole:
            self.outcome.good.append(lead.url)

    def _page(self, reply: Reply) -> Page:
        if "html" not in (kind := reply.headers.get("content-type", "html")).lower():
            raise SkippedError(f"neither a PDF nor a web page, but {kind}")
        return Page(reply, self.job.functions)

    def _texts(self, page: Page, rule: str) -> list[str]:
        selector = getattr(self.rules, rule)
        found = page.texts(selector)
        if selector:
            self.job.show(page.url, rule, found)
        return found

    def _identity(self, lead: Lead, page: Page, published: str | None) -> Work:
        """Selectors first, then meta tags, then what the list said."""
        tagged, listed = page.identity(), lead.identity
        names = tuple(name for text in self._texts(page, "author") for name in parse_names(text))
        identity = replace(
            tagged,
            authors=names or tagged.authors or listed.authors,
            year=year_of(published) or listed.year,
            title=next(iter(self._texts(page, "title")), tagged.title or listed.title),
            doi=tagged.doi or listed.doi,
        )
        self.job.show(page.url, "identity", [f"{identity.key}: {identity.title or 'no title'}"])
        return identity

    async def _contents(self, lead: Lead, first: Page, identity: Work) -> tuple[Article, bool]:
        """The article, and whether all its files came. Its PDF is preferred to its pages."""
        pages = await self._pages(first)
        chosen = [link for page in pages for link in page.links(self.rules.files)]
        tagged = first.meta_links("citation_pdf_url") or first.links("a.obj_galley_link.pdf")
        wanted = list(dict.fromkeys(chosen or map(download_url, tagged or lead.files)))
        self.job.show(first.url, "files", wanted)
        files, whole = [], True
        for url in wanted:
            try:
                reply = await self.fetcher.get(url)
                if is_pdf(reply.body):
                    files.append(reply.url)
                elif not chosen or "html" in reply.headers.get("content-type", ""):
                    raise FetchError("not a PDF; the site may want you to log in")
            except FetchError as error:
                self._failed(url, error)
                whole = False

        if self.rules.text:  # the page is the article, and its files are documents of their own
            self._texts(first, "text")
            files = []
        elif wanted:
            pages = []
            # Of several linked files, nothing tells which is the article and which a supplement.
            files = [] if chosen and len(files) > 1 and not tagged else files
        elif full_text := first.meta_links("citation_fulltext_html_url"):
            pages = await self._pages(
                self._page(await self.fetcher.get(download_url(full_text[0])))
            )
        elif self.job.url:
            raise SkippedError("its page links to no full text")
        urls = tuple(page.url for page in pages)
        return Article(
            lead.url, identity, urls, tuple(files), self.rules.text, self.rules.removed
        ), whole

    async def _pages(self, first: Page) -> list[Page]:
        pages, visited = [first], {first.url}
        while self.rules.next_page:
            links = pages[-1].links(self.rules.next_page)
            self.job.show(pages[-1].url, "next_page", links)
            following = next((link for link in links if link not in visited), None)
            if following is None:
                break
            if len(pages) == MAX_ARTICLE_PAGES:
                raise FetchError(f"more than {MAX_ARTICLE_PAGES} pages; check article.next_page")
            reply = await self.fetcher.get(following)
            if reply.url in visited:
                break
            pages.append(self._page(reply))
            visited |= {following, reply.url}
        return pages
