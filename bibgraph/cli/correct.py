"""``merge``, ``split``, ``edit``, ``cite``, ``ignore`` and ``corrections``."""

from collections.abc import Callable

import click

from bibgraph.cli.dedupe import say_changes
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import say
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph.store import Target
from bibgraph.pipeline import correct
from bibgraph.pipeline.correct import MAX_COUNT, MAX_YEAR, Corrected, RequestError


def _make(correction: Callable[[], Corrected]) -> None:
    try:
        made = correction()
    except RequestError as error:
        raise click.UsageError(str(error)) from error
    say_changes(f"Correction {made.number}: {made.summary}.", made.changes)
    say(f"`bibgraph corrections --undo {made.number}` takes it back.")


@click.command("merge")
@click.argument("keys", metavar="KEY KEY...", nargs=-1)
@click.option("--people", "--person", is_flag=True, help="The arguments are people's names.")
@store_options
def merge_command(target: Target, keys: tuple[str, ...], people: bool) -> None:
    """Join works, such as a book and its translation, or people.

    \b
    bibgraph merge "Foucault 1975" "Foucault 1977"
    bibgraph merge --people "Ruth Barcan" "Ruth Barcan Marcus"
    """
    _make(lambda: correct.merge(target, keys, people))


@click.command("split")
@click.argument("key")
@click.argument("parts", metavar="[SPELLING]...", nargs=-1)
@click.option("--file", "files", multiple=True, help="Move what this file says of the work.")
@click.option("--person", "--people", is_flag=True, help="KEY is a name; move the works after it.")
@store_options
def split_command(
    target: Target, key: str, parts: tuple[str, ...], files: tuple[str, ...], person: bool
) -> None:
    """Part a work or a person that is really two.

    The spellings, numbered as `bibgraph explain KEY` shows them, become one new work.

    \b
    bibgraph split "Kripke 1972" 2 3
    bibgraph split "Lewis 1973" --file okafor.pdf
    bibgraph split --person "David Lewis" "Lewis 2001" "Lewis 2005"
    """
    _make(lambda: correct.split(target, key, parts, files, person))


@click.command("edit")
@click.argument("key", required=False)
@click.option("--file", help="Instead of KEY: say which work this file is.")
@click.option(
    "--author", "authors", multiple=True, help='"Lewis, David". Repeat it for co-authors.'
)
@click.option("--year", type=click.IntRange(-MAX_YEAR, MAX_YEAR))
@click.option("--title")
@click.option("--key", "pinned", help='Pin the key, so that it never changes. "" frees it.')
@store_options
def edit_command(
    target: Target,
    key: str | None,
    file: str | None,
    authors: tuple[str, ...],
    year: int | None,
    title: str | None,
    pinned: str | None,
) -> None:
    """Set a work's author, year, title or key, or a file's identity.

    \b
    bibgraph edit "Rawls 1999" --year 1971
    bibgraph edit --file scan12.pdf --author "Okafor, Marta" --year 2006 --title "Conditionals"
    """
    _make(lambda: correct.edit(target, key, file, correct.change_of(authors, year, title, pinned)))


@click.command("cite")
@click.argument("citing")
@click.argument("cited")
@click.option("--count", type=click.IntRange(0, MAX_COUNT), default=1, show_default=True)
@click.option("--new", is_flag=True, help="CITED is a whole reference, to a work not in the graph.")
@store_options
def cite_command(target: Target, citing: str, cited: str, count: int, new: bool) -> None:
    """Add a missed citation, or set its count. CITING is a file or its key.

    \b
    bibgraph cite okafor.pdf "Quine 1960" --count 3
    bibgraph cite okafor.pdf --new "Goodman, N. (1955). Fact, Fiction, and Forecast."
    """
    _make(lambda: correct.cite(target, citing, cited, count, new))


@click.command("ignore")
@click.argument("key")
@click.option("--file", "files", multiple=True, help="Only in this file [default: in all].")
@store_options
def ignore_command(target: Target, key: str, files: tuple[str, ...]) -> None:
    """Drop a false reference."""
    _make(lambda: correct.ignore(target, key, files))


@click.command("corrections")
@click.option("--undo", type=int, multiple=True, metavar="NUMBER", help="Take this one back.")
@store_options
def corrections_command(target: Target, undo: tuple[int, ...]) -> None:
    """List your corrections, or undo some."""
    if undo:
        for undone in correct.undo(target, undo):
            say_changes(f"Undid correction {undone.number}: {undone.summary}.", undone.changes)
        return
    made = correct.listed(target)
    for correction in made:
        remark = "  (no longer applies: its references have gone)" * (not correction.applies)
        click.echo(f"{correction.number:>3}  {one_line(correction.summary)}{remark}")
    if not made:
        say("You have made no corrections.")
