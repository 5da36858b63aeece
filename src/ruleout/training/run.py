"""What tells one trained model of a study from another."""

import re
from dataclasses import dataclass

NAME_PATTERN = (
    r"(?P<architecture>\w+)/(?P<method>[a-z_]+)(?:-(?P<mu>[\d.e-]+))?/"
    r"seed(?P<seed>\d+)-fold(?P<fold>\d+)-(?P<hedges>[a-z]+)"
)


@dataclass(frozen=True)
class Run:
    architecture: str
    method: str
    mu: float | None = None  # only the modifier method has one
    seed: int = 0
    fold: int = 0
    hedges: str = "ignore"

    @property
    def replicate(self) -> str:
        return f"seed{self.seed}-fold{self.fold}-{self.hedges}"

    @property
    def name(self) -> str:
        """The run's relative path, such as `dilated/modifier-0.9/seed0-fold0-ignore`."""
        method = self.method if self.mu is None else f"{self.method}-{self.mu:g}"
        return f"{self.architecture}/{method}/{self.replicate}"

    @classmethod
    def from_name(cls, name: str) -> "Run":
        match = re.fullmatch(NAME_PATTERN, name)
        if not match:
            raise ValueError(f"not the name of a run: {name}")
        architecture, method, mu, seed, fold, hedges = match.groups()
        return cls(architecture, method, float(mu) if mu else None, int(seed), int(fold), hedges)
