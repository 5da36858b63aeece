"""What an annotation may say about a term."""

from enum import StrEnum

from ruleout.vocabulary import STATE_OF, Certainty, State


class TermType(StrEnum):
    OBSERVATION = "observation"  # what is seen: a nodule
    CLINICAL_FINDING = "clinical_finding"  # what is concluded: lung cancer


CLASSES = list(Certainty)
SUSPICIOUS = "suspicious"

# The classes that each label allows, as places on the scale. A coarse label allows several.
ALLOWED: dict[str, tuple[int, ...]] = {
    **{certainty.value: (place,) for place, certainty in enumerate(CLASSES)},
    SUSPICIOUS: tuple(place for place, c in enumerate(CLASSES) if STATE_OF[c] == State.UNCERTAIN),
}
