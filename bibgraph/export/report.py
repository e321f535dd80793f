"""What a methods section must state, as Markdown. The same graph gives the same text."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from bibgraph import __version__
from bibgraph.doubts import Doubt, gravity, kind_of
from bibgraph.export.paths import PublicPaths
from bibgraph.export.spreadsheet import one_line
from bibgraph.files.own import sealed
from bibgraph.graph import audit
from bibgraph.graph.corrections import corrections, lapsed
from bibgraph.graph.evidence import documents as evidence
from bibgraph.graph.evidence.load import known_files
from bibgraph.graph.evidence.records import counts
from bibgraph.graph.queries.explain import rule_name
from bibgraph.graph.store import Store
from bibgraph.graph.store.settings import KEEP_EDITIONS, get_setting
from bibgraph.model import Json
from bibgraph.settings import Settings

EXAMPLES = 8  # shown of a document's unresolved citations, or of a paper's later works

COUNTING_RULE = """\
A work is counted each time the text cites it: in the body, notes, captions and abstract. Every
member of a group such as "[3–5]" or "(Lewis 1973a, b)" counts, and so does every "ibid." and short
title. The entry in the bibliography does not. An edge's weight is that count, and 1 for a work
that is only listed or that a bibliographic database supplied. Editions of one work cited in one
document add up. Two copies of one citing paper give the larger count, and the files of one book add
up. Statutes, cases, archival sources, interviews and bare URLs are not in the graph."""

AUDIT_METHOD = """\
Both figures describe extraction before any correction, and come from simple random samples that
were checked against the pages. Precision is the share of the sampled references that are right,
with Wilson's score interval. Recall is the share of the works cited on the sampled pages that were
found there; those found are discounted by the precision, and the interval is Wilson's for the
effective sample size, since misses cluster on pages."""

_MARKUP = re.compile(r"[\\`*\[\]<>|$~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


def report(store: Store) -> str:
    documents = sorted(store.run("export/report:documents"), key=lambda d: (d["path"], d["item"]))
    failures = {path: file.failure for path, file in known_files(store).items() if file.failure}
    read = [document for document in documents if document["in_corpus"]]
    name = PublicPaths([*(document["path"] for document in read), *failures])
    files = (
        (
            name(d["path"]),
            d["key"],
            d["source"],
            d["style"],
            d["listed"],
            d["mentions"],
            d["sha256"],
        )
        for d in read
    )
    sections = {
        "Summary": _summary(store, documents),
        "Accuracy": _accuracy(store),
        "Counting rule": COUNTING_RULE,
        "Settings": _table(("Setting", "Value"), _settings(store)),
        "Files": _table(
            ("File", "Work", "Read as", "Style", "References", "Citations", "SHA-256"), files
        ),
        "Files that failed": _table(
            ("File", "Cause"),
            ((name(path), name.within(failures[path])) for path in sorted(failures)),
        ),
        "Unresolved citations": _table(
            ("File", "Citations", "Text"),
            ((name(path), *rest) for path, *rest in _unresolved(store)),
        ),
        "Merges by rule": _table(
            ("Rule", "Spellings joined"),
            ((rule_name(rule), n) for rule, n in store.rows("export/report:merges")),
        ),
        "Corrections": _table(
            ("Number", "Correction"), ((n, name.within(text)) for n, text in _corrections(store))
        ),
        "Warnings by kind": _table(("Warning", "Documents"), _kinds_of_warning(read)),
        "Warnings": _table(
            ("Where", "Warning"), ((name(where), text) for where, text in _warnings(store, read))
        ),
    }
    body = "".join(f"## {title}\n\n{text}\n\n" for title, text in sections.items())
    return sealed(f"# Methods\n\n{body}", "<!-- {} -->")


def _summary(store: Store, documents: list[Json]) -> str:
    totals = counts(store)
    read = [document for document in documents if document["in_corpus"]]
    fetched = Counter(document["source"] for document in documents if not document["in_corpus"])
    rows = [
        ("bibgraph version", __version__),
        ("Documents read", len(read)),
        *((f"Records from {source}", number) for source, number in sorted(fetched.items())),
        ("Files that failed", totals.failures),
        ("Documents with a warning", sum(bool(document["warnings"]) for document in read)),
        ("References", totals.references),
        ("Citations in the text", sum(document["mentions"] for document in read)),
        ("Citations that match no reference", sum(document["unresolved"] for document in read)),
        ("Works after deduplication", totals.publications),
        ("Works in the corpus", totals.in_corpus),
        ("Edges", totals.edges),
        ("Corrections", totals.corrections),
    ]
    return _table(("Figure", "Value"), rows)


def _accuracy(store: Store) -> str:
    if lines := list(audit.rates(store).lines()):
        return f"{_table(('Figure', 'Value'), lines)}\n\n{AUDIT_METHOD}"
    return "Not measured for this corpus: `bibgraph audit` draws a sample to check."


def _kinds_of_warning(documents: list[Json]) -> Iterator[tuple[str, int]]:
    kinds = Counter(kind for d in documents for kind in set(map(kind_of, d["warnings"] or ())))
    for kind in (None, *Doubt):
        if kinds[kind]:
            yield kind.value.replace("{}", "…") if kind else "from reading the file", kinds[kind]


def _settings(store: Store) -> Iterator[tuple[str, str]]:
    if method := get_setting(store, "extraction"):
        yield "Read by", f"bibgraph {method['bibgraph']}, extractor {method['extractor']}"
        defaults = msgspec.to_builtins(Settings())
        for changed in method["settings"]:
            values = {name: value for name, value in (defaults | changed).items() if value}
            yield "Read with", ", ".join(f"{name} = {_json(values[name])}" for name in values)
        yield "GROBID", "used" if method["grobid"] else "not used"
        yield "Metadata file", method["metadata"] or "none"
    yield "Editions of a work", "kept apart" if get_setting(store, KEEP_EDITIONS) else "joined"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _unresolved(store: Store) -> Iterator[tuple[str, int, str]]:
    for path, _, document in sorted(map(tuple, store.rows("export/report:unresolved"))):
        texts = [
            mention.text
            for record in evidence.read(store, [document])
            for mention in record.unresolved
        ]
        yield path, len(texts), _some(list(dict.fromkeys(texts)))


def _corrections(store: Store) -> Iterator[tuple[int, str]]:
    made = corrections(store)
    unused = lapsed(store, made)
    return ((c.id, c.summary + " (no longer applies)" * (c in unused)) for c in made)


def _warnings(store: Store, documents: list[Json]) -> Iterator[tuple[str, str]]:
    for document in sorted(documents, key=lambda d: gravity(d["warnings"] or ())):
        warnings = document["warnings"] or ["no references were found"] * (
            not document["listed"] and document["source"] != "pdf"
        )
        yield from ((document["path"], warning) for warning in warnings)
    for paper, later in store.rows("export/report:anachronisms"):
        yield paper, f"cites works later than itself: {_some(sorted(later))}"
    for key, copies in sorted(Counter(d["key"] for d in documents if d["key"]).items()):
        if copies > 1:
            yield (
                key,
                f"is in the corpus {copies} times, whole or in parts, and counted as one work",
            )


def _some(texts: list[str]) -> str:
    more = f"; and {len(texts) - EXAMPLES:,} more" if len(texts) > EXAMPLES else ""
    return "; ".join(texts[:EXAMPLES]) + more


def _cell(value: Any) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return _MARKUP.sub(r"\\\g<0>", one_line(value or ""))


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    body = [[_cell(value) for value in row] for row in rows]
    lines = (f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *body))
    return "\n".join(lines) if body else "None."
