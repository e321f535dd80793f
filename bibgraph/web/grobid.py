"""Sending a PDF to the user's own GROBID server."""

from dataclasses import replace

from tenacity import retry, retry_if_result, stop_after_delay, wait_random_exponential

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.formats import read
from bibgraph.model import Record
from bibgraph.web.client import Client, FetchError, Options, Reply, parse_url
from bibgraph.web.tasks import run_to_end

TIMEOUT = 300  # seconds; a book takes minutes
BUSY = 503
QUOTED_BYTES = 300  # of an error's page
# Consolidation would make the server send titles on to Crossref.
_FORM = {"includeRawCitations": "1", "consolidateHeader": "0", "consolidateCitations": "0"}
# No proxy: the PDF goes to the server that the user named, and nowhere else.
_HTTP = Options(timeout=TIMEOUT, retries=0, direct=True, headers={"Accept": "application/xml"})


def read_with_grobid(url: str, data: bytes, path: str) -> Record:
    """Blocks until the server answers; the caller decides how many calls run at once."""
    try:
        parse_url(url)
    except FetchError as error:
        raise UnreadableError("GROBID's address must look like http://localhost:8070") from error
    base = url.rstrip("/").removesuffix("/processFulltextDocument").removesuffix("/api")
    try:
        reply = run_to_end(_post(f"{base}/api/processFulltextDocument", data))
    except BibgraphError as error:
        raise UnreadableError(f"cannot reach GROBID at {base}: {error}") from error
    if reply.status >= 300:
        said = " ".join(reply.body[:QUOTED_BYTES].decode("utf-8", "replace").split())
        raise UnreadableError(f"GROBID at {base} answered {reply.status}: {said}")
    if not reply.body.strip():
        raise UnreadableError("GROBID found no text in it")
    return replace(next(read("tei_xml", reply.body, path)), source="grobid_pdf")


@retry(
    retry=retry_if_result(lambda reply: reply.status == BUSY),
    wait=wait_random_exponential(multiplier=0.5, max=10),
    stop=stop_after_delay(TIMEOUT),
    retry_error_callback=lambda state: state.outcome and state.outcome.result(),
)
async def _post(url: str, pdf: bytes) -> Reply:
    async with Client(_HTTP, [url]) as client:
        files = {"input": ("input.pdf", pdf, "application/pdf")}
        return await client.request(url, data=_FORM, files=files)
