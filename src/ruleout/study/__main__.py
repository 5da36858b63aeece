"""Runs one job of the workflow. `launch.COMMAND` gives the arguments.

A job's log can be shared. Whatever might quote patient data, such as a library's warning or the message of an
unforeseen error, goes to a second log under private/.
"""

import json
import logging
import sys
import time
import traceback
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from ruleout.errors import RuleoutError
from ruleout.study.job import Job
from ruleout.study.privacy import close_to_others

log = logging.getLogger("ruleout")


def main(stage: str, code: str, settings: str, context: str, log_file: str) -> int:
    given = json.loads(context)
    private = Path(given.pop("private"))
    close_to_others(private, given.pop("group"))
    private_log = private / Path(log_file).relative_to(private.parent)
    _start_logs(Path(log_file), private_log)
    job = Job(
        _paths(given.pop("input")), _paths(given.pop("output")), json.loads(settings), private, code, **given
    )
    module, function = stage.split(".")
    start = time.perf_counter()
    try:
        getattr(import_module(f"ruleout.study.stages.{module}"), function)(job)
    except RuleoutError as error:
        log.error("%s", error)
        return 1
    except Exception as error:
        logging.getLogger().exception("%s failed", stage)
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s%s. Its message is in %s.", frames, type(error).__name__, private_log)
        return 1
    log.info("%s finished in %.1f s", stage, time.perf_counter() - start)
    return 0


def _start_logs(shared: Path, private: Path) -> None:
    private.parent.mkdir(parents=True, exist_ok=True)
    logging.basicConfig(handlers=[logging.FileHandler(private, delay=True, encoding="utf-8")])
    logging.captureWarnings(True)
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    terminal.setFormatter(logging.Formatter("ruleout: %(message)s"))
    log.handlers = [logging.FileHandler(shared, encoding="utf-8"), terminal]
    log.setLevel(logging.INFO)
    log.propagate = False


def _paths(files: dict[str, str | list[str]]) -> SimpleNamespace:
    return SimpleNamespace(
        **{
            name: Path(file) if isinstance(file, str) else list(map(Path, file))
            for name, file in files.items()
        }
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
