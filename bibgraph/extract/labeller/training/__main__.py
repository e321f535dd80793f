"""Train the labeller: ``python -m bibgraph.extract.labeller.training FOLDER``."""

import random
from pathlib import Path

import click

from bibgraph.extract.labeller.cascade import MODEL_FILES
from bibgraph.extract.labeller.training.corpus import read_examples
from bibgraph.extract.labeller.training.fit import fit
from bibgraph.extract.labeller.training.generate import Generator, grammar
from bibgraph.extract.labeller.training.pools import pools
from bibgraph.extract.labeller.training.pretrained import write_vectors
from bibgraph.extract.labeller.training.printing import printed
from bibgraph.extract.labeller.training.words import word_lists
from bibgraph.extract.labeller.vectors import VECTORS_FILE
from bibgraph.works.vocabulary import COMMON, PLACE, PUBLISHER, WORDS_FILE

PUBLIC_PRINTINGS = 3  # each public string is shown so often, set and misread afresh
_LISTS = {PLACE: ("city", "stadt", "ville"), PUBLISHER: ("house", "verlag"), COMMON: ("nomen",)}


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--entries", default=80_000, show_default=True, help="References to generate.")
@click.option("--passages", default=170_000, show_default=True, help="Notes to generate.")
@click.option("--passes", default=2, show_default=True, help="Passes over the examples.")
@click.option(
    "--network",
    "networks",
    multiple=True,
    type=click.IntRange(0, len(MODEL_FILES) - 1),
    help="Train only this one, so that each can have a process of its own.",
)
def train(
    folder: Path, entries: int, passages: int, passes: int, networks: tuple[int, ...]
) -> None:
    """Train on FOLDER's labelled strings and on generated ones, and replace the package's networks.

    The word lists and the word vectors are made too, if their files are missing.
    """
    public = list(read_examples(folder, random.Random(0)))
    if not public:
        raise click.ClickException(f"{folder} holds no *.jsonl file of labelled strings.")
    if not WORDS_FILE.exists():
        more = {role: [t for r in rules for t in grammar()[r]] for role, rules in _LISTS.items()}
        WORDS_FILE.write_text(word_lists(public, more), "utf-8")
    if not VECTORS_FILE.exists():
        write_vectors()
    for seed in networks or range(len(MODEL_FILES)):
        rng = random.Random(seed)
        generator = Generator(pools(public, rng), rng)
        examples = [printed(example, True, rng) for example in public * PUBLIC_PRINTINGS]
        examples += [printed(generator.example("reference"), True, rng) for _ in range(entries)]
        examples += [printed(generator.example("passage"), False, rng) for _ in range(passages)]
        tokens = sum(len(example.rows) for example in examples)
        click.echo(f"{len(examples):,} examples, {tokens:,} tokens", err=True)
        fit(examples, passes, rng, MODEL_FILES[seed])
        click.echo(f"Wrote {MODEL_FILES[seed]}", err=True)


if __name__ == "__main__":
    train()
