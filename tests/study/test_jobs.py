import grp
import json
import os
import subprocess
import sys

import pytest
import torch

from ruleout.errors import RuleoutError
from ruleout.folders import RunFolder
from ruleout.hardware import pick_device
from ruleout.study.devices import free_card, nearby


def test_an_outdated_run_is_set_aside_and_comes_back(tmp_path):
    folder, aside = RunFolder(tmp_path / "run"), tmp_path / "superseded"
    assert not folder.claim({"epochs": 1}, aside)
    folder.finish({"model": "first"})
    assert folder.claim({"epochs": 1}, aside)
    assert not folder.claim({"epochs": 2}, aside)
    (folder.path / "checkpoint.pt").touch()
    assert not folder.claim({"epochs": 3}, aside) and not (folder.path / "checkpoint.pt").exists()
    assert folder.claim({"epochs": 1}, aside) and folder.record()["model"] == "first"
    assert not folder.claim({"epochs": 2}, aside) and (folder.path / "checkpoint.pt").exists()


def test_a_run_of_a_later_format_is_refused(tmp_path):
    RunFolder(tmp_path).finish({"format_version": 99})
    with pytest.raises(RuleoutError, match="upgrade"):
        RunFolder(tmp_path).record()


def test_jobs_spread_over_the_cards_before_they_share_one(tmp_path):
    def card():
        return free_card(["a", "b"], 2, tmp_path)

    with card() as first, card() as second, card() as third:
        assert (first, second, third) == (0, 1, 0)
    with card() as again:
        assert again == 0


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_a_job_that_cannot_see_its_gpu_fails():
    with pytest.raises(RuleoutError, match="cannot see one"):
        pick_device("cuda")


def test_the_scratch_copy_is_closed_and_removed(tmp_path, monkeypatch):
    (tmp_path / "0.npy").write_text("pixels")
    monkeypatch.setenv("NODE", str(tmp_path))
    with nearby([tmp_path / "0.npy"], "$NODE") as (copy,):
        assert copy.read_text() == "pixels" and copy.parent.stat().st_mode & 0o077 == 0
    assert not copy.parent.exists()


def test_an_unforeseen_error_keeps_its_message_private(tmp_path):
    files = {"input": {"manifest": "SECRET.parquet"}, "output": {}}
    context = {"private": str(tmp_path / "private"), "group": grp.getgrgid(os.getgid()).gr_name, **files}
    arguments = ["images.pack", "code", "{}", json.dumps(context), tmp_path / "pack.log"]
    job = subprocess.run([sys.executable, "-m", "ruleout.study", *arguments], capture_output=True, text=True)
    shared = job.stdout + job.stderr + (tmp_path / "pack.log").read_text()
    assert job.returncode == 1 and "FileNotFoundError" in shared and "SECRET" not in shared
    assert "SECRET" in (tmp_path / "private/pack.log").read_text()
    assert (tmp_path / "private").stat().st_mode & 0o7777 == 0o2770
