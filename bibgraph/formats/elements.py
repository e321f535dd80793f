"""The text of XML elements."""

from lxml import etree

from bibgraph.formats.values import clean
from bibgraph.read.xml import Element

# Elements that may stand inside a word.
_STYLES = frozenset({"italic", "bold", "sc", "sup", "sub", "inf", "hi", "i", "b", "small-caps"})


def _spelled(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        if isinstance(child, etree._Entity):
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
