"""One polite HTTP client."""

import asyncio
import re
import ssl
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy, MozillaCookieJar
from pathlib import Path
from typing import Any, Self

import httpx
import tenacity
from aiolimiter import AsyncLimiter
from socksio import SOCKSError

from bibgraph import __version__
from bibgraph.errors import BibgraphError
from bibgraph.web.guard import Guard, resolve

MAX_REDIRECTS = 10
MAX_WAIT = 900  # seconds; a server that asks for more has closed for the day
SLOW_BODY = 20  # a whole answer may take this many time-outs
MIN_SECRET = 8  # shorter values are settings such as "lang=en", and occur in ordinary text
_SECRET_HEADER = re.compile("auth|key|token|cookie|secret|session|pass", re.I)
_AGAIN = frozenset({408, 429, 500, 502, 503, 504})
_REDIRECTS = frozenset({301, 302, 303, 307, 308})


class FetchError(BibgraphError):
    """One URL cannot be had. The run goes on."""


class StoppedError(BibgraphError):
    """There is no point in asking for more."""


class SpentError(StoppedError):
    """The server takes no more requests today."""


@dataclass(frozen=True, slots=True)
class Options:
    concurrency: int = 4
    rate: float = 1.0  # requests a second, for each host
    timeout: float = 30.0
    retries: int = 5
    backoff: float = 1.0  # seconds before the first retry; it doubles
    max_errors: int = 20
    max_bytes: int = 200 << 20
    user_agent: str = f"bibgraph/{__version__}"
    proxy: str | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    keep_cookies: bool = False
    cookie_file: Path | None = None
    ca_file: Path | None = None
    offline: bool = False
    direct: bool = False  # ignore the proxy that the environment names

    def __post_init__(self) -> None:
        if min(self.concurrency, self.rate, self.timeout, self.max_errors, self.max_bytes) <= 0:
            raise BibgraphError("concurrency, rate, timeout, max_errors and max_mb must be above 0")


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def redirect(self) -> str | None:
        location = self.headers.get("location")
        return (
            str(parse_url(location, self.url)) if location and self.status in _REDIRECTS else None
        )


def parse_url(url: str, base: str = "") -> httpx.URL:
    """An absolute web address without its fragment. Raises ``FetchError`` for anything else."""
    try:
        parsed = httpx.URL(base).join(url.strip()).copy_with(fragment=None)
        valid = parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 1 << 16
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid:
        raise FetchError("not an http or https address")
    if parsed.userinfo:
        raise FetchError("an address may not hold a password; send it in a header")
    return parsed.copy_with(raw_path=parsed.raw_path)


def _origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


async def follow(get: Callable[[str], Awaitable[Reply]], url: str) -> Reply:
    for _ in range(MAX_REDIRECTS):
        reply = await get(url)
        if (target := reply.redirect) is None:
            return reply
        url = target
    raise FetchError(f"more than {MAX_REDIRECTS} redirects")


def _asked_wait(reply: Reply) -> float:
    """How many seconds the server wants to be left alone."""
    value = reply.headers.get("retry-after", "")
    if not value and reply.headers.get("x-ratelimit-remaining") == "0":
        value = reply.headers.get("x-ratelimit-reset", "")
    try:
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        return parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0.0


def _cookies(options: Options) -> CookieJar:
    if options.cookie_file is None:
        return CookieJar(None if options.keep_cookies else DefaultCookiePolicy(allowed_domains=[]))
    jar = MozillaCookieJar(options.cookie_file)
    try:
        jar.load(ignore_discard=True, ignore_expires=True)
    except (OSError, UnicodeError):  # its message would quote a cookie
        raise BibgraphError(f"{options.cookie_file} is not a Netscape cookies.txt file") from None
    for cookie in jar:
        cookie.expires = cookie.expires or None  # browsers write 0 for a session's cookie
    return jar


@dataclass(slots=True)
class _Host:
    limiter: AsyncLimiter
    closed_until: float = 0.0


class Client:
    """``homes`` are the URLs that the user named: only their origins get keys and extra headers."""

    def __init__(
        self,
        options: Options,
        homes: Iterable[str],
        keys: Mapping[str, str] | None = None,
        guard: Guard | None = None,
    ) -> None:
        self.options = options
        self.requests = 0
        self._errors = 0
        self._guard = guard
        self._private = {**options.headers, **(keys or {})}
        for name, value in {**self._private, "User-Agent": options.user_agent}.items():
            if not ((name + value).isascii() and (name + value).isprintable()):
                raise BibgraphError(f"the header {name!r} may hold only printable ASCII")
        self._homes = {_origin(parse_url(home)) for home in homes}
        self._homes |= {("https", host, None) for _, host, port in self._homes if port is None}
        self._hosts: dict[str, _Host] = {}
        self._slots = asyncio.Semaphore(options.concurrency)
        try:
            self._http = httpx.AsyncClient(
                headers={"User-Agent": options.user_agent},
                cookies=_cookies(options),
                proxy=options.proxy,
                trust_env=not options.direct,
                timeout=options.timeout,
                verify=ssl.create_default_context(cafile=options.ca_file)
                if options.ca_file
                else True,
            )
        except (ValueError, httpx.InvalidURL):
            raise BibgraphError("a proxy is http://HOST:PORT or socks5://HOST:PORT") from None
        except OSError as error:
            raise BibgraphError(f"cannot load the certificates: {error}") from error

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    def slow_down(self, url: str, seconds: float) -> None:
        """Leaves at least this long between requests to the URL's host."""
        host = self._host(parse_url(url))
        if seconds > host.limiter.time_period:
            host.limiter = AsyncLimiter(1, seconds)
            host.closed_until = max(host.closed_until, time.monotonic() + seconds)

    def without_secrets(self, text: str) -> str:
        """For what a server says back, which may quote a key."""
        # Of cookies, only those that look made by a machine: others may be plain words.
        values = (cookie.value or "" for cookie in self._http.cookies.jar)
        secrets = [value for value in values if len(value) >= 16 and re.search(r"\d", value)]
        for name, value in self._private.items():
            if _SECRET_HEADER.search(name):
                secrets += re.findall(r"=([^;]+)", value) if name.lower() == "cookie" else [value]
        for secret in (secret.rpartition(" ")[2] for secret in secrets):
            if len(secret) >= MIN_SECRET:
                text = text.replace(secret, "*" * len(secret))  # a PDF's offsets must stay
        return text

    def scrubbed(self, reply: Reply) -> Reply:
        """The reply as it may be stored: a page can quote the key or cookie that fetched it."""
        pairs = [(name, self.without_secrets(v)) for name, v in reply.headers.multi_items()]
        body = self.without_secrets(reply.body.decode("latin-1")).encode("latin-1")
        return replace(reply, headers=httpx.Headers(pairs, "utf-8"), body=body)

    async def request(self, url: str, **body: Any) -> Reply:
        """One GET with retries, or a POST of httpx's ``json``, ``data`` or ``files``.

        A redirect is returned, not followed.
        """
        target = parse_url(url)
        if self.options.offline:
            raise FetchError("not in the cache, and this run is offline")
        if self._guard and not all(map(self._guard.allows, await resolve(target.host))):
            raise FetchError("refused: it leads to a private or local address")
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_result(lambda reply: reply.status in _AGAIN)
            | tenacity.retry_if_exception(_may_pass),
            wait=tenacity.wait_exponential(self.options.backoff, max=60),
            stop=tenacity.stop_after_attempt(self.options.retries + 1),
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        try:
            reply: Reply = await retrying(self._attempt, target, body)
        except (httpx.HTTPError, TimeoutError, SOCKSError) as error:
            cause = self.without_secrets(str(error)) or "timed out"
            self._count_error(target, cause)
            raise FetchError(cause) from None
        if reply.status >= 400 and reply.status not in (400, 404, 410):
            self._count_error(target, f"HTTP {reply.status}")
        return reply

    def _count_error(self, url: httpx.URL, cause: str) -> None:
        self._errors += 1
        if self._errors >= self.options.max_errors:
            raise StoppedError(f"stopped after {self._errors} errors; last, {url.host}: {cause}")

    def _host(self, url: httpx.URL) -> _Host:
        if url.host not in self._hosts:
            self._hosts[url.host] = _Host(AsyncLimiter(1, 1 / self.options.rate))
        return self._hosts[url.host]

    async def _attempt(self, url: httpx.URL, body: dict[str, Any]) -> Reply:
        host = self._host(url)
        async with self._slots:
            while True:
                await host.limiter.acquire()
                if (closed := host.closed_until - time.monotonic()) <= 0:
                    break
                await asyncio.sleep(closed)
            self.requests += 1
            async with asyncio.timeout(self.options.timeout * SLOW_BODY):
                reply = await self._exchange(url, body)
        if reply.status in _AGAIN:
            wait = _asked_wait(reply)
            if wait > MAX_WAIT:
                raise SpentError(f"{url.host} asks for a pause of {wait / 60:.0f} minutes")
            host.closed_until = max(host.closed_until, time.monotonic() + wait)
        return reply

    async def _exchange(self, url: httpx.URL, body: dict[str, Any]) -> Reply:
        async with self._http.stream(
            "POST" if any(body.values()) else "GET",
            url,
            **body,
            headers=self._private if _origin(url) in self._homes else None,
            extensions={"trace": _peer_check(self._guard, url)} if self._guard else None,
        ) as response:
            content = bytearray()
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > self.options.max_bytes:
                    raise FetchError(f"larger than {self.options.max_bytes / (1 << 20):g} MB")
        return Reply(str(url), response.status_code, response.headers, bytes(content))


def _may_pass(error: BaseException) -> bool:
    lasting = "CERTIFICATE_VERIFY_FAILED" in str(error)
    return isinstance(error, httpx.TransportError | TimeoutError) and not lasting


def _peer_check(guard: Guard, url: httpx.URL) -> Callable[[str, dict[str, Any]], Awaitable[None]]:
    """A name may resolve differently the second time, so look again before sending anything."""
    direct = False

    async def trace(event: str, info: dict[str, Any]) -> None:
        nonlocal direct
        if event == "connection.connect_tcp.started":  # else the peer is the user's proxy
            port = url.port or (443 if url.scheme == "https" else 80)
            direct = (info["host"], info["port"]) == (url.raw_host.decode(), port)
        elif event == "connection.connect_tcp.complete" and direct:
            stream = info["return_value"]
            if not guard.allows(stream.get_extra_info("server_addr")[0]):
                await stream.aclose()
                raise FetchError("refused: it leads to a private or local address")

    return trace
