"""DOIs and full names for works that the graph knows only from citations."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from bibgraph.model import Name, Record, Work
from bibgraph.web.crawl.matching import the_match
from bibgraph.web.crawl.service import Service
from bibgraph.web.tasks import each
from bibgraph.works.compare import byline


def _spelled_out(name: Name) -> bool:
    return name.corporate or (not name.given.isupper() and bool(re.search(r"\w\w", name.given)))


def wanting(works: Iterable[Work]) -> list[Work]:
    """Those that can be checked by author, title and year, and have something to gain."""
    return [
        work
        for work in works
        if work.kind == "publication" and work.authors and work.title and work.year
        if not work.doi or work.et_al or not all(map(_spelled_out, work.authors))
    ]


async def enrich(
    service: Service,
    works: list[Work],
    records: list[Record],
    progress: Callable[[int, int], None] | None = None,
) -> None:
    """Adds to ``records`` one for each work that gains something, so a stop loses none."""
    by_doi = await service.papers([work.doi for work in works if work.doi])
    done = 0

    async def look_up(work: Work) -> None:
        nonlocal done
        if work.doi:
            candidates = [by_doi[work.doi]] if work.doi in by_doi else []
        else:
            candidates = await service.search(work)
        match = the_match(work, candidates)
        if match and (fuller := _fuller(work, match.work)) != work:
            digest = hashlib.sha256(f"{work.key} {work.title}".encode()).hexdigest()[:12]
            records.append(
                Record(f"{service.name}:{match.id}#{digest}", fuller, source=service.name)
            )
        done += 1
        if progress:
            progress(done, len(works))

    await each(look_up, works, 1)  # Crossref allows its public one connection


def _fuller(work: Work, found: Work) -> Work:
    """The graph's own spelling stays, so that the new evidence joins the same node."""
    names = byline(found)
    shared = tuple(
        ours
        if _spelled_out(ours)
        or len(theirs.given) <= len(ours.given)
        or theirs.family != ours.family
        else replace(ours, given=theirs.given)
        for ours, theirs in zip(work.authors, names, strict=False)
    )
    return replace(
        work,
        authors=shared + names[len(shared) :],
        et_al=work.et_al and len(names) == len(shared),
        doi=work.doi or found.doi,
    )
