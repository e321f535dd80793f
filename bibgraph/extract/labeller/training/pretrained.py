"""Makes the file of word vectors from multilingual BERT's input embeddings."""

import re
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from bibgraph.extract.labeller.vectors import INNER, SCALE, VECTORS_FILE
from bibgraph.works.vocabulary import COMMON, FAMILY, GIVEN, PLACE, PUBLISHER, roles

MODEL = "google-bert/bert-base-multilingual-cased"
COMPONENTS = 43
RIDGE = 20.0
_LATIN = re.compile(rf"(?:{INNER})?[A-Za-zÀ-ÖØ-öø-ž]+")


def write_vectors() -> None:
    """The principal components, and a ridge regression's estimate of each role that words have."""
    words = Path(hf_hub_download(MODEL, "vocab.txt")).read_text("utf-8").split("\n")
    with safe_open(hf_hub_download(MODEL, "model.safetensors"), "numpy") as stored:
        embeddings = stored.get_tensor("bert.embeddings.word_embeddings.weight")
    kept = [n for n, word in enumerate(words) if _LATIN.fullmatch(word)]
    pieces, full = [words[n] for n in kept], embeddings[kept]
    full = full / np.linalg.norm(full, axis=1, keepdims=True)
    full -= full.mean(axis=0)
    components = np.linalg.eigh(full.T @ full)[1][:, -COMPONENTS:]

    known = [n for n, piece in enumerate(pieces) if roles(piece) and piece[0].isupper()]
    kinds = GIVEN + FAMILY + PLACE + PUBLISHER + COMMON
    has = np.array([[kind in roles(pieces[n]) for kind in kinds] for n in known], np.float32)
    seen = full[known]
    estimates = np.linalg.solve(
        seen.T @ seen + RIDGE * np.eye(full.shape[1]), seen.T @ (has - has.mean(axis=0))
    )

    reduced = full @ np.hstack([components, estimates])
    scaled = np.clip(np.rint(reduced / reduced.std(axis=0) * SCALE), -127, 127).astype(np.int8)
    np.savez(
        VECTORS_FILE,
        pieces=np.frombuffer("\n".join(["", *pieces]).encode(), np.uint8),
        vectors=np.vstack([np.zeros_like(scaled[:1]), scaled]),
    )
