"""Whether what a service found is the work that was sought."""

from collections.abc import Iterable

from bibgraph.lexicon import fold
from bibgraph.model import Work
from bibgraph.web.crawl.service import Paper
from bibgraph.works.compare import same_work


def the_match(work: Work, candidates: Iterable[Paper]) -> Paper | None:
    """The one candidate with the work's authors, title and year."""
    found = {
        paper.work.doi or paper.id: paper for paper in candidates if same_work(work, paper.work)
    }
    matches = list(found.values())
    if len(matches) > 1 and work.container:
        matches = [p for p in matches if fold(p.work.container or "") == fold(work.container)]
    return matches[0] if len(matches) == 1 else None
