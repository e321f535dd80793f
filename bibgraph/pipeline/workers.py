"""Worker processes that may hang, swell or crash without harm to the run.

A worker is a fresh interpreter that talks over its standard streams. So it starts in the same way
on every system, never imports the caller's script, and ends as soon as its parent does.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from queue import LifoQueue, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any, TypeVar

from bibgraph.errors import BibgraphError, UnreadableError
from bibgraph.limits import GB, NO_MEMORY

T = TypeVar("T")
Listener = Callable[[Any], None]

TICK = 0.25  # seconds between looks at a busy worker
FAMILY_TICKS = 8  # between searches for its children, which read the whole process table
_PACKAGE = os.path.dirname(os.path.dirname(__file__))


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={
                **os.environ,
                "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
                "OPENBLAS_NUM_THREADS": "1",  # the other cores have workers of their own
            },
            start_new_session=True,  # Ctrl-C is for the parent alone
        )
        self._verdict: str | None = None
        self._busy = False
        self._own: list[Any] = []  # its processes, other than Tesseract

    def call(
        self, task: tuple[Any, ...], seconds: float, memory: int, listen: Listener | None
    ) -> tuple[bool, Any]:
        assert self.process.stdin and self.process.stdout
        done, self._busy = Event(), True
        watcher = Thread(target=self._watch, args=(done, seconds, memory), daemon=True)
        watcher.start()
        try:
            pickle.dump(task, self.process.stdin, pickle.HIGHEST_PROTOCOL)
            self.process.stdin.flush()
            while (answer := pickle.load(self.process.stdout))[0] is None:
                if listen:
                    listen(answer[1])
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.stop()
            return False, self._verdict or f"it crashed the reader ({self.process.returncode})"
        except BaseException:  # the listener's; the answer would go to the next caller
            self.stop()
            raise
        finally:
            self._busy = False
            done.set()
            watcher.join()
        return answer[0], answer[1]

    def _watch(self, done: Event, seconds: float, memory: int) -> None:
        """Counts ticks rather than reading a clock, so that a laptop's sleep costs nothing."""
        ticks = 0
        while not done.wait(TICK):
            import psutil

            ticks += 1
            with suppress(psutil.Error):
                late, ocr = ticks * TICK > seconds / 2, []
                if late or not self._own or ticks % FAMILY_TICKS == 0:
                    family = self._family()
                    ocr = [process for process in family if "tesseract" in process.name().lower()]
                    self._own = [process for process in family if process not in ocr]
                if sum(process.memory_info().rss for process in self._own) > memory:
                    self._verdict = (
                        f"it needs more than the limit of {memory / GB:.1f} GB of memory"
                    )
                elif late and ocr:
                    ticks = 0
            if ticks * TICK > seconds:
                self._verdict = (
                    f"it took more than the limit of {round(seconds, 1):g} s (see --timeout)"
                )
            if self._verdict:
                self._kill()
                return

    def _family(self) -> list[Any]:
        """On Windows a venv's python.exe is a launcher, and the interpreter is its child."""
        import psutil

        process = psutil.Process(self.process.pid)
        return [process, *process.children(recursive=True)]

    def _kill(self) -> None:
        import psutil

        with suppress(psutil.Error):
            for child in self._family()[1:]:
                with suppress(psutil.Error):
                    child.kill()
        self.process.kill()

    @property
    def usable(self) -> bool:
        return self._verdict is None and self.process.poll() is None

    def stop(self) -> None:
        if self._busy:
            self._kill()  # with any Tesseract that it has started
        self.process.kill()
        self.process.wait()
        for stream in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert stream
                stream.close()


class Workers:
    """Up to ``count`` processes, started when first needed. Any number of threads may call."""

    def __init__(self, count: int) -> None:
        self._idle: LifoQueue[_Worker | None] = LifoQueue()
        self._running: set[_Worker] = set()
        self._closed = False
        self._lock = Lock()
        for _ in range(count):
            self._idle.put(None)

    def call(
        self,
        function: Callable[..., T],
        *args: Any,
        seconds: float,
        memory: int,
        listen: Listener | None = None,
    ) -> T:
        """Runs ``function(*args)`` in a worker. Whatever goes wrong is an ``UnreadableError``.

        ``listen`` is given whatever the function passes to ``tell`` meanwhile.
        """
        worker = self._idle.get()
        try:
            worker = self._ready(worker)
            succeeded, answer = worker.call((function, args), seconds, memory, listen)
        finally:
            self._idle.put(worker)
        if not succeeded:
            raise UnreadableError(answer)
        result: T = answer
        return result

    def _ready(self, worker: _Worker | None) -> _Worker:
        with self._lock:
            if self._closed:
                raise UnreadableError("the run was stopped")
            if worker and worker.usable:
                return worker
            if worker:
                worker.stop()
                self._running.discard(worker)
            self._running.add(fresh := _Worker())
            return fresh

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._running:
                self._running.pop().stop()


def _listen(stream: IO[bytes], tasks: SimpleQueue[tuple[Callable[..., Any], Any]]) -> None:
    try:
        while True:
            tasks.put(pickle.load(stream))
    except (EOFError, pickle.UnpicklingError, MemoryError):
        pass  # the parent has gone, or will report the crash
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def _attempt(function: Callable[..., Any], args: Any) -> tuple[bool, Any]:
    try:
        return True, function(*args)
    except BibgraphError as error:
        return False, str(error)
    except MemoryError:
        return False, NO_MEMORY
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        place = [frame for frame in frames if frame.filename.startswith(_PACKAGE)][-1]
        where = f"{os.path.relpath(place.filename, _PACKAGE)}:{place.lineno}"
        return False, f"unexpected {type(error).__name__} at {where}: {str(error)[:200]}"


@cache
def _answers() -> IO[bytes]:
    return os.fdopen(os.dup(1), "wb")


def _send(succeeded: bool | None, message: Any) -> None:
    pickle.dump((succeeded, message), _answers(), pickle.HIGHEST_PROTOCOL)
    _answers().flush()


def tell(news: Any) -> None:
    """For a function that runs in a worker, in its main thread."""
    _send(None, news)


def serve() -> None:
    """A worker's main loop."""
    # Libraries and their subprocesses must neither read the tasks nor print among the answers.
    questions, _ = os.fdopen(os.dup(0), "rb"), _answers()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    logging.disable(logging.ERROR)
    gc.set_threshold(100_000)  # a document makes many objects and few cycles
    tasks: SimpleQueue[tuple[Callable[..., Any], Any]] = SimpleQueue()
    Thread(target=_listen, args=(questions, tasks), daemon=True).start()
    try:
        while True:
            _send(*_attempt(*tasks.get()))
    except OSError:
        os._exit(1)
