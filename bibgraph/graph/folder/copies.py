"""Finds the documents that are copies or versions of one paper, by their sketches."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from bibgraph.graph.dedupe.clusters import Clusters
from bibgraph.graph.folder.profiles import Profile
from bibgraph.works.compare import same_first_author, share_an_author
from bibgraph.works.sketch import bands, resemblance
from bibgraph.works.titles import same_title

# How much of their text two documents share:
SAME_TEXT = 0.75  # they are copies, whatever their first pages say
REVISED_TEXT = 0.35  # they are, unless their titles differ; papers on one topic reach 0.15
OTHER_TEXT = 0.15  # with less, the same references do not make them copies
SAME_REFERENCES = 0.9
TEXT_BAND, CITED_BAND = 2, 8  # bins that must all agree for two documents to be compared
MAX_BUCKET = 50  # a band that more documents share is boilerplate


class Sketches(NamedTuple):
    text: str
    cited: str


def candidates(sketches: Mapping[str, Sketches]) -> set[tuple[str, str]]:
    """The pairs that may be copies, by locality-sensitive hashing."""
    met: set[tuple[str, str]] = set()
    for kind, width in enumerate((TEXT_BAND, CITED_BAND)):
        first: dict[tuple[int, str], str] = {}
        later = defaultdict(list)
        for document in sorted(sketches):
            for band in bands(sketches[document][kind], width):
                if first.setdefault(band, document) != document:
                    later[band].append(document)
        for band, others in later.items():
            if len(others) < MAX_BUCKET:
                met.update(combinations([first[band], *others], 2))
    return {
        (a, b)
        for a, b in met
        if resemblance(sketches[a].text, sketches[b].text) >= REVISED_TEXT
        or resemblance(sketches[a].cited, sketches[b].cited) >= SAME_REFERENCES
    }


def groups_of_copies(
    pairs: set[tuple[str, str]], sketches: Mapping[str, Sketches], profile: Callable[[str], Profile]
) -> Iterator[list[str]]:
    """In each group, the copy with the surest identity comes first."""
    clusters = Clusters(sorted({document for pair in pairs for document in pair}))
    for a, b in sorted(pairs):
        if _are_copies(sketches[a], sketches[b], profile(a), profile(b)):
            clusters.join(a, b, "copy")
    for group in clusters.groups():
        if len(group) > 1:
            yield sorted(
                group, key=lambda document: (_standing(profile(document)), document), reverse=True
            )


def _are_copies(a: Sketches, b: Sketches, one: Profile, other: Profile) -> bool:
    if one.alone or other.alone:
        return False
    text = resemblance(a.text, b.text)
    titles = one.work.title, other.work.title
    # Where both give one author and two titles, these are sister papers, not misread copies.
    misread = (one.unsure_of_author or other.unsure_of_author) and not same_first_author(
        one.work, other.work
    )
    unsure = misread or not all(titles)
    titled_alike = same_title(titles[0] or "", titles[1] or "")
    if text >= SAME_TEXT or (text >= REVISED_TEXT and (unsure or titled_alike)):
        return True
    if resemblance(a.cited, b.cited) < SAME_REFERENCES or (one.book and other.book):
        return False  # the chapters of one book may share its bibliography
    if a.text and b.text:
        return text >= OTHER_TEXT and (
            unsure or titled_alike or not same_first_author(one.work, other.work)
        )
    return unsure or (titled_alike and share_an_author(one.work, other.work))


def _standing(profile: Profile) -> tuple[object, ...]:
    """Ranks a copy: the user's corrections, then certainty, then a published version."""
    work = profile.work
    sure = not profile.unsure_of_author, bool(work.title), not profile.unsure_of_year
    return len(profile.stated), *sure, bool(work.container), bool(work.doi), work.year or 0
