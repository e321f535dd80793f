import json
import random
from itertools import accumulate, pairwise

import numpy as np

from bibgraph.extract.labeller import cascade, network
from bibgraph.extract.labeller.tokens import tokenize
from bibgraph.extract.labeller.training.corpus import read_examples
from bibgraph.extract.labeller.training.generate import Generator
from bibgraph.extract.labeller.training.pools import pools
from bibgraph.extract.labeller.training.printing import printed

TITLES = [
    "The tides of the north",
    "Die Häfen der Welt",
    "Les ports du sud",
    "Il porto",
    "El mar y los puertos",
]
PUBLIC = [
    [("author", "Ann Berg. "), ("title", f"{title}. "), *rest, ("date", "1999. ")]
    for title in TITLES
    for rest in (
        [("container", "Port Studies "), ("volume", "3, ")],
        [("container", "In Harbours. "), ("place", "Oslo: "), ("publisher", "Kai, ")],
    )
]


def logits_of(texts):
    ranges = [range(*ends) for ends in pairwise([0, *accumulate(map(len, texts))])]
    return cascade.scores(np.concatenate(texts), ranges)


def test_the_shipped_model_fits_the_features_and_the_grammar():
    rng = random.Random(99)
    generator = Generator(pools(PUBLIC, rng), rng)
    examples = [
        (generator.example(rule), rule == "reference") for rule in ["reference", "passage"] * 300
    ]
    assert not any("{" in text or "<" in text for example, _ in examples for _, text in example)
    shown = [printed(example, entry, rng) for example, entry in examples]
    found = logits_of([example.rows for example in shown])
    labels = np.concatenate([example.labels for example in shown])
    opens = np.concatenate([example.opens for example in shown])
    assert (found[:, : network.OPENS].argmax(axis=1) == labels).mean() > 0.93
    assert (found[opens, network.OPENS] > 0).mean() > 0.93


def test_a_text_is_labelled_alike_alone_and_among_others():
    texts = ["See Ann Berg, Tides (Oslo, 1999), 4.", "Ibid.", "It rose in 1999, and fell. " * 60]
    rows = [tokenize(text, (), entry=False).rows for text in texts]
    alone = np.concatenate([logits_of([own]) for own in rows])
    assert len(alone) == sum(map(len, rows))
    assert np.allclose(alone, logits_of(rows), atol=1e-3)


def test_public_labels_are_renamed_and_slips_dropped(tmp_path):
    rows = [
        [["marker", "1."], ["editor", "A. Berg (ed.),"], ["title", "Tides,"], ["location", "Oslo"]],
        [["author", "Berg 1999"], ["title", "Tides"]],
    ]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps({"segments": r}) + "\n" for r in rows))
    assert list(read_examples(tmp_path, random.Random(0))) == [
        [("author", "A. Berg (ed.), "), ("title", "Tides, "), ("place", "Oslo ")]
    ]
