import numpy as np
import pytest
import torch

from ruleout.training.epochs import best_epoch
from ruleout.training.heads import Basis, Projected, fit_heads
from ruleout.training.store import Store
from ruleout.training.validation import mean_auc


@pytest.fixture
def features(examples, tmp_path):
    """Stores of each image row's brightness, the basis, and the projected splits."""
    stores, data = [], examples()
    for number, part in enumerate(data):
        rows = torch.arange(len(part.images))
        np.save(tmp_path / f"features{number}.npy", part.images[rows].float().mean(2).half().numpy())
        places = np.array([(0, row) for row in range(len(rows))])
        stores.append(Store([tmp_path / f"features{number}.npy"], places, torch.device("cpu")))
    basis = Basis.fit(stores[0], components=8)
    return (
        stores,
        basis,
        [Projected(basis.project(s), part.grades) for s, part in zip(stores, data, strict=True)],
    )


def test_heads_trained_together_equal_heads_trained_alone(features, recipe):
    (_, validation), basis, data = features
    recipes = [recipe(), recipe("modifier", 0.2), recipe("modifier", 0.9), recipe("three_way")]
    together = [head.on(validation) for head, _ in fit_heads(recipes, basis, *data)]
    alone = [fit_heads([one], basis, *data)[0][0].on(validation) for one in recipes]
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=1e-3)
    assert not torch.allclose(together[1], together[2], atol=1e-2)


def test_a_saved_head_works_on_raw_features_at_its_best_epoch(features, recipe):
    (_, validation), basis, data = features
    ((head, history),) = fit_heads([recipe("mask")], basis, *data)
    auc = mean_auc(head.on(validation), data[1].grades).item()
    assert auc == pytest.approx(best_epoch(history)["validation_auc"]) and auc > 0.9
