"""The questions that the rules leave open: which works are one, and which people."""

from collections import defaultdict
from dataclasses import dataclass

from bibgraph.graph.queries import explain
from bibgraph.graph.queries.explain import Publication
from bibgraph.graph.store import Store

# Rules that keep a pair apart without being sure of it, when the titles are nearly the same.
UNSURE = ("different pages", "namesakes", "meeting and journal", "different dois")
NEARLY_THE_SAME = 90
CORPUS_BONUS = 5  # in citations: edges between the corpus's own files matter most


@dataclass(frozen=True, slots=True)
class WorkQuestion:
    """Which of the options is the subject? The most cited option stands first."""

    subject: Publication
    options: tuple[Publication, ...]
    reason: str
    place: str = ""  # where a subject with no title is cited

    @property
    def importance(self) -> int:
        return importance(_standing(self.subject), max(map(_standing, self.options)))


def importance(one: int, other: int) -> int:
    """The product of two works' citation counts, so that much-cited pairs come first."""
    return (one + 1) * (other + 1)


def _standing(work: Publication) -> int:
    return work.cited_by + CORPUS_BONUS * work.in_corpus


def work_questions(store: Store) -> list[WorkQuestion]:
    """One for each work that may be another. Each open pair stands in just one of them."""
    reasons = defaultdict(list)
    decided = explain.split_pairs(store)
    for a, b, verdict, rule, likeness, answered in store.rows("correct/evidence:undecided"):
        if answered and verdict == "fit":
            continue
        if verdict != "apart" or (
            explain.rule_name(rule) in UNSURE and likeness >= NEARLY_THE_SAME
        ):
            reasons[frozenset((a, b))].append((verdict != "apart", explain.reason(rule, verdict)))
        elif explain.rule_name(rule) not in UNSURE:
            decided.add(frozenset((a, b)))
    pairs = reasons.keys() - decided
    works = explain.publications(store, set().union(*pairs))

    def rank(work: Publication) -> tuple[bool, int, str]:
        return not work.work.title, -_standing(work), work.key

    options = defaultdict(list)
    for pair in pairs:
        fuller, poorer = sorted((works[node] for node in pair), key=rank)
        if not (
            fuller.work.kind == poorer.work.kind == "classic"
        ):  # classics.toml tells these apart
            options[poorer.id].append(fuller)
    places: dict[str, str] = {}
    for seen in explain.sightings(store, [node for node in options if not works[node].work.title]):
        file = seen.path.replace("\\", "/").rpartition("/")[2]
        page = f", page {seen.page}" if seen.page else ""
        places.setdefault(seen.publication, f"“{seen.raw}” in {file}{page}" if seen.raw else file)
    questions = []
    for node, found in options.items():
        # An option needs a title or a container, unless it is a file of the corpus.
        best = sorted(
            (w for w in found if w.work.title or w.in_corpus or w.work.container), key=rank
        )
        if not best:
            continue
        reason = min(reasons[frozenset((node, best[0].id))])[1]
        questions.append(WorkQuestion(works[node], tuple(best), reason, places.get(node, "")))
    return questions
