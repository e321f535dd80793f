"""Opening a bibliographic service for ``crawl`` and ``enrich``."""

import warnings
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeVar

from bibgraph.arguments import built, take
from bibgraph.errors import BibgraphError
from bibgraph.limits import MB
from bibgraph.web.client import Options, SpentError, StoppedError
from bibgraph.web.crawl.service import Service
from bibgraph.web.tasks import run_to_end

S = TypeVar("S", bound=Service)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Access:
    """Which service to ask, and how."""

    service: str | None = None  # None: the workflow's first
    cache: Path = Path(".bibgraph-cache")
    base_url: str | None = None
    http: Mapping[str, Any] = field(default_factory=dict)  # those of `Options` that the user set
    warn: Callable[[str], None] = warnings.warn  # told before a run that cannot fit in a day

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """From keyword arguments that are named after the command line's options."""
        http = dict(given)
        if "max_mb" in http:
            http["max_bytes"] = int(float(http.pop("max_mb")) * MB)
        if "cookies" in http:
            http["cookie_file"] = http.pop("cookies")
        return built(cls, take(cls, http) | {"http": http})

    def choose(self, offered: Mapping[str, type[S]]) -> type[S]:
        name = (self.service or next(iter(offered))).lower()
        if name not in offered:
            raise BibgraphError(f"service must be {' or '.join(offered)}, not {self.service!r}")
        return offered[name]


def ask(kind: type[S], access: Access, work: Callable[[S], Awaitable[T]]) -> T:
    """Runs a coroutine function on the opened service."""
    options = built(Options, {"rate": kind.rate, **access.http})

    async def run() -> T:
        async with kind.open(options, access.cache, access.base_url) as service:
            return await work(service)

    try:
        return run_to_end(run())
    except StoppedError as error:
        quota = f" {kind.quota()}." if isinstance(error, SpentError) and kind.quota() else ""
        advice = "Run the same command again to go on from here."
        raise BibgraphError(f"{error}.{quota} {advice}") from error
