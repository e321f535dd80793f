"""Telling the files that bibgraph wrote from the user's.

A register in the user's profile holds a hash of each file written, so an export that has been
edited since counts as the user's. Where the register does not know the path (another computer, a
container, a moved folder) the content decides: formats that people edit end with a checksum, and
the others begin in a way of their own.
"""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

HEAD_BYTES = 1024
SEAL_BYTES = 100  # enough for the last line of a sealed file

_BOM = rb"(?:\xef\xbb\xbf)?"
_BACKUP = re.compile(_BOM + rb'\s*\{\s*"bibgraph_backup"\s*:')
_OPENINGS = re.compile(
    rb"Id,Label,(?:Title,Authors,)?Year,(?:Kind,)?InCorpus,TimesCited,Mentions"
    rb"(?:,(?:Works|PublishedIn|DOI|CiteScore|SJR|PageRank|Betweenness|Community|Camp))*\n"  # Gephi
    rb"|" + _BOM + rb"file,page,raw,key,count,citing_key,kind,origin[a-z_,]*\n"  # the evidence
    rb"|<\?xml [^\n]*\n<gexf [^\n]*\n<meta><creator>bibgraph "
    rb'|<\?xml [^\n]*\n<graphml [^\n]*\n<key id="label" for="node" .*<key id="InCorpus"'
    rb"|<!doctype html>\n<html .*content=\"default-src 'none'; .*<title>[\w-]+ map</title>"
    rb'|\{"network":\{"items":\[(?:\],|\{"id":1,.*"weights":\{"Citations":\d+,"Mentions")'
    rb'|\[\n\{"id": "[\w-]+", "type": "[\w-]+", "citation-label": '  # CSL-JSON
    rb"|PK\x03\x04.{26}bibgraph/[\w-]+\.cypher",  # Neo4j Browser's favourites
    re.DOTALL,
)
# Anybody's file may begin so. These count only beside the first file of the same export.
_SECOND_OPENINGS = re.compile(rb"Source,Target,Type,Weight\n|node \{\n  diameter: (?:50|65)px;\n")
_SEAL = re.compile(rb"[^\n]*Written by bibgraph, checksum ([0-9a-f]{16})[^\n]*\n\Z")
_REPORT = re.compile(r"(?m)^\| *bibgraph version *\|.*\s+\| *Documents read *\|")
REPORT_PREFACE = 2_000  # characters; with more above its first table, a paper is quoting it


def sealed(text: str, comment: str) -> str:
    """The text with a last line that shows it to be unedited. ``comment`` is such as "% {}"."""
    return text + comment.format(f"Written by bibgraph, checksum {_checksum(text.encode())}") + "\n"


def is_report(text: str) -> bool:
    """Whether the text is a methods report, even under another title."""
    return _REPORT.search(text, 0, REPORT_PREFACE) is not None


def objection(path: Path, backup: bool, beside: Path | None = None) -> str | None:
    """Why the file at this path must not be replaced, if there is one that must not."""
    if not path.is_file() or not (head := _head(path)):
        return None
    if _BACKUP.match(head):
        return None if backup else "is a backup"
    entry = _entry(path.resolve())
    if os.path.isdir(entry):
        if os.path.exists(entry / _digest(path)):
            return None
        return None if _is_sealed(path) else "has changed since bibgraph wrote it"
    if _OPENINGS.match(head) or _is_sealed(path):
        return None
    paired = beside and beside.is_file() and _OPENINGS.match(_head(beside))
    return None if paired and _SECOND_OPENINGS.match(head) else "is not a file that bibgraph wrote"


def remember(path: Path, draft: Path) -> None:
    """Enters the draft that is about to take this path. The profile may well be read-only."""
    with suppress(OSError):
        _entry(path).mkdir(parents=True, exist_ok=True)
        (_entry(path) / _digest(draft)).touch()


def _entry(path: Path) -> Path:
    """A folder of the register, with an empty file named after each content that the path had."""
    from click import get_app_dir

    return Path(get_app_dir("bibgraph"), "written", _checksum(os.fsencode(os.path.normcase(path))))


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(HEAD_BYTES)


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _is_sealed(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - SEAL_BYTES))
        seal = _SEAL.search(file.read())
    return seal is not None and _checksum(path.read_bytes()[: -len(seal[0])]) == seal[1].decode()
