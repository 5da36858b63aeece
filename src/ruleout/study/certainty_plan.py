"""The files and settings of the certainty branch's rules."""

from pathlib import Path
from typing import Any

from ruleout.datasets.folders import top_of, walk
from ruleout.study import resources
from ruleout.study.config import Settings
from ruleout.study.plan import Study

_CORPUS_KEYS = ("language", "seed", "annotations", "adjudications", "starter_sentences", "weak_sentences")
_MODEL_KEYS = ("language", "seed", "context", "extractor", "classifier")


class CertaintyPlan:
    def __init__(self, study: Study) -> None:
        self._study = study
        self.settings = study.settings["certainty"]
        self.private = study.private / "certainty"
        self.encoder = study.model(self.settings["encoder"])
        self.compute = {**study.settings["compute"], **self.settings["compute"]}

    @property
    def reports(self) -> dict[str, Any]:
        """The unlabelled reports: the user's, or else those of the study's data set."""
        path = self.settings["reports"]
        return {"reports": top_of(Path(path)) if path else [self._study.dataset_tables["reports"]]}

    def corpus_inputs(self, wildcards: Any) -> dict[str, Any]:
        """Every annotation file is an input, so that an edit to any of them is noticed."""
        files = [file for path in self.settings["annotations"] for file in _files(Path(path))]
        inputs = {"annotations": files, "adjudications": self.settings["adjudications"] or []}
        return inputs | (self.reports if self.settings["weak_sentences"] else {})

    @property
    def corpus(self) -> Settings:
        return {key: self.settings[key] for key in _CORPUS_KEYS}

    @property
    def training(self) -> Settings:
        return {"model": {key: self.settings[key] for key in _MODEL_KEYS}, "folder": self._study.results}

    def model_resources(self, workflow: Any, minutes: int) -> resources.Resources:
        return resources.device(self.compute, workflow) | resources.fixed(6000, minutes)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path.with_suffix(".txt"), path] if path.suffix == ".ann" else [path]
    return [Path(entry.path) for entry in walk(path)]
