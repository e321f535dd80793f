"""The Cypher files. One that holds several statements heads each with a line ``// [name]``."""

import re
from functools import cache
from itertools import count
from pathlib import Path

from bibgraph.graph import schema

_PACKAGE = Path(__file__).parents[2]
# A wheel carries the folder inside the package; a checkout has it beside the package.
CYPHER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

_HEADING = re.compile(r"^// \[(\w+)\]", re.MULTILINE)
_MATCH = re.compile(r"\bMATCH \([^()]*\)(?:\s*<?-(?:\[[^\]]*\])?->?\([^()]*\))*(?!,)(?=\s|$)")
_MEMBERSHIP = re.compile(r"\bMATCH \((\w+):(\w+)\)(?= WHERE \1\.(\w+) IN \$)")
_LOOKUP = re.compile(r"\((\w*):(\w+) \{(\w+):")


@cache
def statement(name: str) -> str:
    """The text of ``"folder/file"``, or of one statement in it: ``"folder/file:name"``."""
    file, _, section = name.partition(":")
    text = (CYPHER / f"{file}.cypher").read_text("utf-8")
    if not section:
        return text
    parts = _HEADING.split(text)
    return "//" + parts[2 * parts[1::2].index(section) + 2]


@cache
def with_hints(cypher: str) -> str:
    """The statement for Neo4j, told to seek the index wherever a MATCH begins at an indexed value.

    Planned while the database is small, or before a grown index is sampled again, it may scan
    instead, and keep that plan.
    """
    indexed = schema.indexed()
    numbers = count()

    def hint(clause: re.Match[str]) -> str:
        for start in _LOOKUP.finditer(clause[0]):
            name, label, key = start.groups()
            if (label, key) in indexed:
                name = name or f"start{next(numbers)}"
                pattern = clause[0][: start.start(1)] + name + clause[0][start.end(1) :]
                return f"{pattern} USING INDEX SEEK {name}:{label}({key})"
        return clause[0]

    def hint_list(clause: re.Match[str]) -> str:
        name, label, key = clause.groups()
        return clause[0] + f" USING INDEX SEEK {name}:{label}({key})" * ((label, key) in indexed)

    return _MEMBERSHIP.sub(hint_list, _MATCH.sub(hint, cypher))


def sections(file: str) -> list[str]:
    return _HEADING.findall(statement(file))


@cache
def names_in(folder: str) -> list[str]:
    """The names of a folder's files, in order."""
    return sorted(f"{folder}/{file.stem}" for file in (CYPHER / folder).glob("*.cypher"))
