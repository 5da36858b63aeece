"""Who comes for a radiograph, why, and what they really have."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

import numpy as np

from ruleout.vocabulary import View

FINDINGS = ("consolidation", "pneumothorax", "pulmonary_edema", "pleural_effusion", "cardiomegaly")


class Context(StrEnum):
    ROUTINE = "routine"
    FEVER = "fever"
    DYSPNEA = "dyspnea"
    TRAUMA = "trauma"
    LINE = "line"  # a check of a central line, which the image shows


@dataclass(frozen=True)
class Setting:
    """A clinical context. The tuples are in the order of FINDINGS."""

    share: float
    portable: float  # the chance of a bedside AP image
    prevalence: tuple[float, ...]
    denial: tuple[float, ...]  # the chance that the report says so if the finding is absent


SETTINGS = {
    Context.ROUTINE: Setting(0.22, 0.05, (0.18, 0.20, 0.20, 0.10, 0.15), (0.32, 0.64, 0.06, 0.55, 0.65)),
    Context.FEVER: Setting(0.22, 0.25, (0.52, 0.20, 0.26, 0.22, 0.16), (0.85, 0.64, 0.08, 0.65, 0.45)),
    Context.DYSPNEA: Setting(0.22, 0.45, (0.30, 0.28, 0.56, 0.34, 0.40), (0.36, 0.72, 0.55, 0.75, 0.70)),
    Context.TRAUMA: Setting(0.14, 0.60, (0.28, 0.54, 0.20, 0.18, 0.12), (0.20, 0.97, 0.04, 0.60, 0.30)),
    Context.LINE: Setting(0.20, 0.95, (0.34, 0.48, 0.38, 0.24, 0.24), (0.10, 0.97, 0.10, 0.35, 0.20)),
}

# Skin folds, overlying shadows, a shallow breath: what is harmless may look like a faint lesion.
_LOOKALIKE_RATE = 0.3
_LOOKALIKE_SEVERITY = 0.35  # at most


class Stream(IntEnum):
    """Each part of the simulation draws from its own stream, so that changing one leaves the others alone."""

    PERSON = 0
    ANATOMY = 1
    ILLNESS = 2
    FRONTAL = 3
    LATERAL = 4
    READING = 5
    WORDING = 6


@dataclass(frozen=True)
class Lesion:
    severity: float  # uniform from 0, barely there, to 1
    side: str  # the patient's "left" or "right"
    zone: str  # "upper", "mid" or "lower"


@dataclass(frozen=True)
class Study:
    seed: int
    patient: int
    visit: int
    sex: str
    age: int
    context: Context
    view: View
    has_lateral: bool
    lesions: dict[str, Lesion]
    lookalikes: dict[str, Lesion]  # drawn like lesions, though the finding is absent

    @property
    def patient_id(self) -> str:
        return f"sim{self.patient:06d}"

    @property
    def report_id(self) -> str:
        return f"{self.patient_id}-{self.visit + 1}"

    def random(self, stream: Stream) -> np.random.Generator:
        visit = 0 if stream is Stream.ANATOMY else self.visit  # a patient keeps their build
        return np.random.default_rng([self.seed, self.patient, visit, stream])


def studies_of(patient: int, seed: int) -> list[Study]:
    random = np.random.default_rng([seed, patient, 0, Stream.PERSON])
    sex = "female" if random.random() < 0.5 else "male"
    age = int(np.clip(random.normal(60, 17), 18, 95))
    visits = 1 + int(random.choice(3, p=(0.82, 0.13, 0.05)))
    return [_study(seed, patient, visit, sex, age + visit) for visit in range(visits)]


def _study(seed: int, patient: int, visit: int, sex: str, age: int) -> Study:
    random = np.random.default_rng([seed, patient, visit, Stream.ILLNESS])
    context = list(SETTINGS)[random.choice(len(SETTINGS), p=[s.share for s in SETTINGS.values()])]
    setting = SETTINGS[context]
    view = View.AP if random.random() < setting.portable else View.PA
    has_lateral = view is View.PA and random.random() < 0.25
    frailty = 1 + (age - 60) / 120
    lesions, lookalikes = {}, {}
    for finding, prevalence in zip(FINDINGS, setting.prevalence, strict=True):
        if random.random() < prevalence * frailty:
            lesions[finding] = _lesion(random, 1)
        elif random.random() < _LOOKALIKE_RATE:
            lookalikes[finding] = _lesion(random, _LOOKALIKE_SEVERITY)
    return Study(seed, patient, visit, sex, age, context, view, has_lateral, lesions, lookalikes)


def _lesion(random: np.random.Generator, worst: float) -> Lesion:
    return Lesion(
        severity=random.uniform(0, worst),
        side=("left", "right")[random.integers(2)],
        zone=("upper", "mid", "lower")[random.integers(3)],
    )
