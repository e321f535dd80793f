"""Sending a PDF to the user's own GROBID server."""

import secrets
import urllib.error
import urllib.request
from dataclasses import replace
from http.client import HTTPException
from urllib.parse import urlsplit

from tenacity import retry, retry_if_exception, stop_after_delay, wait_random_exponential

from bibgraph.errors import UnreadableError
from bibgraph.formats import read
from bibgraph.model import Record

TIMEOUT = 300  # seconds; a book takes minutes
BUSY = 503
# Consolidation would make the server send titles on to Crossref.
_OPTIONS = {"includeRawCitations": "1", "consolidateHeader": "0", "consolidateCitations": "0"}


def read_with_grobid(url: str, data: bytes, path: str) -> Record:
    """Blocks until the server answers; the caller decides how many calls run at once."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or "@" in parts.netloc:
        raise UnreadableError("GROBID's address must look like http://localhost:8070")
    base = url.rstrip("/").removesuffix("/processFulltextDocument").removesuffix("/api")
    try:
        tei = _post(f"{base}/api/processFulltextDocument", data)
    except urllib.error.HTTPError as error:
        said = " ".join(error.read(300).decode("utf-8", "replace").split())
        raise UnreadableError(f"GROBID at {base} answered {error.code}: {said}") from error
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise UnreadableError(f"cannot reach GROBID at {base}: {cause}") from error
    if not tei.strip():
        raise UnreadableError("GROBID found no text in it")
    return replace(next(read("tei_xml", tei, path)), source="grobid_pdf")


@retry(
    retry=retry_if_exception(lambda error: getattr(error, "code", None) == BUSY),
    wait=wait_random_exponential(multiplier=0.5, max=10),
    stop=stop_after_delay(TIMEOUT),
    reraise=True,
)
def _post(url: str, pdf: bytes) -> bytes:
    boundary = secrets.token_hex(16)
    part = f"--{boundary}\r\nContent-Disposition: form-data; name="
    head = "".join(f'{part}"{name}"\r\n\r\n{value}\r\n' for name, value in _OPTIONS.items())
    head += f'{part}"input"; filename="input.pdf"\r\nContent-Type: application/pdf\r\n\r\n'
    request = urllib.request.Request(
        url,
        head.encode() + pdf + f"\r\n--{boundary}--\r\n".encode(),
        {"Content-Type": f"multipart/form-data; boundary={boundary}", "Accept": "application/xml"},
    )
    # No proxy: the PDF goes to the server that the user named, and nowhere else.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(request, timeout=TIMEOUT) as response:
        return bytes(response.read())
