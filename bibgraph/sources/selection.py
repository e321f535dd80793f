"""Which of a source's files are wanted."""

import os
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from unicodedata import normalize

from bibgraph.errors import BibgraphError


@dataclass(frozen=True, slots=True)
class Selection:
    recursive: bool = True
    match: str | None = None  # a regular expression, searched for in the path below the source
    since: date | None = None  # changed on or after this day, in UTC
    anonymous: bool = False

    def __post_init__(self) -> None:
        try:
            re.compile(self.match or "")
        except re.error as error:
            raise BibgraphError(f"match is not a regular expression: {error}") from error

    def matches(self, path: str, source: str) -> bool:
        """Only the part below the source counts, so that the folders above it never match."""
        if not self.match:
            return True
        below = path[len(source) :] if path.startswith(source) else ""
        below = normalize("NFC", below or os.path.basename(path)).replace("\\", "/").lstrip("!/")
        pattern = re.compile(normalize("NFC", self.match))
        return bool(pattern.search(below) or pattern.search(f"/{below}"))

    def is_recent(self, changed: float | datetime | None) -> bool:
        """A file of unknown age counts as recent."""
        if self.since is None or changed is None:
            return True
        moment = changed.timestamp() if isinstance(changed, datetime) else changed
        return moment >= datetime.combine(self.since, time(), UTC).timestamp()


def is_hidden(path: str) -> bool:
    """Dot files, Word's lock files, and what macOS adds to archives."""
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in path.split("/"))
