"""What OCR found on each page, kept in the user's cache folder under the page's content."""

import os
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from bibgraph.read import tesseract
from bibgraph.read.document import Page

VERSION = 3  # raise it when the same picture would give other lines


@dataclass(slots=True)
class Reading:
    page: Page
    language: str  # that it was read in: "deu+eng"
    seems: str | None = None  # the language that it is in, if that was to be recognised

    @property
    def outdated(self) -> bool:
        """Whether its language has been installed since."""
        return self.seems in tesseract.languages() and self.seems not in self.language.split("+")


def entry_for(picture: bytes, language: str) -> Path:
    name = sha256(f"{VERSION} {tesseract.edition()} {language} ".encode() + picture).hexdigest()
    folder = os.environ.get("BIBGRAPH_CACHE") or user_cache_path("bibgraph", appauthor=False)
    return Path(folder, "ocr", f"{name[:40]}.json")


def load(entry: Path, number: int) -> Reading | None:
    """The cached page under its present number; None if the entry is missing or truncated."""
    try:
        reading = msgspec.json.decode(entry.read_bytes(), type=Reading)
    except (OSError, msgspec.DecodeError):
        return None
    reading.page.number = number
    for line in reading.page.lines:
        line.page = number
    return None if reading.outdated else reading


def save(entry: Path, reading: Reading) -> None:
    """Where the folder cannot be written, the page is only read again next time."""
    with suppress(OSError):
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry.write_bytes(msgspec.json.encode(reading))
