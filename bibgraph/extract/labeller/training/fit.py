"""Fits the network with PyTorch, and writes its weights as `network` reads them."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from bibgraph.extract.labeller import vectors
from bibgraph.extract.labeller.network import FAMILY, LAYERS, OPENS, batch_scores
from bibgraph.extract.labeller.tokens import BUCKETS, FEATURES, LEXICAL, PIECES
from bibgraph.extract.labeller.training.printing import UNKNOWN, Labelled

WIDTH, HIDDEN = 96, 80
BATCH = 1600  # tokens
LEARNING_RATE = 4e-3
UNKNOWN_SHARE = 0.1  # of words, shown as if they were new
NOISE = 0.35  # standard deviations, added to the pretrained vectors
DROPOUT = 0.1
SMOOTHING = 0.02
STORED_ERROR = 0.2  # by which half-precision weights may change a logit


def _modules(dimensions: int) -> Any:
    features = nn.EmbeddingBag(BUCKETS, WIDTH, mode="sum", padding_idx=0)
    nn.init.zeros_(features.weight)  # a feature that training never meets then says nothing
    return nn.ModuleDict(
        {
            "features": features,
            "pieces": nn.Linear(2 * dimensions, WIDTH, bias=False),
            "convolution": nn.Conv1d(WIDTH, WIDTH, 3, padding=1),
            "lstm": nn.LSTM(WIDTH, HIDDEN, LAYERS, batch_first=True, bidirectional=True),
            "output": nn.Linear(2 * HIDDEN, FAMILY + 1),
        }
    )


def _forward(net: Any, table: Any, rows: Any) -> Any:
    pieces = table[rows[..., PIECES]].flatten(2)
    if net.training:
        pieces += NOISE * torch.randn_like(pieces) * (pieces != 0)
        unknown = torch.rand(rows.shape[:2]) < UNKNOWN_SHARE
        rows = rows.clone()
        pieces[unknown] = 0
        rows[..., LEXICAL][unknown] = 0
    x = net.pieces(pieces) + net.features(rows[..., FEATURES].flatten(0, 1)).view(
        *rows.shape[:2], -1
    )
    x = functional.dropout(x, DROPOUT, net.training)
    x = x + net.convolution(x.transpose(1, 2)).transpose(1, 2).relu()
    return net.output(net.lstm(x)[0])


def _loss(logits: Any, labels: Any, opens: Any, family: Any) -> Any:
    binary, named = functional.binary_cross_entropy_with_logits, family != UNKNOWN
    fields = functional.cross_entropy(
        logits[:, :OPENS], labels.long(), reduction="sum", label_smoothing=SMOOTHING
    )
    return (
        fields
        + 2 * binary(logits[:, OPENS], opens.float(), reduction="sum")
        + binary(logits[named, FAMILY], family[named].float(), reduction="sum")
    )


def _batches(examples: Sequence[Labelled], rng: random.Random) -> list[list[Labelled]]:
    """Each holds examples of one length, so that nothing is padded."""
    by_length = defaultdict(list)
    for example in rng.sample(examples, len(examples)):
        by_length[len(example.rows)].append(example)
    batches = [
        alike[start : start + BATCH // length]
        for length, alike in by_length.items()
        if length
        for start in range(0, len(alike), BATCH // length)
    ]
    rng.shuffle(batches)
    return batches


def _weights(net: Any) -> dict[str, Any]:
    def gates(name: str, layer: int) -> Any:
        both = torch.stack([getattr(net.lstm, f"{name}_l{layer}{way}") for way in ("", "_reverse")])
        entering, forgetting, cell, leaving = both.reshape(2, 4 * HIDDEN, -1).chunk(4, dim=1)
        return -torch.cat([entering, forgetting, leaving, 2 * cell], dim=1).transpose(1, 2)

    weights = {
        "features": net.features.weight,
        "pieces": net.pieces.weight.T / vectors.SCALE,
        "convolution": net.convolution.weight.permute(2, 1, 0),
        "convolution_bias": net.convolution.bias,
        "output": net.output.weight.T,
        "output_bias": net.output.bias,
    }
    for layer in range(LAYERS):
        weights[f"input{layer}"] = gates("weight_ih", layer)
        weights[f"recurrence{layer}"] = gates("weight_hh", layer)
        weights[f"bias{layer}"] = gates("bias_ih", layer) + gates("bias_hh", layer)
    return {name: weight.detach().half().contiguous().numpy() for name, weight in weights.items()}


def fit(examples: Sequence[Labelled], passes: int, rng: random.Random, file: Path) -> None:
    torch.manual_seed(rng.getrandbits(32))
    torch.set_flush_denormal(True)
    table = torch.from_numpy(vectors.load()[1]).float() / vectors.SCALE
    net = _modules(table.shape[1])
    batches = [batch for _ in range(passes) for batch in _batches(examples, rng)]
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, total_steps=len(batches), pct_start=0.05, anneal_strategy="linear"
    )
    with click.progressbar(batches, label="Training") as progress:
        for batch in progress:
            rows, *targets = (torch.from_numpy(np.stack(c)) for c in zip(*batch, strict=True))
            loss = _loss(_forward(net, table, rows).flatten(0, 1), *map(torch.flatten, targets))
            optimiser.zero_grad()
            (loss / BATCH).backward()
            nn.utils.clip_grad_norm_(net.parameters(), 1.0)
            optimiser.step()
            schedule.step()
    np.savez_compressed(file, **_weights(net))

    rows = examples[0].rows
    expected = _forward(net.eval(), table, torch.from_numpy(rows)[None])[0].detach().numpy()
    if abs(batch_scores(rows, np.array([len(rows)]), file) - expected).max() > STORED_ERROR:
        raise click.ClickException("NumPy and PyTorch disagree on the trained network.")
