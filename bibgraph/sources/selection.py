"""Which of a source's files are wanted."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from unicodedata import normalize


@dataclass(frozen=True, slots=True)
class Selection:
    recursive: bool = True
    match: str | None = None  # a regular expression, searched for in the path
    since: date | None = None  # changed on or after this day, in UTC
    anonymous: bool = False

    def matches(self, path: str) -> bool:
        path = normalize("NFC", path).replace("\\", "/")
        return not self.match or re.search(normalize("NFC", self.match), path) is not None

    def is_recent(self, changed: float | datetime | None) -> bool:
        """A file of unknown age counts as recent."""
        if self.since is None or changed is None:
            return True
        moment = changed.timestamp() if isinstance(changed, datetime) else changed
        return moment >= datetime.combine(self.since, time(), UTC).timestamp()


def is_hidden(path: str) -> bool:
    """Dot files, Word's lock files, and what macOS adds to archives."""
    return any(part.startswith((".", "~$")) or part == "__MACOSX" for part in path.split("/"))
