"""The Cypher files. One that holds several statements heads each with a line ``// [name]``."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the folder inside the package; a checkout has it beside the package.
CYPHER = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

_HEADING = re.compile(r"^// \[(\w+)\]", re.MULTILINE)


@cache
def statement(name: str) -> str:
    """The text of ``"folder/file"``, or of one statement in it: ``"folder/file:name"``."""
    file, _, section = name.partition(":")
    text = (CYPHER / f"{file}.cypher").read_text("utf-8")
    if not section:
        return text
    parts = _HEADING.split(text)
    return "//" + parts[2 * parts[1::2].index(section) + 2]


def with_hints(cypher: str) -> str:
    """The statement with its hints for Neo4j's planner, which stand in comments."""
    return cypher.replace("\n// Neo4j: USING", "\nUSING")


def sections(file: str) -> list[str]:
    return _HEADING.findall(statement(file))


def script(name: str) -> list[str]:
    """The statements of a file that ends each with a semicolon."""
    return [text for text in statement(name).split(";\n") if text.strip()]


@cache
def names_in(folder: str) -> list[str]:
    """The names of a folder's files, in order."""
    return sorted(f"{folder}/{file.stem}" for file in (CYPHER / folder).glob("*.cypher"))
