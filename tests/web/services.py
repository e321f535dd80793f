"""Stand-ins for Semantic Scholar and OpenAlex, over an invented citation network."""

import json
import random
import re
from collections import defaultdict


def _word(number):
    return "".join("bdfgklmnpr"[int(digit)] + "aeiou"[int(digit) % 5] for digit in f"{number:04}")


class Network:
    """Paper n is "pN" at Semantic Scholar and "WN" at OpenAlex, with the DOI 10.5555/pN."""

    def __init__(self, cites, described=None):
        self.cites = cites
        self.described = described or {}  # number: (authors, year, title)
        self.withheld = set()
        self.largest_batch = 500
        self.cited_by = defaultdict(list)
        for citing, cited in cites.items():
            for number in cited:
                self.cited_by[number].append(citing)

    @classmethod
    def random(cls, size, references):
        """Everything can be reached from paper 0."""
        chance = random.Random(0)
        return cls(
            {
                n: sorted({(n + 1) % size, *chance.sample(range(size), references - 1)} - {n})
                for n in range(size)
            }
        )

    def describe(self, n):
        default = [f"Ada {_word(n).title()}"], 1950 + n % 70, f"On {_word(n)} and {_word(n * 7)}"
        return self.described.get(n, default)

    def number(self, name):
        found = re.fullmatch(r"(?:(?:doi:)?10\.5555/p|p|w)(\d+)", name.lower())
        return int(found[1]) if found and int(found[1]) in self.cites else None

    def written_by(self, author):
        return [n for n in self.cites if n % 10 == int(author.lstrip("A"))]

    def s2_paper(self, n):
        authors, year, title = self.describe(n)
        return {
            "paperId": f"p{n}",
            "title": title,
            "year": year,
            "publicationDate": None,
            "authors": [{"authorId": f"{n}{i}", "name": name} for i, name in enumerate(authors)],
            "externalIds": {"DOI": f"10.5555/P{n}", "DBLP": f"journals/x/P{n}", "CorpusId": n},
            "venue": "",
            "journal": None,
            "referenceCount": len(self.cites[n]),
            "citationCount": len(self.cited_by[n]),
        }

    def _linked(self, n, kind):
        if kind == "references":
            return None if n in self.withheld else self.cites[n]
        return self.cited_by[n]

    def semantic_scholar(self, request):
        query = request.query
        if request.path == "/paper/batch":
            return self._s2_batch(json.loads(request.body)["ids"], query["fields"])
        if request.path == "/author/batch":
            lists = map(self.written_by, json.loads(request.body)["ids"])
            return [{"paperCount": len(x), "papers": list(map(self.s2_paper, x))} for x in lists]
        if request.path == "/paper/search/match":
            found = [n for n in self.cites if self.describe(n)[2] == query["query"]]
            missing = 404, {"error": "Title match not found"}
            return {"data": [self.s2_paper(found[0])]} if found else missing
        _, owner, name, kind = request.path.split("/")
        offset, limit = int(query["offset"]), int(query["limit"])
        if offset + limit >= 10_000 or limit > 1000:
            return 400, {"error": "offset + limit must be < 10000"}
        rows = self.written_by(name) if owner == "author" else self._linked(self.number(name), kind)
        if rows is None:
            return {"data": None}
        data = [self.s2_paper(n) for n in rows[offset : offset + limit]]
        if owner == "paper":
            data = [{"citedPaper" if kind == "references" else "citingPaper": p} for p in data]
        return {"data": data} | ({"next": offset + limit} if offset + limit < len(rows) else {})

    def _s2_batch(self, names, fields):
        numbers = [self.number(name) for name in names]
        if len(names) > self.largest_batch:
            return 400, {"error": "Response would exceed maximum size"}
        if all(n is None for n in numbers):
            return 400, {"error": "No valid paper ids given"}
        rows, room = [], 9_999
        for n in numbers:
            rows.append(None if n is None else self.s2_paper(n))
            for kind in ("references", "citations"):
                if n is not None and f"{kind}." in fields:
                    linked = self._linked(n, kind)
                    shown = linked and linked[: min(room, 1000)]
                    rows[-1][kind] = shown and [self.s2_paper(m) for m in shown]
                    room -= len(shown or ())
        return rows

    def openalex_work(self, n):
        authors, year, title = self.describe(n)
        return {
            "id": f"https://openalex.org/W{n}",
            "doi": f"https://doi.org/10.5555/p{n}",
            "title": title,
            "publication_year": year,
            "authorships": [
                {"author": {"id": f"https://openalex.org/A{n % 10}", "display_name": name}}
                for name in authors
            ],
            "primary_location": {"source": None},
            "biblio": {"volume": None},
            "referenced_works": [f"https://openalex.org/W{m}" for m in self.cites[n]],
        }

    def openalex(self, request):
        if request.path != "/works":
            n = self.number(request.path.removeprefix("/works/"))
            return None if n is None else self.openalex_work(n)
        field, _, values = request.query.get("filter", "").partition(":")
        if "search" in request.query:
            field, values = "search", request.query["search"]
        values = values.split("|")
        if len(values) > 100 or len(request.target) > 4094:
            return 400, {"error": "Too many values"}
        if field == "cites":
            found = sorted({m for value in values for m in self.cited_by[self.number(value)]})
        elif field == "author.id":
            found = [n for value in values for n in self.written_by(value)]
        elif field == "search":
            found = [n for n in self.cites if values[0].startswith(self.describe(n)[2].lower())]
        else:
            found = [n for n in map(self.number, values) if n is not None]
        start = int(request.query.get("cursor", "*").replace("*", "0"))
        end = start + min(int(request.query["per_page"]), 100)
        return {
            "meta": {"next_cursor": str(end) if end < len(found) else None},
            "results": [self.openalex_work(n) for n in found[start:end]],
        }
