"""``review``: open questions, at the terminal or as a sheet to fill in."""

from pathlib import Path

import click

from bibgraph.cli.dedupe import say_changes
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, force_option, say, sheet_options
from bibgraph.graph.corrections import requests
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.queries.explain import Publication
from bibgraph.graph.store import Store, Target, open_store
from bibgraph.pipeline import review
from bibgraph.pipeline.review import Candidate, Open, Question


@click.command("review")
@sheet_options("Write the questions to this sheet instead of asking.", "Read that sheet back.")
@click.option("--limit", type=click.IntRange(1), help="Only this many questions.")
@click.option("--all", "everything", is_flag=True, help="Also those that change little.")
@force_option
@store_options
def review_command(
    target: Target,
    sheet: Path | None,
    answers: Path | None,
    limit: int | None,
    everything: bool,
    force: bool,
) -> None:
    """Say which works, and which people, are the same; what matters most to the map first.

    Each answer is a correction: `bibgraph corrections` lists and undoes them.
    """
    if answers:
        applied = review.apply_answers(target, answers)
        say_changes(f"Recorded {count(len(applied.corrections), 'decision')}.", applied.changes)
    elif sheet:
        found = review.questions(target, limit, everything)
        review.write_questions(sheet, found.questions, force)
        say(
            f"Wrote {count(len(found.questions), 'question')} to {sheet}. In the first column, put"
            ' "same" or "different"; where there are several options, the number of one, or "none".'
            f" Then run `bibgraph review --apply {sheet}`."
        )
        _say_left_out(found, limit)
    else:
        with open_store(target) as store:
            dedupe(store)
            found = review.open_questions(store, limit, everything)
            decided = _ask(store, found.questions)
            say_changes(f"Recorded {count(decided, 'decision')}.", dedupe(store))
        _say_left_out(found, limit)


def _say_left_out(found: Open, limit: int | None) -> None:
    if found.left_out and not limit:
        say(f"--all adds {count(found.left_out, 'question')} that would change little.")


def _present(mark: str, one: Candidate, description: str) -> None:
    in_corpus = isinstance(one, Publication) and one.in_corpus
    say(f"  {mark}{review.name_of(one)} (cited by {one.cited_by}{', in the corpus' * in_corpus})")
    say(f"    {description}")


def _ask(store: Store, questions: list[Question]) -> int:
    if not questions:
        say("Nothing is in doubt.")
    decided = 0
    for place, question in enumerate(questions, 1):
        options: list[Candidate] = list(question.options)
        numbered = {str(n): one for n, one in enumerate(options, 1)} if options[1:] else {}
        choices = numbered or {"y": options[0]}
        say("")
        say(f"{place} of {len(questions)}: {review.wording(question)} ({question.reason})")
        _present("", question.subject, review.about_subject(question))
        for mark, one in choices.items():
            _present(f"{mark}. " * bool(numbered), one, review.description(one))
        try:
            answer = click.prompt(
                ("Its number, [n]one" if numbered else "[y]es, [n]o") + ", [s]kip, [q]uit",
                default="s",
                type=click.Choice([*choices, *"nsq"], case_sensitive=False),
                show_choices=False,
                err=True,
            )
        except click.Abort:
            break
        if answer == "q":
            break
        if answer != "s":
            requests.record(
                store, review.decisions(store, question.subject, options, choices.get(answer))
            )
            decided += 1
    return decided
