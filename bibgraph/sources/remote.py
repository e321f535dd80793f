"""Buckets and other fsspec URLs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from bibgraph.errors import BibgraphError
from bibgraph.sources.location import Location, cause, filesystem, printable
from bibgraph.sources.selection import Selection, is_hidden

Info = dict[str, Any]


@contextmanager
def reaching(url: str) -> Iterator[None]:
    """Turns the errors of remote file systems, which share no base class, into one clear line."""
    try:
        yield
    except BibgraphError:
        raise
    except Exception as error:
        denied = isinstance(error, PermissionError) or "Credentials" in type(error).__name__
        hint = "; for a public bucket, add --anonymous" if denied and url[:2] == "s3" else ""
        raise BibgraphError(f"{printable(url)}: {cause(error)}{hint}") from error


def s3_objects(system: Any, path: str, recursive: bool = True) -> Iterator[Info]:
    """The objects whose path starts so, page by page: s3fs's own listing holds them all."""
    bucket, _, prefix = path.partition("/")
    request = {"Bucket": bucket, "Prefix": prefix} | ({} if recursive else {"Delimiter": "/"})
    while True:
        page = system.call_s3("list_objects_v2", **request)
        for entry in page.get("Contents", ()):
            if not entry["Key"].endswith("/"):
                yield entry | {"name": f"{bucket}/{entry['Key']}", "size": entry["Size"]}
        if not page.get("IsTruncated"):
            return
        request["ContinuationToken"] = page["NextContinuationToken"]


def _changed(info: Info) -> float | datetime | None:
    for field in ("LastModified", "mtime", "last_modified", "updated", "created"):
        if isinstance(moment := info.get(field), float | int | datetime):
            return moment
    return None


def stamp(info: Info) -> str:
    version = info.get("ETag") or info.get("etag")
    return f"{info['size']} {version}" if version else ""


def _location(url: str, info: Info, selection: Selection, named: bool = False) -> Location:
    size = info["size"] or 0
    return Location(url, size, stamp(info), named=named, anonymous=selection.anonymous)


def _below(system: Any, root: str, recursive: bool) -> Iterator[Info]:
    if hasattr(system, "call_s3"):
        return s3_objects(system, f"{root}/", recursive)
    found: dict[str, Info] = system.find(root, maxdepth=None if recursive else 1, detail=True)
    return iter(found.values())


def list_remote(url: str, selection: Selection) -> Iterator[Location]:
    with reaching(url):
        system, root = filesystem(url, selection.anonymous)
        if url.startswith(("http://", "https://")) and not url.endswith("/"):
            yield Location(url, named=True)
            return
        if "*" in root:
            entries = iter(system.glob(root, detail=True).values())
        elif (info := system.info(root))["type"] == "file" and not url.endswith("/"):
            if selection.is_recent(_changed(info)):
                yield _location(url, info, selection, named=True)
            return
        else:
            entries = _below(system, root.rstrip("/"), selection.recursive)
        # The URL's own start is kept, since the file system's names lack its host and user.
        base = os.path.dirname(root.partition("*")[0]) if "*" in root else root.rstrip("/")
        start = url.rstrip("/").removesuffix(root.rstrip("/").removeprefix(base))
        for info in entries:
            below = info["name"].removeprefix(base).lstrip("/")
            if info.get("type") == "directory" or is_hidden(below):
                continue
            if selection.is_recent(_changed(info)):
                yield _location(f"{start}/{below}", info, selection)
