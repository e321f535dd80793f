"""The questions about people: names that may be one person's, though no rule could join them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from bibgraph.graph import corrections
from bibgraph.graph.corrections.review import importance
from bibgraph.graph.store import Store
from bibgraph.works.namesakes import (
    SAME_NAME,
    compare_given_names,
    given_names,
    same_given_name,
    surname,
    surname_likeness,
)

WORKS_SHOWN = 3
MAX_NAMESAKES = 40  # of one surname or given name, only the most cited so many are compared


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    family: str
    given: tuple[str, ...]
    cited_by: int  # summed over their works
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PersonQuestion:
    subject: Person
    options: tuple[Person, ...]
    reason: str

    @property
    def importance(self) -> int:
        """Less than for works, since the answer moves no edge between works."""
        return importance(self.subject.cited_by, max(p.cited_by for p in self.options)) // 2


def people(store: Store) -> dict[str, Person]:
    return {
        node: Person(
            node, name, surname(family), given_names(given or ""), cited, tuple(sorted(keys))
        )
        for node, name, family, given, cited, keys in store.rows("correct/evidence:people")
    }


def apart_summary(one: Person, other: Person) -> str:
    return "keep the people {} and {} apart".format(*sorted((one.name, other.name)))


def person_questions(store: Store) -> list[PersonQuestion]:
    made = corrections.corrections(store)
    declined = {correction.summary for correction in made if correction.kind == "two people"}
    split = {name for c in made if c.kind == "split people" for name in c.surnames}
    options: dict[Person, dict[Person, str]] = defaultdict(dict)
    for pair in _pairs(list(people(store).values())):
        poorer, fuller = sorted(
            pair, key=lambda p: (len("".join(p.given[:1])), len(p.family), p.cited_by, p.id)
        )
        by_hand = poorer.family == fuller.family and poorer.family.replace("-", "") in split
        if (
            not by_hand
            and apart_summary(*pair) not in declined
            and (reason := _doubt(poorer, fuller))
        ):
            options[poorer][fuller] = reason
    questions = []
    for subject, found in options.items():
        best = sorted(found, key=lambda person: (-person.cited_by, person.name))
        questions.append(PersonQuestion(subject, tuple(best), found[best[0]]))
    return questions


def _pairs(everyone: list[Person]) -> Iterator[tuple[Person, Person]]:
    blocks: dict[tuple[str, ...], list[Person]] = defaultdict(list)
    for person in sorted(everyone, key=lambda person: (-person.cited_by, person.id)):
        blocks[(person.family,)].append(person)
        for part in {person.family[:1], person.family.rpartition("-")[2][:1]}:
            if person.given and len(person.given[0]) > 1:
                blocks[person.given[0], part].append(person)
    for block in blocks.values():
        yield from combinations(block[:MAX_NAMESAKES], 2)


def _doubt(poorer: Person, fuller: Person) -> str | None:
    if not set(poorer.keys).isdisjoint(fuller.keys):
        return None  # they sign one work
    if poorer.name == fuller.name and poorer.family != fuller.family:
        return "one name, whose surname is taken to begin at different words"
    middles = all(map(same_given_name, poorer.given[1:], fuller.given[1:]))
    if poorer.family != fuller.family:
        alike = middles and surname_likeness(poorer.family, fuller.family) >= SAME_NAME
        return "the same given name, and nearly the same surname" if alike else None
    if not poorer.given:
        return None  # a surname alone may be several people's, and its works are asked about
    verdict = compare_given_names(poorer.given, fuller.given)
    if verdict == 0:
        spelled_out = {name for name in poorer.given if len(name) > 1} & set(fuller.given)
        return "one may go by a middle name" if spelled_out else None
    return "the given names fit more than one person" if verdict == 1 and middles else None
