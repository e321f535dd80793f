"""A saved query as a favourite for Neo4j Browser, which takes keys as the command line does.

The query's opening ``WITH "" AS typed // key: …`` stays, for the user to type in. Cypher that does
what ``lettering.loose`` does then finds the key, and the rest of the query becomes a subquery.
"""

import re
from functools import cache
from textwrap import indent

from bibgraph.graph.store.statements import statement
from bibgraph.lexicon import fold

ACCENTED = (*range(0xDF, 0x180), *range(0x218, 0x21C))  # the letters of European languages

_KEY = re.compile(r"""(?:WITH)? +(?:''|"") AS (\w+),? // .*\n""")
_OPENING = re.compile(rf"(?://.*\n)*(?:{_KEY.pattern})+")
_LAST_RETURN = re.compile(r".*^RETURN (?:DISTINCT )?(.*?)(?:\sORDER BY |\sLIMIT |\Z)", re.S | re.M)
_COMMENT = re.compile(r" *// .*")
_NESTED = re.compile(r"'[^']*'|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")


def as_favourite(query: str) -> str:
    if not (opening := _OPENING.match(query)):
        return query
    typed, rest = _KEY.findall(opening[0]), query[opening.end() :].rstrip()
    found = {name: f"{name}_key" for name in typed}
    columns = _columns(rest)
    lookups = (_part("find", typed=name, found=found[name], letters=_letters()) for name in typed)
    cases = " ".join(f"WHEN {found[name]} IS NULL THEN {name}_text" for name in typed)
    answer = _part(
        "answer",
        # The subquery may not declare again a name that it imports.
        renamed=", ".join(f"{name} AS {name}_text, {found[name]}" for name in typed),
        variables=", ".join(f"{name}_text, {found[name]}" for name in typed),
        keys=", ".join(f"{found[name]} AS {name}" for name in typed),
        all_found=" AND ".join(f"{name} IS NOT NULL" for name in typed),
        missing=f"CASE {cases} END",
        message_row=", null AS ".join(columns),
        columns=", ".join(columns),
        query=indent(rest, "  "),
    )
    # In double quotes, a key may hold an apostrophe.
    return "".join([opening[0].replace("'' AS", '"" AS'), *lookups, answer])


def _part(name: str, **blanks: str) -> str:
    text = statement(f"browser/favourite:{name}").rstrip() + "\n"
    return re.sub(r"<(\w+)>", lambda blank: blanks[blank[1]], text)


@cache
def _letters() -> str:
    """Each small letter with its plain spelling: "ßss àa áa …"."""
    return " ".join(letter + fold(letter) for letter in map(chr, ACCENTED) if letter.islower())


def _columns(query: str) -> list[str]:
    """The names in the last RETURN, each of which is a variable or has an alias."""
    returned = _LAST_RETURN.match(_COMMENT.sub("", query))
    items, nested = returned[1] if returned else "", 1
    while nested:
        items, nested = _NESTED.subn("", items)
    return [item.split()[-1] for item in items.split(",")]
