"""OpenAlex."""

import json
import math
import os
import re
from collections.abc import AsyncGenerator, Iterator, Sequence
from typing import Any, TypedDict
from urllib.parse import quote

from bibgraph.formats.values import clean, ids, page_range, people
from bibgraph.model import Json, Work
from bibgraph.web.client import Client, FetchError
from bibgraph.web.crawl.cache import Cache
from bibgraph.web.crawl.service import CitationIndex, Edges, Paper
from bibgraph.web.tasks import each
from bibgraph.works.identifiers import doi_of, issn_of

BATCH = 100
FILTER_BYTES = 3_000  # a whole URL may have 4,094
# Credits: what a request costs, and what a day brings. Looking up one work is free.
SEARCH_COST, FILTER_COST = 10, 1
DAILY_BUDGET, DAILY_BUDGET_WITH_KEY = 1_000, 10_000
SEARCH_WORDS = 30
CANDIDATES = 25  # a search also finds works that only mention the title
_WORK_ID = re.compile(r"W\d+")


class _Named(TypedDict, total=False):
    id: str | None
    display_name: str | None
    issn_l: str | None


class _Authorship(TypedDict, total=False):
    author: _Named | None
    raw_author_name: str | None


class _Location(TypedDict, total=False):
    source: _Named | None


class _Work(TypedDict, total=False):
    id: str | None
    doi: str | None
    title: str | None
    publication_year: int | None
    publication_date: str | None
    authorships: list[_Authorship] | None
    primary_location: _Location | None
    biblio: dict[str, str | None] | None
    referenced_works: list[str] | None


class _Meta(TypedDict, total=False):
    next_cursor: str | None


class _Page(TypedDict):
    results: list[_Work]
    meta: _Meta


_SELECT = ",".join(_Work.__annotations__)


def _short(name: str) -> str:
    """ "https://openalex.org/W12" is "W12"."""
    return name.rpartition("/")[2].upper()


def _cited(data: Json) -> list[str]:
    return [_short(name) for name in data.get("referenced_works") or ()]


def _paper(data: Json) -> Paper:
    authorships = [(a.get("author") or {}, a) for a in data.get("authorships") or ()]
    source = (data.get("primary_location") or {}).get("source") or {}
    biblio = data.get("biblio") or {}
    work = Work(
        people(*(who.get("display_name") or a.get("raw_author_name") for who, a in authorships)),
        data.get("publication_year"),
        clean(data.get("title")),
        container=clean(source.get("display_name")),
        volume=biblio.get("volume"),
        issue=biblio.get("issue"),
        pages=page_range(biblio.get("first_page"), biblio.get("last_page")),
        doi=doi_of(data.get("doi")),
        issn=issn_of(source.get("issn_l")),
        ids=ids(openalex=_short(data["id"])),
    )
    author_ids = tuple(_short(who["id"]) for who, _ in authorships if who.get("id"))
    return Paper(_short(data["id"]), work, author_ids, data)


def _by_id(rows: Sequence[Any]) -> dict[str, Json]:
    return {_short(row["id"]): row for row in rows if row and row.get("id")}


def _groups(values: Sequence[str]) -> Iterator[list[str]]:
    """As many values as one filter takes."""
    group: list[str] = []
    for value in values:
        if len(group) == BATCH or len(quote("|".join([*group, value]), safe="")) > FILTER_BYTES:
            yield group
            group = []
        group.append(value)
    if group:
        yield group


def _search(work: Work) -> dict[str, str]:
    """Lower case, since AND, OR and NOT are operators."""
    title = " ".join(re.findall(r"\w+", (work.title or "").lower())[:SEARCH_WORDS])
    return {"search": title} | ({"filter": f"publication_year:{work.year}"} if work.year else {})


class OpenAlex(CitationIndex):
    name = "openalex"
    default_url = "https://api.openalex.org"
    rate = 8.0
    id_scheme = "openalex"

    def __init__(self, base: str, client: Client, cache: Cache) -> None:
        super().__init__(base, client, cache)
        self._gone: set[str] = set()

    def remarks(self) -> list[str]:
        gone = f"OpenAlex has merged or deleted {len(self._gone):,} of the ids, and names no others"
        return super().remarks() + [gone] * bool(self._gone)

    @classmethod
    def keys(cls) -> dict[str, str]:
        key = os.environ.get("OPENALEX_API_KEY", "").strip()
        return {"Authorization": f"Bearer {key}"} if key else {}

    @classmethod
    def quota(cls) -> str:
        if cls.keys():
            return f"OpenAlex's daily budget is {DAILY_BUDGET_WITH_KEY:,} credits with a free key"
        return (
            f"OpenAlex's daily budget is {DAILY_BUDGET:,} credits without a key, and"
            f" {DAILY_BUDGET_WITH_KEY:,} with a free one from openalex.org/settings/api in"
            " OPENALEX_API_KEY"
        )

    def forecast(self, searches: Sequence[Work], papers: int) -> str | None:
        queries = {json.dumps(_search(work)) for work in searches}
        new = len(queries) - len(self.cache.get("match", queries))
        cost = SEARCH_COST * new + FILTER_COST * math.ceil(papers / BATCH)
        budget = DAILY_BUDGET_WITH_KEY if self.keys() else DAILY_BUDGET
        if cost <= budget or self.client.options.offline:
            return None
        return (
            f"This run needs about {cost:,} credits, {SEARCH_COST} for each of its {new:,}"
            f" searches. {self.quota()}. It will stop when they are spent; run it again after"
            " midnight UTC to go on."
        )

    async def _page(self, **params: object) -> _Page:
        page = await self.call("works", {"per_page": BATCH, "select": _SELECT, **params}, _Page)
        if page is None:
            raise FetchError("HTTP 404; is the base URL right?")
        return page

    async def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        asked = {name: doi_of(name) or _short(name) for name in ids}
        known = self.cache.get("paper", asked.values())
        missing = [name for name in dict.fromkeys(asked.values()) if name not in known]
        works = [name for name in missing if _WORK_ID.fullmatch(name)]
        dois = [name for name in missing if re.fullmatch(r"10\.[^|,+]{,500}", name)]

        async def fetch(group: list[str]) -> None:
            field = "openalex" if _WORK_ID.fullmatch(group[0]) else "doi"
            with self.carrying_on("the paper", group):
                found = _by_id((await self._page(filter=f"{field}:{'|'.join(group)}"))["results"])
                by_doi = {doi: row for row in found.values() if (doi := doi_of(row.get("doi")))}
                answers = {name: by_doi.get(name) for name in group}
                # A filter misses a work that was merged into another. Alone, its id may lead there.
                for name in (name for name in group if field == "openalex" and name not in found):
                    answers[name] = await self._single(name)
                self.cache.put({"paper": answers | found})

        await each(fetch, [*_groups(works), *_groups(dois)], self.client.options.concurrency)
        known.update(self.cache.get("paper", missing))
        self._gone.update(k for k, row in known.items() if not row and _WORK_ID.fullmatch(k))
        return {name: _paper(known[key]) for name, key in asked.items() if known.get(key)}

    async def _single(self, key: str) -> Any:
        row = await self.call(f"works/{quote(key, safe=':')}", {"select": _SELECT}, _Work)
        return row if row and row.get("id") else None

    async def seeds(self, ids: Sequence[str]) -> dict[str, Paper]:
        """A filter misses odd DOIs and other schemes of id, which a single look-up finds."""
        found = await self.papers(ids)
        for name in (name for name in ids if name not in found and _short(name) not in self._gone):
            if not (known := self.cache.get("single", [name])):
                with self.carrying_on("the paper", [name]):
                    key = f"doi:{doi}" if (doi := doi_of(name)) else name.rpartition("/")[2]
                    row = await self._single(key)
                    known = {name: row}
                    self.cache.put({"single": known, "paper": _by_id([row])})
            if data := known.get(name):
                found[name] = _paper(data)
        return found

    async def search(self, work: Work) -> list[Paper]:
        params = _search(work)
        query = json.dumps(params)
        if not (known := self.cache.get("match", [query])):
            with self.carrying_on("the search for", [params["search"]]):
                page = await self._page(**params, per_page=CANDIDATES)
                known = {query: list(_by_id(page["results"]).values()) or None}
                self.cache.put({"match": known})
        return [_paper(data) for data in known.get(query) or ()]

    async def references(self, papers: Sequence[Paper]) -> Edges:
        yield [(paper.id, cited) for paper in papers for cited in _cited(paper.data)]

    async def citations(self, papers: Sequence[Paper]) -> Edges:
        for group in _groups([paper.id for paper in papers]):
            wanted = set(group)
            async for page in self._pages("citations", "cites", group):
                yield [(name, cited) for name in page for cited in page[name] if cited in wanted]

    async def papers_by(self, author_ids: Sequence[str]) -> AsyncGenerator[list[str], None]:
        for group in _groups([_short(name) for name in author_ids]):
            async for page in self._pages("author-papers", "author.id", group):
                yield list(page)

    async def _pages(
        self, kind: str, field: str, group: list[str]
    ) -> AsyncGenerator[dict[str, list[str]], None]:
        """Page by page, each work that the filter finds, with what it cites."""
        query, cursor = f"{field}:{'|'.join(group)}", "*"
        seen = set()
        with self.carrying_on(f"the {kind} of", group):
            while cursor and cursor not in seen:
                seen.add(cursor)
                key = f"{query}@{cursor}"
                if not (known := self.cache.get(kind, [key])):
                    page = await self._page(filter=query, cursor=cursor)
                    found = _by_id(page["results"])
                    following = page["meta"].get("next_cursor") if found else None
                    known = {key: [{name: _cited(row) for name, row in found.items()}, following]}
                    self.cache.put({"paper": found, kind: known})
                works, cursor = known[key]
                yield works
