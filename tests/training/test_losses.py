from math import log

import pytest
import torch

from ruleout.tables.grades import AFFIRMED, GRADES, NEGATED, NO_MENTION
from ruleout.training.losses import METHODS, Baseline, LossSettings, Mask, Modifier, ThreeWay
from ruleout.training.targets import Targets
from ruleout.vocabulary import Certainty

LIKELY = GRADES[Certainty.LIKELY]


def targets(*grades, hedges="ignore"):
    return Targets.from_grades(torch.tensor(grades)[:, None], hedges)


def logits(*probabilities):
    return torch.tensor(probabilities).logit().view(1, -1, 1)


def loss_of(method, grade, outputs=(0.8, 0.3), noise=0.0, hedges="ignore", **settings):
    """In training, A has 1 one in 10 (w1 = 0.9, w0 = 0.1) and "no A" has 4 (w1 = 0.6, w0 = 0.4)."""
    training = targets(AFFIRMED, *[NEGATED] * 4, *[NO_MENTION] * 5)
    loss = method(training, LossSettings(torch.tensor([settings.pop("mu", 0.0)]), **settings))
    return loss(logits(*outputs), targets(grade, hedges=hedges), torch.full((1, 1, 1), noise)).item()


@pytest.mark.parametrize("method", [Baseline, Modifier])
def test_unambiguous_rows_of_table_1_take_no_modifier(method):
    assert loss_of(method, AFFIRMED, mu=0.8) == pytest.approx(-(0.9 * log(0.8) + 0.4 * log(0.7)) / 2)
    assert loss_of(method, NEGATED, mu=0.8) == pytest.approx(-(0.1 * log(0.2) + 0.6 * log(0.3)) / 2)


def test_ambiguous_row_of_table_1():
    assert loss_of(Baseline, NO_MENTION) == pytest.approx(-(0.1 * log(0.2) + 0.4 * log(0.7)) / 2)
    m = 0.8 + 0.05 * 1.5
    expected = -(m * 0.1 * log(0.2) + (1 - m) * 0.4 * log(0.7)) / 2
    assert loss_of(Modifier, NO_MENTION, mu=0.8, noise=1.5) == pytest.approx(expected)


@pytest.mark.parametrize("hedges", ["ignore", "positive", "negative", "soft"])
def test_contradiction_row_of_table_1_never_occurs(hedges):
    assert (targets(*range(6), hedges=hedges).pair.sum(1) <= 1).all()


def test_modifier_is_clipped_to_one():
    assert loss_of(Modifier, NO_MENTION, mu=0.9, noise=5.0) == pytest.approx(-0.1 * log(0.2) / 2)


def test_mask_drops_silence_from_loss_and_weights():
    assert loss_of(Mask, NO_MENTION) == 0
    assert loss_of(Mask, AFFIRMED) == pytest.approx(-(0.8 * log(0.8) + 0.8 * log(0.7)) / 2)


def test_smoothing():
    a, not_a = 0.95 * log(0.8) + 0.05 * log(0.2), 0.05 * log(0.3) + 0.95 * log(0.7)
    assert loss_of(METHODS["smoothing"], AFFIRMED) == pytest.approx(-(0.9 * a + 0.4 * not_a) / 2)


def test_asymmetric():
    assert loss_of(METHODS["asymmetric"], AFFIRMED) == pytest.approx(-(log(0.8) + 0.25**4 * log(0.75)) / 2)


def test_three_way_weighs_classes_by_rarity_and_scores_without_silence():
    weight = (1 / 5) / (1 / 1 + 1 / 4 + 1 / 5)
    assert loss_of(ThreeWay, NO_MENTION, outputs=(0.5, 0.5, 0.5)) == pytest.approx(weight * log(3) / 3)
    scores = ThreeWay.log_odds(torch.tensor([0.3, 0.1, 0.6]).log().view(1, 3, 1)).sigmoid()
    assert scores.flatten().tolist() == pytest.approx([0.75, 0.25])


def test_hedge_policies():
    present, absent = loss_of(Baseline, AFFIRMED), loss_of(Baseline, NEGATED)
    assert loss_of(Baseline, LIKELY) == 0
    assert loss_of(Baseline, LIKELY, hedges="positive") == pytest.approx(present)
    assert loss_of(Baseline, LIKELY, hedges="negative") == pytest.approx(absent)
    assert loss_of(Baseline, LIKELY, hedges="soft") == pytest.approx(0.825 * present + 0.175 * absent)


def test_ignored_hedges_do_not_count_in_class_weights():
    loss = Baseline(targets(AFFIRMED, NEGATED, LIKELY, LIKELY), LossSettings())
    assert loss.w1.flatten().tolist() == [0.5, 0.5]


@pytest.mark.parametrize("method", METHODS.values())
@pytest.mark.parametrize("grade", [NO_MENTION, LIKELY, AFFIRMED])
def test_extreme_logits_and_missing_classes_stay_finite(method, grade):
    only = targets(grade, grade)
    extreme = torch.tensor([90.0, -90.0]).view(2, 1, 1).repeat(1, method.outputs, 1).requires_grad_()
    value = method(only, LossSettings(torch.tensor([0.5])))(extreme, only, torch.zeros(2, 1, 1))
    value.backward()
    assert value.isfinite() and extreme.grad.isfinite().all()
