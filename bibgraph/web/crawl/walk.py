"""The breadth-first walk over references and citations."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Literal

from bibgraph.batches import batches
from bibgraph.errors import BibgraphError
from bibgraph.lexicon import words
from bibgraph.model import Work
from bibgraph.web.crawl.matching import the_match
from bibgraph.web.crawl.service import CitationIndex, Edges, Paper

LOOKUP = 500  # papers looked up before the cap is checked again


@dataclass(frozen=True, slots=True)
class Seeds:
    papers: Sequence[str] = ()  # ids or DOIs
    authors: Sequence[str] = ()
    works: Sequence[Work] = ()
    authors_of: Sequence[Work] = ()


@dataclass(frozen=True, slots=True)
class Limits:
    direction: Literal["references", "citations", "both"] = "both"
    depth: int = 1
    max_papers: int = 2_000
    since: int | None = None
    keywords: tuple[str, ...] = ()  # rules: a title needs all the words of any one

    def __post_init__(self) -> None:
        if self.depth < 0 or self.max_papers < 1:
            raise BibgraphError("depth must be at least 0, and max_papers at least 1")

    def admit(self, work: Work) -> bool:
        if self.since and work.year and work.year < self.since:
            return False
        if not self.keywords:
            return True
        title = set(words(work.title or ""))
        return any(title.issuperset(words(rule)) for rule in self.keywords)


@dataclass(slots=True)
class Found:
    papers: dict[str, Paper] = field(default_factory=dict)
    edges: set[tuple[str, str]] = field(default_factory=set)  # (citing, cited)
    unknown: list[str] = field(default_factory=list)  # seeds that the service does not have


async def crawl(
    service: CitationIndex,
    seeds: Seeds,
    limits: Limits,
    progress: Callable[[int, int], None] | None = None,
) -> Found:
    return await _Walk(service, limits, progress).run(seeds)


def known_by(work: Work, service: CitationIndex) -> list[str]:
    """What the service can look a work up by. Its own id may since have been merged away."""
    return list(filter(None, (dict(work.ids).get(service.id_scheme), work.doi)))


class _Walk:
    def __init__(
        self, service: CitationIndex, limits: Limits, progress: Callable[[int, int], None] | None
    ) -> None:
        self.service, self.limits, self.progress = service, limits, progress
        self.found = Found()
        self.judged: set[str] = set()
        self.merged: dict[str, str] = {}  # an old id: the paper's present one

    @property
    def full(self) -> bool:
        return len(self.found.papers) >= self.limits.max_papers

    async def run(self, seeds: Seeds) -> Found:
        found = self.found
        typed = await self.service.seeds(seeds.papers)
        found.unknown += [name for name in seeds.papers if name not in typed]
        for paper in (*typed.values(), *await self._identify(seeds.works)):
            found.papers[paper.id] = paper
        self.judged.update(found.papers)
        written = await self._identify(seeds.authors_of)
        authors = [*seeds.authors, *(name for paper in written for name in paper.author_ids)]
        async with aclosing(self.service.papers_by(list(dict.fromkeys(authors)))) as lists:
            async for names in lists:
                await self._admit(names)
                if self.full:
                    break

        expanded = 0
        for _ in range(self.limits.depth):
            frontier = list(found.papers.values())[expanded:]
            if not frontier:
                break
            expanded += len(frontier)
            # At the cap, only edges between the papers found are left to learn, and references
            # give those for far fewer requests than citations.
            if self.limits.direction != "citations" or self.full:
                await self._expand(self.service.references(frontier), until_full=False)
            if self.limits.direction != "references" and not self.full:
                await self._expand(self.service.citations(frontier), until_full=True)
        return found

    async def _identify(self, works: Sequence[Work]) -> list[Paper]:
        """By the service's id or a DOI where the graph has one, else by a search."""
        names = [known_by(work, self.service) for work in works]
        known = await self.service.papers([own[0] for own in names if own])
        known |= await self.service.papers([o[1] for o in names if o[1:] and o[0] not in known])
        papers = []
        for work, own in zip(works, names, strict=True):
            paper = next((known[name] for name in own if name in known), None)
            if paper is None and work.title:
                paper = the_match(work, await self.service.search(work))
            if paper is None:
                self.found.unknown.append(work.key)
            else:
                papers.append(paper)
        return papers

    async def _expand(self, source: Edges, until_full: bool) -> None:
        papers = self.found.papers
        async with aclosing(source):
            async for edges in source:
                await self._admit(name for edge in edges for name in edge)
                present = ((self.merged.get(a, a), self.merged.get(b, b)) for a, b in edges)
                self.found.edges.update(
                    (a, b) for a, b in present if a != b and a in papers and b in papers
                )
                if until_full and self.full:
                    break

    async def _admit(self, names: Iterable[str]) -> None:
        new = [name for name in dict.fromkeys(names) if name not in self.judged]
        for batch in batches(new, LOOKUP):
            if self.full:
                break
            self.judged.update(batch)
            for name, paper in (await self.service.papers(batch)).items():
                if name != paper.id:
                    self.merged[name] = paper.id
                if not self.full and self.limits.admit(paper.work):
                    self.found.papers[paper.id] = paper
            if self.progress:
                self.progress(len(self.found.papers), self.limits.max_papers)
