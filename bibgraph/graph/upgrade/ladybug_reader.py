"""Writes a LadybugDB store of format 1 as a backup. It runs in the folder of a copy of that store.

It has a process of its own, since a damaged store can crash LadybugDB.
"""

import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from bibgraph.graph.backup import as_line
from bibgraph.graph.notes.finding import Edge, Found, Node, describe, numbered
from bibgraph.graph.store.statements import statement
from bibgraph.graph.upgrade import format1

POOL_BYTES = 768 << 20  # and twice the file's size
ADDRESS_BYTES = 1 << 30  # that LadybugDB reserves; its default is 8 TB
_BOOKKEEPING = ("Bibgraph", *format1.BOOKKEEPING)


class Reader:
    def __init__(self, file: str, size: int) -> None:
        import ladybug

        self._database = ladybug.Database(
            file,
            buffer_pool_size=POOL_BYTES + 2 * size,
            max_db_size=max(ADDRESS_BYTES, 4 << size.bit_length()),
            auto_checkpoint=False,
            throw_on_wal_replay_failure=False,  # a log's torn end is a commit that never happened
        )
        self._connection: Any = ladybug.Connection(self._database)

    def rows(self, cypher: str, **parameters: Any) -> list[list[Any]]:
        return list(self._connection.execute(cypher, parameters).get_all())

    def ask(self, name: str, **parameters: Any) -> list[list[Any]]:
        return self.rows(statement(f"upgrade/format1:{name}"), **parameters)

    def additions(self) -> Found:
        """Users could add tables, columns, and rows to bibgraph's tables of relationships."""
        tables = self.rows("CALL show_tables() RETURN name, type")
        ours, theirs = [], []
        edges: list[Edge] = []
        for name, kind in tables:
            if kind == "REL":
                edges += self._edges(name)
            elif name in format1.OWN.nodes:
                added = self._added(name, "n", format1.OWN.nodes[name])
                ours += self._nodes(f"MATCH (n:{_quoted(name)}) WHERE {added} RETURN n")
            elif name not in _BOOKKEEPING:
                theirs += self._nodes(f"MATCH (n:{_quoted(name)}) RETURN n")
        theirs += self._nodes("MATCH (n:Publication) WHERE n.digest IS NULL RETURN n")
        theirs += self._nodes("MATCH (n:Person) WHERE n.block IS NULL RETURN n")
        return describe(ours, edges, numbered(theirs), format1.OWN)

    def _added(self, table: str, variable: str, own: list[str]) -> str:
        literal = "'" + table.replace("\\", "\\\\").replace("'", "\\'") + "'"
        columns = [row[0] for row in self.rows(f"CALL table_info({literal}) RETURN name")]
        tests = [f"{variable}.{_quoted(c)} IS NOT NULL" for c in columns if c not in own]
        return (
            " OR ".join(tests) or f"{variable}.{own[0]} IS NULL AND {variable}.{own[0]} IS NOT NULL"
        )

    def _nodes(self, cypher: str) -> list[Node]:
        return [_node(found) for (found,) in self.rows(cypher)]

    def _edges(self, table: str) -> Iterator[Edge]:
        condition = ""
        if own := format1.OWN.relationships.get(table):
            drawn = " OR r.derived IS NULL" * ("derived" in own)
            condition = f"WHERE ({self._added(table, 'r', own)}){drawn}"
        for a, r, b in self.rows(f"MATCH (a)-[r:{_quoted(table)}]->(b) {condition} RETURN a, r, b"):
            yield Edge(_element(r), table, _properties(r), _node(a), _node(b))


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _element(found: dict[str, Any]) -> str:
    return "{table}:{offset}".format(**found["_ID"])


def _properties(found: dict[str, Any]) -> dict[str, Any]:
    return {
        name: float(value) if isinstance(value, Decimal) else value
        for name, value in found.items()
        if value is not None and name not in ("_ID", "_LABEL", "_SRC", "_DST")
    }


def _node(found: dict[str, Any]) -> Node:
    label, properties = found["_LABEL"], _properties(found)
    # LadybugDB made users give a publication or a person of their own a `bibgraph_id` too.
    mark = {"Publication": "digest", "Person": "block"}.get(label, "bibgraph_id")
    if "bibgraph_id" in properties and (mark not in properties or label not in format1.OWN.nodes):
        properties["own_id"] = properties.pop("bibgraph_id")
    return Node(_element(found), [label], properties)


def main(file: str, size: str, output: str) -> None:
    reader = Reader(file, int(size))
    with open(output, "w", encoding="utf-8", newline="") as lines:
        tables = {name for (name,) in reader.rows("CALL show_tables() RETURN name")}
        if "Bibgraph" in tables:  # or else its first command was killed at once
            lines.writelines(map(as_line, format1.items(reader.ask, reader.additions())))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except RuntimeError as error:
        sys.exit(" ".join(str(error).split()))
