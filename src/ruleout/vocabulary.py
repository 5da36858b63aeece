"""The closed vocabularies that all stages share."""

from enum import StrEnum


class State(StrEnum):
    AFFIRMED = "affirmed"
    UNCERTAIN = "uncertain"
    NEGATED = "negated"
    NO_MENTION = "no_mention"


class Certainty(StrEnum):
    """The five-class scale, most affirmative first."""

    DEFINITE = "definite"
    LIKELY = "likely"
    MAY_REPRESENT = "may_represent"
    UNLIKELY = "unlikely"
    DENIAL = "denial"


STATE_OF = {
    Certainty.DEFINITE: State.AFFIRMED,
    Certainty.LIKELY: State.UNCERTAIN,
    Certainty.MAY_REPRESENT: State.UNCERTAIN,
    Certainty.UNLIKELY: State.UNCERTAIN,
    Certainty.DENIAL: State.NEGATED,
}

# For a label that comes with a state alone, as published tables and some corrections do.
PLAINEST_CERTAINTY = {
    State.AFFIRMED.value: Certainty.DEFINITE.value,
    State.UNCERTAIN.value: Certainty.MAY_REPRESENT.value,
    State.NEGATED.value: Certainty.DENIAL.value,
}


class View(StrEnum):
    PA = "pa"
    AP = "ap"
    FRONTAL = "frontal"  # PA or AP, not said which
    LATERAL = "lateral"
    OTHER = "other"
    UNKNOWN = "unknown"


FRONTAL_VIEWS = (View.PA, View.AP, View.FRONTAL)


class Split(StrEnum):
    TRAIN = "train"
    VALIDATION = "validation"
    TEST = "test"
