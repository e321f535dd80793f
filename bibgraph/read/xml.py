"""Reading XML with no entity expansion, no DTD and no network."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from bibgraph.errors import UnreadableError
from bibgraph.read.packed import chunks

Element = etree._Element

MAX_DEPTH = 256  # libxml2's own limit, which `huge_tree` would lift
_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,
}


@contextmanager
def _well_formed() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "depth" in str(error).lower():
            raise UnreadableError(f"XML nested more than {MAX_DEPTH} deep") from error
        raise UnreadableError(f"not well-formed XML: {error.msg}") from error


def parse(data: bytes) -> Element:
    """The whole tree, with namespaces."""
    with _well_formed():
        root: Element = etree.fromstring(data.lstrip(), etree.XMLParser(**_SAFE))
    return root


def items(data: bytes, kind: str, *tags: str) -> Iterator[Element]:
    """The outermost elements with these names, without namespaces; one is in memory at a time."""
    wanted = [f"{{*}}{tag}" for tag in tags]
    parser = etree.XMLPullParser(events=("end",), tag=wanted, **_SAFE)
    found = False
    with _well_formed():
        for number, chunk in enumerate(chunks(data)):
            parser.feed(chunk if number else chunk.lstrip())
            for _, element in parser.read_events():
                if isinstance(element, Element) and not list(element.iterancestors(*wanted)):
                    found = True
                    yield without_namespaces(element)
                    element.clear()
        parser.close()
    if not found:
        raise UnreadableError(f"holds no {kind} (no <{tags[0]}> element)")


def without_namespaces(root: Element) -> Element:
    for element in root.iter(etree.Element):
        tag = str(element.tag)
        if tag[0] == "{":
            element.tag = tag.partition("}")[2]
    return root
