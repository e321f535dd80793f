"""Harvesting a site, and the WARC files that it leaves. Needs the ``web`` extra."""

from importlib.util import find_spec

from bibgraph.errors import UnreadableError, install_advice

_LIBRARIES = ("cssselect", "protego", "warcio")

if not all(map(find_spec, _LIBRARIES)):
    raise UnreadableError(f"this needs the web extra: {install_advice('web')}")
