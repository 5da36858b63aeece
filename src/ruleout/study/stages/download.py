"""The only jobs that use the network. They run on the machine that started the study."""

import shutil
from pathlib import Path

from huggingface_hub import snapshot_download

from ruleout.datasets.download import download_openi
from ruleout.errors import RuleoutError
from ruleout.study.job import Job

_MODEL_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]  # no pickled weights


def openi(job: Job) -> None:
    """Only a marker is the rule's output, so that a broken download is resumed, not deleted."""
    download_openi(job.settings["url"], job.output.marker.parent, job.settings["image_format"])
    job.output.marker.touch()


def model(job: Job) -> None:
    name = job.settings["name"]
    try:
        cached = Path(snapshot_download(name, allow_patterns=_MODEL_FILES, ignore_patterns=["*/*"]))
    except OSError as error:
        raise RuleoutError(f"'{name}' is no folder, and Hugging Face did not give it: {error}") from error
    if not any(cached.glob("*.safetensors")):
        raise RuleoutError(f"'{name}' has no safetensors weights, and ruleout loads no others.")
    shutil.copytree(cached, job.output.folder, dirs_exist_ok=True)
