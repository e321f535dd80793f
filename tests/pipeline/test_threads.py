from itertools import count
from threading import Event, Thread

import pytest

from bibgraph.pipeline.ingest import LargestFirst
from bibgraph.pipeline.threads import Room, map_ahead
from bibgraph.sources.location import Location


def test_a_slow_item_holds_back_no_other():
    others_taken = Event()
    results = map_ahead(lambda n: n or others_taken.wait(30), range(9), 2, lambda _: 0, False)
    assert [next(results) for _ in range(8)] == list(range(1, 9))
    others_taken.set()
    assert list(results) == [True]


def test_results_keep_their_order_and_input_is_taken_only_as_needed():
    numbers = count()
    results = map_ahead(abs, numbers, 2, lambda _: 3, True)
    assert [next(results) for _ in range(20)] == list(range(20))
    assert next(numbers) <= 25


def test_an_error_reaches_the_caller():
    with pytest.raises(ValueError, match="x"):
        list(map_ahead(int, "1x", 2, lambda _: 0, True))


def test_huge_files_take_turns_and_small_ones_pass():
    room, entered = Room(), Event()

    def second():
        with room.for_file(1 << 60):
            entered.set()

    with room.for_file(1 << 60), room.for_file(1):
        Thread(target=second).start()
        assert not entered.wait(0.1)
    assert entered.wait(30)


def test_the_largest_file_starts_first():
    found = LargestFirst(Location("a.pdf", size) for size in (2, 9, 5))
    assert ([location.size for location in found], found.count) == ([9, 5, 2], 3)
