"""A trained model folder, ready to use."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from ruleout.certainty.model.classifier import Classifier, Span
from ruleout.certainty.model.encoder import Encoder
from ruleout.certainty.model.extractor import Extractor, Found
from ruleout.certainty.model.passages import Context
from ruleout.errors import RuleoutError
from ruleout.folders import RunFolder
from ruleout.hardware import pick_device

KIND = "certainty"
EXTRACTOR, CLASSIFIER = "extractor", "classifier"  # subfolders, in the format of transformers


class ModelEngine:
    """Each network is loaded when it is first needed."""

    def __init__(self, folder: Path | str, device: torch.device | None = None) -> None:
        self._folder = Path(folder)
        if not self._folder.is_dir():
            raise RuleoutError(f"The model folder {folder} does not exist.")
        record = RunFolder(self._folder).record()
        if record.get("kind") != KIND:
            raise RuleoutError(f"{folder} holds no certainty model. `snakemake certainty` trains one.")
        self.language: str = record["settings"]["language"]
        self.context = Context(record["settings"]["context"])
        self._device = device or pick_device()

    def extract(self, texts: Sequence[str]) -> list[list[Found]]:
        """The start, end and type of the terms in each text, which may be a sentence or a report."""
        return self._extractor.extract(texts)

    def classify(self, spans: Sequence[Span], context: Context | None = None) -> np.ndarray:
        """For each (text, start, end), the probabilities of the five classes in the order of `Certainty`.

        The network reads as much as it was trained to read, unless `context` says otherwise.
        """
        for row, (text, start, end) in enumerate(spans, start=1):
            if not 0 <= start < end <= len(text):
                raise RuleoutError(f"Span {row}, {start} to {end}, is not inside its text.")
        return self._classifier.classify(spans, context)

    @cached_property
    def _extractor(self) -> Extractor:
        return Extractor(self._encoder(EXTRACTOR), self.language)

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier(self._encoder(CLASSIFIER), self.language, self.context)

    def _encoder(self, name: str) -> Encoder:
        if not (self._folder / name).is_dir():
            raise RuleoutError(f"The model in {self._folder} lacks its folder '{name}'.")
        return Encoder(self._folder / name, self._device)
