"""A language's data files, with the user's additions merged in."""

from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

import yaml

from ruleout.errors import RuleoutError, unknown

LANGUAGES = Path(__file__).parent / "languages"
_USER_SCHEMA = Path(__file__).parent / "lexicon.schema.yaml"

Data = dict[str, Any]


def languages() -> list[str]:
    return sorted(path.parent.name for path in LANGUAGES.glob("*/language.yaml"))


def finding_names(language: str = "en", extra: Path | None = None) -> list[str]:
    return list(load_lexicon(language, extra)["findings"])


@cache
def language_file(language: str, name: str) -> Data:
    if language not in languages():
        raise unknown("language", language, languages())
    return _read_yaml(LANGUAGES / language / f"{name}.yaml")


def load_lexicon(language: str = "en", extra: Path | None = None) -> Data:
    """lexicon.yaml and cues.yaml as one mapping. The user's cues stay apart, because they take precedence."""
    data = _merged(language_file(language, "lexicon"), language_file(language, "cues"))
    if extra is not None:
        additions = _read_additions(Path(extra))
        data["user_cues"] = {key: additions.pop(key) for key in ("cues", "false_cues") if key in additions}
        data = _merged(data, additions)
    _check_references(data)
    return data


def children_first(findings: Data) -> list[str]:
    order: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(findings, ()))
    for name, finding in findings.items():
        if "parent" in finding:
            order.add(finding["parent"], name)
    try:
        return list(order.static_order())
    except CycleError as error:
        raise RuleoutError(f"Findings are their own parents: {' -> '.join(error.args[1])}.") from None


class _StringLoader(yaml.CBaseLoader):
    """Keeps every scalar a string, so that the cue `no` is no boolean, and refuses a repeated key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' stands twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def _read_yaml(path: Path) -> Data:
    try:
        return yaml.load(path.read_bytes(), _StringLoader) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise RuleoutError(f"{path}, line {line}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise RuleoutError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def _read_additions(path: Path) -> Data:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    if not path.is_file():
        raise RuleoutError(f"The lexicon file {path} does not exist.")
    additions = _without_blanks(_read_yaml(path))
    validator = Draft202012Validator(yaml.safe_load(_USER_SCHEMA.read_bytes()))
    if error := best_match(validator.iter_errors(additions)):
        place = ".".join(map(str, error.absolute_path)) or "the top level"
        raise RuleoutError(f"{path}, at {place}: {error.message}.")
    return additions


def _without_blanks(value: Any) -> Any:
    """A key is left blank when all the suggestions under it have been struck."""
    if not isinstance(value, dict):
        return value
    return {key: _without_blanks(item) for key, item in value.items() if item != ""}


def _merged(base: Any, additions: Any) -> Any:
    if isinstance(base, dict):
        return base | {key: _merged(base.get(key), value) for key, value in additions.items()}
    return base + additions if isinstance(base, list) else additions


def _check_references(data: Data) -> None:
    findings, sites = data["findings"], data.get("sites", {})
    parents = {finding.get("parent") for finding in findings.values()}
    for name, finding in (findings | data.get("general_statements", {})).items():
        if not (finding.get("terms") or finding.get("in") or finding.get("denied_in") or name in parents):
            raise RuleoutError(f"The finding '{name}' has no terms.")
        for other in [finding.get("parent", name), *finding.get("denies", ())]:
            if other != name and other not in findings:
                raise unknown("finding", other, findings)
        for site in (
            site for key in ("not_in", "unless_in", "in", "denied_in") for site in finding.get(key, ())
        ):
            if site not in sites:
                raise unknown("site", site, sites)
    children_first(findings)
