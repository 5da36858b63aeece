from itertools import count
from pathlib import Path

import numpy as np
import pytest
import torch
import yaml

from ruleout.tables.grades import AFFIRMED, NEGATED, NO_MENTION
from ruleout.training.inference import apply_in_batches
from ruleout.training.learner import Learner, initial_model
from ruleout.training.loop import Examples, fit
from ruleout.training.recipe import Recipe
from ruleout.training.run import Run
from ruleout.training.step import Acceleration
from ruleout.training.store import Store


@pytest.fixture
def settings():
    """Read plainly, so that these tests run on a GPU node that lacks the workflow's packages."""
    return yaml.safe_load((Path(__file__).parents[2] / "config.yaml").read_bytes())


@pytest.fixture
def recipe(settings):
    def make(method="baseline", mu=None, seed=0, kind="dilated", **training):
        quick = {"epochs": 3, "batch_size": 16, "learning_rate": 0.01, "components": 8}
        training = {**settings["training"], **quick, **training}
        network = {**settings["networks"]["dilated"], **settings["networks"][f"{kind}_slim"], "size": 32}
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


@pytest.fixture
def train_together(tmp_path):
    """Gives each run's validation logits and history."""
    numbers = count()

    def run(recipes, data, checkpoints=None, speed=None, **options):
        checkpoints = checkpoints or [tmp_path / f"{next(numbers)}/checkpoint.pt" for _ in recipes]
        learners = [
            Learner(initial_model(recipe), recipe, data[0].images.device, checkpoint)
            for recipe, checkpoint in zip(recipes, checkpoints, strict=True)
        ]
        fit(learners, *data, speed or Acceleration(), **options)
        for learner in learners:
            learner.model.eval().load_state_dict(learner.best)
        return [(apply_in_batches(each.model, data[1].images), each.history) for each in learners]

    return run


@pytest.fixture
def train(train_together):
    def run(recipe, data, checkpoint=None, **options):
        return train_together([recipe], data, checkpoint and [checkpoint], **options)[0]

    return run
