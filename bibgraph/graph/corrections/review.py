"""Pairs of publications that may be one work."""

from collections import defaultdict
from dataclasses import dataclass

from bibgraph.graph.queries import explain
from bibgraph.graph.queries.explain import Publication
from bibgraph.graph.store import Store

# Rules that keep a pair apart without being sure of it, when the titles are nearly the same.
UNSURE = ("different pages", "namesakes", "meeting and journal", "different dois")
NEARLY_THE_SAME = 90
CORPUS_BONUS = 5  # an edge inside the corpus is the debate itself


@dataclass(frozen=True, slots=True)
class Doubt:
    one: Publication
    other: Publication
    reason: str

    @property
    def importance(self) -> int:
        """A join moves the lesser work's edges, and matters more the larger the other is."""
        less, more = sorted(
            work.cited_by + CORPUS_BONUS * work.in_corpus for work in (self.one, self.other)
        )
        return (less + 1) * (more + 1)


def doubts(store: Store) -> list[Doubt]:
    """Those that the user has not decided, most important first."""
    reasons = defaultdict(list)
    decided = explain.split_pairs(store)
    for a, b, verdict, rule, likeness in store.rows("correct/evidence:undecided"):
        if verdict != "apart" or (
            explain.rule_name(rule) in UNSURE and likeness >= NEARLY_THE_SAME
        ):
            reasons[frozenset((a, b))].append((verdict != "apart", explain.reason(rule, verdict)))
        elif explain.rule_name(rule) not in UNSURE:
            decided.add(frozenset((a, b)))
    pairs = reasons.keys() - decided
    works = explain.publications(store, set().union(*pairs))
    found = []
    for pair in pairs:
        one, other = sorted((works[node] for node in pair), key=lambda w: (-w.cited_by, w.key))
        found.append(Doubt(one, other, min(reasons[pair])[1]))
    return sorted(found, key=lambda doubt: (-doubt.importance, doubt.one.key, doubt.other.key))
