"""Shares the cores among the files that need OCR, and counts their pages."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition

# Told (done, in all).
Progress = Callable[[int, int], None]


class Scans:
    """A file takes all the cores. The next starts when too few pages are left to fill them."""

    def __init__(self, cores: int) -> None:
        self.progress: Progress | None = None
        self._cores = cores
        self._expected: dict[str, int] = {}  # pages, by path
        self._left: dict[object, int] = {}  # of the files being read
        self._done = self._total = 0
        self._changed = Condition()

    def expect(self, path: str, pages: int) -> None:
        with self._changed:
            self._total += pages - self._expected.get(path, 0)
            self._expected[path] = pages

    def expected(self, path: str) -> int:
        return self._expected.get(path, 0)

    @contextmanager
    def turn(self, path: str, pages: int) -> Iterator[Callable[[int], None]]:
        """Waits for the cores. Gives a function to tell how many of the pages are left."""
        own = object()

        def tell(left: int) -> None:
            with self._changed:
                left = min(left, self._left[own])  # the first few may have been in the cache
                self._done += self._left[own] - left
                self._left[own] = left
                self._changed.notify_all()
                if self.progress:
                    self.progress(self._done, self._total)

        self.expect(path, pages)
        with self._changed:
            self._changed.wait_for(lambda: sum(self._left.values()) < self._cores)
            self._left[own] = pages
            self._expected.pop(path, None)
        try:
            tell(pages)
            yield tell
        finally:
            with self._changed:
                try:
                    tell(0)
                finally:
                    del self._left[own]

    def forget(self, path: str) -> None:
        """It has turned out to need no OCR, as the copy of a file that was just read."""
        with self._changed:
            if pages := self._expected.pop(path, 0):
                self._done += pages
                if self.progress:
                    self.progress(self._done, self._total)
