"""Citation graphs in memory, for tests that need no store."""

import numpy as np
import pandas as pd

from bibgraph.export.choices import Choices
from bibgraph.export.network import Graph, Matrix, build


def graph(cites, details=None, wrote=None):
    """`cites` maps paper to work to weight, `details` key to columns, `wrote` person to keys."""
    details, wrote = details or {}, wrote or {}
    keys = sorted({*cites, *details, *(key for cited in cites.values() for key in cited)})
    rows = [
        {"key": key, "year": _year(key), "in_corpus": key in cites, **details.get(key, {})}
        for key in keys
    ]
    works = pd.DataFrame(rows).astype({"year": "Int64"})
    place = {key: number for number, key in enumerate(keys)}
    people = sorted(wrote)
    edges = [(place[a], place[b], w) for a, cited in cites.items() for b, w in cited.items()]
    credits = [(place[key], n, 1) for n, person in enumerate(people) for key in wrote[person]]
    return Graph(
        works,
        _matrix(edges, (len(keys), len(keys))),
        pd.DataFrame({"key": people}),
        _matrix(credits, (len(keys), len(people))),
    )


def _year(key):
    return int(key[-4:]) if key[-4:].isdigit() else None


def _matrix(cells, shape):
    rows, columns, values = np.array(cells, dtype=int).reshape(-1, 3).T
    return Matrix((values.astype(float), (rows, columns)), shape=shape)


def network(of, **choices):
    return build(of, Choices(**choices))


def edges(of):
    """(source, target): weight. An undirected edge has its ends in alphabetical order."""
    return {
        (source, target) if of.directed else tuple(sorted((source, target))): weight
        for source, target, weight in of.edges.itertuples(index=False)
    }


def camps(count, papers, shared, own):
    """Camps of papers. Each cites its camp's `shared` works, `own` others, and one classic."""
    return graph(
        {
            f"Camp{camp} paper{paper} {2000 + paper % 20}": {
                "Classic 1900": 1,
                **{f"Camp{camp} work{n} {1950 + n % 50}": 2 for n in range(paper % 2, shared)},
                **{f"Camp{camp} aside{paper}-{n} {1920 + n % 70}": 1 for n in range(own)},
            }
            for camp in range(count)
            for paper in range(papers)
        }
    )


# Everything that a format could mistake for its own syntax.
AWKWARD = graph(
    {
        "Gödel & O'Neil 1931": {"=cmd 1999": 3, 'Back\\n, "slash" n.d.\\': 1, "王 2001": 2},
        "王 2001": {"Gödel & O'Neil 1931": 5, "<b>Tag</b> 1984": 1},
        **{
            f"Filler{n:02} n.d.": {f"Filler{m:02} n.d.": 1 for m in range(30) if m != n}
            for n in range(30)
        },
    },
    {
        "Filler00 n.d.": {"title": "1984"},
        "Gödel & O'Neil 1931": {
            "title": 'Two\nlines; "quoted" \x0c & <i>more</i>',
            "citescore": 2.5,
        },
        "=cmd 1999": {"title": "@SUM(A1:A9)", "doi": "10.1000/a<b>"},
        "<b>Tag</b> 1984": {"title": "C:\\new\\table\\"},
    },
)
