"""The networks that can be drawn from the citation graph, as sparse matrices."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from bibgraph.errors import BibgraphError
from bibgraph.export.choices import Choices, Weighting
from bibgraph.model import Mention, Work

Matrix = sparse.csr_array
Mask = NDArray[np.bool_]

MAX_PAIRS = 10_000_000  # links of an all-pairs network; far more than any tool can draw
LARGE_CORPUS = 200  # citing papers; beyond this, coupling leaves out the commonest works:
COMMON_SHARE, COMMON_CITERS = 0.5, 1_000  # those cited by over this share or number of them
WEIGHT_DECIMALS = 6


@dataclass(frozen=True)
class Source:
    """A case or a statute."""

    work: Work  # its title is the whole citation
    citations: dict[str, list[Mention]]  # by the citing work's key


@dataclass(frozen=True)
class Graph:
    """The citation graph in memory. Works and people are numbered in the order of their keys."""

    works: pd.DataFrame  # key, title, authors, year, in_corpus, ...
    cites: Matrix  # citing work x cited work: the weight
    people: pd.DataFrame  # key
    wrote: Matrix  # work x person: 1
    volumes: dict[str, str] = field(default_factory=dict)  # of the chapters that were rolled up
    counts: Matrix | None = None  # like `cites`, with 0 for a work only listed; None: the same
    sources: dict[str, Source] = field(default_factory=dict)  # those among `works`, by key

    def mentions(self, cites: Matrix) -> Matrix:
        """The mentions in the text behind these of the graph's citations."""
        return cites if self.counts is None else Matrix(self.counts.multiply(cites.sign()))


@dataclass(frozen=True)
class Network:
    """Nodes, most cited first, and the weighted links between them."""

    nodes: pd.DataFrame  # the graph's columns, with cited_by (documents) and mentions
    links: Matrix  # by position in `nodes`; an undirected link stands once
    choices: Choices
    graph: Graph = field(repr=False)  # that it was drawn from
    notes: tuple[str, ...] = ()  # what was left out without being asked

    @property
    def directed(self) -> bool:
        return self.choices.directed

    @property
    def weights(self) -> NDArray[np.float64] | NDArray[np.int64]:
        """The links' weights in their order; as whole numbers, if they all are."""
        weights = self.links.data
        return weights if (weights % 1).any() else weights.astype(np.int64)

    @property
    def edges(self) -> pd.DataFrame:
        """One row a link: source key, target key and weight."""
        links, keys = self.links.tocoo(), self.nodes["key"].to_numpy()
        return pd.DataFrame(
            {"source": keys[links.row], "target": keys[links.col], "weight": self.weights}
        )


def build(graph: Graph, choices: Choices) -> Network:
    """The network that the choices describe."""
    cites = counted_citations(graph, choices)
    mentions = graph.mentions(cites).sum(axis=0).astype(int)
    nodes = graph.works.assign(cited_by=_citers(cites), mentions=mentions)
    eligible = eligible_works(nodes, choices)
    notes: tuple[str, ...] = ()

    if choices.of_authors:
        wrote = _keep(graph.wrote, eligible)
        nodes = _people(graph, _keep(cites, eligible) if choices.directed else cites, wrote)
        chosen = _most_cited(nodes, np.ones(len(nodes), dtype=bool), choices)
        if choices.directed:
            links = _between_authors(cites, wrote, chosen, choices)
        else:
            links = _pairs(Matrix(cites @ _keep(wrote, columns=chosen)), choices)
        alone = np.zeros_like(chosen)
    elif choices.network == "citation":
        chosen = _most_cited(nodes, eligible, choices)
        links = _keep(_weigh(cites, choices.weighting), eligible, chosen)
        alone = chosen & (nodes["in_corpus"] | (nodes["cited_by"] == 0)).to_numpy()
    elif choices.network == "co-citation":
        chosen = _most_cited(nodes, eligible, choices)
        links, alone = _pairs(_keep(cites, columns=chosen), choices), np.zeros_like(chosen)
    else:
        links, alone, notes = _coupling(cites, nodes, eligible, choices)

    links.data = np.maximum(links.data.round(WEIGHT_DECIMALS), 10.0**-WEIGHT_DECIMALS)
    links.data[links.data < choices.min_weight] = 0
    links.eliminate_zeros()
    wanted = alone | (links.sum(axis=0) + links.sum(axis=1) > 0)
    order = _ranked(wanted, nodes["cited_by"], nodes["mentions"])
    links = links[order][:, order]
    links.sort_indices()
    return Network(nodes.iloc[order].reset_index(drop=True), links, choices, graph, notes)


def rolled_up(graph: Graph, volumes: dict[str, str], choices: Choices) -> Graph:
    """Each chapter's citations, made and received, as its volume's. Those within one volume go."""
    cites = counted_citations(graph, choices)
    volumes = {chapter: volume for chapter, volume in volumes.items() if volume not in volumes}
    keys = graph.works["key"]
    stays = ~keys.isin(list(volumes)).to_numpy()
    works = graph.works[stays].reset_index(drop=True)
    home = pd.Index(works["key"], dtype=object).get_indexer(
        pd.Index([volumes.get(k, k) for k in keys], dtype=object)
    )
    into = Matrix((np.ones(len(keys)), (np.arange(len(keys)), home)), shape=(len(keys), len(works)))
    folded = (into.T @ cites @ into).tocoo()
    folded.data[folded.row == folded.col] = 0
    folded.eliminate_zeros()
    works["in_corpus"] = graph.works["in_corpus"].to_numpy(dtype=float) @ into > 0
    # Self-citations are settled above, by the chapters' authors.
    nobody = Matrix((len(works), len(graph.people)))
    counts = Matrix(into.T @ graph.mentions(cites) @ into)
    return Graph(works, Matrix(folded), graph.people, nobody, volumes, counts, graph.sources)


def counted_citations(graph: Graph, choices: Choices) -> Matrix:
    return graph.cites if choices.self_citations else _without_self_citations(graph)


def _without_self_citations(graph: Graph) -> Matrix:
    """Drop the citations between two works that have an author in common."""
    cites = graph.cites.tocoo(copy=True)
    cites.data[graph.wrote[cites.row].multiply(graph.wrote[cites.col]).sum(axis=1) > 0] = 0
    cites.eliminate_zeros()
    return cites.tocsr()


def eligible_works(works: pd.DataFrame, choices: Choices) -> Mask:
    eligible = works["in_corpus"] | (not choices.corpus_only)
    if choices.years:
        first, last = choices.years
        within = works["year"].between(first or -np.inf, last or np.inf)
        eligible &= within.fillna(False)
    return eligible.to_numpy(dtype=bool)


def _ranked(among: Mask, *scores: "pd.Series[int] | NDArray[np.float64]") -> NDArray[np.intp]:
    """Positions by falling scores; ties stay in the order of their keys."""
    order = np.lexsort([-np.asarray(score) for score in reversed(scores)])
    return order[among[order]]


def _mask(size: int, positions: NDArray[np.intp]) -> Mask:
    mask = np.zeros(size, dtype=bool)
    mask[positions] = True
    return mask


def _most_cited(nodes: pd.DataFrame, eligible: Mask, choices: Choices) -> Mask:
    enough = eligible & (nodes["cited_by"] >= choices.min_cited).to_numpy()
    return _mask(len(nodes), _ranked(enough, nodes["cited_by"], nodes["mentions"])[: choices.top])


def _keep(matrix: Matrix, rows: Mask | None = None, columns: Mask | None = None) -> Matrix:
    """The same shape, with only these rows and columns filled."""
    kept = matrix.copy()
    if rows is not None:
        kept.data *= np.repeat(rows, np.diff(kept.indptr))
    if columns is not None:
        kept.data *= columns[kept.indices]
    kept.eliminate_zeros()
    return kept


def _citers(cites: Matrix) -> NDArray[np.int64]:
    return np.bincount(cites.indices, minlength=cites.shape[1]).astype(np.int64)


def _divide_rows(matrix: Matrix, divisors: NDArray[np.float64]) -> Matrix:
    divided = matrix.copy()
    divided.data /= np.repeat(divisors, np.diff(matrix.indptr))
    return divided


def _weigh(cites: Matrix, weighting: Weighting) -> Matrix:
    if weighting == "fractional":
        return _divide_rows(cites, cites.sum(axis=1))
    return cites.sign() if weighting == "binary" else cites


def _pairs(groups: Matrix, choices: Choices) -> Matrix:
    """Link every two columns that are filled in the same row."""
    present = groups.sign()
    sizes = present.sum(axis=1)
    members = np.count_nonzero(_citers(groups))
    _check_size(int(min((sizes * (sizes - 1)).sum(), members * (members - 1)) // 2), choices)
    if choices.weighting == "fractional":
        shared = present.T @ _divide_rows(present, np.maximum(sizes - 1, 1))
    elif choices.weighting == "binary":
        shared = present.T @ present
    else:
        shared = _sum_of_minima(groups)
    return Matrix(sparse.triu(shared, k=1))


def _check_size(links: int, choices: Choices) -> None:
    if links > MAX_PAIRS:
        raise BibgraphError(
            f"the {choices.network} network could have {links:,} links, and the limit is "
            f"{MAX_PAIRS:,}: narrow it with --top, such as --top 1000"
        )


def _sum_of_minima(groups: Matrix) -> Matrix:
    """For two columns, the smaller of their weights, added up over the rows.

    The smaller of two weights is the number of levels that both reach, so this is a matrix
    product for each level that occurs. High levels are sparse and go first.
    """
    total = Matrix((groups.shape[1], groups.shape[1]))
    levels = np.unique(groups.data)
    for level, step in zip(levels[::-1], np.diff(levels, prepend=0)[::-1], strict=True):
        reached = (groups >= level).astype(float)
        total = total + reached.T @ (reached * step)
    return total


def _coupling(
    cites: Matrix, works: pd.DataFrame, eligible: Mask, choices: Choices
) -> tuple[Matrix, Mask, tuple[str, ...]]:
    papers = eligible & (np.diff(cites.indptr) > 0)
    cites = _keep(cites, papers, (works["cited_by"] >= choices.min_cited).to_numpy())
    citers, notes = _citers(cites), []
    limit = int(min(COMMON_SHARE * papers.sum(), COMMON_CITERS))
    common = citers > limit
    if papers.sum() > LARGE_CORPUS and common.any():
        cites = _keep(cites, columns=~common)
        names = works["key"].iloc[_ranked(common, works["cited_by"])].tolist()
        notes.append(
            f"Coupling leaves out the works that over {limit:,} of the {papers.sum():,} papers "
            f"cite: {'; '.join(names[:5])}"
            + (f" and {len(names) - 5:,} more." if len(names) > 5 else ".")
        )
    strength = cites.sign() @ (citers - 1.0)
    papers = _mask(len(works), _ranked(papers, strength)[: choices.top])
    return _pairs(Matrix(_keep(cites, papers).T), choices), papers, tuple(notes)


def _between_authors(cites: Matrix, wrote: Matrix, chosen: Mask, choices: Choices) -> Matrix:
    """Every author of a citing work cites every chosen author of the cited one."""
    credit = _weigh(wrote, choices.weighting)
    cited = _keep(credit, columns=chosen)
    authors = np.diff(credit.indptr) * (np.diff(cites.indptr) > 0)
    targets = np.minimum(cites.sign() @ np.diff(cited.indptr), chosen.sum())
    citing = np.count_nonzero(authors @ credit)
    _check_size(int(min(authors @ targets, citing * chosen.sum())), choices)
    return Matrix(credit.T @ (_weigh(cites, choices.weighting) @ cited))


def _people(graph: Graph, cites: Matrix, wrote: Matrix) -> pd.DataFrame:
    """The authors, with the figures of the works in `wrote`."""
    received = cites @ wrote
    years = graph.works["year"].to_numpy(dtype=float, na_value=np.nan)
    work, person = wrote.nonzero()
    first_year = np.full(len(graph.people), np.nan)
    np.fmin.at(first_year, person, years[work])
    return graph.people.assign(
        year=pd.array(first_year, dtype="Int64"),
        in_corpus=graph.works["in_corpus"].to_numpy(dtype=float) @ wrote > 0,
        cited_by=_citers(received),
        mentions=(graph.mentions(cites) @ wrote).sum(axis=0).astype(int),
        works=_citers(wrote),
    )
