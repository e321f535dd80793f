"""Semantic Scholar's Graph API."""

import hashlib
import os
import re
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, TypedDict
from urllib.parse import quote

from bibgraph.batches import batches
from bibgraph.formats.values import clean, ids, people
from bibgraph.model import Json, Work
from bibgraph.web.client import FetchError
from bibgraph.web.crawl.service import CitationIndex, Edges, Paper, RefusedError
from bibgraph.works.identifiers import doi_of

BATCH = 500
NESTED = 9_999  # the most references or citations in one answer, and in all pages of one list
PAGE = 1_000
UNLISTED = "~"  # starts our own id for a cited work that has none at the service

Kind = Literal["references", "citations", "author-papers"]
_FIELDS = (
    "paperId,title,year,publicationDate,authors,externalIds,venue,journal,"
    "referenceCount,citationCount"
)
_COUNTS = {"references": "referenceCount", "citations": "citationCount"}


class _Author(TypedDict, total=False):
    authorId: str | None
    name: str | None


class _Journal(TypedDict, total=False):
    name: str | None
    volume: str | None
    pages: str | None


class _Paper(TypedDict, total=False):
    paperId: str | None
    title: str | None
    year: int | None
    publicationDate: str | None
    abstract: str | None
    authors: list[_Author] | None
    externalIds: dict[str, Any] | None
    venue: str | None
    journal: _Journal | None
    referenceCount: int | None
    citationCount: int | None


class _Holder(_Paper, total=False):
    """A paper or an author with a nested list, or a row of a paged one."""

    references: list[_Paper | None] | None
    citations: list[_Paper | None] | None
    papers: list[_Paper | None] | None
    paperCount: int | None
    citedPaper: _Paper | None
    citingPaper: _Paper | None


class _Page(TypedDict, total=False):
    data: list[_Holder] | None
    next: int | None


def _nested(name: str) -> str:
    return ",".join(f"{name}.{field}" for field in _FIELDS.split(","))


def _paper(data: Json) -> Paper:
    external, journal = data.get("externalIds") or {}, data.get("journal") or {}
    authors = tuple(
        replace(name, author_id=author.get("authorId"))
        for author in data.get("authors") or ()
        for name in people(author.get("name"))
    )
    listed = None if data["paperId"].startswith(UNLISTED) else data["paperId"]
    work = Work(
        authors,
        data.get("year"),
        clean(data.get("title")),
        container=clean(journal.get("name") or data.get("venue")),
        volume=clean(journal.get("volume")),
        pages="".join((journal.get("pages") or "").split()) or None,
        doi=doi_of(external.get("DOI")),
        ids=ids(paperId=listed, dblp_key=external.get("DBLP"), pmid=external.get("PubMed")),
    )
    return Paper(data["paperId"], work, tuple(n.author_id for n in authors if n.author_id), data)


def _by_id(rows: Sequence[Any]) -> dict[str, Json]:
    """Books often have no id. They count if there is more to know them by than a title."""
    found = {}
    for row in filter(None, rows):
        if row.get("paperId"):
            found[row["paperId"]] = row
        elif row.get("title") and (row.get("authors") or row.get("year")):
            described = ascii((row["title"], row.get("year"), row.get("authors")))
            name = UNLISTED + hashlib.sha256(described.encode()).hexdigest()[:24]
            found[name] = {**row, "paperId": name}
    return found


def _asked_as(name: str) -> str:
    if not re.match(r"(?i)url:", name) and (doi := doi_of(name)):
        return f"DOI:{doi}"
    return name.rpartition("/")[2] if "semanticscholar.org/paper/" in name else name


class SemanticScholar(CitationIndex):
    name = "semantic_scholar"
    default_url = "https://api.semanticscholar.org/graph/v1"
    rate = 1.0
    id_scheme = "paperId"

    @classmethod
    def keys(cls) -> dict[str, str]:
        key = os.environ.get("S2_API_KEY", "").strip()
        return {"x-api-key": key} if key else {}

    async def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        asked = {name: _asked_as(name) for name in ids}
        known = self.cache.get("paper", asked.values())
        missing = [name for name in dict.fromkeys(asked.values()) if name not in known]
        for batch in batches(missing, BATCH):
            with self.carrying_on("the paper", batch):
                await self._fetch_papers(batch)
        known.update(self.cache.get("paper", missing))
        return {name: _paper(known[key]) for name, key in asked.items() if known.get(key)}

    async def _batch(self, path: str, names: Sequence[str], fields: str) -> list[Any]:
        rows = await self.call(path, {"fields": fields}, list[_Holder | None], {"ids": list(names)})
        if rows is None or len(rows) != len(names):
            raise RefusedError(f"{path} did not answer for each id")
        return rows

    async def _fetch_papers(self, names: Sequence[str]) -> None:
        try:
            rows = await self._batch("paper/batch", names, f"{_FIELDS},abstract")
        except RefusedError as error:
            if "no valid paper ids" not in str(error).lower():
                if len(names) == 1:
                    raise
                for half in batches(names, (len(names) + 1) // 2):
                    with self.carrying_on("the paper", half):
                        await self._fetch_papers(half)
                return
            rows = [None] * len(names)
        rows = [row if row and row.get("paperId") else None for row in rows]
        self.cache.put({"paper": {**_by_id(rows), **dict(zip(names, rows, strict=True))}})

    async def search(self, work: Work) -> list[Paper]:
        title = work.title or ""
        if not (known := self.cache.get("match", [title])):
            with self.carrying_on("the search for", [title]):
                page = await self.call(
                    "paper/search/match", {"query": title, "fields": _FIELDS}, _Page
                )
                known = {title: list(_by_id((page or {}).get("data") or []).values()) or None}
                self.cache.put({"match": known})
        return [_paper(data) for data in known.get(title) or ()]

    def references(self, papers: Sequence[Paper]) -> Edges:
        return self._edges("references", papers)

    def citations(self, papers: Sequence[Paper]) -> Edges:
        return self._edges("citations", papers)

    async def _edges(self, kind: Kind, papers: Sequence[Paper]) -> Edges:
        withheld = 0
        for counts in _packed(kind, papers):
            known = self.cache.get(kind, counts)
            small = {p: n for p, n in counts.items() if p not in known and n < PAGE}
            if small:
                with self.carrying_on(f"the {kind} of", list(small)):
                    await self._fetch_lists(kind, small)
            for name in counts:
                if name not in known and name not in small:
                    with self.carrying_on(f"the {kind} of", [name]):
                        await self._fetch_paged(kind, name)
            lists = self.cache.get(kind, counts)
            withheld += sum(others is None for others in lists.values())
            pairs = [(name, other) for name, others in lists.items() for other in others or ()]
            yield pairs if kind == "references" else [(b, a) for a, b in pairs]
        if withheld:
            self.notes.append(f"Publishers withhold the {kind} of {withheld} of these papers.")

    async def _fetch_lists(self, kind: Kind, counts: dict[str, int]) -> None:
        """Many papers' lists in one request; in smaller ones if the answer would be too large."""
        names = list(counts)
        try:
            rows = await self._batch("paper/batch", names, f"{_COUNTS[kind]},{_nested(kind)}")
        except RefusedError:
            if len(names) == 1:
                return await self._fetch_paged(kind, names[0])
            for half in batches(names, (len(names) + 1) // 2):
                await self._fetch_lists(kind, {name: counts[name] for name in half})
            return None
        cut = sum(len((row or {}).get(kind) or ()) for row in rows) >= NESTED
        lists: dict[str, list[Any] | None] = {}
        for name, row in zip(names, (row or {} for row in rows), strict=True):
            members, count = row.get(kind) or [], row.get(_COUNTS[kind]) or 0
            # Counts run a little ahead of lists, and a withheld list is empty.
            short = (
                len(members) < count
                if cut or len(members) >= PAGE
                else 0 < len(members) < 0.9 * count
            )
            if kind in row and not short:
                lists[name] = members or (None if count or row.get(kind) is None else [])
        self._keep(kind, lists)
        for name in names:
            if name not in lists:
                await self._fetch_paged(kind, name)
        return None

    def _keep(self, kind: Kind, lists: dict[str, list[Any] | None]) -> None:
        papers: dict[str, Json] = {}
        members: dict[str, list[str] | None] = {}
        for name, rows in lists.items():
            found = _by_id(rows or [])
            papers.update(found)
            members[name] = None if rows is None else list(found)
        known = self.cache.get("paper", papers)
        new = {name: data for name, data in papers.items() if not known.get(name)}
        self.cache.put({"paper": new, kind: members})

    async def _fetch_paged(self, kind: Kind, name: str) -> None:
        owner = quote(name, safe="")
        path = f"author/{owner}/papers" if kind == "author-papers" else f"paper/{owner}/{kind}"
        rows: list[Any] | None = None
        offset: int | None = 0
        while offset is not None and offset < NESTED:
            key = f"{name}@{offset}"
            if not (known := self.cache.get(kind, [key])):
                params = {"fields": _FIELDS, "offset": offset, "limit": min(PAGE, NESTED - offset)}
                answer = await self.call(path, params, _Page)
                known = {key: answer if answer and answer.get("data") is not None else None}
                self.cache.put({kind: known})
            page = known[key] or {}
            if page:
                found = [r.get("citedPaper") or r.get("citingPaper") or r for r in page["data"]]
                rows = [*(rows or ()), *found]
            offset = page["next"] if (page.get("next") or 0) > offset else None
        if offset is not None:
            self.notes.append(f"The service lists only the first {NESTED:,} {kind} of {name}.")
        self._keep(kind, {name: rows})

    async def papers_by(self, author_ids: Sequence[str]) -> AsyncGenerator[list[str], None]:
        kind: Kind = "author-papers"
        for batch in batches(author_ids, 50):
            known = self.cache.get(kind, batch)
            missing = [name for name in batch if name not in known]
            if len(missing) > 1:
                with suppress(FetchError):  # what it leaves out is asked for one by one
                    rows = await self._batch(
                        "author/batch", missing, f"paperCount,{_nested('papers')}"
                    )
                    whole = {
                        name: row["papers"]
                        for name, row in zip(missing, rows, strict=True)
                        if row and len(row.get("papers") or ()) >= (row.get("paperCount") or 1)
                    }
                    self._keep(kind, whole)
            for name in batch:
                with self.carrying_on("the papers of author", [name]):
                    if not self.cache.get(kind, [name]):
                        await self._fetch_paged(kind, name)
                    if (found := self.cache.get(kind, [name])[name]) is None:
                        raise FetchError("no such author")
                    yield found


def _packed(kind: Kind, papers: Sequence[Paper]) -> Iterator[dict[str, int]]:
    """Groups of papers whose lists fit into one answer, with room for counts that have grown."""
    group: dict[str, int] = {}
    total = 0
    for paper in papers:
        count = paper.data.get(_COUNTS[kind]) or 0
        if paper.id.startswith(UNLISTED):
            continue
        if group and (len(group) == BATCH or total + count > 0.9 * NESTED):
            yield group
            group, total = {}, 0
        group[paper.id] = count
        total += count
    if group:
        yield group
