"""Unpacking and decoding bytes, within limits."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator

from bibgraph.errors import UnreadableError
from bibgraph.limits import MB

GZIP_MAGIC = b"\x1f\x8b"
MAX_GZIP_BYTES = 1024 * MB  # PubMed's yearly files unpack to a few hundred MB
MAX_OFFICE_BYTES = 512 * MB  # all the XML in a DOCX or a workbook; pictures are never unpacked
_CHUNK = 1 << 16


def chunks(data: bytes) -> Iterator[bytes]:
    """The file's content piece by piece, unpacked if it is gzipped."""
    stream = io.BytesIO(data)
    if not data.startswith(GZIP_MAGIC):
        yield from iter(lambda: stream.read(_CHUNK), b"")
        return
    try:
        with gzip.GzipFile(fileobj=stream) as file:
            # Measuring first costs a twentieth of parsing, and refuses before any work is done.
            if file.seek(MAX_GZIP_BYTES + 1) > MAX_GZIP_BYTES:
                raise UnreadableError(f"unpacks to more than {MAX_GZIP_BYTES // MB} MB")
            file.seek(0)
            yield from iter(lambda: file.read(_CHUNK), b"")
    except (OSError, EOFError, zlib.error) as error:
        raise UnreadableError(f"damaged gzip file: {error}") from error


def decode(data: bytes) -> str:
    """Text as editors, Excel and Windows save it."""
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    guess = from_bytes(b"".join(chunks(data)), cp_isolation=encodings, threshold=1).best()
    if guess is None:
        raise UnreadableError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(guess)


def open_zip(data: bytes) -> zipfile.ZipFile:
    """The parts of a word processor's file, a workbook or an EPUB."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile as error:
        raise UnreadableError(f"damaged or password-protected file: {error}") from error
    if sum(p.file_size for p in archive.infolist() if ".xml" in p.filename) > MAX_OFFICE_BYTES:
        raise UnreadableError(f"unpacks to more than {MAX_OFFICE_BYTES // MB} MB of XML")
    return archive


def member(archive: zipfile.ZipFile, name: str) -> bytes | None:
    """One part's content, or None if there is no such part."""
    try:
        return archive.read(name)
    except KeyError:
        return None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UnreadableError(f"damaged file: {error}") from error
