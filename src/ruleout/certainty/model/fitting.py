"""Fine-tuning, with the learning rate and the epoch chosen on the validation split."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

import torch
from torch import Tensor

from ruleout.certainty.model.encoder import Encoder
from ruleout.errors import RuleoutError
from ruleout.hardware import has_native_bf16

log = logging.getLogger(__name__)

_WARM_UP = 0.08  # of all steps
_BATCHES_SORTED_TOGETHER = 20

History = list[dict[str, float]]


@dataclass(frozen=True)
class Example:
    ids: list[int]
    allowed: dict[int, tuple[int, ...]]  # for each token that is taught, the labels that count as right


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rates: Sequence[float]
    batch_size: int
    freeze_embeddings: bool
    seed: int
    bf16: bool = True  # where the hardware has it


def fit(
    encoder: Encoder,
    examples: Callable[[int], list[Example]],
    validate: Callable[[], float],
    schedule: Schedule,
) -> History:
    """Every learning rate trains the first epoch, and the best goes on. The best epoch's weights are kept.

    `examples` gives an epoch's examples, and `validate` the F1 of the encoder as it stands.
    """
    encoder.network.get_input_embeddings().requires_grad_(not schedule.freeze_embeddings)
    trained = [parameter for parameter in encoder.network.parameters() if parameter.requires_grad]
    initial = deepcopy(trained)
    history: History = []
    best: dict[str, Any] = {"f1": -1.0}

    def run_epoch(optimizer: torch.optim.Optimizer, rate: float, epoch: int) -> None:
        start = time.perf_counter()
        loss = _train_epoch(encoder, optimizer, examples(epoch), schedule, rate, epoch)
        with _mixed_precision(encoder, schedule):
            f1 = validate()
        seconds = time.perf_counter() - start
        history.append(
            {"learning_rate": rate, "epoch": epoch + 1, "loss": loss, "f1": f1, "seconds": seconds}
        )
        log.info("Rate %g, epoch %d: loss %.4f, validation F1 %.4f, %.0f s", *history[-1].values())
        if f1 >= best["f1"]:
            best.update(f1=f1, rate=rate, optimizer=optimizer, weights=deepcopy(trained))

    for rate in schedule.learning_rates:
        _assign(trained, initial)
        run_epoch(torch.optim.AdamW(trained, rate, fused=True), rate, 0)
    _assign(trained, best["weights"])
    for epoch in range(1, schedule.epochs):
        run_epoch(best["optimizer"], best["rate"], epoch)
    _assign(trained, best["weights"])
    return history


def set_loss(logits: Tensor, batch: Sequence[Example]) -> Tensor:
    """Cross-entropy of the allowed labels taken together. Each example weighs the same."""
    places = [(row, token) for row, example in enumerate(batch) for token in example.allowed]
    allowed = [labels for example in batch for labels in example.allowed.values()]
    barred = logits.new_tensor(
        [[label not in labels for label in range(logits.shape[-1])] for labels in allowed]
    )
    weights = logits.new_tensor([1 / len(batch[row].allowed) for row, _ in places])
    scores = logits[*zip(*places, strict=True)].log_softmax(-1)
    return -(scores.masked_fill(barred.bool(), -math.inf).logsumexp(-1) * weights).sum() / len(batch)


def _train_epoch(
    encoder: Encoder,
    optimizer: torch.optim.Optimizer,
    examples: list[Example],
    schedule: Schedule,
    rate: float,
    epoch: int,
) -> float:
    torch.manual_seed(schedule.seed + epoch)  # dropout draws from torch's global stream
    batches = _batches(examples, schedule.batch_size, Random(schedule.seed + epoch))
    (group,) = optimizer.param_groups
    total = 0.0
    encoder.network.train()
    for step, batch in enumerate(batches):
        progress = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
        group["lr"] = rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        with _mixed_precision(encoder, schedule):
            logits = encoder.logits([example.ids for example in batch])
        loss = set_loss(logits, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(group["params"], 1.0)
        optimizer.step()
        optimizer.zero_grad()
        total += loss.item()
    encoder.network.eval()
    if not math.isfinite(total):
        raise RuleoutError(f"The loss is not finite at the learning rate {rate:g}. Try a lower one.")
    return total / len(batches)


def _mixed_precision(encoder: Encoder, schedule: Schedule) -> torch.autocast:
    enabled = schedule.bf16 and has_native_bf16(encoder.device)
    return torch.autocast(encoder.device.type, torch.bfloat16, enabled=enabled)


def _batches(examples: list[Example], size: int, random: Random) -> list[list[Example]]:
    """In random order, each of like lengths so that little of it is padding."""
    pools = _chunks(random.sample(examples, len(examples)), size * _BATCHES_SORTED_TOGETHER)
    batches = [batch for pool in pools for batch in _chunks(sorted(pool, key=lambda e: len(e.ids)), size)]
    return random.sample(batches, len(batches))


def _chunks(examples: list[Example], size: int) -> Iterator[list[Example]]:
    return (examples[start : start + size] for start in range(0, len(examples), size))


@torch.no_grad()
def _assign(parameters: Sequence[Tensor], values: Sequence[Tensor]) -> None:
    for parameter, value in zip(parameters, values, strict=True):
        parameter.copy_(value)
