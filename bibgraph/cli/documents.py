"""``bibgraph documents`` and ``bibgraph audit``."""

from pathlib import Path

import click

from bibgraph.cli.dedupe import say_changes
from bibgraph.cli.options import store_options
from bibgraph.cli.talk import count, force_option, say, sheet_options, short, show
from bibgraph.export.spreadsheet import one_line
from bibgraph.graph.audit import Rates
from bibgraph.graph.store import Target
from bibgraph.pipeline import audit
from bibgraph.pipeline.documents import apply_documents, cells, documents, found_in, write_documents


def _show(*lines: str) -> None:
    show("\n  ".join(map(one_line, filter(None, lines))) + "\n")


@click.command("documents")
@sheet_options(
    "Write the list to this sheet, to correct it.", "Make corrections of its changed rows."
)
@force_option
@store_options
def documents_command(
    target: Target, sheet: Path | None, answers: Path | None, force: bool
) -> None:
    """List each file with the work that it is taken for, the most doubtful first."""
    if answers:
        applied = apply_documents(target, answers)
        say_changes(f"Made {count(len(applied.corrections), 'correction')}.", applied.changes)
        return
    found = write_documents(target, sheet, force) if sheet else documents(target)
    for one in () if sheet else found:
        shown = cells(one)
        described = f"{shown['author'] or '?'} ({shown['year'] or '?'}). {shown['title']}"
        _show(
            short(one.file) + f" (item {one.item})" * bool(one.item),
            *(described, f"{one.key}; cites {count(one.works, 'work')}") * bool(one.document),
            found_in(one),
            *(f"! {doubt}" for doubt in one.doubts),
        )
    doubtful = sum(bool(one.doubts) for one in found)
    say(f"{count(len(found), 'document')}, {doubtful:,} with doubts.")
    if sheet:
        say(
            f'In {sheet}, correct authors, years and titles, or put "yes" under "checked".'
            f" Then run `bibgraph documents --apply {sheet}`."
        )


def _say_rates(rates: Rates) -> None:
    for name, text in rates.lines():
        say(f"{name}: {text}")


@click.command("audit")
@sheet_options("Write the sample to this sheet, to mark it.", "Store the marks in that sheet.")
@click.option(
    "--references",
    type=click.IntRange(0),
    default=audit.REFERENCES,
    show_default=True,
    help="How many to draw.",
)
@click.option(
    "--pages",
    type=click.IntRange(0),
    default=audit.PAGES,
    show_default=True,
    help="How many to draw.",
)
@click.option(
    "--seed", type=int, default=audit.SEED, show_default=True, help="Another draws another sample."
)
@click.option(
    "--all-checked",
    is_flag=True,
    help="With --apply: a row with no mark was checked, and is right.",
)
@force_option
@store_options
def audit_command(
    target: Target,
    sheet: Path | None,
    answers: Path | None,
    references: int,
    pages: int,
    seed: int,
    all_checked: bool,
    force: bool,
) -> None:
    """Check a random sample, to learn the precision and recall for your own corpus.

    `bibgraph report` then gives both, with confidence intervals.
    """
    if answers:
        _say_rates(audit.apply_audit(target, answers, all_checked))
    elif sheet:
        drawn = audit.write_audit(target, sheet, references, pages, seed, force)
        of_pages = sum(item.kind == "page" for item in drawn)
        say(
            f"Wrote {count(len(drawn) - of_pages, 'reference')} and {count(of_pages, 'page')}"
            f" to {sheet}."
        )
        say('For a reference, write "right" or "wrong" under "verdict".')
        say('For a page, list under "missed" the cited works that its row lacks, or write "none".')
        say(f"Then run `bibgraph audit --apply {sheet}`.")
    else:
        for item in audit.sample(target, references, pages, seed):
            place = f", page {item.page}" if item.page else ""
            _show(
                f"{short(item.file)}{place}", item.printed, f"read as: {item.read_as or 'nothing'}"
            )
        _say_rates(audit.rates(target))
        say("To mark this sample: `bibgraph audit --csv FILE`.")
