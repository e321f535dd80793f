"""A random sample of references and of pages, the user's marks on it, and the rates that follow.

All of it is about the records as they were extracted, so that correcting the sampled mistakes does
not flatter the figures.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import sqrt
from typing import Literal, NamedTuple

from bibgraph.graph.corrections import document_id
from bibgraph.graph.corrections.applying import label
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.evidence.codec import digest
from bibgraph.graph.store import Store
from bibgraph.graph.store.kept import Kind
from bibgraph.model import Record

Z = 1.96  # for 95% confidence
RECORDS_AT_ONCE = 500
HASH_DIGITS = 12


@dataclass(frozen=True, slots=True)
class Item:
    """A reference, or a page with the works that were found on it."""

    id: str  # changes with what was found
    kind: Literal["reference", "page"]
    document: str
    file: str
    page: int | None  # in the file
    printed: str
    read_as: str
    found: int  # works


@dataclass(frozen=True, slots=True)
class Mark:
    document: str
    seed: int
    right: bool | None = None  # of a reference
    missed: tuple[str, ...] | None = None  # on a page


MARKS: Kind[Mark] = Kind("audit", Mark)


class Rate(NamedTuple):
    """A share, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} (95% confidence interval {self.low:.1%} to {self.high:.1%})"


@dataclass(frozen=True, slots=True)
class Rates:
    precision: Rate | None
    recall: Rate | None
    references: int  # checked
    wrong: int
    pages: int  # checked
    found: int  # works on those pages
    missed: int
    lapsed: int  # marks on what has since been read otherwise or removed
    seeds: tuple[int, ...]

    def lines(self) -> Iterator[tuple[str, str]]:
        if self.references:
            yield (
                "Precision",
                f"{self.precision}; {self.wrong:,} of {self.references:,} references were wrong",
            )
        if self.pages:
            tally = f"{self.found:,} works found and {self.missed:,} missed on {self.pages:,} pages"
            yield "Recall", f"{self.recall or 'not known'}; {tally}"
        if self.seeds:
            yield "Seed", ", ".join(map(str, self.seeds))
        if self.lapsed:
            yield "Marks left out", f"{self.lapsed:,}, since their files were read anew or removed"


def _name(document: str) -> str:
    content, _, item = document.partition("/")
    return f"{content[:HASH_DIGITS]}-{item}"


def in_document(item_id: str, document: str) -> str:
    """The id that an item has in another version of its file."""
    return f"{item_id[:1]}{_name(document)}-{item_id.rpartition('-')[2]}"


def follow(store: Store, successors: Mapping[str, str]) -> None:
    """Hands marks on when a file changes, as it does when it is highlighted."""
    old = {
        n: m
        for n, m in MARKS.get(store).items()
        if successors.get(m.document, m.document) != m.document
    }
    new = {name: replace(mark, document=successors[mark.document]) for name, mark in old.items()}
    MARKS.delete(store, old)
    MARKS.put(store, {in_document(name, mark.document): mark for name, mark in new.items()})


def items_of(record: Record) -> Iterator[Item]:
    document = document_id(record)
    name = _name(document)
    pages: dict[int, dict[str, str]] = defaultdict(dict)  # each work's first citation on each
    for reference in record.references:
        read_as = label(reference.work)
        item_id = f"r{name}-{digest(reference.raw, read_as)[:HASH_DIGITS]}"
        yield Item(
            item_id, "reference", document, record.path, reference.page, reference.raw, read_as, 1
        )
        key = reference.work.key + reference.work.letter
        for page, text in [
            (reference.page, reference.raw),
            *((m.page, m.text) for m in reference.mentions),
        ]:
            pages[page or 0].setdefault(f"{key}\0{read_as}", text)
    for page in record.own_pages:
        keys = sorted(work.partition("\0")[0] for work in pages[page])
        item_id = f"p{name}-{digest(page, keys)[:HASH_DIGITS]}"
        printed = " | ".join(text for _, text in sorted(pages[page].items()))
        yield Item(
            item_id, "page", document, record.path, page, printed, "; ".join(keys), len(keys)
        )


def items(store: Store, documents: Collection[str]) -> Iterator[Item]:
    names = sorted(documents)
    for start in range(0, len(names), RECORDS_AT_ONCE):
        for record in evidence.read(store, names[start : start + RECORDS_AT_ONCE]):
            yield from {item.id: item for item in items_of(record)}.values()


def corpus(store: Store) -> list[str]:
    """The documents whose references were extracted, which an edge list's were not."""
    return [name for name, source in store.rows("export/documents:corpus") if source != "edge_list"]


def draw(store: Store, references: int, pages: int, seed: int) -> list[Item]:
    """A simple random sample of each. A larger one with the same seed holds the smaller."""
    sizes = {"reference": references, "page": pages}
    heaps: dict[str, list[tuple[str, str, Item]]] = {kind: [] for kind in sizes}
    for item in items(store, corpus(store)):
        lot = digest(seed, item.document, item.page if item.kind == "page" else item.id)
        heapq.heappush(heaps[item.kind], (lot, item.id, item))
        if len(heaps[item.kind]) > sizes[item.kind]:
            heapq.heappop(heaps[item.kind])
    # In the order of their lots, so that a sheet that is marked half way is a random sample too.
    return [item for heap in heaps.values() for _, _, item in sorted(heap, reverse=True)]


def rates(store: Store) -> Rates:
    marks = MARKS.get(store)
    present = {item.id: item for item in items(store, {m.document for m in marks.values()})}
    valid = {name: mark for name, mark in marks.items() if name in present}
    verdicts = [mark.right for mark in valid.values() if mark.right is not None]
    pages = [(present[n].found, len(m.missed)) for n, m in valid.items() if m.missed is not None]
    precision = wilson(sum(verdicts) / len(verdicts), len(verdicts)) if verdicts else None
    return Rates(
        precision,
        recall(pages, precision.value if precision else 1.0),
        references=len(verdicts),
        wrong=verdicts.count(False),
        pages=len(pages),
        found=sum(found for found, _ in pages),
        missed=sum(missed for _, missed in pages),
        lapsed=len(marks) - len(valid),
        seeds=tuple(sorted({mark.seed for mark in valid.values()})),
    )


def wilson(share: float, size: float) -> Rate:
    """Wilson's score interval."""
    middle = share + Z**2 / (2 * size)
    spread = Z * sqrt(share * (1 - share) / size + Z**2 / (4 * size**2))
    scale = 1 + Z**2 / size
    return Rate(share, max((middle - spread) / scale, 0.0), min((middle + spread) / scale, 1.0))


def recall(pages: Iterable[tuple[int, int]], precision: float) -> Rate | None:
    """From each page's works found and missed, of which the first are discounted by the precision.

    Misses come in clusters, so the interval is that of the effective sample size (Kish).
    """
    counts = [(found * precision, found * precision + missed) for found, missed in pages]
    total = sum(cited for _, cited in counts)
    if not total:
        return None
    share = sum(right for right, _ in counts) / total
    filled = sum(cited > 0 for _, cited in counts)
    squares = sum((right - share * cited) ** 2 for right, cited in counts)
    variance = squares / total**2 * len(counts) / max(len(counts) - 1, 1)
    size = share * (1 - share) / variance if variance > 1e-12 else filled
    return wilson(share, min(max(size, 1), total))
