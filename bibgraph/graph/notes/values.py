"""Property values as JSON. What JSON lacks, such as a date, is a map with its kind under "$"."""

import json
from datetime import date, datetime, time
from typing import Any

_TEMPORAL: dict[str, type[datetime] | type[date] | type[time]] = {
    "datetime": datetime,
    "date": date,
    "time": time,
}


def to_kept(value: Any) -> Any:
    if hasattr(value, "to_native"):  # Neo4j's dates and times
        value = value.to_native()
    for kind, cls in _TEMPORAL.items():
        if isinstance(value, cls):
            return {"$": kind, "value": value.isoformat()}
    if isinstance(value, bytes | bytearray):
        return {"$": "bytes", "value": value.hex()}
    if hasattr(value, "srid"):
        return {"$": "point", "srid": value.srid, "value": list(value)}
    if hasattr(value, "iso_format"):
        return {"$": "duration", "value": value.iso_format()}
    if isinstance(value, list | tuple):
        return [to_kept(member) for member in value]
    if isinstance(value, dict):
        return {"$": "map", "value": {str(k): to_kept(member) for k, member in value.items()}}
    return value if value is None or isinstance(value, str | int | float) else str(value)


def from_kept(value: Any, embedded: bool) -> Any:
    """What a store cannot hold becomes text."""
    if isinstance(value, list):
        members = [from_kept(member, embedded) for member in value]
        kinds = {type(member) for member in members}
        storable = embedded or (len(kinds) < 2 and kinds.isdisjoint({list, type(None)}))
        return members if storable else json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict):
        return value
    kind, content = value.get("$"), value.get("value")
    if kind in _TEMPORAL:
        return _TEMPORAL[kind].fromisoformat(str(content))
    if kind == "map" and embedded:
        return {name: from_kept(member, embedded) for name, member in value["value"].items()}
    if kind in ("bytes", "point", "duration") and not embedded:
        return _for_neo4j(kind, value)
    return content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)


def _for_neo4j(kind: str, value: dict[str, Any]) -> Any:
    from neo4j.spatial import CartesianPoint, WGS84Point
    from neo4j.time import Duration

    if kind == "point":
        geographic = value["srid"] in (4326, 4979)  # WGS 84, in two dimensions and in three
        return (WGS84Point if geographic else CartesianPoint)(value["value"])
    return (bytes.fromhex if kind == "bytes" else Duration.from_iso_format)(value["value"])
