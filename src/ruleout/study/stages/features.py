"""A frozen backbone's features, computed once for each frontal image and stored like the pixels."""

import numpy as np

from ruleout.files import atomic, write_text
from ruleout.study.devices import device_for
from ruleout.study.job import Job
from ruleout.study.progress import bar
from ruleout.tables.schemas import PACKED
from ruleout.training.backbone import Backbone
from ruleout.training.inference import apply_in_batches
from ruleout.training.store import Store
from ruleout.vocabulary import FRONTAL_VIEWS

_ROWS_AT_ONCE = 256


def extract(job: Job) -> None:
    with device_for(job) as device:
        backbone = Backbone.on(device, job.input.weights, job.settings["layers"], job.how["bf16"])
        for shard, index, path in zip(job.input.shards, job.input.packed, job.output.features, strict=True):
            packed = PACKED.read(index).dropna(subset="row")
            frontal = packed.loc[packed["view"].isin(FRONTAL_VIEWS), "row"].to_numpy(int)
            with atomic(path) as scratch:
                features = np.lib.format.open_memmap(scratch, "w+", np.float16, (len(packed), backbone.width))
                for start in bar(range(0, len(frontal), _ROWS_AT_ONCE), f"features of shard {path.stem}"):
                    rows = frontal[start : start + _ROWS_AT_ONCE]
                    images = Store([shard], np.stack([np.zeros_like(rows), rows], axis=1), device)
                    features[rows] = apply_in_batches(backbone, images).numpy()
                features.flush()
    write_text(job.output.precision, backbone.precision)
