"""A Hugging Face encoder with a head that scores every token."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForTokenClassification, AutoTokenizer
from transformers.utils import logging as transformers_logging

from ruleout.errors import RuleoutError

_BATCH_TOKENS = {"cpu": 512, "cuda": 16_384}  # a processor gains nothing from more, and pads more
_MOST_TOKENS = 512


@dataclass(frozen=True)
class Tokens:
    ids: list[int]
    offsets: list[tuple[int, int]]

    def within(self, start: int, end: int) -> range:
        """The tokens that overlap these characters."""
        first = bisect_right(self.offsets, start, key=lambda offset: offset[1])
        return range(first, max(first, bisect_left(self.offsets, end, key=lambda offset: offset[0])))


class Encoder:
    def __init__(self, folder: Path, device: torch.device, labels: Sequence[str] | None = None) -> None:
        """With `labels`, the folder is a pretrained encoder, which gets a new head for them."""
        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        head: dict[str, Any] = {}
        if labels:
            head = {"id2label": dict(enumerate(labels)), "ignore_mismatched_sizes": True}
            head["label2id"] = {label: place for place, label in enumerate(labels)}
        try:
            self.tokenizer: Any = AutoTokenizer.from_pretrained(folder, local_files_only=True)
            self.network = AutoModelForTokenClassification.from_pretrained(
                folder, local_files_only=True, use_safetensors=True, dtype=torch.float32, **head
            )
        except (OSError, ValueError, ImportError, SafetensorError) as error:
            raise RuleoutError(f"{folder} is not an encoder that transformers can load: {error}") from error
        if not self.tokenizer.is_fast:
            raise RuleoutError(f"{folder} has no fast tokenizer, which is needed for character offsets.")
        self.device = device
        self.network.to(device).eval()
        frame = self.tokenizer("a", return_special_tokens_mask=True)
        special = frame["special_tokens_mask"]
        self._opening = frame["input_ids"][: special.index(0)]
        self._closing = frame["input_ids"][len(special) - special[::-1].index(0) :]
        # RoBERTa keeps two of its positions for padding.
        positions = getattr(self.network.config, "max_position_embeddings", _MOST_TOKENS + 2) - 2
        self.width = min(positions, self.tokenizer.model_max_length) - sum(special)

    def add_tokens(self, tokens: Sequence[str]) -> list[int]:
        self.tokenizer.add_tokens(list(tokens), special_tokens=True)
        if len(self.tokenizer) > self.network.get_input_embeddings().num_embeddings:
            self.network.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
        return self.tokenizer.convert_tokens_to_ids(list(tokens))

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]:
        """Text that spells a special token stays text."""
        if not texts:
            return []
        encoded = self.tokenizer(
            list(texts), add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True
        )
        return [Tokens(*pair) for pair in zip(encoded["input_ids"], encoded["offset_mapping"], strict=True)]

    def logits(self, batch: Sequence[Sequence[int]]) -> Tensor:
        """[input, token, label] for inputs of at most `width` tokens. The special tokens are left out."""
        rows = [torch.tensor([*self._opening, *ids, *self._closing]) for ids in batch]
        ids = pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id or 0)
        mask = torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
        logits = self.network(input_ids=ids.to(self.device), attention_mask=mask.to(self.device)).logits
        return logits[:, len(self._opening) : ids.shape[1] - len(self._closing)].float()

    @torch.inference_mode()
    def probabilities(self, inputs: Sequence[Sequence[int]]) -> Iterator[tuple[int, Tensor]]:
        """Each input's number with its [token, label] probabilities, from batches of like lengths."""
        order = sorted(range(len(inputs)), key=lambda number: -len(inputs[number]))
        done, most = 0, _BATCH_TOKENS[self.device.type]
        while done < len(order):
            batch = order[done : done + max(1, most // (len(inputs[order[done]]) + 2))]
            scores = self.logits([inputs[number] for number in batch]).softmax(-1).cpu()
            yield from ((n, rows[: len(inputs[n])]) for n, rows in zip(batch, scores, strict=True))
            done += len(batch)

    def save(self, folder: Path) -> None:
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
