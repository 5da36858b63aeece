import re

import pytest
import yaml

from ruleout.errors import RuleoutError
from ruleout.study.config import load, merged, workflow_root
from ruleout.study.plan import Study
from ruleout.training.losses import METHODS
from ruleout.training.run import Run
from ruleout.training.targets import HEDGE_POLICIES


def test_a_name_and_paths_give_the_papers_protocol(tmp_path):
    settings = load({"study": "mine", "dataset": {"kind": "mimic", "path": str(tmp_path)}})
    augmentation = {"probability": 0.8, "degrees": 10, "shift": 0.1, "zoom": 0.05}
    assert settings["training"] == {
        "epochs": 20,
        "batch_size": 64,
        "learning_rate": 1e-4,
        "augmentation": augmentation,
    }
    study = Study(settings)
    assert {name: network["size"] for name, network in study.networks.items()} == {
        "dilated": 128,
        "densenet201": 224,
    }
    assert [run.mu for run in study.runs_of("dilated")] == [None, *(step / 10 for step in range(1, 10))]
    assert settings["loss"]["modifier"]["sigma"] == 0.05 and study.networks["densenet201"]["weights"] is None


def test_the_user_overrides_the_demos_reductions():
    settings = load({"training": {"epochs": 1}})
    assert (settings["training"]["epochs"], settings["architectures"][0]) == (1, "dilated_slim")


def test_values_as_people_type_them():
    typed = yaml.safe_load(
        "{study: 2024, mu: 0.9, training: {learning_rate: 1e-3, epochs: '2'},"
        " compute: {bf16: 'False'}, labels: }"
    )
    settings = load(typed)
    assert (settings["study"], settings["mu"], settings["compute"]["bf16"]) == ("2024", [0.9], False)
    assert (settings["training"]["learning_rate"], settings["training"]["epochs"]) == (0.001, 2)


@pytest.mark.parametrize(
    ("overrides", "named"),
    [
        ("trainig: {}", "'trainig'. Did you mean 'training'"),
        ("training: {epoch: 2}", "'training.epoch'"),
        ("training: {epochs: many}", "'training.epochs'"),
        ("training: 3", "'training'"),
        ("mu: [1.5]", "'mu'"),
        ("findings: [pneumotorax]", "'pneumotorax'. Did you mean 'pneumothorax'"),
        ("architectures: [densenet]", "'densenet'"),
        ("methods: [masked]", "'masked'"),
        ("networks: {dilated: {blocks: [1]}}", "'networks.dilated'"),
        ("networks: {mine: {size: 64}}", "networks.mine.kind"),
        ("networks: {densenet201: {weights: /no/such/folder}}", "/no/such/folder"),
        ("loss: {modifier: {fixed_mu: {nodule: 0.5}}}", "'nodule'"),
        ("labels: {corrections: nowhere.csv}", "nowhere.csv"),
        ("labels: {engine: negspaci}", "negspaci"),
        ("dataset: {kind: mimik}", "'mimik'"),
        ("dataset: {path: .}", "'dataset.path'"),
        ("dataset: {kind: openi}", "name your study"),
        ("{study: s, dataset: {kind: mimic, path: nowhere}}", "nowhere"),
        ("{study: s, dataset: {kind: mimic}}", "'path'"),
        ("study: ../outside", "'study'"),
        ("trained_study: unfinished", "'unfinished'"),
        ("privacy: {group: no-such-group}", "no-such-group"),
    ],
)
def test_a_mistake_is_named(overrides, named):
    with pytest.raises(RuleoutError, match=re.escape(named)):
        load(yaml.safe_load(overrides))


def test_every_method_and_policy_can_be_configured_and_named():
    runs = Study(load({"methods": list(METHODS), "hedges": list(HEDGE_POLICIES), "mu": [0, 0.85, 1]})).runs
    assert {run.method for run in runs} == set(METHODS)
    assert [Run.from_name(run.name) for run in runs] == runs


@pytest.mark.parametrize("name", ["paper", "own-data", "openi", "openi-frozen"])
def test_example_studies_need_only_their_paths(name, tmp_path):
    example = yaml.safe_load((workflow_root() / f"workflow/studies/{name}.yaml").read_text())
    paths = {key: str(tmp_path) for key in example["dataset"] if key != "kind"}
    assert load(merged(example, {"dataset": paths}))["study"] == name


def test_the_conda_environment_pins_the_same_versions():
    environment = yaml.safe_load((workflow_root() / "envs/ruleout.yaml").read_text())
    assert set(environment["dependencies"][-1]["pip"]) <= set(
        (workflow_root() / "envs/requirements.txt").read_text().split()
    )
