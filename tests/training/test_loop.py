import subprocess
import sys

import pytest
import torch
from sklearn.metrics import roc_auc_score

from ruleout.errors import RuleoutError
from ruleout.tables.grades import AFFIRMED, NEGATED
from ruleout.training.epochs import best_epoch
from ruleout.training.learner import initial_model
from ruleout.training.model_files import load_weights
from ruleout.training.step import Acceleration
from ruleout.training.validation import mean_auc


def test_a_seed_decides_the_predictions(train, recipe, examples):
    first, again, other = (train(recipe("modifier", 0.8, seed), examples())[0] for seed in (0, 0, 1))
    assert torch.equal(first, again)
    assert not torch.equal(first, other)


def test_modifiers_disturb_no_other_random_stream(train, recipe, examples):
    data = examples(silent=0)
    assert torch.equal(train(recipe(), data)[0], train(recipe("modifier", 0.8), data)[0])


def test_methods_start_from_the_same_weights(recipe):
    two, three = initial_model(recipe()), initial_model(recipe("three_way"))
    torch.testing.assert_close(two.body.state_dict(), three.body.state_dict(), rtol=0, atol=0)
    assert torch.equal(two.weight, three.weight[:2])


def test_a_run_broken_in_mid_epoch_ends_as_an_unbroken_one(train, recipe, examples, tmp_path):
    def break_in_third_epoch(batches, done):
        yield batches[0]
        if done == 2:
            raise KeyboardInterrupt
        yield from batches[1:]

    run, checkpoint = recipe("modifier", 0.5, epochs=4), tmp_path / "checkpoint.pt"
    with pytest.raises(KeyboardInterrupt):
        train(run, examples(), checkpoint, progress=break_in_third_epoch)
    started = []
    resumed = train(
        run, examples(), checkpoint, progress=lambda batches, done: started.append(done) or batches
    )
    unbroken = train(run, examples())
    assert started == [2, 3]
    assert torch.equal(resumed[0], unbroken[0])
    assert [epoch["loss"] for epoch in resumed[1]] == [epoch["loss"] for epoch in unbroken[1]]


@pytest.mark.parametrize("bf16", [False, True])
def test_the_best_epoch_is_kept_and_has_learnt(train, recipe, examples, bf16):
    data = examples()
    logits, history = train(recipe(epochs=8), data, speed=Acceleration(bf16))
    best = max(epoch["validation_auc"] for epoch in history)
    assert best > 0.9 and mean_auc(logits, data[1].grades) == pytest.approx(best, abs=0.01 * bf16)


def test_without_any_validation_auc_the_last_epoch_is_kept(train, recipe, examples):
    assert best_epoch(train(recipe(), examples(silent=1))[1])["epoch"] == 3


def test_a_loss_that_is_not_finite_fails(train, recipe, examples):
    with pytest.raises(RuleoutError, match=r"tiny/baseline/.* is not finite"):
        train(recipe(learning_rate=1e30), examples())


def test_validation_auc_is_scikit_learns():
    generator = torch.Generator().manual_seed(0)
    grades, scores = (
        torch.randint(6, (200, 2), generator=generator),
        torch.randint(9, (200, 2, 2), generator=generator),
    )
    expected = [
        roc_auc_score(grades[known, f] == wanted, scores[known, output, f])
        for f in range(2)
        for known in [(grades[:, f] == AFFIRMED) | (grades[:, f] == NEGATED)]
        for output, wanted in enumerate([AFFIRMED, NEGATED])
    ]
    assert mean_auc(scores.float(), grades).item() == pytest.approx(sum(expected) / 4)


def test_weights_with_pickled_objects_are_refused(tmp_path):
    torch.save({"weight": Acceleration()}, tmp_path / "weights.pt")
    with pytest.raises(RuleoutError, match="tensors"):
        load_weights(tmp_path)


def test_training_imports_nothing_that_a_gpu_node_lacks():
    absent = ["spacy", "pydicom", "snakemake", "PIL", "yaml", "transformers", "matplotlib"]
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({absent})); from ruleout.training import heads, loop"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
