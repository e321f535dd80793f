"""The title, authors and date that Pandoc, Quarto and the like put before a Markdown text."""

import re

import yaml

MAX_LENGTH = 20_000  # characters

_BLOCK = re.compile(rf"---\n(.{{0,{MAX_LENGTH}}}?)\n(?:---|\.\.\.)\n", re.DOTALL)
# People leave a title with a colon in it unquoted, which YAML refuses.
_UNQUOTED = re.compile(r"(?im)^((?:sub)?title): +([^\"'|>\s].*: .*)$")


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The metadata, with a list of authors joined by semicolons; and the rest of the text."""
    block = _BLOCK.match(text)
    if not block:
        return {}, text
    try:
        typed = yaml.load(_UNQUOTED.sub(r"\1: |-\n  \2", block[1]), yaml.BaseLoader)  # strings only
    except (yaml.YAMLError, RecursionError):
        typed = {}
    if not isinstance(typed, dict):
        return {}, text  # a passage between two rules
    fields = {str(name).lower(): value for name, value in typed.items()}
    authors = fields.get("author") or fields.get("authors")
    found = {
        "Title": fields.get("title"),
        "Author": "; ".join(
            filter(None, map(_name, authors if isinstance(authors, list) else [authors]))
        ),
        "Date": fields.get("date"),
    }
    return {k: v for k, v in found.items() if v and isinstance(v, str)}, text[block.end() :]


def _name(author: object) -> str:
    """An author is a name, or has one: whole, or in its parts."""
    name = author.get("name", author) if isinstance(author, dict) else author
    if isinstance(name, dict):
        parts = (name.get(part) for part in ("literal", "family", "given"))
        return ", ".join(part for part in parts if isinstance(part, str))
    return re.sub(r"\^\[.*", "", name) if isinstance(name, str) else ""  # "^[" opens a note
