"""The PDFs and HTML articles in a WARC file."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Literal
from urllib.parse import unquote

from bibgraph.errors import UnreadableError
from bibgraph.lexicon import words
from bibgraph.model import Work


@dataclass(frozen=True, slots=True)
class Member:
    url: str
    data: bytes  # HTML is UTF-8, with the pages of a long article joined
    kind: Literal["pdf", "html"]
    identity: Work | None


def is_warc(name: str) -> bool:
    return name.lower().endswith((".warc", ".warc.gz"))


def members(stream: IO[bytes]) -> Iterator[Member]:
    """Damage is raised as ``UnreadableError`` once everything before it has been given."""
    from bibgraph.web.harvest.archive import Archive
    from bibgraph.web.harvest.articles import articles_in, joined

    archive = Archive(stream)
    files: dict[str, list[Work]] = {url: [] for url, c in archive.captures.items() if c.is_pdf}
    for article in articles_in(archive):
        for capture in map(archive.final, article.files):
            if capture and capture.is_pdf:
                files[capture.url].append(article.identity)
        if article.pages:
            yield Member(article.url, joined(archive, article), "html", article.identity)
    for url, identities in files.items():
        if archive.captures[url].status == 200:
            # A whole issue that several articles link to takes no identity from them.
            identity = identities[0] if len(set(identities)) == 1 else None
            yield Member(url, archive.reply(archive.captures[url]).body, "pdf", identity)
    if archive.problems:
        raise UnreadableError(archive.problems[0])


def file_stem(url: str) -> str:
    """Readable, safe on every system, and different for each URL."""
    readable = "-".join(words(unquote(url.partition("://")[2])))[-80:].strip("-")
    return f"{readable}-{hashlib.sha256(url.encode()).hexdigest()[:8]}"
