"""PubMed Central's open-access bucket: ``pmc:PMC123,PMC456``, or ``pmc:`` for what is new."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain, islice
from typing import Any

from bibgraph.errors import BibgraphError
from bibgraph.sources.location import Location, filesystem
from bibgraph.sources.remote import Info, reaching, s3_objects, stamp
from bibgraph.sources.selection import Selection

PREFIX = "pmc:"
BUCKET = "pmc-oa-opendata"

_ID = re.compile(r"(?i)(?:PMC)?(\d+)(?:\.(\d+))?")
_ARTICLE = re.compile(r"(PMC\d+\.(\d+))/\1\.xml")
_METADATA = re.compile(r"metadata/(PMC\d+\.\d+)\.json")


def is_pmc(source: str) -> bool:
    return source.lower().startswith(PREFIX)


def _location(version: str, info: Info) -> Location:
    return Location(f"s3://{BUCKET}/{version}/{version}.xml", anonymous=True, stamp=stamp(info))


def _by_id(system: Any, wanted: re.Match[str]) -> Location:
    """The version asked for, or else the newest."""
    prefix = f"PMC{wanted[1]}." + (f"{wanted[2]}/" if wanted[2] else "")
    versions = {
        int(article[2]): _location(article[1], info)
        for info in s3_objects(system, f"{BUCKET}/{prefix}")
        if (article := _ARTICLE.fullmatch(info["Key"]))
    }
    if not versions:
        return Location(PREFIX + wanted[0], problem="it is not in PMC's open-access bucket")
    return versions[max(versions)]


def _recent(system: Any, selection: Selection) -> Iterator[Location]:
    """``metadata/`` has one object an article; the whole bucket has every picture as well."""
    objects = s3_objects(system, f"{BUCKET}/metadata/")
    first = list(islice(objects, 1))
    pattern = _METADATA if first else _ARTICLE
    for info in chain(first, objects) if first else s3_objects(system, f"{BUCKET}/PMC"):
        if (found := pattern.fullmatch(info["Key"])) and selection.is_recent(info["LastModified"]):
            yield _location(found[1], info)


def list_pmc(source: str, selection: Selection) -> Iterator[Location]:
    ids = []
    for word in re.findall(r"[^\s,;/]+", source[len(PREFIX) :]):
        if not (match := _ID.fullmatch(word)):
            raise BibgraphError(f"{source}: {word!r} is not an id such as PMC8164761")
        ids.append(match)
    with reaching(f"s3://{BUCKET}"):
        system, _ = filesystem(f"s3://{BUCKET}", anonymous=True)
        if ids:
            yield from (_by_id(system, wanted) for wanted in ids)
        else:
            yesterday = datetime.now(UTC).date() - timedelta(days=1)
            yield from _recent(system, replace(selection, since=selection.since or yesterday))
