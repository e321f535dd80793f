"""The command line. Each command's module is imported only when that command runs."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from bibgraph import __version__
from bibgraph.errors import BibgraphError

# name: (module in this package, summary). The module defines the command as NAME_command.
COMMANDS = {
    "ingest": ("ingest", "Read documents and merge their citations into the graph."),
    "remove": ("ingest", "Take documents out of the graph."),
    "status": ("store", "Say what the graph holds."),
    "view": ("export", "Open the graph as a map in your browser."),
    "query": ("query", "Run a saved query or any Cypher."),
    "export": ("export", "Write the graph for Gephi, Zotero and other tools."),
    "report": ("report", "Write what a methods section must state."),
    "push": ("store", "Copy the embedded graph into Neo4j."),
    "db": ("store", "Set up, empty or drop the store."),
    "extract": ("extract", "Print documents' records, with no database."),
    "parse": ("parse", "Split reference strings into fields."),
    "text": ("text", "Print a document's clean text in reading order."),
    "inspect": ("inspect", "Show how a document's citations were found."),
    "dedupe": ("dedupe", "Run the deduplication rules over the whole graph."),
    "explain": ("dedupe", "Show why references share a node."),
    "documents": ("documents", "List which work each file is, and correct that."),
    "review": ("review", "Say which works and people are the same."),
    "audit": ("documents", "Check a random sample, for precision and recall."),
    "merge": ("correct", "Join two works or people."),
    "split": ("correct", "Part a work or person that is really two."),
    "edit": ("correct", "Set a work's author, year, title or key."),
    "cite": ("correct", "Add a missed citation or set its count."),
    "ignore": ("correct", "Drop a false reference."),
    "corrections": ("correct", "List or undo your corrections."),
    "journals": ("journals", "Import journal metrics."),
    "enqueue": ("queue", "Send a source's files to workers."),
    "worker": ("queue", "Extract queued files into Neo4j."),
    "crawl": ("crawl", "Follow citations at Semantic Scholar or OpenAlex."),
    "enrich": ("crawl", "Add DOIs and full names from Crossref or OpenAlex."),
    "harvest": ("harvest", "Fetch a journal's site into a WARC file."),
    "warc": ("warc", "Look into WARC files."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name][0]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BibgraphError as error:
            from bibgraph.export.spreadsheet import one_line

            message = "\n".join(map(one_line, str(error).split("\n")))  # it may quote a file's name
            raise click.ClickException(message) from error

    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Windows would give a pipe its ANSI code page, and its own line ends."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
                if not stream.isatty():
                    stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        return super().main(*args, **kwargs)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Turn a folder of scholarly PDFs into a weighted citation graph."""
