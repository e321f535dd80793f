"""Reading XML with no entity expansion, no DTD and no network."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from bibgraph.errors import UnreadableError
from bibgraph.formats.packed import chunks
from bibgraph.formats.values import clean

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
# Elements that may stand inside a word.
_STYLES = frozenset({"italic", "bold", "sc", "sup", "sub", "inf", "hi", "i", "b", "small-caps"})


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
        return etree.fromstring(data.lstrip(), etree.XMLParser(**_SAFE))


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


def _spelled(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if child.tag is etree.Entity:
            parts.append(child.text or "")  # "&ndash;": `clean` knows the standard ones
        else:
            # Fields often touch, as in <surname>Ng</surname><given-names>A</given-names>.
            if child.tag not in _STYLES and not parts[-1]:
                parts.append(" ")
            parts.append(_spelled(child))
        parts.append(child.tail or "")
    return "".join(parts)


def text(element: Element | None, *paths: str) -> str | None:
    """The element's text or, given paths, that of the first element found that has some."""
    if element is None:
        return None
    if not paths:
        return clean(_spelled(element) if len(element) else element.text)
    for path in paths:
        for found in element.iterfind(path):
            if value := text(found):
                return value
    return None


def attribute(element: Element, path: str, name: str) -> str | None:
    """The attribute of the first element on the path that has it."""
    found = element.find(f"{path}[@{name}]")
    return None if found is None else clean(found.get(name))
