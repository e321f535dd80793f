"""References with hundreds of authors, as large collaborations have."""

import re
from itertools import takewhile

from bibgraph.works.person import PARTICLES

PARTS_KEPT = 100  # between commas or semicolons: 50 authors as "Aad, G.", or 100 as "Aad G"
MAX_NAME_WORDS = 5


def _is_name(part: str) -> bool:
    words = part.split()
    named = all(word[0].isalpha() and (not word.islower() or word in PARTICLES) for word in words)
    return named and len(words) <= MAX_NAME_WORDS


def with_short_byline(reference: str) -> str:
    """The reference with only its first and last authors, if it has very many."""
    parts = re.split(r"(?<=[,;]) ", reference)
    surplus = sum(1 for _ in takewhile(_is_name, parts[1:])) - PARTS_KEPT
    if surplus <= 0:
        return reference
    # An even number goes, so that surnames stay with their initials.
    return " ".join(parts[:PARTS_KEPT] + parts[PARTS_KEPT + surplus - surplus % 2 :])
