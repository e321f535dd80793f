"""Applies the rules' verdicts in a fixed order, so that no chain joins two things that conflict."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

# Of several works that fit, one is meant if the documents name it this often, and this many times
# more often than the others together.
FEWEST_VOTES, MAJORITY = 3, 3


def overwhelming(votes: Mapping[str, float]) -> str | None:
    """The candidate with a clear majority of the votes, if there is one."""
    first = max(votes, key=votes.__getitem__, default=None)
    if first is None or votes[first] < FEWEST_VOTES:
        return None
    return first if votes[first] >= MAJORITY * (sum(votes.values()) - votes[first]) else None


class Link(NamedTuple):
    """A rule's verdict on two things, of which ``a`` is the more poorly described."""

    rule: str
    a: str
    b: str
    verdict: str  # "join", "apart", or "fit": `a` joins `b` if nothing else fits it


class Clusters:
    def __init__(self, things: Iterable[str]) -> None:
        self._members = {thing: [thing] for thing in things}
        self._root = {thing: thing for thing in self._members}
        self._apart: dict[str, set[str]] = defaultdict(set)  # a root, and things kept from it
        self._joined: dict[str, list[tuple[str, str]]] = defaultdict(list)

    def groups(self) -> list[list[str]]:
        return list(self._members.values())

    def root(self, thing: str) -> str:
        return self._root[thing]

    def keep_apart(self, a: str, b: str) -> None:
        if self._root[a] != self._root[b]:
            self._apart[self._root[a]].add(b)
            self._apart[self._root[b]].add(a)

    def conflict(self, a: str, b: str) -> bool:
        one, other = sorted(
            (self._root[a], self._root[b]), key=lambda r: len(self._apart.get(r, ()))
        )
        return any(self._root[thing] == other for thing in self._apart.get(one, ()))

    def join(self, a: str, b: str, rule: str, *, anyway: bool = False) -> bool:
        """Join two things' clusters unless they conflict. True if that changed anything."""
        if self._root[a] == self._root[b] or (not anyway and self.conflict(a, b)):
            return False
        small, large = sorted((self._root[a], self._root[b]), key=lambda r: len(self._members[r]))
        for thing in self._members[small]:
            self._root[thing] = large
        self._members[large] += self._members.pop(small)
        if small in self._apart:
            self._apart[large] |= self._apart.pop(small)
        self._joined[a].append((b, rule))
        self._joined[b].append((a, rule))
        return True

    def apply(self, links: list[Link], votes: Mapping[str, float] | None = None) -> None:
        """Conflicts first; then joins in the order given; then fits, a rule at a time.

        With ``votes``, a thing that fits several goes to the one that has nearly all of theirs.
        """
        for link in links:
            if link.verdict == "apart":
                self.keep_apart(link.a, link.b)
        for link in links:
            if link.verdict == "join":
                self.join(link.a, link.b, link.rule)
        fits = [link for link in links if link.verdict == "fit"]
        settled: set[str] = set()
        for _, of_rule in groupby(fits, lambda link: link.rule):
            remaining = list(of_rule)
            while self._join_sole_fits(remaining, settled):
                pass
        if votes:
            self._join_likeliest(fits, settled, votes)

    def _join_likeliest(
        self, fits: list[Link], settled: set[str], votes: Mapping[str, float]
    ) -> None:
        choices: dict[str, dict[str, Link]] = defaultdict(dict)
        for link in fits:
            if link.a not in settled and not self.conflict(link.a, link.b):
                choices[self._root[link.a]].setdefault(self._root[link.b], link)
        chosen = []
        for root, targets in choices.items():
            tally = {t: sum(votes[thing] for thing in self._members[t]) for t in targets}
            # A "1973a" that its own document keeps from a "1973b" may be either.
            if len(targets) > 1 and root not in targets and (best := overwhelming(tally)):
                rivals = (self._root[r] for r in self._apart.get(root, ()))
                if not any(best in choices.get(rival, ()) for rival in rivals):
                    chosen.append(targets[best])
        for link in sorted(chosen):
            self.join(link.a, link.b, f"{link.rule}_(the_most_cited_that_fits)")

    def _join_sole_fits(self, fits: list[Link], settled: set[str]) -> bool:
        # A variant joins at most one fuller description, or it would bridge two works.
        settled.update(link.a for link in fits if self._root[link.a] == self._root[link.b])
        choices: dict[str, dict[str, Link]] = defaultdict(dict)
        for link in fits:
            if link.a not in settled and not self.conflict(link.a, link.b):
                choices[self._root[link.a]].setdefault(self._root[link.b], link)
        suitors: dict[str, list[Link]] = defaultdict(list)
        for targets in choices.values():
            if len(targets) == 1:
                suitors[next(iter(targets))] += targets.values()
        # Of two that conflict and fit the same thing, such as 1973a and 1973b, neither is sure.
        sure = []
        for links in suitors.values():
            rivals = [link.a for link in links if self._root[link.a] in self._apart]
            sure += [link for link in links if not any(self.conflict(link.a, r) for r in rivals)]
        return sum(self.join(link.a, link.b, link.rule) for link in sorted(sure)) > 0

    def reasons(self, lead: str) -> dict[str, str]:
        """For each member of a cluster, the rule that attached it, seen from ``lead``."""
        found, queue = {lead: ""}, [lead]
        for thing in queue:
            for other, rule in self._joined.get(thing, ()):
                if other not in found:
                    found[other] = rule
                    queue.append(other)
        return found
