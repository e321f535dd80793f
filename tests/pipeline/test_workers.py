import os
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from bibgraph.errors import UnreadableError
from bibgraph.limits import GB, MB
from bibgraph.pipeline.workers import Workers


@pytest.fixture
def call():
    with closing(Workers(1)) as workers:
        yield lambda f, *args, seconds=60, memory=GB: workers.call(
            f, *args, seconds=seconds, memory=memory
        )


def test_a_worker_is_another_process_and_is_used_again(call):
    assert call(os.getpid) == call(os.getpid) != os.getpid()


def test_what_a_library_prints_is_no_answer(call):
    assert call(os.write, 1, b"noise\n") == 6


@pytest.mark.parametrize(
    ("task", "limits", "cause"),
    [
        ((os._exit, 7), {}, "crashed the reader"),
        ((exec, "while True: pass"), {"seconds": 0.5}, "took more than the limit"),
        (
            (exec, f"x = b'x' * {200 * MB}\nwhile True: pass"),
            {"memory": 100 * MB},
            "more than the limit of 0.1 GB",
        ),
        (  # as on Windows, where the process that was started is only a launcher
            (subprocess.run, [sys.executable, "-c", f"x = b'x' * {200 * MB}\nwhile True: pass"]),
            {"memory": 150 * MB},
            "more than the limit of 0.1 GB",
        ),
        ((int, "x"), {}, "unexpected ValueError"),
    ],
)
def test_a_bad_task_fails_alone(call, task, limits, cause):
    with pytest.raises(UnreadableError, match=cause):
        call(*task, **limits)
    assert call(abs, -1) == 1


def test_a_busy_worker_ends_with_its_parent():
    script = """if True:
        import os, time
        from bibgraph.pipeline.workers import Workers
        workers = Workers(1)
        print(workers.call(os.getpid, seconds=60, memory=1 << 30), flush=True)
        workers.call(time.sleep, 60, seconds=60, memory=1 << 30)"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.1)
        parent.kill()
    for _ in range(200):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("the worker is still running")
