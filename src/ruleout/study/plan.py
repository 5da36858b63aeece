"""A study's files, runs, and the slice of the settings that each rule depends on."""

from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from ruleout import datasets
from ruleout.study.config import BUILT_IN_ENGINES, Settings, study_folder
from ruleout.training.run import Run

_DATASET_TABLES = ("manifest", "reports", "excluded", "gold", "labels", "truth")
_EVERY_MODELS_CODE = ["epochs", "losses", "randomness", "recipe", "targets", "validation"]
_NETWORK_CODE = ["augmentation", "lanes", "learner", "loop", "step"] + [
    f"networks/{name}" for name in ("__init__", "classifier", "compiler", "random_layers")
]


class Study:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.results = Path("results", settings["study"])
        self.private = self.results / "private"
        self.report = self.results / "report.html"
        self.downloaded_openi = self.private / "downloads/complete"
        self.dataset_tables = {name: self.private / f"dataset/{name}.parquet" for name in _DATASET_TABLES}
        self.cohort_table = self.private / "cohort.parquet"
        self.cohort_labels = self.private / "cohort_labels.parquet"
        self.dataset_files = self.private / "dataset/files"
        self.shards = range(settings["images"]["shards"])
        self.networks = {name: settings["networks"][name] for name in settings["architectures"]}
        self.sizes = sorted({*settings["images"]["sizes"], *(n["size"] for n in self.networks.values())})
        self.external = bool(settings["trained_study"])
        self.trained = study_folder(settings["trained_study"]) if self.external else self.results

    # Files

    def log(self, name: str) -> Path:
        return self.results / f"logs/{name}.log"

    def table(self, name: str, suffix: str = "parquet") -> Path:
        return self.results / f"tables/{name}.{suffix}"

    def figures(self, name: str) -> list[Path]:
        stems = [name] if name == "methods" else [f"{name}-{architecture}" for architecture in self.networks]
        return [self.results / f"figures/{stem}.{suffix}" for stem in stems for suffix in ("png", "pdf")]

    def shard(self, size: int, shard: int | str) -> Path:
        return self.private / f"store/{size}/{shard}.npy"

    def shard_index(self, shard: int | str) -> Path:
        return self.private / f"store/index/{shard}.parquet"

    def features(self, architecture: str, shard: int) -> Path:
        return self.private / f"features/{architecture}/{shard}.npy"

    def predictions(self, name: str) -> Path:
        return self.private / f"predictions/{name}.parquet"

    def model(self, name: str) -> Path:
        """The folder of a `format: model` setting: the user's own, or what `download_model` makes."""
        return Path(name) if Path(name).is_absolute() else self.results / "pretrained" / name

    # Data and labels

    @property
    def downloads_dataset(self) -> bool:
        return self.settings["dataset"]["kind"] == "openi" and not self.settings["dataset"].get("path")

    @property
    def dataset(self) -> Settings:
        downloaded = {"path": str(self.downloaded_openi.parent)} if self.downloads_dataset else {}
        return {**self.settings["dataset"], **downloaded}

    @property
    def dataset_sources(self) -> list[Path]:
        return [self.downloaded_openi] if self.downloads_dataset else datasets.sources(self.dataset)

    @property
    def dataset_code(self) -> list[str]:
        if self.dataset["kind"] == "simulated":
            return ["datasets/simulated/*"]
        return [
            "datasets/*.py",
            "datasets/reports/*.py",
            "datasets/table/*.py",
            "tables/*.py",
            "screening.py",
            "view_names.py",
        ]

    @property
    def labeller(self) -> Settings:
        options = {
            key: self.settings["labels"][key] for key in ("language", "engine", "lexicon", "implied_denials")
        }
        return {**options, "findings": self.settings["findings"]}

    @property
    def labeller_files(self) -> dict[str, str]:
        labels = self.settings["labels"]
        return {
            key: labels[key] for key in ("lexicon", "engine") if labels[key] not in (None, *BUILT_IN_ENGINES)
        }

    @property
    def labeller_code(self) -> list[str]:
        model = ["certainty/**/*.py"] if "engine" in self.labeller_files else []
        return ["text/**/*.py", f"text/languages/{self.settings['labels']['language']}/*", *model]

    @property
    def corrections(self) -> dict[str, str]:
        path = self.settings["labels"]["corrections"]
        return {"corrections": path} if path else {}

    @property
    def cohort(self) -> Settings:
        return {
            **self.settings["cohort"],
            "findings": self.settings["findings"],
            "published_labels": self.dataset.get("labels", "reports") != "reports",
            "partial": self.dataset.get("partial", False),
            "external": self.external,
            "description": self.description,
        }

    @property
    def trained_cohort(self) -> dict[str, Path]:
        cohort = self.trained / "private/cohort.parquet"
        return {"trained_cohort": cohort} if self.external and cohort.exists() else {}

    # Training

    @cached_property
    def runs(self) -> list[Run]:
        settings = self.settings
        trained = dict.fromkeys(["baseline", *(m for m in settings["methods"] if m != "complement")])
        arms = [(m, mu) for m in trained for mu in (sorted(settings["mu"]) if m == "modifier" else [None])]
        axes = self.networks, arms, settings["seeds"], range(settings["cohort"]["folds"]), settings["hedges"]
        return [Run(name, method, mu, *rest) for name, (method, mu), *rest in product(*axes)]

    def runs_of(self, architecture: str) -> list[Run]:
        return [run for run in self.runs if run.architecture == architecture]

    def runs_in(self, wildcards: Any) -> list[Run]:
        """Those of a training job: one run, or without a method the replicate's whole sweep."""
        if wildcards.get("method"):
            return [Run.from_name(f"{wildcards.architecture}/{wildcards.method}/{wildcards.replicate}")]
        return [run for run in self.runs_of(wildcards.architecture) if run.replicate == wildcards.replicate]

    def is_frozen(self, architecture: str) -> bool:
        return self.settings["networks"][architecture]["kind"] == "frozen"

    @property
    def all_predictions(self) -> list[Path]:
        """One file for each job that trains."""

        def name(run: Run) -> str:
            if self.is_frozen(run.architecture):
                return run.architecture
            together = self.settings["compute"]["side_by_side"] > 1
            return f"{run.architecture}/{run.replicate}" if together else run.name

        return [self.predictions(job) for job in dict.fromkeys(map(name, self.runs))]

    def weights(self, architecture: str) -> dict[str, Path]:
        name = self.settings["networks"][architecture].get("weights")
        if self.external and self.is_frozen(architecture):
            return {"weights": self.trained / "runs" / self.runs_of(architecture)[0].name / "backbone"}
        return {"weights": self.model(name)} if name and not self.external else {}

    def pixels(self, architecture: str) -> dict[str, Any]:
        size = self.settings["networks"][architecture]["size"]
        return {"shards": [self.shard(size, shard) for shard in self.shards], **self.weights(architecture)}

    def trained_records(self, runs: list[Run]) -> dict[str, list[Path]]:
        return {"records": [self.trained / "runs" / run.name / "run.json" for run in runs if self.external]}

    def training(self, runs: list[Run]) -> Settings:
        """The names of one job's runs, which share an architecture, and the settings that apply to them."""
        architecture = runs[0].architecture
        return {
            "runs": [run.name for run in runs],
            "findings": self.settings["findings"],
            "network": self.settings["networks"][architecture],
            "training": self.settings["heads" if self.is_frozen(architecture) else "training"],
            "loss": {run.method: self.settings["loss"].get(run.method, {}) for run in runs},
            "folder": self.trained,
            "external": self.external,
            "dataset": self.dataset["kind"],
        }

    def training_code(self, architecture: str) -> list[str]:
        kind = self.settings["networks"][architecture]["kind"]
        own = ["backbone", "heads"] if kind == "frozen" else [*_NETWORK_CODE, f"networks/{kind}*"]
        return [f"training/{name}.py" for name in _EVERY_MODELS_CODE + own]

    # Evaluation

    def scoring(self, *keys: str) -> Settings:
        return {
            **{key: self.settings["evaluation"][key] for key in keys},
            "findings": self.settings["findings"],
            "folder": self.trained,
            "description": self.description,
        }

    @property
    def breakdowns_beside(self) -> list[Path]:
        return [
            study_folder(name) / "tables/breakdown.parquet" for name in self.settings["evaluation"]["beside"]
        ]

    @property
    def description(self) -> Settings:
        """What every table and figure says about where it came from."""
        return {
            "study": self.settings["study"],
            "dataset": self.dataset["kind"],
            "miss_rate": self.dataset.get("miss_rate"),
            "trained_study": self.settings["trained_study"],
        }

    @property
    def scientific_settings(self) -> Settings:
        """The settings that results depend on. Where the data lies is left out, as the report is shared."""
        kept = {k: v for k, v in self.settings.items() if k not in ("compute", "privacy", "certainty")}
        dataset = {
            k: v for k, v in self.dataset.items() if k == "kind" or not isinstance(v, str | dict | list)
        }
        labels = {
            k: "your file" if k in {**self.labeller_files, **self.corrections} else v
            for k, v in kept["labels"].items()
        }
        return {**kept, "dataset": dataset, "labels": labels, "networks": self.networks}
