"""``review``: the open questions, the sheet of them, and the corrections that answers make."""

from dataclasses import dataclass
from pathlib import Path

from bibgraph.errors import BibgraphError
from bibgraph.formats.table import Row, number
from bibgraph.graph import corrections
from bibgraph.graph.corrections import Correction, namesakes, requests
from bibgraph.graph.corrections.namesakes import Person, PersonQuestion, person_questions
from bibgraph.graph.corrections.review import WorkQuestion, importance, work_questions
from bibgraph.graph.dedupe import dedupe, open_graph
from bibgraph.graph.queries import explain
from bibgraph.graph.queries.explain import Publication, describe
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline.correct import Applied
from bibgraph.pipeline.sheets import NO, UNDECIDED, YES, answer_of, in_row, read_sheet, write_sheet

SAME = ("same", "merge", "=", *YES)
DIFFERENT = ("different", "split", "apart", "≠", "none", "neither", *NO)
SIDES = [f"{name}_{side}" for side in "ab" for name in ("key", "work", "cited_by")]
HEADER = ("decision", "question", *SIDES, "reason", "id_a", "id_b")

SLIGHT = importance(1, 2)  # a question of no more importance moves one citation of a minor work
FEW = 20  # slight questions are asked only while there are no more than these in all

Question = WorkQuestion | PersonQuestion
Candidate = Publication | Person


@dataclass(frozen=True, slots=True)
class Open:
    questions: list[Question]  # the most consequential first
    left_out: int  # slight ones


def open_questions(store: Store, limit: int | None = None, everything: bool = False) -> Open:
    found: list[Question] = [*work_questions(store), *person_questions(store)]
    found.sort(key=lambda question: (-question.importance, name_of(question.subject)))
    weighty = sum(question.importance > SLIGHT for question in found)
    asked = found[: limit or (None if everything else max(weighty, FEW))]
    return Open(asked, len(found) - len(asked))


def questions(target: Target, limit: int | None = None, everything: bool = False) -> Open:
    with open_graph(target) as store:
        return open_questions(store, limit, everything)


def name_of(one: Candidate) -> str:
    return one.name if isinstance(one, Person) else one.key


def description(one: Candidate) -> str:
    if isinstance(one, Publication):
        return describe(one.work)
    more = len(one.keys) > namesakes.WORKS_SHOWN
    return "wrote " + "; ".join(one.keys[: namesakes.WORKS_SHOWN]) + " and more" * more


def about_subject(question: Question) -> str:
    place = question.place if isinstance(question, WorkQuestion) else ""
    return description(question.subject) + f", as {place}" * bool(place)


def wording(question: Question) -> str:
    subject, first = name_of(question.subject), name_of(question.options[0])
    if len(question.options) > 1:
        return f"Which of these is {subject}?"
    noun = "person" if isinstance(question, PersonQuestion) else "work"
    return f"Is {subject} the same {noun} as {first}?"


def as_row(question: Question) -> list[object]:
    """The options are side a, and numbered if there are several; the subject is side b."""
    options, subject = question.options, question.subject

    def listing(texts: list[str]) -> str:
        return " | ".join(f"{n}. {t}" for n, t in enumerate(texts, 1)) if texts[1:] else texts[0]

    return [
        *("", wording(question)),
        listing([name_of(one) for one in options]),
        listing([description(one) for one in options]),
        listing([str(one.cited_by) for one in options]),
        *(name_of(subject), about_subject(question), subject.cited_by, question.reason),
        *(" ".join(one.id for one in options), subject.id),
    ]


def write_questions(path: Path, asked: list[Question], force: bool = False) -> None:
    write_sheet(path, HEADER, map(as_row, asked), force)


def decisions(
    store: Store, subject: Candidate, options: list[Candidate], chosen: Candidate | None
) -> list[Correction]:
    """The corrections still lacking, if the subject is the chosen option, or none of them."""
    if isinstance(subject, Person):
        people = [one for one in options if isinstance(one, Person)]
        if chosen:
            return (
                [requests.merge_people(store, [chosen.id, subject.id])]
                if chosen.id != subject.id
                else []
            )
        made = {correction.summary for correction in corrections.corrections(store)}
        summaries = {one.id: namesakes.apart_summary(subject, one) for one in people}
        return [
            requests.two_people(store, subject.id, one, text)
            for one, text in summaries.items()
            if text not in made
        ]
    if isinstance(chosen, Publication):
        return [requests.merge(store, [chosen, subject])] if chosen.id != subject.id else []
    if any(one.id == subject.id for one in options):
        raise BibgraphError(
            f"these are one work by now, {subject.key}; undo their merge (`bibgraph"
            " corrections`), or part them with `bibgraph split`"
        )
    apart = explain.split_pairs(store)
    works = (one for one in options if isinstance(one, Publication))
    return [
        requests.keep_apart(store, one, subject)
        for one in works
        if frozenset((one.id, subject.id)) not in apart
    ]


def apply_answers(target: Target, path: Path) -> Applied:
    """Records the sheet's decisions that the graph lacks; or fails, and records none."""
    rows = read_sheet(path, "decision", "id_a", "id_b")
    with open_store(target) as store:
        dedupe(store)
        asks_of_people = any(row["id_b"].lower().startswith("p") for row in rows)
        people = namesakes.people(store) if asks_of_people else {}
        made = []
        for row in rows:
            if answer_of(row["decision"]) not in UNDECIDED:
                with in_row(path, row):
                    made += _of_row(store, row, people)
        recorded = requests.record(store, made)
        return Applied([correction.summary for correction in recorded], dedupe(store))


def _of_row(store: Store, row: Row, people: dict[str, Person]) -> list[Correction]:
    ids = row["id_a"].lower().split() or [""]
    choice = _choice(row["decision"], len(ids), row["key_a"])
    if row["id_b"].lower().startswith("p"):
        found = [people.get(one) for one in (row["id_b"].lower(), *ids)]
        if choice is not None and not (found[0] and found[choice + 1]):
            if found[0] or found[choice + 1]:
                return []  # a merge has left only one of the two
            raise BibgraphError(_GONE)
        if not found[0]:
            raise BibgraphError(_GONE)
        present: list[Candidate] = [person for person in found[1:] if person]
        return decisions(store, found[0], present, None if choice is None else found[choice + 1])
    subject = _work(store, row["id_b"], row["key_b"])
    wanted = ids if choice is None else [ids[choice]]
    options: list[Candidate] = [_work(store, one, row["key_a"] * (len(ids) == 1)) for one in wanted]
    return decisions(store, subject, options, None if choice is None else options[0])


_GONE = (
    "the graph no longer has these two; clear that decision, or start from a new"
    " `bibgraph review --csv`"
)


def _choice(cell: str, options: int, keys: str) -> int | None:
    """Which option the cell names, by its number or its key; None for none of them."""
    answer = answer_of(cell)
    if answer in DIFFERENT:
        return None
    if options == 1 and answer in SAME:
        return 0
    named = [answer_of(key.partition(". ")[2] if options > 1 else key) for key in keys.split(" | ")]
    value = named.index(answer) + 1 if answer in named else number(answer)
    if value in range(1, options + 1):
        return int(value or 0) - 1
    expected = (
        f'a number from 1 to {options}, or "none"' if options > 1 else '"same" or "different"'
    )
    raise BibgraphError(f"write {expected}, not {cell!r}")


def _work(store: Store, node: str, key: str) -> Publication:
    """An id names the work's main spelling, which a merge leaves in the graph."""
    homes = store.each("derive/keys:homes", [f"v{node[1:].lower()}"])
    if homes:
        return explain.publications(store, [homes[0][1]])[homes[0][1]]
    try:
        return requests.publication(store, key)
    except BibgraphError as error:
        raise BibgraphError(_GONE) from error
