"""From a corpus and a pretrained encoder to a model folder."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from ruleout.certainty.corpus import Report, of_split
from ruleout.certainty.engine import CLASSIFIER, EXTRACTOR, KIND
from ruleout.certainty.model import classifier, extractor
from ruleout.certainty.model.encoder import Encoder
from ruleout.certainty.model.fitting import History, Schedule
from ruleout.certainty.model.passages import Context
from ruleout.files import write_text
from ruleout.folders import RunFolder
from ruleout.vocabulary import Split

log = logging.getLogger(__name__)


def train_model(
    reports: Sequence[Report],
    pretrained: Path,
    settings: dict[str, Any],
    folder: RunFolder,
    device: torch.device,
    bf16: bool = True,
) -> None:
    """`settings` are the config's. A stage that an interrupted run has finished is not trained again."""
    histories = {}
    for name in (EXTRACTOR, CLASSIFIER):
        history_file = folder.path / name / "history.json"
        if not history_file.exists():
            log.info("Training the %s on %s", name, device)
            schedule = Schedule(**settings[name], seed=settings["seed"], bf16=bf16)
            torch.manual_seed(schedule.seed)  # for the new head and markers
            encoder = Encoder(pretrained, device, (extractor if name == EXTRACTOR else classifier).LABELS)
            history = _train_stage(name, encoder, reports, settings, schedule)
            encoder.save(folder.path / name)
            write_text(history_file, json.dumps(history))
        histories[name] = json.loads(history_file.read_bytes())
    sources = sorted({report.source for report in reports})
    folder.finish({"kind": KIND, "settings": settings, "trained_on": sources, "history": histories})


def _train_stage(
    name: str, encoder: Encoder, reports: Sequence[Report], settings: dict[str, Any], schedule: Schedule
) -> History:
    training, validation = of_split(reports, Split.TRAIN), of_split(reports, Split.VALIDATION)
    if name == CLASSIFIER:
        stage = classifier.Classifier(encoder, settings["language"], Context(settings["context"]))
        return stage.train(training, validation, schedule)
    # Supplementary sentences mark other terms than the annotators would, which misleads an extractor.
    training = [report for report in training if report.source == validation[0].source]
    return extractor.Extractor(encoder, settings["language"]).train(training, validation, schedule)
