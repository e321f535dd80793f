"""The identities that bibgraph 0.1.0 took from a table or library, and kept in records alone."""

from collections import Counter
from collections.abc import Container

from bibgraph import extract
from bibgraph.graph.evidence.documents import read_contents
from bibgraph.graph.evidence.load import known_files
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import get_setting
from bibgraph.pipeline.extraction import digest_of
from bibgraph.pipeline.identities import Described
from bibgraph.pipeline.kinds import EDGE_LIST, PARSERS
from bibgraph.pipeline.method import SETTING

FIRST_EXTRACTOR = 1
SOME_LIBRARY = "a library"


def inherited_identities(store: Store, described: Container[str]) -> dict[str, Described]:
    """A file's fingerprint shows that it was read with a library's entry, or with a table.

    Which files a table matched is not known, so all keep the identity that they have.
    """
    method = get_setting(store, SETTING, {})
    if method.get("extractor") != FIRST_EXTRACTOR:
        return {}
    plain = {
        digest_of((version, parser, grobid, None))
        for version in range(FIRST_EXTRACTOR, extract.VERSION + 1)
        for parser in (None, *PARSERS)
        for grobid in (False, True)
    }
    files = {
        file: basis
        for file in known_files(store).values()
        if (basis := file.fingerprint.partition("-")[2]) and basis not in plain
        if file.path not in described
    }
    sharing = Counter(files.values())  # a table's files share one; a library's each have their own
    records = read_contents(store, {file.sha256 for file in files})
    return {
        file.path: Described(
            file.sha256,
            identity=read[0].publication,
            source=(sharing[basis] > 1 and method["metadata"]) or SOME_LIBRARY,
        )
        for file, basis in files.items()
        if len(read := records[file.sha256]) == 1 and read[0].source != EDGE_LIST
    }
