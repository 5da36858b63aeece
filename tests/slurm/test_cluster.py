"""The workflow on a real Slurm. Run by `make test-slurm`."""

import re
import subprocess
import sys
import time

import pandas as pd
import pytest
import yaml

from ruleout.study.config import workflow_root

pytestmark = pytest.mark.slurm

RUN = "dilated_slim/baseline/seed0-fold0-ignore"
CONFIG = {
    "dataset": {"patients": 400},
    "images": {"shards": 1},
    "training": {"epochs": 60},
    "compute": {"scratch": "/tmp"},
}


def start(folder, config, *arguments):
    (folder / "study.yaml").write_text(yaml.safe_dump(config))
    target = f"results/demo/private/predictions/{RUN}.parquet"
    command = [
        sys.executable,
        "-m",
        "snakemake",
        target,
        "--directory",
        folder,
        "--configfile",
        folder / "study.yaml",
    ]
    with (folder / "snakemake.log").open("w") as log:
        return subprocess.Popen([*command, *arguments], cwd=workflow_root(), stdout=log, stderr=log)


def on_slurm(folder, config, *arguments):
    return start(
        folder, config, "--profile", "slurm", "--slurm-init-seconds-before-status-checks=2", *arguments
    )


def finish(process, folder):
    try:
        return process.wait(timeout=400), (folder / "snakemake.log").read_text()
    finally:
        process.kill()


def training_jobs():
    jobs = subprocess.run(
        ["scontrol", "--oneliner", "show", "jobs"], capture_output=True, text=True, check=True
    )
    return [dict(re.findall(r"(\w+)=(\S*)", job)) for job in jobs.stdout.splitlines() if "rule_train" in job]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cluster")


def test_a_job_cancelled_in_mid_epoch_resumes_and_ends_as_an_unbroken_run(folder):
    process, deadline = on_slurm(folder, CONFIG), time.monotonic() + 400
    while not (folder / "results/demo/runs" / RUN / "checkpoint.pt").exists():
        assert process.poll() is None and time.monotonic() < deadline, finish(process, folder)
        time.sleep(0.05)
    subprocess.run(["scancel", training_jobs()[0]["JobId"]], check=True)
    code, output = finish(process, folder)
    assert code == 0, output

    cancelled, resumed = training_jobs()
    assert cancelled["JobState"] == "CANCELLED" and "TresPerJob" not in resumed
    assert int(resumed["MinMemoryNode"].rstrip("M")) > 1.9 * int(cancelled["MinMemoryNode"].rstrip("M"))
    assert "resuming" in (folder / f"results/demo/logs/train/{RUN}.log").read_text()

    predictions = folder / f"results/demo/private/predictions/{RUN}.parquet"
    after_resuming = pd.read_parquet(predictions)
    (folder / "results/demo/runs").rename(folder / "resumed")
    predictions.unlink()
    assert finish(start(folder, CONFIG, "--cores", "1"), folder)[0] == 0
    assert pd.read_parquet(predictions).equals(after_resuming)


def test_a_job_that_was_given_a_gpu_and_sees_none_fails(folder):
    process = on_slurm(
        folder, {**CONFIG, "training": {"epochs": 1}, "compute": {"device": "auto"}}, "--retries=0"
    )
    code, output = finish(process, folder)
    assert code != 0, output
    assert "gpu:1" in training_jobs()[-1]["TresPerJob"]
    assert "cannot see one" in (folder / f"results/demo/logs/train/{RUN}.log").read_text()
