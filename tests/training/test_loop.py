import subprocess
import sys
from itertools import count

import pytest
import torch
from sklearn.metrics import roc_auc_score

from ruleout.errors import RuleoutError
from ruleout.tables.grades import AFFIRMED, NEGATED
from ruleout.training.epochs import best_epoch
from ruleout.training.inference import apply_in_batches
from ruleout.training.loop import fit, initial_model
from ruleout.training.model_files import load_weights
from ruleout.training.step import Acceleration
from ruleout.training.validation import mean_auc

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture
def train(tmp_path):
    numbers = count()

    def run(recipe, data, checkpoint=None, speed=None, **options):
        model = initial_model(recipe)
        checkpoint = checkpoint or tmp_path / f"{next(numbers)}/checkpoint.pt"
        history = fit(model, recipe, *data, checkpoint, speed or Acceleration(), **options)
        return apply_in_batches(model.eval(), data[1].images), history

    return run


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
    def break_in_third_epoch(batches, history):
        yield batches[0]
        if len(history) == 2:
            raise KeyboardInterrupt
        yield from batches[1:]

    run, checkpoint = recipe("modifier", 0.5, epochs=4), tmp_path / "checkpoint.pt"
    with pytest.raises(KeyboardInterrupt):
        train(run, examples(), checkpoint, progress=break_in_third_epoch)
    started = []
    resumed = train(
        run, examples(), checkpoint, progress=lambda batches, done: started.append(len(done)) or batches
    )
    unbroken = train(run, examples())
    assert started == [2, 3]
    assert torch.equal(resumed[0], unbroken[0])
    assert [epoch["loss"] for epoch in resumed[1]] == [epoch["loss"] for epoch in unbroken[1]]


@pytest.mark.parametrize("bf16", [False, True])
def test_the_best_epoch_is_kept_and_has_learnt(train, recipe, examples, bf16):
    data = examples()
    logits, history = train(recipe(epochs=8), data, speed=Acceleration(bf16))
    assert mean_auc(logits, data[1].grades) == max(epoch["validation_auc"] for epoch in history) > 0.9


def test_without_any_validation_auc_the_last_epoch_is_kept(train, recipe, examples):
    assert best_epoch(train(recipe(), examples(silent=1))[1])["epoch"] == 3


def test_a_loss_that_is_not_finite_fails(train, recipe, examples):
    with pytest.raises(RuleoutError, match="not finite"):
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


@needs_gpu
def test_cuda_graphs_train_like_eager_steps(train, recipe, examples):
    run = recipe("modifier", 0.8, learning_rate=1e-3)
    run.network.update(spatial_dropout=0, noise=0, dropout=0)
    eager, graphed = (
        train(run, examples(device="cuda"), speed=Acceleration(bf16=False, cuda_graphs=graphs))[1]
        for graphs in (False, True)
    )
    assert [epoch["loss"] for epoch in graphed] == pytest.approx([epoch["loss"] for epoch in eager], rel=0.02)
