"""Cases and statutes as nodes. They are not in the store's graph, but in its records."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

from bibgraph.export.network import Graph, Matrix, Source
from bibgraph.graph.corrections import document_id
from bibgraph.graph.evidence.documents import read
from bibgraph.graph.store import Store
from bibgraph.lexicon import fold
from bibgraph.model import Kind, Mention, Reference, Work
from bibgraph.works.authorities import (
    Authority,
    case_named_in,
    read_case,
    read_statute,
    with_first_party,
)

DOCUMENTS_AT_ONCE = 500
LONGEST_OPINION = 200  # pages from a case's first to one that a nameless short form cites
NAME_LETTERS = 3  # by which parties are compared, since lawyers abbreviate them


@dataclass(eq=False, slots=True)
class Cited:
    """One wording of an authority in one document."""

    paper: str  # the citing work's key
    document: str
    reference: Reference
    authority: Authority


def with_sources(store: Store, graph: Graph, kinds: Collection[Kind]) -> Graph:
    found = list(_cited(store, kinds))
    sources: dict[str, Source] = {}
    taken = set(graph.works["key"].tolist())
    for kind in sorted(kinds):
        groups = grouped([one for one in found if one.reference.work.kind == kind])
        named = sorted(((*_named(group), _source(group, kind)) for group in groups), key=_order)
        shared = Counter(name for name, _, _ in named)
        for name, number, source in named:
            key = f"{name}, {number}" if shared[name] > 1 and number else name
            while key in taken:
                key += "′"
            taken.add(key)
            sources[key] = source
    return _joined(graph, sources)


def _order(named: tuple[str, str, Source]) -> tuple[str, str, list[str]]:
    return named[0], named[1], sorted(named[2].citations)


def _cited(store: Store, kinds: Collection[Kind]) -> Iterator[Cited]:
    documents = sorted(row[2] for row in store.rows("load/documents:all"))
    for start in range(0, len(documents), DOCUMENTS_AT_ONCE):
        batch = documents[start : start + DOCUMENTS_AT_ONCE]
        keys = {row[0]: row[2] for row in store.each("load/documents:own_publications", batch)}
        for record in read(store, list(keys)):
            document = document_id(record)
            for reference in record.other_sources:
                if reference.work.kind in kinds and (authority := _authority(reference)):
                    yield Cited(keys[document], document, reference, authority)


def _authority(reference: Reference) -> Authority | None:
    if reference.work.kind == "statute":
        return read_statute(reference.raw)
    note = next((m.note_text for m in reference.mentions if reference.raw in m.text), None)
    return read_case(with_first_party(reference.raw, note or ""))


def grouped(found: Sequence[Cited]) -> list[list[Cited]]:
    """The citations of each authority."""
    groups = DisjointSet(found)
    first: dict[object, Cited] = {}
    by_series: defaultdict[str, list[tuple[int, Cited]]] = defaultdict(list)
    by_decision: defaultdict[object, dict[Authority, Cited]] = defaultdict(dict)
    for one in found:
        authority = one.authority
        marks = [*((r.series, r.page) for r in authority.reports), *map(fold, authority.numbers)]
        for mark in marks:
            groups.merge(one, first.setdefault(mark, one))
        for report in authority.reports:
            by_series[report.series].append((report.page, one))
        if len(parties := authority.parties) == 2 and authority.year:
            initials = tuple(fold(party)[:1] for party in parties)
            by_decision[authority.year, initials].setdefault(replace(authority, pin=None), one)
            groups.merge(one, first.setdefault(replace(authority, pin=None), one))
    for rivals in by_decision.values():
        for a, b in combinations(rivals.values(), 2):
            if _is_one_decision(a.authority, b.authority) and not _in_one_series(groups, a, b):
                groups.merge(a, b)
    for one in found:
        if short := one.authority.short:
            full = _full_citation(one, short.page, by_series[short.series])
            alone = repr((short.series, _words(one.authority.name)[:1] or short.page))
            groups.merge(one, full or first.setdefault(alone, one))
    place = {one: number for number, one in enumerate(found)}
    return [sorted(group, key=place.__getitem__) for group in groups.subsets()]


def _words(name: str) -> list[str]:
    return [fold(word)[:NAME_LETTERS] for word in re.findall(r"\w[\w’']*", name)]


def _is_one_decision(a: Authority, b: Authority) -> bool:
    """Of the same year. One party may be an acronym: "CFPB" for "Consumer Fin. Prot. Bureau"."""
    same = [_words(x)[:2] == _words(y)[:2] for x, y in zip(a.parties, b.parties, strict=True)]
    like = [
        _words(x)[:1] == _words(y)[:1] or x.isupper() != y.isupper()
        for x, y in zip(a.parties, b.parties, strict=True)
    ]
    dockets_differ = a.numbers and b.numbers
    return a.court == b.court and any(same) and all(like) and not dockets_differ


def _in_one_series(groups: DisjointSet, a: Cited, b: Cited) -> bool:
    """Two places in one series of reports are two decisions."""
    reporters = (
        {report.reporter for one in groups.subset(end) for report in one.authority.reports}
        for end in (a, b)
    )
    return bool(set.intersection(*reporters))


def _full_citation(one: Cited, page: int, begun: list[tuple[int, Cited]]) -> Cited | None:
    """The case that begins last before this page of the volume, and has the short form's name."""
    words = set(_words(one.authority.name))

    def fit(first_page: int, full: Cited) -> tuple[bool, bool, int] | None:
        named = bool(words & set(_words(full.authority.name)))
        near = page - first_page < LONGEST_OPINION
        unnamed = not (words and full.authority.name) or full.document == one.document
        if first_page <= page and (named or (near and unnamed)):
            return named, full.document == one.document, first_page
        return None

    fits = [(score, full) for at, full in begun if (score := fit(at, full))]
    return max(fits, key=lambda pair: pair[0])[1] if fits else None


def _commonest(values: Iterator[str]) -> str:
    counts = Counter(filter(None, values))
    return min(counts, key=lambda value: (-counts[value], len(value), value), default="")


def _year(group: list[Cited]) -> int | None:
    return int(_commonest(str(one.authority.year or "") for one in group) or 0) or None


def _named(group: list[Cited]) -> tuple[str, str]:
    """The authority's name with its year, and where it is reported."""
    cited = [one.authority for one in group]
    number = _commonest(report.printed for a in cited for report in a.reports[:1])
    sentences = (m.sentence or "" for one in group for m in one.reference.mentions[:1])
    name = (
        _commonest(a.name for a in cited if len(a.parties) == 2)
        or _commonest(a.name for a in cited if a.year)
        or (number and _commonest(map(case_named_in, sentences)))
        or _commonest(a.name for a in cited)
        or number
        or _commonest(n for a in cited for n in a.numbers)
        or _commonest(a.short.printed for a in cited if a.short)
    )
    year = _year(group)
    dated = f"{name} ({year})" if year and str(year) not in name else name
    if group[0].reference.work.kind == "case":
        number = number or _commonest(n for a in cited for n in a.numbers)
    return dated, "" if number in name else number


def _source(group: list[Cited], kind: Kind) -> Source:
    by_document: defaultdict[tuple[str, str], list[Mention]] = defaultdict(list)
    for one in group:
        by_document[one.paper, one.document] += (
            replace(mention, locator=one.authority.pin or mention.locator)
            if mention.text.startswith(one.reference.raw)
            else mention
            for mention in one.reference.mentions
        )
    citations: dict[str, list[Mention]] = {}
    for (paper, _), mentions in sorted(by_document.items()):  # of two copies, the better read
        citations[paper] = max(citations.get(paper, []), mentions, key=len)
    name, number = _named(group)
    year = _year(group)
    title = ", ".join(filter(None, [name.removesuffix(f" ({year})"), number]))
    return Source(Work(title=title, year=year, kind=kind), citations)


def _joined(graph: Graph, sources: dict[str, Source]) -> Graph:
    added = pd.DataFrame(
        [(key, s.work.title, s.work.year, False, s.work.kind) for key, s in sources.items()],
        columns=["key", "title", "year", "in_corpus", "kind"],
    )
    types = graph.works.dtypes.to_dict() | {"kind": "string"}
    added = added.reindex(columns=list(types)).astype(types)
    works = pd.concat([graph.works, added], ignore_index=True).astype(types)
    works = works.sort_values("key", ignore_index=True)
    place = {key: number for number, key in enumerate(works["key"].tolist())}
    old = [place[key] for key in graph.works["key"].tolist()]
    into = Matrix((np.ones(len(old)), (old, np.arange(len(old)))), shape=(len(works), len(old)))
    cells = [
        (place[paper], place[key], max(len(mentions), 1))
        for key, source in sources.items()
        for paper, mentions in source.citations.items()
    ]
    rows, columns, counts = np.array(cells, dtype=np.intp).reshape(-1, 3).T
    more = Matrix((counts.astype(float), (rows, columns)), shape=(len(works), len(works)))
    return replace(
        graph,
        works=works,
        cites=Matrix(into @ graph.cites @ into.T + more),
        counts=Matrix(into @ graph.mentions(graph.cites) @ into.T + more),
        wrote=Matrix(into @ graph.wrote),
        sources=sources,
    )
