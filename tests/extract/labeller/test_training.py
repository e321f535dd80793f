import json
import random

from bibgraph.extract.labeller import parse_reference
from bibgraph.extract.labeller.training.corpus import read_examples
from bibgraph.extract.labeller.training.generate import Generator
from bibgraph.lexicon import fold

EXAMPLES = [
    [("title", "The tides of the north."), ("container", "Port Studies"), ("volume", "3")],
    [("title", "Il porto."), ("container", "Harbours"), ("place", "Oslo:"), ("publisher", "Kai")],
]


def test_the_shipped_model_fits_the_features_and_the_grammar():
    generator = Generator(EXAMPLES, random.Random(99))
    examples = [generator.example() for _ in range(600)]
    texts = [" ".join(text for _, text in example) for example in examples]
    assert not any("{" in text or "<" in text for text in texts)
    right = [
        fold(parse_reference(text).title or "") == fold(dict(example).get("title", ""))
        for text, example in zip(texts, examples, strict=True)
    ]
    assert sum(right) > 0.9 * len(right)


def test_public_labels_are_renamed_and_slips_dropped(tmp_path):
    rows = [
        [["marker", "1."], ["editor", "A. Berg (ed.),"], ["title", "Tides,"], ["location", "Oslo"]],
        [["author", "Berg 1999"], ["title", "Tides"]],
    ]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps({"segments": r}) + "\n" for r in rows))
    assert list(read_examples(tmp_path, random.Random(0))) == [
        [("author", "A. Berg (ed.),"), ("title", "Tides,"), ("place", "Oslo")]
    ]
