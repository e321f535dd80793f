"""Harvesting a site, and the WARC files that it leaves. Needs the ``web`` extra."""

from importlib.util import find_spec

from bibgraph.errors import UnreadableError

_LIBRARIES = ("cssselect", "protego", "warcio", "yaml")

if not all(map(find_spec, _LIBRARIES)):
    raise UnreadableError("this needs the web extra: run pip install '.[web]' in bibgraph's folder")
