"""Crossref, for looking works up."""

import os
from collections.abc import Sequence
from typing import Any, TypedDict

import msgspec

from bibgraph.batches import batches
from bibgraph.formats.managers.csl import Item
from bibgraph.model import Json, Work
from bibgraph.web.client import FetchError
from bibgraph.web.crawl.service import Paper, Service

BATCH = 40


class _Items(TypedDict):
    items: list[Item]


class _Answer(TypedDict):
    message: _Items


def _paper(data: Json) -> Paper:
    work = msgspec.convert(data, Item).work()
    return Paper(work.doi or "", work, (), data)


class Crossref(Service):
    name = "crossref"
    default_url = "https://api.crossref.org"
    rate = 1.0

    @classmethod
    def keys(cls) -> dict[str, str]:
        token = os.environ.get("CROSSREF_API_KEY", "").strip()
        return {"Crossref-Plus-API-Token": f"Bearer {token}"} if token else {}

    async def _works(self, params: dict[str, object]) -> list[Any]:
        if address := os.environ.get("CROSSREF_MAILTO"):
            params["mailto"] = address
        answer = await self.call("works", params, _Answer)
        if answer is None:
            raise FetchError("HTTP 404; is the base URL right?")
        return [msgspec.to_builtins(item) for item in answer["message"]["items"]]

    async def papers(self, ids: Sequence[str]) -> dict[str, Paper]:
        known = self.cache.get("paper", ids)
        missing = [doi for doi in dict.fromkeys(ids) if doi not in known and "," not in doi]
        for batch in batches(missing, BATCH):
            with self.carrying_on("the DOI", batch):
                query = ",".join(f"doi:{doi}" for doi in batch)
                found = {
                    _paper(d).id: d for d in await self._works({"filter": query, "rows": BATCH})
                }
                self.cache.put({"paper": {doi: found.get(doi) for doi in batch}})
        known.update(self.cache.get("paper", missing))
        return {doi: _paper(data) for doi, data in known.items() if data}

    async def search(self, work: Work) -> list[Paper]:
        parts = (*(name.family for name in work.authors[:3]), work.year, work.title, work.container)
        query = " ".join(str(part) for part in parts if part)
        if not (known := self.cache.get("match", [query])):
            with self.carrying_on("the search for", [query]):
                known = {
                    query: await self._works({"query.bibliographic": query, "rows": 2}) or None
                }
                self.cache.put({"match": known})
        return [_paper(data) for data in known.get(query) or ()]
