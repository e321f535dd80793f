"""Reading and writing WARC files."""

import io
import json
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import httpx
import msgspec
from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException
from warcio.warcwriter import WARCWriter

from bibgraph import __version__
from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.limits import MAX_EXPANDED_BYTES, MB
from bibgraph.model import Work
from bibgraph.web.client import MAX_REDIRECTS, FetchError, Reply, parse_url

FORMAT = 1
ARTICLE_TYPE = "application/vnd.bibgraph.article+json"
HARVEST_FIELD = "bibgraph-harvest"
# Cookies are secrets. Bodies are stored unpacked, so the headers that say otherwise go too.
_DROPPED = ("set-cookie", "set-cookie2", "content-encoding", "transfer-encoding", "content-length")

logging.getLogger("warcio").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Article:
    """What a harvest found out about one article. It is stored as a metadata record."""

    url: str
    identity: Work
    pages: tuple[str, ...] = ()  # its text, if it is a web page
    files: tuple[str, ...] = ()
    text: str | None = None  # the selector of its text
    remove: tuple[str, ...] = ()
    format: int = FORMAT


@dataclass(frozen=True, slots=True)
class Capture:
    url: str
    offset: int
    size: int
    date: str
    status: int
    content_type: str
    location: str | None
    is_pdf: bool


@contextmanager
def _sound() -> Iterator[None]:
    try:
        with redirect_stderr(io.StringIO()):  # warcio prints what it also raises
            yield
    except (ArchiveLoadFailed, StatusAndHeadersParserException, zlib.error, EOFError) as error:
        cause = " ".join(ascii(str(error)).split())[:120]
        raise UnreadableError(f"not a WARC file, or a damaged one: {cause}") from error
    except (AttributeError, ValueError) as error:  # what warcio makes of a broken header
        raise UnreadableError(f"a damaged WARC file: {error}") from error


def _payload(record: Any) -> bytes:
    body = bytes(record.content_stream().read(MAX_EXPANDED_BYTES + 1))
    if len(body) > MAX_EXPANDED_BYTES:
        raise UnreadableError(f"a record unpacks to more than {MAX_EXPANDED_BYTES // MB} MB")
    return body


def _is_whole(record: Any) -> bool:
    while record.raw_stream.read(MB):
        pass
    return not getattr(record.raw_stream, "limit", 0)


def _normal(url: str, base: str = "") -> str:
    try:
        return str(parse_url(url, base))
    except FetchError:
        return url


class Archive:
    """A WARC file's responses by URL. One that was cut short gives all that came before."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.captures: dict[str, Capture] = {}
        self.articles: list[Article] = []
        self.harvested = False  # written by `bibgraph harvest`
        self.records = 0
        self.problems: list[str] = []
        self.scan()

    def scan(self, check_digests: bool = False) -> None:
        self._stream.seek(0)
        self.records, self.articles, self.problems = 0, [], []
        iterator = WARCIterator(self._stream, check_digests=check_digests)
        try:
            with _sound():
                for record in iterator:
                    self._note(record, iterator)
                    self.records += 1
        except UnreadableError as error:
            if not self.records:
                raise
            self.problems.append(f"after record {self.records}: {error}")
        if not self.records:
            raise UnreadableError("not a WARC file: it has no records")
        if not self.problems and iterator.offset < self._stream.seek(0, io.SEEK_END):
            self.problems.append(f"after record {self.records}: the file is cut short")

    def _note(self, record: Any, iterator: Any) -> None:
        url = record.rec_headers.get_header("WARC-Target-URI") or ""
        is_article = record.content_type == ARTICLE_TYPE
        head = record.content_stream().read(MB if is_article else 1024)
        if not _is_whole(record):
            raise UnreadableError("the file is cut short")
        self.problems += (f"{url}: {problem}" for problem in record.digest_checker.problems)
        if record.rec_type == "warcinfo":
            self.harvested |= HARVEST_FIELD.encode() in head
        elif is_article:
            if json.loads(head).get("format", FORMAT) > FORMAT:
                raise BibgraphError("this WARC file was harvested by a newer bibgraph")
            self.articles.append(msgspec.json.decode(head, type=Article))
        elif record.rec_type in ("response", "resource") and url.startswith("http"):
            http = record.http_headers or StatusAndHeaders("200 OK", [])
            self.add(
                Capture(
                    _normal(url),
                    iterator.get_record_offset(),
                    max(record.payload_length, 0) or record.length or 0,
                    record.rec_headers.get_header("WARC-Date") or "",
                    int(http.get_statuscode()),
                    http.get_header("Content-Type") or record.content_type or "",
                    http.get_header("Location"),
                    is_pdf(head),
                )
            )

    def add(self, capture: Capture) -> None:
        """The latest capture of a URL counts, but a failure never hides a success."""
        earlier = self.captures.get(capture.url)
        if earlier is None or capture.status < 400 or earlier.status >= 400:
            self.captures[capture.url] = capture

    def final(self, url: str) -> Capture | None:
        """The capture at which the URL's stored redirects end."""
        capture = self.captures.get(_normal(url))
        for _ in range(MAX_REDIRECTS):
            if capture is None or not (capture.location and 300 <= capture.status < 400):
                break
            capture = self.captures.get(_normal(capture.location, capture.url))
        return capture

    def reply(self, capture: Capture) -> Reply:
        self._stream.seek(capture.offset)
        with _sound():
            record = next(iter(WARCIterator(self._stream)))
            pairs = record.http_headers.headers if record.http_headers else []
            headers = httpx.Headers(pairs or {"Content-Type": capture.content_type}, "utf-8")
            return Reply(capture.url, capture.status, headers, _payload(record))


def is_pdf(body: bytes) -> bool:
    return b"%PDF-" in body[:1024]


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Errors name the file."""
    try:
        stream = path.open("rb")
    except OSError as error:
        raise BibgraphError(f"{path}: {error.strerror}") from error
    with stream:
        try:
            archive = Archive(stream)
        except UnreadableError as error:
            raise BibgraphError(f"{path}: {error}") from error
        yield archive


class Writer:
    """Each record reaches the file whole before the next begins. Requests are not kept."""

    def __init__(self, stream: IO[bytes], name: str, harvested: bool) -> None:
        self._stream = stream
        self._writer = WARCWriter(stream, gzip=name.lower().endswith(".gz"))
        info = {"software": f"bibgraph/{__version__}", "format": "WARC File Format 1.0"}
        if harvested:
            info[HARVEST_FIELD] = str(FORMAT)
        self._write(self._writer.create_warcinfo_record(name, info))

    def _write(self, record: Any) -> None:
        self._writer.write_record(record)
        self._stream.flush()

    def reply(self, reply: Reply, date: str | None = None) -> None:
        headers = [pair for pair in reply.headers.multi_items() if pair[0] not in _DROPPED]
        headers.append(("content-length", str(len(reply.body))))
        status = f"{reply.status} {httpx.codes.get_reason_phrase(reply.status) or 'Unknown'}"
        self._write(
            self._writer.create_warc_record(
                reply.url,
                "response",
                io.BytesIO(reply.body),
                len(reply.body),
                http_headers=StatusAndHeaders(status, headers, protocol="HTTP/1.1"),
                warc_headers_dict={"WARC-Date": date} if date else None,
            )
        )

    def article(self, article: Article) -> None:
        data = msgspec.json.encode(article)
        self._write(
            self._writer.create_warc_record(
                article.url, "metadata", io.BytesIO(data), len(data), ARTICLE_TYPE
            )
        )


@contextmanager
def create_archive(path: Path, harvested: bool) -> Iterator[Writer]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = path.open("xb")
    except FileExistsError as error:
        raise BibgraphError(
            f"{path} exists, and a WARC file is never overwritten; "
            f"choose another name, with --cache {path} to reuse what it holds"
        ) from error
    except OSError as error:
        raise BibgraphError(f"cannot write {path}: {error.strerror}") from error
    with stream:
        writer = Writer(stream, path.name, harvested)
        opening = stream.tell()
        yield writer
        empty = stream.tell() == opening
    if empty:  # nothing came, so the name is free for the next attempt
        path.unlink()
