"""However the documents arrive, the graph is the same. Each seed makes a small, crowded corpus."""

from collections import Counter, defaultdict
from random import Random

import pytest

from bibgraph.graph import dedupe as engine
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.evidence.load import load_records, remove
from bibgraph.graph.evidence.records import stored_records
from bibgraph.graph.store import Target, open_store, tasks
from bibgraph.model import Reference
from tests.graph.build import ingest, record, reletter, snapshot, weights, work

NAMES = ["Lewis, David", "Lewis, D.", "Lewis, Daniel", "Lewis", "Lewis, D.; Ito, K.", "Lewys, D."]
TITLES = [
    None,
    "Causation",
    "Causation: A study",
    "Causation: New essays",
    "Introduction",
    "Papers on time and chance",
    "Papers on time and chanse",
    "Papers on time and chance, Volume I",
    "Papers on time and chance, Volume II",
    "On the plurality of possible worlds",
]
DETAILS = [{}, {}, {"publisher": "Meadow"}, {"doi": "10.1/x"}, {"letter": "a"}, {"letter": "b"}]
DETAILS += [{"container": "Mind", "volume": "7", "pages": pages} for pages in ("1-9", "50-60")]


def corpus(seed, size=8):
    random = Random(seed)

    def any_work():
        year = random.choice([1973, 1973, 1986, None])
        return work(random.choice(NAMES), year, random.choice(TITLES), **random.choice(DETAILS))

    def paper(n):
        crawled = n % 4 == 3
        cited = [
            Reference(any_work(), origin="external")
            if crawled
            else (any_work(), random.randrange(4))
            for _ in range(5)
        ]
        return record(f"{n}.pdf", any_work(), *cited, source="openalex" if crawled else "pdf")

    return [paper(n) for n in range(size)]


def built_at_once(records, folder):
    with open_store(Target(path=folder / "at once"), create=True) as store:
        ingest(store, *records)
        return snapshot(store)


@pytest.mark.parametrize("seed", range(3))
def test_order_runs_repeats_and_removal_make_no_difference(store, tmp_path, seed):
    """On Neo4j this also shows that both stores give the same export."""
    *records, extra = corpus(seed)
    expected = built_at_once(records, tmp_path)
    shuffled = Random(seed).sample([*records, extra], len(records) + 1)
    for start in range(0, len(shuffled), 3):
        ingest(store, *shuffled[start : start + 3])
    remove(store, [extra.path])
    dedupe(store)
    reletter(store)  # keys alone depend on what came first
    assert snapshot(store) == expected
    assert ingest(store, *records).renamed == []
    assert dedupe(store, full=True).renamed == []
    assert snapshot(store) == expected


@pytest.mark.parametrize("seed", range(3, 5))
def test_small_slices_and_interruptions_make_no_difference(
    embedded_store, tmp_path, monkeypatch, seed
):
    records = corpus(seed)
    expected = built_at_once(records, tmp_path)
    random, stages, interruptions = Random(seed), engine._stages, []

    def fragile(step):
        def run(store, subjects):
            step(store, subjects)
            if len(interruptions) < 4 and random.random() < 0.2:
                interruptions.append(step)
                raise KeyboardInterrupt

        return run

    def sliced(*given):
        return {name: (fragile(step), 15) for name, (step, _) in stages(*given).items()}

    monkeypatch.setattr(engine, "_stages", sliced)
    load_records(embedded_store, records)
    for _ in range(5):
        try:
            dedupe(embedded_store)
        except KeyboardInterrupt:
            continue
    assert interruptions
    assert snapshot(embedded_store) == expected


@pytest.mark.parametrize("seed", range(5, 7))
def test_no_merge_loses_or_invents_a_count(store, seed):
    ingest(store, *corpus(seed, size=14))
    expected, keys = defaultdict(int), {}
    for found in stored_records(store):
        counts = Counter()
        for reference in found["references"]:
            counts[reference["key"]] += reference["count"]
            assert keys.setdefault(reference["key"], reference["id"]) == reference["id"]
        for cited, count in counts.items():
            if (citing := found["publication"]["key"]) != cited:
                expected[citing, cited] = max(expected[citing, cited], count, 1)
    assert weights(store) == expected


def test_a_writer_may_arrive_between_any_two_stages(embedded_store, tmp_path, monkeypatch):
    records = corpus(7, size=len(tasks.STAGES) + 1)
    expected = built_at_once(records, tmp_path)
    load_records(embedded_store, [records.pop()])
    waiting = tasks.waiting

    def after_another_writer(store, stage):
        load_records(store, [records.pop()] if records else [])
        return waiting(store, stage)

    monkeypatch.setattr(tasks, "waiting", after_another_writer)
    dedupe(embedded_store)
    reletter(embedded_store)
    assert snapshot(embedded_store) == expected
