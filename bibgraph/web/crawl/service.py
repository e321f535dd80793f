"""What the bibliographic services have in common."""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar
from urllib.parse import urlencode

import msgspec

from bibgraph.errors import BibgraphError
from bibgraph.model import Json, Work
from bibgraph.web.client import Client, FetchError, Options, Reply, StoppedError, follow, parse_url
from bibgraph.web.crawl.cache import Cache, open_cache

T = TypeVar("T")
Edges = AsyncGenerator[list[tuple[str, str]], None]  # batches of (citing id, cited id)


class RefusedError(FetchError):
    """The service will not answer a request of this form or size (HTTP 400 or 413)."""


@dataclass(frozen=True, slots=True)
class Paper:
    id: str
    work: Work
    author_ids: tuple[str, ...]
    data: Json  # as the service gave it


class Service(ABC):
    name: ClassVar[str]  # the `source` of its records
    default_url: ClassVar[str]
    rate: ClassVar[float]  # requests a second

    def __init__(self, base: str, client: Client, cache: Cache) -> None:
        self.base, self.client, self.cache = base, client, cache
        self.failures: list[str] = []
        self.notes: list[str] = []

    @classmethod
    @asynccontextmanager
    async def open(
        cls, options: Options, cache: Path, url: str | None = None
    ) -> AsyncIterator[Self]:
        variable = f"BIBGRAPH_{cls.name.upper()}_URL"
        try:
            base = str(parse_url(url or os.environ.get(variable) or cls.default_url)).rstrip("/")
        except FetchError as error:
            raise BibgraphError(f"the base URL (--base-url or {variable}): {error}") from error
        with open_cache(cache, f"{cls.name} {base}", keep_stale=options.offline) as answers:
            async with Client(options, [base], cls.keys()) as client:
                yield cls(base, client, answers)

    @classmethod
    @abstractmethod
    def keys(cls) -> dict[str, str]:
        """The headers that carry the user's key, from the environment."""

    @classmethod
    def quota(cls) -> str:
        """What the service allows in a day, if it has such a limit."""
        return ""

    def forecast(self, searches: Sequence[Work], papers: int) -> str | None:
        """A warning if a run of these searches and look-ups cannot fit in the quota."""
        return None

    def remarks(self) -> list[str]:
        """For the end of a run."""
        return self.notes

    @abstractmethod
    async def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        """Those that the service knows, by the id or DOI asked for."""

    @abstractmethod
    async def search(self, work: Work) -> list[Paper]:
        """Candidates, which may be other works altogether."""

    async def call(
        self, path: str, params: Mapping[str, object], shape: type[T], body: Any = None
    ) -> T | None:
        """The answer, checked against ``shape``; None for "not found"."""
        url = f"{self.base}/{path}?{urlencode(params, safe=',:*')}"
        reply = await follow(lambda hop: self.client.request(hop, json=body), url)
        self.heed(reply)
        text = self.client.without_secrets(reply.body.decode("utf-8", "replace"))
        if reply.status == 404:
            return None
        if reply.status != 200:
            cause = f"HTTP {reply.status}: {' '.join(text.split())[:200]}"
            if reply.status in (401, 403):
                raise StoppedError(f"{self.base} refuses access; check your key. {cause}")
            raise (RefusedError if reply.status in (400, 413) else FetchError)(cause)
        try:
            return msgspec.convert(json.loads(text), shape, strict=False)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            raise FetchError(f"unexpected answer: {error}") from error

    def heed(self, reply: Reply) -> None:
        """Slows down to the rate that the service announces."""
        limit = reply.headers.get("x-rate-limit-limit", "")
        seconds = reply.headers.get("x-rate-limit-interval", "").removesuffix("s")
        if limit.isdecimal() and seconds.isdecimal() and int(limit):
            self.client.slow_down(reply.url, int(seconds) / int(limit))

    @contextmanager
    def carrying_on(self, what: str, ids: Sequence[str]) -> Iterator[None]:
        """Notes a failed request, which a later run will make again."""
        try:
            yield
        except FetchError as error:
            more = f" and {len(ids) - 1} more" if len(ids) > 1 else ""
            self.failures.append(f"{what} {ids[0]}{more}: {error}")


class CitationIndex(Service):
    """A service that knows who cites whom."""

    id_scheme: ClassVar[str]  # its ids' name in `Work.ids`

    async def seeds(self, ids: Sequence[str]) -> dict[str, Paper]:
        """``papers``, for ids that the user typed."""
        return await self.papers(ids)

    @abstractmethod
    def references(self, papers: Sequence[Paper]) -> Edges: ...

    @abstractmethod
    def citations(self, papers: Sequence[Paper]) -> Edges: ...

    @abstractmethod
    def papers_by(self, author_ids: Sequence[str]) -> AsyncGenerator[list[str], None]: ...
