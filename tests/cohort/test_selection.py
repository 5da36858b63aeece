from pathlib import Path

import pandas as pd
import pytest

from ruleout.cohort.build import drop_leaking_images
from ruleout.cohort.selection import Selection
from ruleout.datasets import FILE_MISSING
from ruleout.errors import RuleoutError
from ruleout.tables.schemas import PACKED


def selection(views, excluded=()):
    ids = [f"secret{number:03}" for number in range(len(views))]
    return Selection(pd.DataFrame({"image_id": ids, "report_id": ids, "view": views}), excluded)


def missing(count):
    return pd.DataFrame(
        {"kind": "image", "id": [f"gone{n}" for n in range(count)], "reason": FILE_MISSING, "fault": True}
    )


def test_every_image_is_kept_or_has_a_reason():
    chosen = selection(["pa", "lateral", "unknown", "unknown", "ap"])
    packed = {
        "image_id": ["secret000", "secret002", "secret003", "secret004"],
        "row": [0, 1, 2, None],
        "view": ["pa", "frontal", "unknown", "ap"],
        "reason": [None, None, None, "unreadable"],
        "fault": [False, False, False, True],
    }
    chosen.keep_packed_frontals([PACKED.conform(pd.DataFrame(packed)).to_pandas()])
    assert list(chosen.images["image_id"]) == ["secret000", "secret002"]
    counts = chosen.counts().set_index("reason")["fault"].to_dict()
    assert counts == {"lateral view": False, "view is unsure": False, "unreadable": True}


def test_faults_past_the_share_fail_unless_the_download_is_partial():
    selection(["pa"] * 99, [missing(1)]).check_faults(0.01, False, Path("list"))
    selection(["pa"] * 98, [missing(50)]).check_faults(0.01, True, Path("list"))
    with pytest.raises(RuleoutError, match=r"2 of 100 images .* dataset\.partial") as error:
        selection(["pa"] * 98, [missing(2)]).check_faults(0.01, False, Path("list"))
    assert "gone" not in str(error.value)


def test_copies_of_an_image_leak_only_across_splits():
    chosen = selection(["pa"] * 5)
    chosen.images["pixel_hash"] = list("aabbc")
    assert drop_leaking_images(chosen, pd.DataFrame({0: ["train", "train", "train", "test", "test"]})) == 2
    assert list(chosen.images["pixel_hash"]) == list("aac")
