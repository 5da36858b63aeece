from pathlib import Path

from ruleout.study import resources as needs
from ruleout.study.config import load_or_exit
from ruleout.study.launch import COMMAND, job, prepare_launch
from ruleout.study.plan import Study
from ruleout.training.run import Run

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parents[1]
ENVIRONMENT = ROOT / "envs/ruleout.yaml"

config.update(load_or_exit(config, ROOT))
study = Study(config)
prepare_launch(study)


wildcard_constraints:
    shard=r"\d+",
    architecture=r"\w+",
    method=r"[a-z_]+(-[\d.e-]+)?",
    replicate=r"seed\d+-fold\d+-[a-z]+",


onstart:
    needs.limit_local_memory(workflow)
