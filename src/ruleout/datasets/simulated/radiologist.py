"""What a simulated radiologist makes of a study: sees most, doubts some, denies what the question asks."""

from ruleout.datasets.simulated.patients import FINDINGS, SETTINGS, Lesion, Stream, Study
from ruleout.vocabulary import Certainty

_FAINT = 0.25  # below this severity a lesion that is seen may be hedged
_HEDGED_IF_FAINT = 0.6
_FALSE_ALARM = 0.015
_DENIED_IF_MISSED = 0.15  # of the usual rate: to write "no X" one has to look for X


def read(study: Study, miss_rate: float) -> dict[str, Certainty]:
    """The certainty of each finding that the report mentions."""
    # Every finding takes the same draws whatever happens, so a higher miss rate only adds misses.
    draws = study.random(Stream.READING).random((len(FINDINGS), 4))
    opinions = {}
    for finding, denial_rate, (miss, doubt, degree, deny) in zip(
        FINDINGS, SETTINGS[study.context].denial, draws, strict=True
    ):
        lesion = study.lesions.get(finding)
        if lesion and miss >= _chance_of_missing(lesion, miss_rate):
            hedge = Certainty.LIKELY if degree < 0.5 else Certainty.MAY_REPRESENT
            is_hedged = lesion.severity < _FAINT and doubt < _HEDGED_IF_FAINT
            opinions[finding] = hedge if is_hedged else Certainty.DEFINITE
        elif not lesion and doubt < _FALSE_ALARM:
            opinions[finding] = Certainty.UNLIKELY if degree < 0.5 else Certainty.MAY_REPRESENT
        elif deny < denial_rate * (_DENIED_IF_MISSED if lesion else 1):
            opinions[finding] = Certainty.DENIAL
    return opinions


def _chance_of_missing(lesion: Lesion, miss_rate: float) -> float:
    """Falls with severity, and averages to `miss_rate`."""
    return miss_rate + min(miss_rate, 1 - miss_rate) * (1 - 2 * lesion.severity)
