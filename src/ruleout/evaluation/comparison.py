"""The primary measure: each method's paired difference in mean test AUC from the controls."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ruleout.evaluation.auc import Estimate
from ruleout.evaluation.bootstrap import Bootstrap, holm, p_value
from ruleout.evaluation.outcomes import COMPLEMENT, Arm

CONTROLS = (COMPLEMENT, "mask", "baseline")
BETTER, WORSE, UNCLEAR = "better", "worse", "no clear difference"


def compare(means: Mapping[Arm, Estimate], bootstrap: Bootstrap) -> pd.DataFrame:
    """Holm's correction runs over the methods that meet one control, in one architecture and policy."""
    families = []
    for control in (arm for arm in means if arm.method in CONTROLS):
        rows = []
        for arm, estimate in means.items():
            if arm != control and (arm.architecture, arm.hedges) == (control.architecture, control.hedges):
                draws = estimate.draws - means[control].draws
                difference = {
                    "difference": estimate.auc - means[control].auc,
                    **bootstrap.interval(draws, -1),
                }
                rows.append({**arm.columns, "control": control.method, **difference, "p": p_value(draws)})
        family = pd.DataFrame(rows)
        family["p_holm"] = holm(family["p"].to_numpy())
        clear = family["p_holm"] < 1 - bootstrap.confidence
        family["verdict"] = np.where(clear, np.where(family["difference"] > 0, BETTER, WORSE), UNCLEAR)
        families.append(family)
    return pd.concat(families, ignore_index=True) if families else pd.DataFrame()
