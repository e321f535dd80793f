"""What stands behind a work or a person."""

from dataclasses import dataclass

from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import open_graph
from bibgraph.graph.queries import explain
from bibgraph.graph.queries.explain import Publication, Sighting
from bibgraph.graph.queries.lookup import find_person
from bibgraph.graph.store import Target
from bibgraph.model import Work


@dataclass(frozen=True, slots=True)
class Spelling:
    number: int  # as `split` takes it
    work: Work
    rule: str  # that joined it to the others; empty for the main spelling
    sightings: list[Sighting]


@dataclass(frozen=True, slots=True)
class Explained:
    key: str
    work: Work
    pinned: bool
    spellings: list[Spelling]
    kept_apart: list[tuple[Publication, str]]  # similar works, each with the reason


@dataclass(frozen=True, slots=True)
class Author:
    name: str
    works: list[Publication]


def explain_work(target: Target, key: str) -> Explained:
    with open_graph(target) as store:
        work = requests.publication(store, key)
        spellings = [
            Spelling(number, seen[0].work, explain.rule_name(seen[0].rule), seen)
            for number, seen in enumerate(explain.spellings(store, work.id), 1)
        ]
        others = explain.kept_apart(store, work.id)
    return Explained(work.key, work.work, work.pinned, spellings, others)


def explain_person(target: Target, name: str) -> Author:
    with open_graph(target) as store:
        person = find_person(store, name)
        return Author(person["name"], explain.works_of(store, person["id"]))
