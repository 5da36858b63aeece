"""From labels to what a loss is asked to fit."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ruleout.tables.grades import GRADES, NO_MENTION
from ruleout.vocabulary import Certainty

# A hedged finding's probability under each policy. Soft values are the middles of the scale's bands.
HEDGE_POLICIES: dict[str, dict[Certainty, float]] = {
    "ignore": {},
    "positive": {Certainty.LIKELY: 1, Certainty.MAY_REPRESENT: 1, Certainty.UNLIKELY: 1},
    "negative": {Certainty.LIKELY: 0, Certainty.MAY_REPRESENT: 0, Certainty.UNLIKELY: 0},
    "soft": {Certainty.LIKELY: 0.825, Certainty.MAY_REPRESENT: 0.5, Certainty.UNLIKELY: 0.15},
}


@dataclass(frozen=True)
class Targets:
    """Tensors of shape [image, output, finding]; the outputs are A and "no A"."""

    pair: Tensor  # (1,0) affirmed, (0,1) negated, (0,0) not mentioned
    silent: Tensor  # 1 for a (0,0) pair; one output wide
    counted: Tensor  # 0 for a hedge that the loss leaves out; one output wide

    @classmethod
    def from_grades(cls, grades: Tensor, hedges: str) -> "Targets":
        probability = {Certainty.DEFINITE: 1.0, Certainty.DENIAL: 0.0, **HEDGE_POLICIES[hedges]}
        by_grade = torch.zeros(len(GRADES) + 1, 4, device=grades.device)
        by_grade[NO_MENTION] = torch.tensor([0, 0, 1, 1])
        for certainty, p in probability.items():
            by_grade[GRADES[certainty]] = torch.tensor([p, 1 - p, 0, 1])
        return cls(*by_grade[grades.long()].transpose(1, 2).split([2, 1, 1], dim=1))

    def __getitem__(self, rows: Tensor) -> "Targets":
        return Targets(self.pair[rows], self.silent[rows], self.counted[rows])
