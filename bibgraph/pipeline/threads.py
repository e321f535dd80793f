"""The threads that feed the workers. They are daemons, so Ctrl-C never waits for a download."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Condition, Event, Thread
from typing import TypeVar

from bibgraph.limits import MB

T = TypeVar("T")
R = TypeVar("R")

LARGE_FILE = 64 * MB
SHARE_OF_MEMORY = 1 / 6  # a file is held here and in its worker, and then it is taken apart


def map_ahead(
    function: Callable[[T], R],
    items: Iterable[T],
    threads: int,
    ahead: Callable[[T], int],
    ordered: bool,
) -> Iterator[R]:
    """``map`` on threads, which run at most ``ahead(item)`` items ahead of the results taken."""
    todo: SimpleQueue[tuple[T, Future[R]] | None] = SimpleQueue()
    ready: SimpleQueue[Future[R]] = SimpleQueue()
    stopped = Event()

    def serve() -> None:
        while (task := todo.get()) and not stopped.is_set():
            item, future = task
            try:
                future.set_result(function(item))
            except BaseException as error:
                future.set_exception(error)

    waiting = 0
    try:
        for number, item in enumerate(items):
            if number < threads:
                Thread(target=serve, daemon=True).start()
            future: Future[R] = Future()
            if ordered:
                ready.put(future)
            else:
                future.add_done_callback(ready.put)
            todo.put((item, future))
            waiting += 1
            while waiting >= threads + ahead(item):
                waiting -= 1
                yield ready.get().result()
        for _ in range(waiting):
            yield ready.get().result()
    finally:
        stopped.set()
        for _ in range(threads):
            todo.put(None)


class Room:
    """Lets only as many large files be read at once as fit in memory, and always one."""

    def __init__(self) -> None:
        self._taken = 0
        self._changed = Condition()

    @contextmanager
    def for_file(self, size: int) -> Iterator[None]:
        if size < LARGE_FILE:
            yield
            return
        import psutil

        room = psutil.virtual_memory().total * SHARE_OF_MEMORY
        with self._changed:
            self._changed.wait_for(lambda: not self._taken or self._taken + size <= room)
            self._taken += size
        try:
            yield
        finally:
            with self._changed:
                self._taken -= size
                self._changed.notify_all()
