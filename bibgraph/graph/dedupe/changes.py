"""What a run of deduplication has changed."""

from collections import defaultdict
from dataclasses import dataclass, field


@dataclass
class Changes:
    """Filled in by the stages. Recording the same thing twice is harmless."""

    keys: dict[str, str] = field(default_factory=dict)  # by id, of publications that were looked at
    former: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # keys, by id
    created: set[str] = field(default_factory=set)
    removed: set[str] = field(default_factory=set)  # keys of works that nothing cites any more

    @property
    def renamed(self) -> list[tuple[str, str]]:
        """Old and new keys, of works that were relabelled or joined to another."""
        pairs = (
            (old, self.keys[n]) for n in self.former.keys() & self.keys for old in self.former[n]
        )
        return sorted((old, new) for old, new in pairs if old != new)

    @property
    def added(self) -> list[str]:
        """Keys of works that are new, or were split off."""
        return sorted(
            self.keys[n] for n in self.created & self.keys.keys() if not self.former.get(n)
        )
