"""How a rule calls the package: `params: **job(...)` and `shell: COMMAND`."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ruleout.study.config import workflow_root
from ruleout.study.plan import Study

PACKAGE = Path(__file__).parents[1]
COMMAND = (
    'PYTHONPATH="$RULEOUT_PYTHONPATH" python -P -m ruleout.study '
    "{params.stage} {params.code} {params.settings:q} {params.context:q} {log:q}"
)

_study_context: dict[str, Any] = {}


def prepare_launch(study: Study) -> None:
    """Let jobs find this Python and this package, and tell them where patient data belongs.

    None of this is part of a rule's command, so moving an installation outdates nothing.
    """
    _study_context.update(private=study.private, group=study.settings["privacy"]["group"])
    os.environ["PATH"] = _joined(Path(sys.executable).parent, os.environ.get("PATH"))
    # A conda environment has not installed the checkout, and Snakemake hides PYTHONPATH itself from it.
    checkout = PACKAGE.parent if PACKAGE.parent.name == "src" else None
    os.environ["RULEOUT_PYTHONPATH"] = _joined(checkout, os.environ.get("PYTHONPATH"))


def snakemake_command() -> list[str]:
    return [sys.executable, "-m", "snakemake", f"--snakefile={workflow_root() / 'Snakefile'}"]


def job(
    stage: str,
    settings: Mapping[str, Any] | Callable[[Any], Mapping[str, Any]] | None = None,
    code: Sequence[str] | Callable[[Any], Sequence[str]] = (),
    how: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """The `params` of a rule that calls `stages.<module>.<function>`.

    The rule reruns when `settings` change, or the stage's module, or the package's files that match `code`.
    Either may be a function of the wildcards. `how` holds settings that leave the result as it is.
    """
    study_context = dict(_study_context)

    def given(value: Any, wildcards: Any) -> Any:
        return value(wildcards) if callable(value) else value

    # Snakemake does not compare a parameter that is computed from `input`, `threads` or `resources`.
    def context(wildcards: Any, input: Any, output: Any, threads: int, resources: Any) -> str:
        files = {"input": dict(input.items()), "output": dict(output.items())}
        return _json(
            {**study_context, **files, "threads": threads, "gpus": resources.get("gpu", 0), "how": how or {}}
        )

    return {
        "stage": stage,
        "stage_code": source_hash(f"study/stages/{stage.split('.')[0]}.py"),
        "code": lambda wildcards: source_hash(*given(code, wildcards)),
        "settings": lambda wildcards: _json(given(settings, wildcards) or {}),
        "context": context,
    }


@cache
def source_hash(*patterns: str) -> str:
    """A hash of the contents of the package's files that match the glob patterns."""
    files = {file for pattern in patterns for file in PACKAGE.glob(pattern) if file.is_file()}
    digest = hashlib.sha256()
    for file in sorted(files):
        if "__pycache__" not in file.parts:
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _json(value: object) -> str:
    return json.dumps(value, default=str, sort_keys=True)


def _joined(*folders: Path | str | None) -> str:
    return os.pathsep.join(str(folder) for folder in folders if folder)
