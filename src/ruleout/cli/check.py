"""`ruleout check`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import reduce
from pathlib import Path

import yaml

from ruleout.errors import RuleoutError
from ruleout.study import config
from ruleout.study.plan import Study
from ruleout.vocabulary import View

_RUNS_NAMED = 4


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="*", metavar="CONFIG", help="the study's config files")
    parser.add_argument("--configfile", "--configfiles", type=Path, nargs="+", default=[], help="the same")
    parser.add_argument("--config", "-C", nargs="+", default=[], metavar="KEY=VALUE", help="as for Snakemake")


def run(arguments: Namespace) -> None:
    files = [*arguments.files, *arguments.configfile]
    study = Study(config.load(_overrides(files, arguments.config)))
    from ruleout.study.check import costs, found, reruns  # slow to import, so after the config has passed

    images = 0
    if study.downloads_dataset and not study.downloaded_openi.exists():
        _say("Data", ["Open-i will be downloaded first, so nothing can be counted yet."])
    else:
        dataset = found.read_dataset(study)
        _say("Data", found.describe(study, dataset))
        found.check_faults(study, dataset)
        images = int((~dataset.manifest["view"].isin([View.LATERAL, View.OTHER])).sum())

    options = {"--configfile": files, "--config": arguments.config}
    words = [str(word) for option, values in options.items() if values for word in (option, *values)]
    fates = reruns.runs_by_fate(
        study, reruns.outdated_data(words) if (study.results / "runs").exists() else []
    )
    _say("Runs", (f"{len(runs)} {fate}: {_some([run.name for run in runs])}" for fate, runs in fates.items()))
    if images:
        pending = [run for fate, runs in fates.items() if fate != reruns.CURRENT for run in runs]
        _say("Needs", [costs.disk(study, images), *costs.hours(study, images, pending)])


def _overrides(files: list[Path], assignments: list[str]) -> config.Settings:
    try:
        layers = [yaml.safe_load(path.read_bytes()) or {} for path in files]
        layers += [
            {key: yaml.safe_load(value)} for key, _, value in (one.partition("=") for one in assignments)
        ]
    except yaml.YAMLError as error:
        raise RuleoutError(f"The config is not valid YAML: {error}") from None
    if not all(isinstance(layer, dict) for layer in layers):
        raise RuleoutError("A config file must hold keys and values, such as `study: my-study`.")
    return reduce(config.merged, layers, {})


def _say(title: str, lines: Iterable[str]) -> None:
    print(title, *lines, sep="\n  ", flush=True)


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _RUNS_NAMED} more" if len(names) > _RUNS_NAMED else ""
    return ", ".join(names[:_RUNS_NAMED]) + more
