"""One small study of a hospital's export, run once by a copy of the checkout that tests may edit."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pydicom
import pytest
import yaml

from ruleout import datasets
from ruleout.study.config import merged, workflow_root

MARKER = "ZQXJMARKER"


@dataclass(frozen=True)
class Project:
    checkout: Path
    folder: Path
    config: dict
    marker = MARKER

    @property
    def results(self):
        return self.folder / "results" / self.config["study"]

    def with_config(self, **overrides):
        return replace(self, config=merged(self.config, overrides))

    def copy_to(self, folder):
        shutil.copytree(self.folder, folder)
        return replace(self, folder=folder)

    def ruleout(self, *arguments, succeeds=True):
        (self.folder / "study.yaml").write_text(yaml.safe_dump(self.config))
        done = subprocess.run(
            [sys.executable, "-m", "ruleout", *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, "PYTHONPATH": str(self.checkout / "src")},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, done.stdout[-4000:]
        return done.stdout

    def run(self, *arguments, succeeds=True):
        return self.ruleout(
            "study", *arguments, "--cores", 2, "--configfile", "study.yaml", succeeds=succeeds
        )

    def planned(self):
        """How many jobs of each rule a dry run lists."""
        return Counter(re.findall(r"^(?:local)?rule (\w+):", self.run("--dry-run"), re.MULTILINE))

    def table(self, name):
        return pd.read_parquet(self.results / f"{name}.parquet")

    @contextmanager
    def edited(self, source):
        path = self.checkout / "src/ruleout" / source
        original = path.read_text()
        path.write_text(original + "\n# edited\n")
        try:
            yield
        finally:
            path.write_text(original)


def write_export(folder, patients, seed):
    """Simulated patients as a hospital would hand them over, with the marker in every name, id and report."""
    made = datasets.load({"kind": "simulated", "patients": patients, "seed": seed, "miss_rate": 0.2}, folder)
    images = made.manifest[["report_id", "patient_id", "view"]].copy()
    images["path"] = [str(folder / f"{MARKER}{number}.dcm") for number in range(len(images))]
    for source, target in zip(made.manifest["path"], images["path"], strict=True):
        image = pydicom.dcmread(source)
        image.PatientName = image.PatientID = MARKER
        image.save_as(target)
    Path(images.loc[images["view"] != "lateral", "path"].iloc[0]).write_text(f"{MARKER}, and no image")
    images[["report_id", "patient_id"]] += MARKER
    reports = made.reports.assign(report_id=made.reports["report_id"] + MARKER)
    reports["text"] = made.reports["text"] + f" Discussed with {MARKER}."
    images.to_csv(folder / "images.csv", index=False)
    reports.to_csv(folder / "reports.csv", index=False)
    return {"kind": "table", "reports": str(folder / "reports.csv"), "images": str(folder / "images.csv")}


@pytest.fixture(scope="session")
def second_hospital(tmp_path_factory):
    return write_export(tmp_path_factory.mktemp("second"), 100, seed=1)


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("checkout")
    for name in "src", "workflow", "envs":
        shutil.copytree(workflow_root() / name, checkout / name)
    for name in "Snakefile", "config.yaml":
        shutil.copy(workflow_root() / name, checkout)
    config = {
        "study": "hospital",
        "dataset": write_export(tmp_path_factory.mktemp("export"), 200, seed=0),
        "architectures": ["dilated_slim"],
        "mu": [0.9],
        "images": {"shards": 2, "sizes": [64]},
        "training": {"epochs": 2, "batch_size": 16, "learning_rate": 0.01},
        "evaluation": {"draws": 100, "sensitivity": 0.6, "confidence": 0.6},
        "compute": {"device": "cpu", "threads": 1},
    }
    project = Project(checkout, tmp_path_factory.mktemp("a folder"), config)
    project.run()
    return project
