import numpy as np
import pytest
import torch

from ruleout.study.config import load
from ruleout.tables.grades import AFFIRMED, NEGATED, NO_MENTION
from ruleout.training.loop import Examples
from ruleout.training.recipe import Recipe
from ruleout.training.run import Run
from ruleout.training.store import Store


@pytest.fixture
def recipe():
    settings = load({})

    def make(method="baseline", mu=None, seed=0, **training):
        training = {**settings["training"], "epochs": 3, "batch_size": 16, "components": 8, **training}
        network = {**settings["networks"]["dilated_slim"], "size": 32}
        return Recipe(
            Run("tiny", method, mu, seed), ["a", "b"], network, training, settings["loss"].get(method, {})
        )

    return make


@pytest.fixture
def examples(tmp_path):
    """Training and validation images, in which finding a brightens the top and b the bottom."""

    def make(silent=0.3, device="cpu", count=120):
        random = np.random.default_rng(0)
        present = random.random((count, 2)) < 0.4
        pixels = (
            random.integers(100, size=(count, 32, 32)) + (present * [120, 50]).repeat(16, axis=1)[:, :, None]
        )
        grades = np.where(
            random.random(present.shape) < silent, NO_MENTION, np.where(present, AFFIRMED, NEGATED)
        )
        shards = [tmp_path / f"{number}.npy" for number in range(2)]
        for number, shard in enumerate(shards):
            np.save(shard, pixels[number::2].astype(np.uint8))
        places = np.array([(row % 2, row // 2) for row in range(count)])
        parts = slice(None, -30), slice(-30, None)
        return [
            Examples(Store(shards, places[p], torch.device(device)), torch.tensor(grades[p])) for p in parts
        ]

    return make
