"""Turn a folder of scholarly PDFs into a weighted citation graph."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bibgraph.api import Graph as Graph
    from bibgraph.api import extract_records as extract_records
    from bibgraph.errors import BibgraphError as BibgraphError
    from bibgraph.errors import UnreadableError as UnreadableError
    from bibgraph.extract.labeller import parse_reference as parse_reference
    from bibgraph.graph.queries import saved_queries as saved_queries
    from bibgraph.model import Mention as Mention
    from bibgraph.model import Name as Name
    from bibgraph.model import Record as Record
    from bibgraph.model import Reference as Reference
    from bibgraph.model import Work as Work
    from bibgraph.model import to_json as to_json

__version__ = "0.3.0"

# Each name is imported when it is first used, so that the command line starts quickly.
_NAMES = {
    "api": ("Graph", "extract_records"),
    "errors": ("BibgraphError", "UnreadableError"),
    "extract.labeller": ("parse_reference",),
    "graph.queries": ("saved_queries",),
    "model": ("Mention", "Name", "Record", "Reference", "Work", "to_json"),
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
