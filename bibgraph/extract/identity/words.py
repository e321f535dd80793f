"""The word lists of ``identity.toml``, ready to use."""

import re

from bibgraph.lexicon import any_of, table

_RUBRICS = frozenset(table("identity")["rubrics"])


def pattern(*lists: str) -> str:
    """Any phrase of the named lists, in any case."""
    return f"(?i:{any_of(phrase for name in lists for phrase in table('identity')[name])})"


def is_rubric(text: str) -> bool:
    """Whether the text only says what kind of thing follows: "Research Article", "Chapter 3"."""
    return _RUBRICS.issuperset(re.findall(r"[^\W\d_]+", text.lower()))
