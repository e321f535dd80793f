"""Where a file is, and how its bytes are fetched."""

import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from threading import Lock
from typing import IO, Any
from unicodedata import normalize

from bibgraph.errors import BibgraphError, UnreadableError, install_advice
from bibgraph.limits import GB, MAX_EXPANDED_BYTES, MAX_FILE_BYTES, MB
from bibgraph.model import Work

IN_ARCHIVE = "!/"  # corpus.zip!/paper.pdf

_URL = re.compile(r"[A-Za-z][\w+.-]+(::\w+)*://")
_PASSWORD = re.compile(r"(?<=://)[^/@]*@")
_SIGNATURE = re.compile(
    r"(?i)(?<=[?&])(x-amz-[\w-]+|x-goog-[\w-]+|sig|signature|\w*token|\w*key(id)?)=[^&\s]*&?"
)
_SEPARATOR = re.compile("|".join(map(re.escape, (IN_ARCHIVE, "/", os.sep))))
_OPEN_ARCHIVES = 16


def is_url(source: str) -> bool:
    return _URL.match(source) is not None


def printable(file: str) -> str:
    """The name under which a file is shown and stored: valid Unicode, with no credentials."""
    if "://" in file:
        file = _SIGNATURE.sub("", _PASSWORD.sub("", file)).rstrip("?&")
    return file.encode("utf-8", "backslashreplace").decode()


def roots(path: str) -> set[str]:
    """The path, and each folder, archive or URL that it lies under, with accents composed."""
    path = normalize("NFC", path)
    return {path, *(path[: separator.start()] for separator in _SEPARATOR.finditer(path))}


def as_root(source: str) -> str:
    """A source in the form that ``roots`` gives."""
    return normalize("NFC", printable(source)).rstrip("/" + os.sep)


@dataclass(frozen=True, slots=True)
class Location:
    file: str  # a local path or a URL
    size: int = 0
    stamp: str = ""  # changes whenever the content does; empty if the source cannot tell
    member: str | None = None  # inside a zip or WARC file
    named: bool = False  # by the user, not found in a folder
    anonymous: bool = False  # fetched without credentials
    identity: Work | None = None  # from a reference manager or a landing page
    library: str | None = None  # the export or table that gives its identity
    label: str = ""  # of its entry in a table
    problem: str | None = None  # why it could not even be listed
    # A capture in a WARC file comes with its kind and its bytes.
    kind: str | None = None
    data: bytes | None = field(default=None, repr=False)

    @property
    def path(self) -> str:
        return printable(self.file) + (IN_ARCHIVE + printable(self.member) if self.member else "")


def cause(error: BaseException) -> str:
    """An error's own words, without the file's name or a URL's credentials."""
    if isinstance(error, FileNotFoundError):
        return "no such file"
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return printable(text or type(error).__name__)


def filesystem(url: str, anonymous: bool) -> tuple[Any, str]:
    """The fsspec file system of a URL, and the path inside it."""
    from fsspec.core import url_to_fs

    s3 = url.startswith(("s3://", "s3a://"))
    try:
        found: tuple[Any, str] = url_to_fs(url, **({"anon": True} if anonymous and s3 else {}))
    except ImportError as error:
        advice = install_advice("s3") if s3 else str(error)
        raise BibgraphError(f"{printable(url)} needs another package: {advice}") from error
    except ValueError as error:
        raise BibgraphError(f"{printable(url)}: {cause(error)}") from error
    return found


def _open_file(location: Location) -> IO[bytes]:
    if location.data is not None:
        return BytesIO(location.data)
    if not is_url(location.file):
        return open(location.file, "rb")
    system, path = filesystem(location.file, location.anonymous)
    stream: IO[bytes] = system.open(path, "rb")
    return stream


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except BibgraphError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UnreadableError(f"the archive is damaged: {cause(error)}") from error
    except Exception as error:  # each remote file system has errors of its own
        raise UnreadableError(cause(error)) from error


class Fetcher:
    """Opens locations, from any thread. An archive's index is read once for all its members."""

    def __init__(self) -> None:
        self._archives: dict[str, tuple[zipfile.ZipFile, IO[bytes]]] = {}
        self._lock = Lock()

    def archive(self, location: Location) -> zipfile.ZipFile:
        with self._lock, _as_unreadable(), ExitStack() as on_failure:
            if location.file not in self._archives:
                if len(self._archives) >= _OPEN_ARCHIVES:
                    # Not closed here: a thread may still read from it, and holds it until then.
                    del self._archives[next(iter(self._archives))]
                stream = on_failure.enter_context(_open_file(location))
                self._archives[location.file] = zipfile.ZipFile(stream), stream
                on_failure.pop_all()
            return self._archives[location.file][0]

    @contextmanager
    def open(self, location: Location) -> Iterator[IO[bytes]]:
        """Any failure to open or to read comes out as ``UnreadableError``."""
        with _as_unreadable():
            if location.member is None or location.data is not None:
                stream = _open_file(location)
            else:
                archive = self.archive(location)
                if archive.getinfo(location.member).flag_bits & 1:
                    raise UnreadableError("the archive is password-protected")
                stream = archive.open(location.member)
            with stream:
                yield stream

    def close(self) -> None:
        while self._archives:
            self._archives.popitem()[1][1].close()


def read_rest(stream: IO[bytes], location: Location, head: bytes = b"") -> bytes:
    """The whole file, of which ``head`` has been read, unless it is past the limit on size."""
    limit = MAX_FILE_BYTES if location.member is None else MAX_EXPANDED_BYTES
    whole = BytesIO()
    whole.write(head)
    while max(whole.tell(), location.size) <= limit:
        if not whole.write(stream.read(MB)):
            return whole.getvalue()
    raise UnreadableError(f"it is larger than the limit of {limit // GB} GB")
