"""A study's settings: the user's, laid over the defaults, and checked before any job starts."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from ruleout.errors import RuleoutError, unknown
from ruleout.study.validation import checked, existing_path
from ruleout.text.lexicon import finding_names

Settings = dict[str, Any]

BUILT_IN_ENGINES = ("rules", "negspacy")
# What a study that scores another's runs takes over from it.
_INHERITED = ("findings", "architectures", "methods", "mu", "seeds", "hedges", "networks")


def workflow_root() -> Path:
    """The folder of the Snakefile: inside an installed package, or at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parents[1]


def study_folder(name: str) -> Path:
    """A finished study, given by its name or its folder."""
    folder = Path(name).expanduser() if "/" in name else Path("results", name)
    if not (folder / "config.json").exists():
        raise RuleoutError(f"'{name}' is not a finished study: {folder / 'config.json'} does not exist.")
    return folder


def merged(base: Mapping[str, Any], overrides: Mapping[str, Any]) -> Settings:
    """Blocks merge key by key, and an empty block changes nothing; lists and values are replaced."""
    result = dict(base)
    for key, value in overrides.items():
        if isinstance(base.get(key), Mapping) and isinstance(value, Mapping | None):
            value = merged(base[key], value or {})
        result[key] = value
    return result


def load(overrides: Mapping[str, Any], root: Path | None = None) -> Settings:
    root = root or workflow_root()
    schemas = {path.name.split(".")[0]: _read(path) for path in (root / "workflow/schemas").glob("*.yaml")}
    kinds = schemas["config"]["$defs"]
    defaults = _read(root / "config.yaml")
    settings = _layered(defaults, overrides)
    settings = checked(settings, schemas["config"])
    datasets = {"simulated": kinds["simulated"], **schemas["dataset"]["$defs"]}
    settings["dataset"] = _checked_by_kind(settings["dataset"], datasets, "dataset")
    if "certainty" in schemas:
        settings["certainty"] = checked(settings["certainty"], schemas["certainty"], "certainty")
    if settings["trained_study"]:
        _inherit(settings)
    else:
        _complete_networks(settings, defaults["networks"], kinds)
    _check_labels(settings)
    _check_choices(settings)
    return settings


def load_or_exit(overrides: Mapping[str, Any], root: Path) -> Settings:
    """For the Snakefile, where an exception would bury the message under a traceback."""
    try:
        return load(overrides, root)
    except RuleoutError as error:
        sys.exit(f"ruleout: {error}")


def _read(path: Path) -> Settings:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def _layered(defaults: Settings, overrides: Mapping[str, Any]) -> Settings:
    plain = merged(defaults, overrides)
    simulated = isinstance(plain["dataset"], Mapping) and plain["dataset"].get("kind") == "simulated"
    settings = merged(merged(defaults, plain["demo"]), overrides) if simulated else plain
    del settings["demo"]
    return settings


def _checked_by_kind(block: Settings, schemas: Settings, key: str) -> Settings:
    kinds = [name for name, schema in schemas.items() if "kind" in schema.get("properties", {})]
    if block.get("kind") not in kinds:
        raise unknown(f"{key}.kind", str(block.get("kind")), kinds)
    return checked(block, schemas[block["kind"]], key)


def _complete_networks(settings: Settings, defaults: Settings, schemas: Settings) -> None:
    first_of_kind = {network["kind"]: network for network in reversed(defaults.values())}
    schemas = {kind: schemas[kind] for kind in first_of_kind}
    for name, given in settings["networks"].items():
        key = f"networks.{name}"
        network = _checked_by_kind({**first_of_kind.get(given.get("kind"), {}), **given}, schemas, key)
        if "widths" in network and len(network["widths"]) != len(network["blocks"]):
            raise RuleoutError(f"Config key '{key}': `widths` and `blocks` need one number for each stage.")
        if network["size"] < 2 ** (len(network.get("blocks", [])) + 2):
            raise RuleoutError(f"Config key '{key}.size': too small for so many stages, which each halve it.")
        settings["networks"][name] = network


def _inherit(settings: Settings) -> None:
    trained = json.loads((study_folder(settings["trained_study"]) / "config.json").read_bytes())
    if study_folder(settings["trained_study"]).resolve() == Path("results", settings["study"]).resolve():
        raise RuleoutError("Config key 'study': give this study another name than its `trained_study`.")
    settings.update({key: trained[key] for key in _INHERITED})
    settings["cohort"]["folds"] = trained["cohort"]["folds"]


def _check_labels(settings: Settings) -> None:
    labels = settings["labels"]
    if labels["engine"] not in BUILT_IN_ENGINES:
        labels["engine"] = existing_path(labels["engine"], "labels.engine")
    known = finding_names(labels["language"], Path(labels["lexicon"]) if labels["lexicon"] else None)
    for finding in settings["findings"]:
        if finding not in known:
            raise unknown("finding", finding, known)
    for finding in settings["loss"]["modifier"]["fixed_mu"]:
        if finding not in settings["findings"]:
            raise unknown("finding in loss.modifier.fixed_mu", finding, settings["findings"])


def _check_choices(settings: Settings) -> None:
    if settings["dataset"]["kind"] != "simulated" and settings["study"] == "demo":
        raise RuleoutError("Config key 'study': name your study. 'demo' is kept for the simulated data set.")
    if settings["study"] == "published":
        raise RuleoutError("Config key 'study': 'published' is kept for results under version control.")
    for architecture in settings["architectures"]:
        if architecture not in settings["networks"]:
            raise unknown("architecture", architecture, settings["networks"])
    if settings["cohort"]["split"] == "official" and settings["cohort"]["folds"] > 1:
        raise RuleoutError("Config key 'cohort.folds': the official split has only one fold.")
    if group := settings["privacy"]["group"]:
        import grp  # Unix only

        try:
            grp.getgrnam(group)
        except KeyError:
            raise RuleoutError(f"Config key 'privacy.group': this machine has no group '{group}'.") from None
