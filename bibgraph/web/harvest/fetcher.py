"""Getting a URL from an earlier WARC or from the site, and storing what came."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection, Sequence

from protego import Protego

from bibgraph.web.client import MAX_WAIT, Client, FetchError, Reply, follow, parse_url
from bibgraph.web.harvest.archive import Archive, Writer, is_pdf

RECENT = 32  # pages kept in memory, since finding a journal's kind reads some twice


class StatusError(FetchError):
    def __init__(self, status: int) -> None:
        super().__init__(f"HTTP {status}")
        self.status = status


class SkippedError(FetchError):
    """Not fetched, on purpose."""


class Fetcher:
    def __init__(
        self, client: Client, caches: Sequence[Archive], writer: Writer | None, bad: Collection[str]
    ) -> None:
        self.client, self.caches, self.writer, self.bad = client, caches, writer, bad
        self.cached = 0
        self._stored: set[str] = set()
        self._recent: OrderedDict[str, Reply] = OrderedDict()
        self._robots: dict[str, Protego | FetchError] = {}
        self._robots_lock = asyncio.Lock()

    async def get(self, url: str, fresh: bool = False, cache_only: bool = False) -> Reply:
        """Follows redirects. Raises ``FetchError`` unless the answer is 200."""

        async def hop(address: str) -> Reply:
            if address in self.bad:
                raise SkippedError("listed as bad")
            reply = self._recent.get(address) or (
                None if fresh else self._recall(address, cache_only)
            )
            if reply is None:
                if cache_only or self.client.options.offline:
                    raise FetchError("not in the cache")
                await self._obey_robots(address)
                reply = await self._fetch(address)
            return reply

        reply = await follow(hop, str(parse_url(url)))
        if reply.status != 200:
            raise StatusError(reply.status)
        return reply

    def _recall(self, url: str, failures_too: bool) -> Reply | None:
        """Online, a stored failure is tried again."""
        failures_too = failures_too or self.client.options.offline
        found = [(a, a.captures[url]) for a in reversed(self.caches) if url in a.captures]
        for archive, capture in sorted(found, key=lambda pair: pair[1].status >= 400):
            if capture.status < 400 or failures_too:
                self.cached += 1
                return self._store(archive.reply(capture), capture.date)
        return None

    async def _fetch(self, url: str) -> Reply:
        reply = self._store(await self.client.request(url))
        if not is_pdf(reply.body):
            self._recent[url] = reply
            if len(self._recent) > RECENT:
                self._recent.popitem(last=False)
        return reply

    def _store(self, reply: Reply, date: str | None = None) -> Reply:
        if self.writer and not (date and reply.url in self._stored):
            self.writer.reply(self.client.scrubbed(reply), date)
            self._stored.add(reply.url)
        return reply

    async def _obey_robots(self, url: str) -> None:
        address = str(parse_url("/robots.txt", url))
        async with self._robots_lock:
            if address not in self._robots:
                try:
                    self._robots[address] = await self._read_robots(address)
                except FetchError as error:
                    self._robots[address] = error
        rules = self._robots[address]
        if isinstance(rules, FetchError):
            raise FetchError(str(rules))
        if not rules.can_fetch(url, self.client.options.user_agent):
            raise SkippedError("robots.txt forbids it")

    async def _read_robots(self, address: str) -> Protego:
        """As RFC 9309 has it: no such file allows everything, and a server error nothing."""
        reply = await follow(self._fetch, address)
        if reply.status >= 500 or reply.status == 429:
            raise FetchError(f"robots.txt cannot be read (HTTP {reply.status})")
        rules = Protego.parse(
            reply.body.decode("utf-8-sig", "replace") if reply.status == 200 else ""
        )
        if delay := rules.crawl_delay(self.client.options.user_agent):
            self.client.slow_down(address, min(delay, MAX_WAIT))
        return rules
