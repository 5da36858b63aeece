"""The measure that chooses epochs and µ."""

import torch
from torch import Tensor

from ruleout.tables.grades import AFFIRMED, NEGATED


def mean_auc(log_odds: Tensor, grades: Tensor) -> Tensor:
    """The mean AUC over all outputs, on unambiguous cases, of scores [..., image, 2, finding].

    Findings that lack a class are passed over; if all do, the result is NaN.
    """
    aucs = []
    for finding, grade in enumerate(grades.T):
        scores = torch.stack([log_odds[..., 0, finding], -log_odds[..., 1, finding]], dim=-2)
        present, absent = scores[..., grade == AFFIRMED], scores[..., grade == NEGATED].sort().values
        below = torch.searchsorted(absent, present) + torch.searchsorted(absent, present, right=True)
        aucs.append(below.double().mean(-1) / (2 * absent.shape[-1]))
    return torch.cat(aucs, dim=-1).nanmean(-1)
