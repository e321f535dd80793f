"""Train the labeller: ``python -m bibgraph.extract.labeller.training FOLDER``."""

import random
import re
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

import click
import pycrfsuite

from bibgraph.extract.labeller.features import features
from bibgraph.extract.labeller.labeller import EARLY_DATE, FIRST, MODEL_FILE
from bibgraph.extract.labeller.tokens import Features, tokenize
from bibgraph.extract.labeller.training.corpus import Example, read_examples
from bibgraph.extract.labeller.training.generate import GRAMMAR, Generator
from bibgraph.extract.labeller.training.words import word_lists
from bibgraph.works.vocabulary import COMMON, PLACE, PUBLISHER, WORDS_FILE

UNKNOWN_SHARE = 0.15  # of words, shown to the trainer as if they were new
_LISTS = {PLACE: ("city", "stadt", "ville"), PUBLISHER: ("house", "verlag"), COMMON: ("nomen",)}


def _sequence(example: Example, rng: random.Random) -> tuple[list[Features], list[str]]:
    text = " ".join(part for _, part in example)
    words = (found.start() for found in re.finditer(r"\S+", text))
    starts, tokens = tokenize(text, frozenset(n for n in words if rng.random() < UNKNOWN_SHARE))
    labels = [label for label, _ in example]
    title = labels.index("title") if "title" in labels else 0
    labels[:title] = [EARLY_DATE if label == "date" else label for label in labels[:title]]
    ends = list(accumulate(len(part) + 1 for _, part in example))
    names = [labels[bisect_right(ends, start)] for start in starts]
    tags = [name if n and name == names[n - 1] else FIRST + name for n, name in enumerate(names)]
    return features(tokens), tags


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--generated", default=24_000, show_default=True, help="References to generate.")
@click.option("--passes", default=10, show_default=True, help="Passes over the examples.")
def train(folder: Path, generated: int, passes: int) -> None:
    """Train on FOLDER's labelled strings and replace the package's model and word lists."""
    rng = random.Random(0)
    examples = list(read_examples(folder, rng))
    if not examples:
        raise click.ClickException(f"{folder} holds no *.jsonl file of labelled strings.")
    further = {role: [t for rule in rules for t in GRAMMAR[rule]] for role, rules in _LISTS.items()}
    WORDS_FILE.write_text(word_lists(examples, further), "utf-8")
    generator = Generator(examples, rng)
    examples += [generator.example() for _ in range(generated)]
    # Passive-aggressive updates label as well as L-BFGS does, in a fifth of the time.
    trainer = pycrfsuite.Trainer("pa", verbose=False)
    trainer.set_params({"max_iterations": passes, "feature.minfreq": 2, "c": 0.01})
    for example in examples:
        trainer.append(*_sequence(example, rng))
    fresh = MODEL_FILE.with_suffix(".new")
    trainer.train(str(fresh))
    fresh.replace(MODEL_FILE)
    click.echo(f"Trained on {len(examples)} strings: {MODEL_FILE}", err=True)


if __name__ == "__main__":
    train()
