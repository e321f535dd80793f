"""``merge``, ``split``, ``edit``, ``cite``, ``ignore`` and ``corrections``."""

from collections.abc import Callable

import click

from bibgraph.cli.dedupe import say_changes
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import say
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph.corrections import Correction, Edit, corrections, lapsed, requests
from bibgraph.graph.dedupe import dedupe
from bibgraph.graph.store import Store, Target, open_store


def _correct(target: Target, make: Callable[[Store], Correction]) -> None:
    with open_store(target) as store:
        dedupe(store)
        (correction,) = requests.record(store, [make(store)])
        say_changes(f"Correction {correction.id}: {correction.summary}.", dedupe(store))
    say(f"`bibgraph corrections --undo {correction.id}` takes it back.")


@click.command("merge")
@click.argument("keys", metavar="KEY KEY...", nargs=-1)
@click.option("--people", "--person", is_flag=True, help="The arguments are people's names.")
@store_options
def merge_command(target: Target, keys: tuple[str, ...], people: bool) -> None:
    """Join works, such as a book and its translation, or people.

    \b
    bibgraph merge "Kant 1781" "Kant 1929"
    bibgraph merge --people "Ruth Barcan" "Ruth Barcan Marcus"
    """
    if len(keys) < 2:
        raise click.UsageError("name at least two")
    if people:
        _correct(target, lambda store: requests.merge_people(store, keys))
    else:
        _correct(target, lambda s: requests.merge(s, [requests.publication(s, k) for k in keys]))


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
    if person:
        if files or not parts:
            raise click.UsageError("after the name, give the keys of the other person's works")
        _correct(target, lambda store: requests.split_person(store, key, parts))
    elif (parts or files) and all(part.isdecimal() for part in parts):
        _correct(target, lambda store: requests.split(store, key, [*map(int, parts)], files))
    else:
        raise click.UsageError("give --file, or spellings' numbers from `bibgraph explain KEY`")


@click.command("edit")
@click.argument("key", required=False)
@click.option("--file", help="Instead of KEY: say which work this file is.")
@click.option(
    "--author", "authors", multiple=True, help='"Lewis, David". Repeat it for co-authors.'
)
@click.option("--year", type=click.IntRange(-3000, 3000))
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
    from bibgraph.graph.dedupe.keys import MAX_KEY
    from bibgraph.works.names import parse_names

    names = [parse_names(author) for author in authors]
    if not all(names):
        raise click.UsageError('write each --author as "Family, Given"')
    if len(pinned or "") > MAX_KEY:
        raise click.UsageError(f"a key can have {MAX_KEY} characters")
    change = Edit(
        sum(names, ()) or None, year, title and one_line(title), pinned and one_line(pinned)
    )
    if change == Edit():
        raise click.UsageError("give --author, --year, --title or --key")
    if key and not file:
        _correct(target, lambda store: requests.edit(store, key, change))
    elif file and not key:
        _correct(target, lambda store: requests.edit_file(store, file, change))
    else:
        raise click.UsageError("give either KEY or --file")


@click.command("cite")
@click.argument("citing")
@click.argument("cited")
@click.option("--count", type=click.IntRange(0, 10**6), default=1, show_default=True)
@click.option("--new", is_flag=True, help="CITED is a whole reference, to a work not in the graph.")
@store_options
def cite_command(target: Target, citing: str, cited: str, count: int, new: bool) -> None:
    """Add a missed citation, or set its count. CITING is a file or its key.

    \b
    bibgraph cite okafor.pdf "Quine 1960" --count 3
    bibgraph cite okafor.pdf --new "Goodman, N. (1955). Fact, Fiction, and Forecast."
    """
    from bibgraph.extract.labeller import parse_reference

    work = parse_reference(cited) if new else None
    if work and not (work.authors or work.title):
        raise click.UsageError(f"{cited!r} has no author and no title")
    _correct(target, lambda store: requests.cite(store, citing, work or cited, count))


@click.command("ignore")
@click.argument("key")
@click.option("--file", "files", multiple=True, help="Only in this file [default: in all].")
@store_options
def ignore_command(target: Target, key: str, files: tuple[str, ...]) -> None:
    """Drop a false reference."""
    _correct(target, lambda store: requests.ignore(store, key, files))


@click.command("corrections")
@click.option("--undo", type=int, multiple=True, metavar="NUMBER", help="Take this one back.")
@store_options
def corrections_command(target: Target, undo: tuple[int, ...]) -> None:
    """List your corrections, or undo some."""
    with open_store(target) as store:
        dedupe(store)
        for number in undo:
            correction, changes = requests.undo(store, number)
            say_changes(f"Undid correction {number}: {correction.summary}.", changes)
        if undo:
            return
        made = corrections(store)
        unused = lapsed(store, made)
    for correction in made:
        remark = "  (no longer applies: its references have gone)" * (correction in unused)
        click.echo(f"{correction.id:>3}  {one_line(correction.summary)}{remark}")
    if not made:
        say("You have made no corrections.")
